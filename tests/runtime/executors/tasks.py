"""Work for the executors' tests. Workers import it from here."""

import os
import signal
import time
from pathlib import Path


def square(number):
    return number * number


def square_after_a_nap(number):
    time.sleep(0.02 * (number % 3 == 0))
    return number * number


def pid_after(seconds):
    time.sleep(seconds)
    return os.getpid()


def fail_at(bad, number):
    if number == bad:
        raise ValueError(f"bad {number}")
    return number


def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


def die_at(bad, number):
    return die() if number == bad else number


def die_once_at(bad, mark, number):
    if number == bad and not Path(mark).exists():
        Path(mark).touch()
        die()
    return number
