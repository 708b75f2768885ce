"""What local processes and a cluster share: cutting the items into chunks, and restoring order."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing, suppress
from functools import partial
from heapq import heappop, heappush
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, Protocol

from kenken_cp.core.errors import GaveUpError
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.runtime.executors.feed import Feed
from kenken_cp.runtime.workers import WorkerDiedError, portable

_Work = Callable[[Any], Any]

MOST_TRIES = 5
# How far the others may run ahead of a slow item. This is what bounds the memory.
CHUNKS_PER_SLOT = 16
# No item is counted as quicker than this, which bounds a chunk's length.
_LEAST_ITEM_SECONDS = 0.001
# A chunk that takes this many times too long is cut short, for other workers to share the rest.
_OVERRUN = 4
# Without a limit, a wait cannot be interrupted on Windows, and new workers would go unnoticed.
_POLL_SECONDS = 0.2


class Pool(Protocol):
    """Workers. It only has to get one call to one of them."""

    # How long a call should run, for the cost of sending it to be negligible.
    chunk_seconds: float

    def slots(self) -> int:
        """How many calls can run at once; at least 1."""

    def submit(self, call: Callable[[], Any]) -> Future[Any]:
        """The future gets a WorkerDiedError if the call is worth trying again."""

    def close(self) -> None: ...


class _Chunk(NamedTuple):
    start: int
    items: Sequence[Any]
    deaths: int = 0


class _ChunkResult(NamedTuple):
    """The values of a chunk's first items, and the error that the next one raised, if it did."""

    values: Sequence[Any]
    error: Exception | None = None
    seconds: float = 0


def _work_through(work: _Work, items: Sequence[Any], seconds: float) -> _ChunkResult:
    """Runs in a worker."""
    stopwatch = Deadline()
    values = []
    for item in items:
        try:
            values.append(work(item))
        except Exception as error:
            return _ChunkResult(values, portable(error))
        if stopwatch.elapsed() > seconds:
            break
    return _ChunkResult(values, None, stopwatch.elapsed())


class ChunkedMap:
    """One `Executor.map`. A chunk is running, then either ready or waiting to be run again."""

    def __init__(
        self, pool: Pool, work: _Work, items: Iterable[Any], is_trivial: Callable[[Any], bool]
    ) -> None:
        self._pool = pool
        self._work = work
        self._is_trivial = is_trivial
        self._length = 1
        self._taken = 0
        self._running: dict[Future[_ChunkResult], _Chunk] = {}
        self._again: list[_Chunk] = []
        self._ready: dict[int, tuple[_Chunk, _ChunkResult]] = {}
        self._events: SimpleQueue[Future[_ChunkResult] | None] = SimpleQueue()
        self._feed = Feed(items, wake=partial(self._events.put, None))

    def results(self) -> Iterator[tuple[Any, Any]]:
        position = 0
        with closing(self._feed):
            while position < self._taken or not self._feed.exhausted:
                self._take_events(wait=position not in self._ready)
                due = self._ready.pop(position, None)
                self._dispatch()  # first, so that the workers are busy while the caller is
                if due is not None:
                    chunk, result = due
                    yield from zip(chunk.items, result.values, strict=False)
                    if result.error is not None:
                        raise result.error
                    position += len(result.values)
        if self._feed.error is not None:
            raise self._feed.error

    def _take_events(self, wait: bool) -> None:
        with suppress(Empty):
            while True:
                if (future := self._events.get(wait, _POLL_SECONDS)) is not None:
                    self._settle(self._running.pop(future), future)
                wait = False

    def _settle(self, chunk: _Chunk, future: Future[_ChunkResult]) -> None:
        try:
            result = future.result()
        except WorkerDiedError as death:
            self._after_death(chunk, death)
            return
        self._ready[chunk.start] = chunk, result
        if result.error is None:
            done = len(result.values)
            each = max(result.seconds / done, _LEAST_ITEM_SECONDS)
            self._length = max(1, min(2 * self._length, int(self._pool.chunk_seconds / each)))
            self._run_again(_Chunk(chunk.start + done, chunk.items[done:]), self._length)

    def _after_death(self, chunk: _Chunk, death: WorkerDiedError) -> None:
        if chunk.deaths + 1 < MOST_TRIES:
            # One at a time, so that an item that kills its worker takes no other with it.
            self._run_again(chunk._replace(deaths=chunk.deaths + 1), length=1)
        else:
            lost = GaveUpError(f"{death}, in the last of {MOST_TRIES} tries")
            self._ready[chunk.start] = chunk, _ChunkResult([lost])

    def _run_again(self, chunk: _Chunk, length: int) -> None:
        for at in range(0, len(chunk.items), length):
            part = _Chunk(chunk.start + at, chunk.items[at : at + length], chunk.deaths)
            heappush(self._again, part)

    def _dispatch(self) -> None:
        slots = self._pool.slots()
        while len(self._running) < slots * self._depth() and (chunk := self._next_chunk(slots)):
            limit = _OVERRUN * self._pool.chunk_seconds
            call = partial(_work_through, self._work, chunk.items, limit)
            if all(map(self._is_trivial, chunk.items)):
                (future := Future[_ChunkResult]()).set_result(call())
            else:
                future = self._pool.submit(call)
            self._running[future] = chunk
            future.add_done_callback(self._events.put)

    def _depth(self) -> int:
        """A second chunk in line spares a worker a wait, unless the first may be slow or fatal."""
        doubtful = self._again or any(chunk.deaths for chunk in self._running.values())
        return 1 if doubtful or self._length == 1 else 2

    def _next_chunk(self, slots: int) -> _Chunk | None:
        if self._again:
            return heappop(self._again)
        if len(self._running) + len(self._ready) >= slots * CHUNKS_PER_SLOT:
            return None
        items = self._feed.take(self._length, or_fewer=len(self._running) < slots)
        self._taken += len(items)
        return _Chunk(self._taken - len(items), items) if items else None
