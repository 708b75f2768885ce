"""The compiled functions, loaded together."""

import numpy as np

from kenken_cp.engine.compiled import batch_checker, batch_search, listing, search
from kenken_cp.engine.compiled.arrays import Problem, Work
from kenken_cp.runtime.compiling import kernel


class Kernels:
    def __init__(self, may_compile: bool) -> None:
        """Raises NotCachedError if one is not on disk and may not be compiled."""
        row, table, at = np.zeros(1, np.int64), np.zeros((1, 1), np.int64), np.zeros(1, np.uint32)
        problem = Problem(row, 0, 0, at, at, at, at, row, at, at, at, at, at, table, at, row)
        work = Work(row, table, table, row)
        batch = batch_search.Batch(0, row, row, row, row, row, row, table, table)
        self.run = kernel(search.run, problem, work, 0, table, 0, may_compile=may_compile)
        self.start_work = kernel(search.start_work, problem, work, at, may_compile=may_compile)
        self.place_cages = kernel(listing.place_cages, problem, may_compile=may_compile)
        self.tabulate = kernel(listing.tabulate, table, 0, row, may_compile=may_compile)
        self.search_batch = kernel(
            batch_search.search_batch, batch, problem, work, table, True, may_compile=may_compile
        )
        self.count_wrong = kernel(batch_checker.count_wrong, batch, may_compile=may_compile)
