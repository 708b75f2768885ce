"""A child process that runs calls one after another, and that can be killed at any moment.

It is started with `subprocess` and not `multiprocessing`, which would import the user's main
module again, or fork a process that has solver threads, and would leave a helper process behind.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any, NoReturn, Self, TypeVar

from kenken_cp.core.errors import GaveUpError, KenKenError
from kenken_cp.runtime.caches import collect_seldom

Returned = TypeVar("Returned")

_CHILD_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as w; w.serve()"
_MEMORY_POLL_SECONDS = 0.05


class WorkerDiedError(GaveUpError):
    """The process ended, or was killed, before it answered."""


class OutOfMemoryError(GaveUpError):
    """The process was killed for passing its cap on memory."""


class Worker:
    """Functions, arguments and results must be picklable, and importable in the child.

    If it comes to hold more than `most_mib` of memory, it is killed.
    """

    def __init__(self, most_mib: int | None = None) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-c", _CHILD_PROGRAM, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Ctrl-C then reaches the parent alone, which decides what becomes of its workers.
            start_new_session=True,
        )
        self._waiting: deque[Future[Any]] = deque()
        self._lock = threading.Lock()
        self._ended = False
        self._cap_passed: int | None = None
        self._outbox: SimpleQueue[bytes] = SimpleQueue()
        # Threads do the pipe work, so that no caller waits on a child that is slow or stuck.
        threading.Thread(target=self._send, args=[self._process.stdin], daemon=True).start()
        threading.Thread(target=self._receive, args=[self._process.stdout], daemon=True).start()
        if most_mib is not None:
            threading.Thread(target=self._cap_memory, args=[most_mib], daemon=True).start()

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def alive(self) -> bool:
        return not self._ended and self._process.poll() is None

    @property
    def load(self) -> int:
        """How many calls it has not answered yet."""
        return len(self._waiting)

    def submit(self, function: Callable[..., Returned], *arguments: Any) -> Future[Returned]:
        """Queue a call. The future gets its result, its exception, or why the worker died."""
        call = pickle.dumps((function, arguments))
        future: Future[Returned] = Future()
        with self._lock:
            if self._ended:
                future.set_exception(self._death())
            else:
                self._waiting.append(future)
                self._outbox.put(call)
        return future

    def kill(self) -> None:
        """End the process now, and with it any workers that it has started."""
        self._process.kill()
        self._process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def _send(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while call := self._outbox.get():
                pickle.dump(call, pipe)
                pipe.flush()

    def _receive(self, pipe: IO[bytes]) -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError), pipe:
            while True:
                succeeded, value = pickle.load(pipe)
                _settle(self._waiting.popleft(), succeeded, value)
        self.kill()
        self._outbox.put(b"")
        with self._lock:
            self._ended = True
        while self._waiting:
            _settle(self._waiting.popleft(), False, self._death())

    def _cap_memory(self, most_mib: int) -> None:
        """Resident memory is watched, because a limit on address space breaks solvers' threads."""
        import psutil

        with suppress(psutil.Error):
            process = psutil.Process(self.pid)
            while self.alive:
                # On Windows, a virtual environment's python only launches the real one.
                family = [process, *process.children()] if sys.platform == "win32" else [process]
                if sum(each.memory_info().rss for each in family) > most_mib << 20:
                    self._cap_passed = most_mib
                    self.kill()
                time.sleep(_MEMORY_POLL_SECONDS)

    def _death(self) -> GaveUpError:
        if self._cap_passed is not None:
            return OutOfMemoryError(
                f"the solver passed the limit of {self._cap_passed:,} MiB of memory"
            )
        return WorkerDiedError(f"a worker process ended with status {self._process.returncode}")


def _settle(future: Future[Any], succeeded: bool, value: Any) -> None:
    with suppress(InvalidStateError):  # the caller has cancelled it
        if succeeded:
            future.set_result(value)
        else:
            future.set_exception(value)


def serve() -> NoReturn:
    """The child's main loop."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_seldom()
    calls, replies = _take_over_pipes()
    inbox: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_take_calls, args=[calls, inbox], daemon=True).start()
    while True:
        try:
            function, arguments = pickle.loads(inbox.get())
            reply = pickle.dumps((True, function(*arguments)))
        except Exception as error:
            reply = pickle.dumps((False, portable(error)))
        try:
            replies.write(reply)
            replies.flush()
        except OSError:
            os._exit(0)


def _take_over_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the pipes off standard input and output, where libraries would meet them.

    What one prints must stay out of the replies. And on Windows, loading numpy inspects standard
    input, which hangs while a thread is reading it (numpy issue 24290).
    """
    nothing = os.open(os.devnull, os.O_RDWR)  # first, to stand in for a closed standard error
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(nothing, 0)
    os.dup2(2, 1)
    return pipes


def _take_calls(calls: IO[bytes], inbox: SimpleQueue[bytes]) -> None:
    # The pipe closes when the parent goes, however it goes; the child must not outlive it.
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            inbox.put(pickle.load(calls))
    os._exit(0)


def portable(error: Exception) -> Exception:
    """`error` in a form that survives pickling. A bug keeps its traceback, as a note."""
    trace = "".join(traceback.format_tb(error.__traceback__))
    try:
        pickle.loads(pickle.dumps(error))
    except Exception:
        error = RuntimeError(f"{type(error).__name__}: {error}")
    if not isinstance(error, KenKenError):
        error.add_note(f"In a worker process:\n{trace}")
    return error
