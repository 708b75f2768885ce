"""A wall-clock allowance, passed to everything that may run long."""

import math
import time

from kenken_cp.core.errors import OutOfTimeError
from kenken_cp.core.limits import require_timeout

# Every deadline reads this, so that a test can put a clock of its own in its place.
clock = time.monotonic


class Deadline:
    """Starts running when made. A timeout of 0 never ends."""

    def __init__(self, timeout: float = 0) -> None:
        require_timeout(timeout)
        self.timeout = timeout
        self._start = clock()
        self._end = self._start + timeout if timeout else math.inf

    def elapsed(self) -> float:
        return clock() - self._start

    def remaining(self) -> float:
        return max(0.0, self._end - clock())

    def check(self) -> None:
        if clock() >= self._end:
            raise OutOfTimeError(f"out of time after {self.timeout:g} s")

    def within(self, seconds: float) -> "Deadline":
        """A deadline `seconds` from now, or at this one's end if that is sooner."""
        sooner = Deadline(self.timeout)
        sooner._end = min(self._end, sooner._start + seconds)
        return sooner


NO_DEADLINE = Deadline()
