"""The same work on many items, by a number of jobs or at a cluster's address.

Only the kind of worker that is chosen is imported.
"""

import os
from collections.abc import Callable, Generator, Iterable
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated, NamedTuple, TypeVar

from kenken_cp.core.declared_options import Option
from kenken_cp.core.errors import GaveUpError, OptionError
from kenken_cp.core.limits import require_whole

if TYPE_CHECKING:
    from kenken_cp.runtime.executors.chunked import Pool

Item = TypeVar("Item")
Value = TypeVar("Value")

# More would gain nothing, and a slip of the finger could use up the machine's memory.
_MOST_JOBS_PER_CORE = 4


class Parallelism(NamedTuple):
    """The processes that share a job's work."""

    jobs: Annotated[int, Option("Work in J processes; 0 for one per core.", "J", advanced=True)] = 1
    scheduler: Annotated[
        str | None, Option("Work on the Dask cluster at this address.", "ADDRESS", advanced=True)
    ] = None


IN_PROCESS = Parallelism()


class Executor:
    """`notify` takes a remark for the user, such as that a worker has died."""

    def __init__(self, parallel: Parallelism, notify: Callable[[str], None]) -> None:
        self.pool = _pool(*parallel, notify)

    def map(
        self,
        work: Callable[[Item], Value],
        items: Iterable[Item],
        is_trivial: Callable[[Item], bool] = lambda _: False,
    ) -> Generator[tuple[Item, Value | GaveUpError], None, None]:
        """Each item with its value, in order, reading only a bounded way ahead.

        A GaveUpError stands for the value of an item that every worker died on. An exception from
        `work` or from `items` is raised at its place in the order. `work`, the items and the
        values must be picklable. An item that `is_trivial` need not go to a worker.
        """
        if self.pool is None:
            yield from ((item, work(item)) for item in items)
            return
        from kenken_cp.runtime.executors.chunked import ChunkedMap

        yield from ChunkedMap(self.pool, work, items, is_trivial).results()

    def close(self) -> None:
        """Stop at once, whatever is unfinished."""
        if self.pool is not None:
            self.pool.close()


def _pool(jobs: int, scheduler: str | None, notify: Callable[[str], None]) -> "Pool | None":
    require_whole("jobs", jobs, least=0)
    if scheduler is not None:
        if find_spec("distributed") is None:
            raise OptionError(
                "a cluster needs Dask; in a clone of kenken-cp, run: pip install '.[cluster]'"
            )
        from kenken_cp.runtime.executors.cluster import ClusterPool

        if jobs != 1:
            notify("the number of jobs has no effect on a cluster, where all the workers are used")
        return ClusterPool(scheduler, notify)
    if jobs == 1:
        return None
    from kenken_cp.runtime.executors.processes import ProcessPool

    most = _MOST_JOBS_PER_CORE * cores()
    if jobs > most:
        notify(f"running {most} jobs instead of {jobs}: that is {_MOST_JOBS_PER_CORE} to a core")
    return ProcessPool(min(jobs, most) or cores(), notify)


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
