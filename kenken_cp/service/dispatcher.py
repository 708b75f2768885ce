"""Warm workers behind a bounded queue.

All of it runs on the event loop. A request sets no timer: one monitor watches the deadlines,
which keeps the cost of a quick request low.
"""

import asyncio
import logging
import math
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from kenken_cp.api.requests.records import Code
from kenken_cp.api.requests.replies import Reply
from kenken_cp.api.requests.service_limits import Limits, seconds_left
from kenken_cp.core.errors import OptionError, OutOfTimeError
from kenken_cp.runtime.deadline import NO_DEADLINE, Deadline
from kenken_cp.runtime.workers import OutOfMemoryError, Worker, WorkerDiedError
from kenken_cp.service.http_messages import RefusedError
from kenken_cp.service.tasks import warm_up

LOSSES = ("deadline", "hang_up", "memory", "crash")

_MONITOR_SECONDS = 0.1
_QUICK_SECONDS = 0.02
# A solver that stops by itself gives a fuller answer, and its worker stays warm.
_OVERTIME_SECONDS = 0.5
# Likewise for a request that was abandoned when nearly done.
_ABANDONED_SECONDS = 0.25
_RESTART_PAUSE_SECONDS = 1.0
_MOST_TOGETHER = 32

_log = logging.getLogger(__name__)


class Bulk(NamedTuple):
    """A quicker way for a job: one `call` replies to many bodies, or gives None for some."""

    call: Callable[[Sequence[bytes], float], list[Reply | None]]
    body: bytes


@dataclass(eq=False)
class _Work:
    call: Callable[[float], Any]
    timeout: float
    reply: asyncio.Future[Any]
    # The service's own limit, from the request's arrival.
    deadline: Deadline
    bulk: Bulk | None = None
    # It is started afresh when a worker takes the job.
    stopwatch: Deadline = NO_DEADLINE
    ping: Future[bool] | None = None

    def running(self) -> float:
        return self.stopwatch.elapsed()

    def settle(self, outcome: object) -> None:
        if self.reply.done():
            return
        if isinstance(outcome, BaseException):
            self.reply.set_exception(outcome)
        else:
            self.reply.set_result(outcome)


class Dispatcher:
    """`on_loss` hears why a worker is being replaced: one of LOSSES."""

    def __init__(self, size: int, limits: Limits, on_loss: Callable[[str], None]) -> None:
        self.size = size
        self.idle: list[Worker] = []
        self.busy: dict[Worker, _Work] = {}
        self.waiting: deque[_Work] = deque()
        self._limits = limits
        self._on_loss = on_loss
        self._living: set[Worker] = set()
        self._background: set[asyncio.Task[None]] = set()
        self._closed = False

    async def start(self) -> None:
        await asyncio.gather(*[self._start_worker() for _ in range(self.size)])
        self._keep(asyncio.create_task(self._monitor()))

    def close(self) -> None:
        """Fail every request, and end every process."""
        self._closed = True
        for task in self._background:
            task.cancel()
        for job in *self.waiting, *self.busy.values():
            job.settle(_stopping())
        for group in self.waiting, self.busy, self.idle:
            group.clear()
        while self._living:
            self._living.pop().kill()

    def require_room(self) -> None:
        if self._closed:
            raise _stopping()
        # A worker that is still starting already counts, or its loss would cost other requests.
        if len(self.waiting) + len(self.busy) >= self.size + self._limits.max_queue:
            raise RefusedError(503, Code.BUSY, "every worker is busy, and the queue is full")

    def submit(
        self, call: Callable[[float], Reply], timeout: float, bulk: Bulk | None = None
    ) -> asyncio.Future[Reply]:
        """Have a worker make `call` with the seconds that it may take. Cancel to abandon it.

        The future fails with OutOfTimeError if the worker overran them, or with a RefusedError.
        """
        self.require_room()
        reply: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        self.waiting.append(
            _Work(call, timeout or math.inf, reply, Deadline(self._limits.timeout), bulk)
        )
        self._dispatch()
        return reply

    def _dispatch(self, just_answered: Worker | None = None) -> None:
        while self.waiting and self.idle:
            if self._still_wanted(job := self.waiting.popleft()):
                job = self._with_companions(job)
                worker = self.idle.pop()  # the last one back has the warmest caches
                # A worker can be dead for a while before that shows. If it misses even this
                # empty call, the job is not to blame.
                job.ping = None if worker is just_answered else worker.submit(bool)
                self._assign(worker, job)

    def _with_companions(self, first: _Work) -> _Work:
        """One job in place of this and the next ones, if they share a call in bulk."""
        group = [first]
        while first.bulk and self.waiting and len(group) < _MOST_TOGETHER:
            if (bulk := self.waiting[0].bulk) is None or bulk.call is not first.bulk.call:
                break
            group.append(self.waiting.popleft())
        if first.bulk is None or len(group) == 1:
            return first
        call = partial(first.bulk.call, [job.bulk.body for job in group if job.bulk])
        replies = first.reply.get_loop().create_future()
        replies.add_done_callback(partial(self._share_out, group))
        return _Work(call, first.timeout, replies, first.deadline)

    def _share_out(self, group: list[_Work], joint: asyncio.Future[list[Reply | None]]) -> None:
        """A job that got no reply, for whatever reason, goes back to be done on its own."""
        replies = [None] * len(group) if joint.exception() else joint.result()
        for job, reply in reversed(list(zip(group, replies, strict=True))):
            if reply or self._closed:
                job.settle(reply or _stopping())
            else:
                job.bulk = None
                self.waiting.appendleft(job)
        self._dispatch()

    def _still_wanted(self, job: _Work) -> bool:
        left = seconds_left(job.deadline)
        job.timeout = min(job.timeout, left)
        if left <= 0:
            job.settle(
                RefusedError(503, Code.BUSY, f"no worker came free in {self._limits.timeout:g} s")
            )
        return not job.reply.done()

    def _assign(self, worker: Worker, job: _Work) -> None:
        job.stopwatch = Deadline()
        self.busy[worker] = job

        def notify(outcome: Future[Reply]) -> None:
            with suppress(RuntimeError):  # the event loop has closed
                job.reply.get_loop().call_soon_threadsafe(self._finish, worker, outcome)

        worker.submit(job.call, job.timeout).add_done_callback(notify)

    def _finish(self, worker: Worker, outcome: Future[Reply]) -> None:
        job, error = self.busy.get(worker), outcome.exception()
        if job is None:  # the worker is already being replaced
            return
        if isinstance(error, WorkerDiedError | OutOfMemoryError | MemoryError):
            if job.ping and job.ping.exception():
                self.waiting.appendleft(job)
            else:
                job.settle(self._refusal_after(error))
            self._replace_dead(worker, error)
        else:
            job.settle(error or outcome.result())
            self.idle.append(worker)
            del self.busy[worker]
            # What a long job left in memory must not cost the next one.
            if job.running() > _QUICK_SECONDS and worker.resident_mib() > self._limits.max_memory:
                self._replace(worker, "memory")
        self._dispatch(just_answered=worker)

    async def _monitor(self) -> None:
        while True:
            await asyncio.sleep(_MONITOR_SECONDS)
            self.waiting = deque(filter(self._still_wanted, self.waiting))
            for worker, job in list(self.busy.items()):
                if job.reply.cancelled() and job.running() > _ABANDONED_SECONDS:
                    self._replace(worker, "hang_up")
                elif job.running() > job.timeout + _OVERTIME_SECONDS:
                    job.settle(OutOfTimeError(f"out of time after {job.timeout:g} s"))
                    self._replace(worker, "deadline")
            for worker in [worker for worker in self.idle if not worker.alive]:
                self._replace_dead(worker, worker.cause_of_death())

    def _refusal_after(self, death: Exception) -> RefusedError:
        limit = f"the work passed this service's memory limit of {self._limits.max_memory:,} MiB"
        detail = limit if isinstance(death, OutOfMemoryError) else str(death) or "out of memory"
        return RefusedError(503, Code.WORKER_LOST, detail)

    def _replace_dead(self, worker: Worker, death: Exception) -> None:
        _log.warning("worker %d is being replaced: %s", worker.pid, self._refusal_after(death))
        self._replace(worker, "crash" if isinstance(death, WorkerDiedError) else "memory")

    def _replace(self, worker: Worker, loss: str) -> None:
        if self.busy.pop(worker, None) is None:
            self.idle.remove(worker)
        self._on_loss(loss)
        self._keep(asyncio.create_task(self._restart_worker(worker)))

    async def _restart_worker(self, worker: Worker) -> None:
        await asyncio.to_thread(worker.kill)
        self._living.discard(worker)
        while True:
            try:
                return await self._start_worker()
            except Exception as error:
                _log.warning("could not start a worker, and will try again: %s", error)
                await asyncio.sleep(_RESTART_PAUSE_SECONDS)

    async def _start_worker(self) -> None:
        worker = Worker()
        self._living.add(worker)
        try:
            await asyncio.wrap_future(worker.submit(warm_up))
            if (needed := worker.resident_mib()) > self._limits.max_memory:
                raise OptionError(f"max-memory is too low: an idle worker takes {needed:.0f} MiB")
        except Exception:
            worker.kill()
            self._living.discard(worker)
            raise
        worker.cap_memory(self._limits.max_memory)
        self.idle.append(worker)
        self._dispatch()

    def _keep(self, task: asyncio.Task[None]) -> None:
        self._background.add(task)
        task.add_done_callback(self._background.discard)


def _stopping() -> RefusedError:
    return RefusedError(503, Code.STOPPING, "the service is stopping")
