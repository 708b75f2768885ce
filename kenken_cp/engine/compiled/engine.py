"""The compiled engine's Python side. Kernels run in short slices, to see the clock and Ctrl-C."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain

import numpy as np

from kenken_cp.core.geometry import Geometry
from kenken_cp.engine.compiled import arrays, search
from kenken_cp.engine.compiled.arrays import Indices, Integers, Problem, Work
from kenken_cp.engine.compiled.tables import Tables
from kenken_cp.engine.interface import Engine, OutOfConflictsError
from kenken_cp.model.masks import Masks
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import Deadline

# About 20 ms.
_SLICE_EFFORT = 10_000_000
_NO_BUDGET = 2**62
_NO_BRANCHES = np.zeros((1, 1), np.int64)


class CompiledEngine(Engine):
    def __init__(self, model: Model, deadline: Deadline, tables: Tables) -> None:
        super().__init__(model, deadline)
        self._kernels = tables.kernels
        array, clues = tables.locate(model.all_cages, deadline)
        self._problem = problem_of(model.geometry, [c.cells for c in model.all_cages], array, clues)
        self._kernels.place_cages(self._problem)

    def propagate(
        self, masks: Sequence[int] | None = None, changed: Iterable[int] | None = None
    ) -> Masks | None:
        return self._propagated(self._work_on(masks, changed), search.PROPAGATE)

    def propagate_unmarked(self, masks: Sequence[int] | None = None) -> Masks | None:
        return self._propagated(self._work_on(masks), search.PROPAGATE_UNMARKED)

    def _propagated(self, work: Work, task: int) -> Masks | None:
        return _masks_of(work) if self._run(work, task, _NO_BRANCHES) == search.SETTLED else None

    def solutions(
        self, masks: Sequence[int] | None = None, most_conflicts: float = math.inf
    ) -> Iterator[Masks]:
        work = self._work_on(masks)
        pending = room_for_branches(work)
        decisions, conflicts = self.decisions, self.conflicts
        budget = int(min(most_conflicts, _NO_BUDGET))
        while True:
            try:
                outcome = self._run(work, search.SEARCH, pending, budget)
            finally:
                if made := work.counts.item(arrays.DECISIONS):  # no conflict comes before the first
                    self.decisions = decisions + made
                    self.conflicts = conflicts + work.counts.item(arrays.CONFLICTS)
            if outcome == search.OUT_OF_CONFLICTS:
                raise OutOfConflictsError
            if outcome == search.DEAD_END:
                return
            yield _masks_of(work)
            if not work.counts.item(arrays.DEPTH):
                return

    def running_counts(self) -> Iterator[int]:
        work = self._work_on(None)
        pending, outcome = room_for_branches(work), search.PAUSED
        while outcome == search.PAUSED:
            outcome = self._run_slice(work, search.COUNT, pending, _NO_BUDGET)
            yield work.counts.item(arrays.SOLUTIONS)

    def _work_on(self, masks: Sequence[int] | None, changed: Iterable[int] | None = None) -> Work:
        problem, work = self._problem, work_for(self._problem, masks)
        cells = problem.cells if changed is None else np.fromiter(changed, np.uint32)
        self._kernels.start_work(problem, work, cells)
        return work

    def _run(self, work: Work, task: int, pending: Integers, most_conflicts: int = 0) -> int:
        outcome = search.PAUSED
        while outcome == search.PAUSED:
            outcome = self._run_slice(work, task, pending, most_conflicts)
        return outcome

    def _run_slice(self, work: Work, task: int, pending: Integers, most_conflicts: int) -> int:
        self.deadline.check()
        work.counts[arrays.EFFORT_LEFT] = _SLICE_EFFORT
        return self._kernels.run(self._problem, work, task, pending, most_conflicts)


def problem_of(
    geometry: Geometry, cages: Sequence[Sequence[int]], tables: Integers, clues: Sequence[int]
) -> Problem:
    """With room for what `place_cages` fills in. `cages` has the cells of each."""
    size, places = geometry.size, np.array(clues, np.int64)
    starts, cells = _flat(cages)
    houses, most_houses = _houses(geometry)
    return Problem(
        places,
        size,
        (1 << size) - 1 if size < 64 else -1,
        *houses,
        tables,
        starts,
        cells,
        np.zeros(size**2 + 1, np.uint32),
        np.zeros(len(cells), np.uint32),
        np.zeros(len(starts), np.uint32),
        np.zeros((len(cells) * most_houses // 2, 2), np.int64),
        np.zeros(len(starts), np.uint32),
        np.zeros(sum([count for count in tables[places].tolist() if count > 0]), np.int64),
    )


@lru_cache(maxsize=16)
def _houses(geometry: Geometry) -> tuple[tuple[Indices, Indices, Indices, Indices], int]:
    """Both ways round, and the most houses that a cell is in."""
    most_houses = max(map(len, geometry.houses_of))
    return (*_flat(geometry.members), *_flat(geometry.houses_of)), most_houses


def _flat(lists: Sequence[Sequence[int]]) -> tuple[Indices, Indices]:
    starts = np.fromiter(accumulate(map(len, lists), initial=0), np.uint32, len(lists) + 1)
    return starts, np.fromiter(chain.from_iterable(lists), np.uint32, starts[-1])


def work_for(problem: Problem, masks: Sequence[int] | None) -> Work:
    if masks is None:
        candidates = np.empty(problem.size**2, np.int64)
        candidates.fill(problem.every_digit)
    else:
        candidates = np.array(masks, np.uint64).view(np.int64)
    return Work(
        candidates,
        np.zeros((arrays.FAILURES + 1, len(problem.starts)), np.int64),
        np.zeros((arrays.IS_SPREAD + 1, max(len(candidates), len(problem.house_starts))), np.int64),
        np.zeros(arrays.MUST_GO_BACK + 1, np.int64),
    )


def room_for_branches(work: Work) -> Integers:
    """Each branch fixes a cell, so a search is never deeper than there are cells."""
    return np.empty((len(work.masks), len(work.masks) + 1), np.int64)


def _masks_of(work: Work) -> Masks:
    masks: Masks = work.masks.view(np.uint64).tolist()
    return masks
