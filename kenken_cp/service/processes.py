"""A worker together with the processes that it starts for large puzzles."""

from contextlib import suppress

import psutil

from kenken_cp.workers import Worker


def resident_mib(worker: Worker, with_children: bool) -> float:
    """Resident memory, because a cap on address space breaks the solvers' threads and maps."""
    total = 0
    with suppress(psutil.Error):
        process = psutil.Process(worker.pid)
        for member in process, *(process.children(recursive=True) if with_children else ()):
            with suppress(psutil.Error):
                total += member.memory_info().rss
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
