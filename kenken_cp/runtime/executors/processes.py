"""Worker processes on this machine."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from kenken_cp.runtime.workers import Worker


class ProcessPool:
    """A worker is started only when there is work for it."""

    chunk_seconds = 0.05

    def __init__(self, jobs: int, notify: Callable[[str], None]) -> None:
        self._jobs = jobs
        self._notify = notify
        self._workers: list[Worker] = []

    def slots(self) -> int:
        return self._jobs

    def submit(self, call: Callable[[], Any]) -> Future[Any]:
        for worker in [worker for worker in self._workers if not worker.alive]:
            self._notify(f"worker process {worker.pid} has died; another takes over its puzzles")
            self._workers.remove(worker)
        if len(self._workers) < self._jobs and all(worker.load for worker in self._workers):
            self._workers.append(Worker())
        return min(self._workers, key=lambda worker: worker.load).submit(call)

    def close(self) -> None:
        while self._workers:
            self._workers.pop().kill()
