"""From a number of jobs or an address to an executor. Only the one chosen is imported."""

import os
from importlib.util import find_spec
from typing import Annotated, NamedTuple

from kenken_cp.core.declared_options import Option
from kenken_cp.core.errors import OptionError
from kenken_cp.core.limits import require_whole
from kenken_cp.runtime.executors.executor import Executor, InProcess, Notify

# More would gain nothing, and a slip of the finger could use up the machine's memory.
_MOST_JOBS_PER_CORE = 4


class Parallelism(NamedTuple):
    """The processes that share a job's work."""

    jobs: Annotated[int, Option("Work in J processes; 0 for one per core.", "J", advanced=True)] = 1
    scheduler: Annotated[
        str | None, Option("Work on the Dask cluster at this address.", "ADDRESS", advanced=True)
    ] = None


IN_PROCESS = Parallelism()


def open_executor(jobs: int, scheduler: str | None, notify: Notify) -> Executor:
    require_whole("jobs", jobs, least=0)
    if scheduler is not None:
        if find_spec("distributed") is None:
            raise OptionError(
                "a cluster needs Dask; in a clone of kenken-cp, run: pip install '.[cluster]'"
            )
        from kenken_cp.runtime.executors.cluster import ClusterExecutor

        if jobs != 1:
            notify("the number of jobs has no effect on a cluster, where all the workers are used")
        return ClusterExecutor(scheduler, notify)
    if jobs == 1:
        return InProcess()
    from kenken_cp.runtime.executors.processes import ProcessExecutor

    most = _MOST_JOBS_PER_CORE * cores()
    if jobs > most:
        notify(f"running {most} jobs instead of {jobs}: that is {_MOST_JOBS_PER_CORE} to a core")
    return ProcessExecutor(min(jobs, most) or cores(), notify)


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
