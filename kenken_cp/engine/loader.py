"""Getting the compiled engine ready without holding up the work in hand.

A thread loads it from numba's cache. If it is not there, a child process compiles it into the
cache on another core, and the thread tries again. Meanwhile, and for good if numba cannot run, the
pure engine serves.
"""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from kenken_cp.engine.interface import Engine
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.runtime.workers import Worker

EngineMaker = Callable[[Model, Deadline], Engine]

# Importing beside a busy thread takes many times longer, so the caller waits if it has the time.
_LONGEST_WAIT = 3.0
_SECONDS_KEPT_FOR_WORK = 5.0


class Loader:
    def __init__(self) -> None:
        self._maker: EngineMaker | None = None
        self._lock = threading.Lock()
        # What is under way, and what comes after it.
        self._stage: Future[None] = Future()
        self._stage.set_result(None)
        self._stages_left = [self._load_from_cache, self._compile_in_child, self._load_anyhow]
        self._may_wait = False
        self._is_hopeless = False

    def engine_maker(self, deadline: Deadline) -> EngineMaker | None:
        """What makes a compiled engine, or None while there is nothing."""
        # Whoever holds the lock may be waiting for longer than this caller can.
        if self._maker is None and self._lock.acquire(blocking=False):
            try:
                self._advance(deadline)
            finally:
                self._lock.release()
        return self._maker

    def _advance(self, deadline: Deadline) -> None:
        while self._maker is None:
            if self._may_wait and deadline.remaining() > _LONGEST_WAIT + _SECONDS_KEPT_FOR_WORK:
                self._may_wait = False
                wait([self._stage], _LONGEST_WAIT)
            if self._maker or self._is_hopeless or not (self._stages_left and self._stage.done()):
                return
            with suppress(OSError, RuntimeError):  # no process or thread can be started
                self._stage = self._stages_left.pop(0)()

    def _load_from_cache(self) -> Future[None]:
        return self._load_in_thread(may_compile=False)

    def _compile_in_child(self) -> Future[None]:
        child = Worker()
        compiling = child.submit(_compile_in_turn)
        compiling.add_done_callback(lambda _: child.kill())
        return compiling

    def _load_anyhow(self) -> Future[None]:
        """This compiles only if the child could not write to the cache."""
        return self._load_in_thread(may_compile=True)

    def _load_in_thread(self, may_compile: bool) -> Future[None]:
        ended: Future[None] = Future()

        def load() -> None:
            try:
                self._maker = load_engine_maker(may_compile)
            except Exception:  # whatever is wrong with numba, the pure engine gives the answer
                self._is_hopeless = True
            ended.set_result(None)

        # Not a daemon: LLVM can crash if the interpreter ends beneath it.
        threading.Thread(target=load, name="load the compiled engine", daemon=False).start()
        self._may_wait = True
        return ended


def _compile_in_turn() -> None:
    """Workers that start together each have a child. One compiles, and the rest find it done."""
    with ExitStack() as held:
        with suppress(ImportError, OSError):  # where a folder cannot be locked, they all compile
            import fcntl

            folder = os.open(Path(__file__).parent, os.O_RDONLY)
            held.callback(os.close, folder)
            fcntl.flock(folder, fcntl.LOCK_EX)
        compile_kernels()


def compile_kernels() -> None:
    load_engine_maker(may_compile=True)


def load_engine_maker(may_compile: bool) -> EngineMaker | None:
    """None if the kernels are not in the cache, and may not be compiled."""
    from kenken_cp.engine.compiled.engine import CompiledEngine
    from kenken_cp.engine.compiled.kernels import load_kernels
    from kenken_cp.engine.compiled.tables import Tables
    from kenken_cp.runtime.compiling import NotCachedError

    try:
        return partial(CompiledEngine, tables=Tables(load_kernels(may_compile)))
    except NotCachedError:
        return None
