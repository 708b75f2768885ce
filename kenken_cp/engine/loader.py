"""The compiled engine, once it is ready. Until then, or without numba, the pure one serves."""

from typing import TYPE_CHECKING

from kenken_cp.runtime.deadline import Deadline
from kenken_cp.runtime.kernel_loading import KernelLoading

if TYPE_CHECKING:
    from kenken_cp.engine.batches import Compiled

# Importing beside a busy thread takes many times longer, so the caller waits if it has the time.
_LONGEST_WAIT = 3.0
_SECONDS_FOR_WORK = 5.0


class Loader:
    """Starts loading when made."""

    def __init__(self) -> None:
        self._loading = KernelLoading(load_engine_maker)
        self._maker: Compiled | None = None
        self._has_waited = False

    def engine_maker(self, deadline: Deadline) -> "Compiled | None":
        """What makes a compiled engine, or None while there is nothing."""
        if self._maker is None:
            if not self._has_waited and deadline.remaining() > _LONGEST_WAIT + _SECONDS_FOR_WORK:
                self._has_waited = True
                self._loading.tried_cache.wait(_LONGEST_WAIT)
            if (outcome := self._loading.outcome).done() and not outcome.exception():
                self._maker = outcome.result()
        return self._maker


def compile_kernels() -> None:
    load_engine_maker(may_compile=True)


def load_engine_maker(may_compile: bool) -> "Compiled":
    """Raises NotCachedError if the kernels are not in the cache, and may not be compiled."""
    from kenken_cp.engine.batches import Compiled

    return Compiled(may_compile)
