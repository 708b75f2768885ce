"""Work for the dispatcher's tests. Workers import it from here."""

import os
import time

from kenken_cp.api.requests.replies import Reply
from kenken_cp.core.errors import OutOfTimeError


def pid(_):
    return Reply(b"%d" % os.getpid())


def timeout(seconds):
    return Reply(b"%.1f" % seconds)


def give_up(_):
    raise OutOfTimeError("out of time")


def echo_some(bodies, _):
    return [Reply(body) if body else None for body in bodies]


def die(*_):
    os._exit(1)


def hang(_):
    time.sleep(600)


def hoard(_):
    hang(b"x" * (250 << 20))
