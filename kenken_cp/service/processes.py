"""A worker together with the processes that it starts for large puzzles."""

from collections.abc import Iterable
from contextlib import suppress

import psutil

from kenken_cp.runtime.workers import Worker


def descendants() -> dict[int, list[int]]:
    """For each child of this process, the processes below it. It reads the whole process table."""
    parents = {}
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            parents[process.pid] = process.ppid()
    below: dict[int, list[int]] = {}
    for pid in parents:
        top = pid
        while parents[top] in parents:
            top = parents[top]
        if top != pid:
            below.setdefault(top, []).append(pid)
    return below


def resident_mib(worker: Worker, children: Iterable[int] = ()) -> float:
    """Resident memory, because a cap on address space breaks the solvers' threads and maps."""
    total = 0
    for pid in worker.pid, *children:
        with suppress(psutil.Error):
            total += psutil.Process(pid).memory_info().rss
    return total / 2**20


def kill_family(worker: Worker) -> None:
    """Children end when their pipe closes, but only once a native solver lets them notice."""
    children = []
    with suppress(psutil.Error):
        if worker.alive:  # or its number may be another process's by now
            children = psutil.Process(worker.pid).children(recursive=True)
    worker.kill()
    for child in children:
        with suppress(psutil.Error):
            child.kill()
