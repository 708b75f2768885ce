"""Watching the CLI as a process, and the workers that it starts."""

import subprocess
import time
from contextlib import contextmanager

import psutil

from tests.support import COMMAND

# Only so that a test which hangs fails in the end. No machine is so busy that one needs this long.
LONGEST_WAIT = 600


@contextmanager
def started(*arguments, command=COMMAND, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*command, *map(str, arguments)], **pipes | options) as process:
        try:
            yield process
        finally:
            process.kill()


def eventually(condition, seconds=LONGEST_WAIT):
    end = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.01)
    return value


def children(process):
    return psutil.Process(process.pid).children(recursive=True)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
