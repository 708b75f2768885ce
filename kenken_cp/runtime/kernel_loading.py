"""Getting numba's kernels ready without holding up the work in hand, or the program's end.

A thread loads them from numba's cache. If they are not there, a process compiles them into it, and
goes on if this program ends first, so that short runs get them too. Only where there is no cache to
write does the thread compile them itself.
"""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

Loaded = TypeVar("Loaded")

_POLL_SECONDS = 0.1


class NotCachedError(Exception):
    """A kernel would have to be compiled. `folder` is its cache, if one can be written."""

    def __init__(self, folder: Path | None = None) -> None:
        super().__init__(folder)
        self.folder = folder


class KernelLoading(Generic[Loaded]):
    """Starts when made. `load` is a module's function, and takes whether it may compile."""

    def __init__(self, load: Callable[[bool], Loaded]) -> None:
        self.outcome: Future[Loaded] = Future()
        # Set once there is an outcome, or it is clear that there will be none for some seconds.
        self.tried_cache = threading.Event()
        self.outcome.add_done_callback(lambda _: self.tried_cache.set())
        try:
            # Not a daemon: LLVM can crash if the interpreter ends beneath it.
            _LoadingThread(target=self._run, args=[load], daemon=False).start()
        except RuntimeError as error:  # a browser has no threads
            self.outcome.set_exception(error)

    def _run(self, load: Callable[[bool], Loaded]) -> None:
        try:
            self.outcome.set_result(self._loaded(load))
        except BaseException as error:
            self.outcome.set_exception(error)

    def _loaded(self, load: Callable[[bool], Loaded]) -> Loaded:
        try:
            return load(False)
        except NotCachedError as missing:
            if missing.folder is not None:
                with suppress(OSError):  # no process can be started, or no lock made
                    self._await_compiler(load, missing.folder / "compiling.lock")
        self.tried_cache.set()
        return load(True)

    def _await_compiler(self, load: Callable[[bool], Loaded], lock: Path) -> None:
        from kenken_cp.runtime.workers import start_detached

        compiler = start_detached(partial(_unless_locked, lock, partial(load, True)))
        self.tried_cache.set()
        # It ends at once if another program's compiler is at work, and then we wait for that one.
        while compiler.poll() is None or not _unless_locked(lock, lambda: None):
            stop_if_left_alone()
            time.sleep(_POLL_SECONDS)


class _LoadingThread(threading.Thread):
    pass


def stop_if_left_alone() -> None:
    """End a loading thread if the program is waiting only for such threads before it exits."""
    if isinstance(threading.current_thread(), _LoadingThread) and not any(
        thread.is_alive() and not thread.daemon and not isinstance(thread, _LoadingThread)
        for thread in threading.enumerate()
    ):
        raise SystemExit


def _unless_locked(lock: Path, work: Callable[[], object]) -> bool:
    """Whether the lock was free, and so the work was done."""
    from filelock import FileLock, Timeout

    with suppress(Timeout), FileLock(lock, timeout=0):
        work()
        return True
    return False
