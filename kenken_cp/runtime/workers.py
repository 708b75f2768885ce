"""Every child process is started, watched and ended here.

They are started with `subprocess` and not `multiprocessing`, which would import the user's main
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
from typing import IO, TYPE_CHECKING, Any, NoReturn, Self, TypeVar

from kenken_cp.core.errors import GaveUpError, KenKenError
from kenken_cp.runtime.caches import collect_seldom
from kenken_cp.runtime.deadline import Deadline

if TYPE_CHECKING:
    import psutil

Returned = TypeVar("Returned")

_WORKER_PROGRAM = f"import {__name__} as workers; workers.serve()"
_DETACHED_PROGRAM = "import pickle; pickle.load(sys.stdin.buffer)()"
_POLL_SECONDS = 0.05
_PIPE_BYTES = 4000


class WorkerDiedError(GaveUpError):
    """The process ended, or was killed, before it answered."""


class OutOfMemoryError(GaveUpError):
    """The process was killed for passing its cap on memory."""


def _start(program: str, **streams: Any) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-c", f"import sys; sys.path[:] = sys.argv[1:]; {program}", *sys.path],
        stdin=subprocess.PIPE,
        # Ctrl-C then reaches the parent alone, which decides what becomes of its children.
        start_new_session=True,
        **streams,
    )


def start_detached(call: Callable[[], object]) -> "subprocess.Popen[bytes]":
    """A process that may outlive this one, and so holds none of its streams open."""
    process = _start(_DETACHED_PROGRAM, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    assert process.stdin is not None
    with process.stdin:
        pickle.dump(call, process.stdin)
    return process


class Worker:
    """A process that runs calls one after another, and that can be killed at any moment.

    Functions, arguments and results must be picklable, and importable in the child.
    """

    def __init__(self) -> None:
        self._process = _start(_WORKER_PROGRAM, stdout=subprocess.PIPE)
        self._waiting: deque[Future[Any]] = deque()
        self._lock = threading.Lock()
        self._ended = False
        self._cap_passed: int | None = None
        self._outbox: SimpleQueue[bytes] = SimpleQueue()
        # Threads do the pipe work, so that no caller waits on a child that is slow or stuck.
        threading.Thread(target=self._send, args=[self._process.stdin], daemon=True).start()
        threading.Thread(target=self._receive, args=[self._process.stdout], daemon=True).start()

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
                future.set_exception(self.cause_of_death())
            else:
                self._waiting.append(future)
                # An idle worker's pipe is empty, so this cannot block, and wakes no thread.
                if self.load == 1 and len(call) < _PIPE_BYTES:
                    self._write(call)
                else:
                    self._outbox.put(call)
        return future

    @staticmethod
    def result_by(future: Future[Returned], deadline: Deadline) -> Returned:
        """Wait for a call. If time runs out, the call goes on until the worker is killed."""
        while True:
            try:
                return future.result(timeout=_POLL_SECONDS)
            except TimeoutError:
                deadline.check()
            except MemoryError:
                raise GaveUpError("the solver ran out of memory") from None

    def cap_memory(self, most_mib: int) -> None:
        """From now on, kill it if it and the workers that it starts hold more than this."""
        threading.Thread(target=self._watch_memory, args=[most_mib], daemon=True).start()

    def resident_mib(self, with_family: bool = False) -> float:
        """Resident memory, because a limit on address space breaks the solvers' threads."""
        import psutil

        total = 0
        # On Windows, a virtual environment's python only launches the real one.
        family = self._family() if with_family or sys.platform == "win32" else []
        for pid in self.pid, *(member.pid for member in family):
            with suppress(psutil.Error):
                total += psutil.Process(pid).memory_info().rss
        return total / 2**20

    def kill(self) -> None:
        """End it now, and its own workers, which a native solver can keep from noticing."""
        import psutil

        family = self._family()
        self._process.kill()
        for member in family:
            with suppress(psutil.Error):
                member.kill()
        self._process.wait()

    def cause_of_death(self) -> GaveUpError:
        if self._cap_passed is not None:
            return OutOfMemoryError(
                f"the solver passed the limit of {self._cap_passed:,} MiB of memory"
            )
        return WorkerDiedError(f"a worker process ended with status {self._process.returncode}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def _send(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while call := self._outbox.get():
                self._write(call)

    def _write(self, call: bytes) -> None:
        assert self._process.stdin is not None
        with suppress(OSError):  # it has died, which the receiving thread will report
            pickle.dump(call, self._process.stdin)
            self._process.stdin.flush()

    def _receive(self, pipe: IO[bytes]) -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError), pipe:
            while True:
                succeeded, value = pickle.load(pipe)
                _settle(self._waiting.popleft(), succeeded, value)
        self.kill()
        with self._lock:
            self._ended = True
        self._outbox.put(b"")
        while self._waiting:
            _settle(self._waiting.popleft(), False, self.cause_of_death())

    def _watch_memory(self, most_mib: int) -> None:
        earlier_call = None
        while self.alive:
            call = next(iter(self._waiting.copy()), None)
            # Only a long call starts workers, and finding them means reading every process's entry.
            if self.resident_mib(with_family=call is not None and call is earlier_call) > most_mib:
                self._cap_passed = most_mib
                self.kill()
            earlier_call = call
            time.sleep(2 * _POLL_SECONDS)

    def _family(self) -> list["psutil.Process"]:
        """The workers below this one. A detached process is not among them."""
        import psutil

        family = []
        with suppress(psutil.Error):
            # Once it has ended, its number may be another process's.
            for process in psutil.Process(self.pid).children(recursive=True) if self.alive else ():
                with suppress(psutil.Error):
                    if _WORKER_PROGRAM in " ".join(process.cmdline()):
                        family.append(process)
        return family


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
