"""The compiled functions, loaded together."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from kenken_cp.engine.compiled import batch_checker, batch_search, listing, search
from kenken_cp.engine.compiled.arrays import Indices, Integers, Problem, Work
from kenken_cp.engine.compiled.batch_search import Batch
from kenken_cp.runtime.compiling import kernel


class Kernels(NamedTuple):
    run: Callable[[Problem, Work, int, Integers, int], int]
    start_work: Callable[[Problem, Work, Indices], None]
    place_cages: Callable[[Problem], None]
    list_choices: Callable[[Integers, int, Integers, Integers], int]
    tabulate: Callable[[Integers, int, Integers], int]
    search_batch: Callable[[Batch, Problem, Work, Integers, bool], None]
    count_wrong: Callable[[Batch], int]


def load_kernels(may_compile: bool) -> Kernels:
    """Raises NotCachedError if one is not on disk and may not be compiled."""
    row, table, cube = (np.zeros([1] * axes, np.int64) for axes in (1, 2, 3))
    at = np.zeros(1, np.uint32)
    problem = Problem(0, 0, at, at, at, at, row, row, at, at, at, at, at, table, at, row)
    work = Work(row, table, table, row)
    batch = Batch(0, row, row, row, row, row, row, table, table)
    return Kernels(
        kernel(search.run, problem, work, 0, table, 0, may_compile=may_compile),
        kernel(search.start_work, problem, work, at, may_compile=may_compile),
        kernel(listing.place_cages, problem, may_compile=may_compile),
        kernel(listing.list_choices, row, 0, table, cube, may_compile=may_compile),
        kernel(listing.tabulate, table, 0, row, may_compile=may_compile),
        kernel(
            batch_search.search_batch, batch, problem, work, table, True, may_compile=may_compile
        ),
        kernel(batch_checker.count_wrong, batch, may_compile=may_compile),
    )
