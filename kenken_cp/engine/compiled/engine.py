"""The compiled engine's Python side. Kernels run in short slices, to see the clock and Ctrl-C."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain

import numpy as np

from kenken_cp.core.geometry import Geometry
from kenken_cp.engine.compiled import arrays
from kenken_cp.engine.compiled.arrays import Indices, Integers, Problem, Work
from kenken_cp.engine.compiled.search import COUNT, PROPAGATE, PROPAGATE_UNMARKED, SEARCH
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
        self._tables = tables
        cages = model.all_cages
        array, clues = tables.locate(cages, deadline)
        starts, cells = _flat([cage.cells for cage in cages])
        self._problem = problem_of(model.geometry, array, np.array(clues, np.int64), starts, cells)
        tables.kernels.place_cages(self._problem)

    def with_model(self, model: Model) -> Engine:
        return CompiledEngine(model, self.deadline, self._tables)

    def propagate(
        self, masks: Sequence[int] | None = None, changed: Iterable[int] | None = None
    ) -> Masks | None:
        work = self._work_on(masks, changed)
        return _masks_of(work) if self._run(work, PROPAGATE) == arrays.SETTLED else None

    def propagate_unmarked(self, masks: Sequence[int] | None = None) -> Masks | None:
        work = self._work_on(masks)
        return _masks_of(work) if self._run(work, PROPAGATE_UNMARKED) == arrays.SETTLED else None

    def solutions(
        self, masks: Sequence[int] | None = None, most_conflicts: float = math.inf
    ) -> Iterator[Masks]:
        work = self._work_on(masks)
        pending = _room_for_branches(work)
        decisions, conflicts = self.decisions, self.conflicts
        while True:
            try:
                outcome = self._run(work, SEARCH, pending, int(min(most_conflicts, _NO_BUDGET)))
            finally:
                if made := work.counts.item(arrays.DECISIONS):  # no conflict comes before the first
                    self.decisions = decisions + made
                    self.conflicts = conflicts + work.counts.item(arrays.CONFLICTS)
            if outcome == arrays.OUT_OF_CONFLICTS:
                raise OutOfConflictsError
            if outcome == arrays.DEAD_END:
                return
            yield _masks_of(work)
            if not work.counts.item(arrays.DEPTH):
                return

    def running_counts(self) -> Iterator[int]:
        work = self._work_on(None)
        pending, outcome = _room_for_branches(work), arrays.PAUSED
        while outcome == arrays.PAUSED:
            outcome = self._run_slice(work, COUNT, pending, _NO_BUDGET)
            yield work.counts.item(arrays.SOLUTIONS)

    def _work_on(self, masks: Sequence[int] | None, changed: Iterable[int] | None = None) -> Work:
        problem = self._problem
        if masks is None:
            candidates = np.empty(problem.size**2, np.int64)
            candidates.fill(problem.every_digit)
        else:
            candidates = np.array(masks, np.uint64).view(np.int64)
        room = max(len(candidates), len(problem.house_starts))
        work = Work(
            candidates,
            np.zeros((arrays.FAILURES + 1, len(problem.clues)), np.int64),
            np.zeros((arrays.IS_SPREAD + 1, room), np.int64),
            np.zeros(arrays.MUST_GO_BACK + 1, np.int64),
        )
        cells = problem.cells if changed is None else np.fromiter(changed, np.uint32)
        self._tables.kernels.start_work(problem, work, cells)
        return work

    def _run(
        self, work: Work, task: int, pending: Integers = _NO_BRANCHES, most_conflicts: int = 0
    ) -> int:
        outcome = arrays.PAUSED
        while outcome == arrays.PAUSED:
            outcome = self._run_slice(work, task, pending, most_conflicts)
        return outcome

    def _run_slice(self, work: Work, task: int, pending: Integers, most_conflicts: int) -> int:
        self.deadline.check()
        work.counts[arrays.EFFORT_LEFT] = _SLICE_EFFORT
        return self._tables.kernels.run(self._problem, work, task, pending, most_conflicts)


def problem_of(
    geometry: Geometry, tables: Integers, clues: Integers, starts: Indices, cells: Indices
) -> Problem:
    """With room for what `place_cages` fills in."""
    size = geometry.size
    house_starts, house_cells, cell_house_starts, cell_houses, most_houses = _houses(geometry)
    return Problem(
        size,
        (1 << size) - 1 if size < 64 else -1,
        house_starts,
        house_cells,
        cell_house_starts,
        cell_houses,
        tables,
        clues,
        starts,
        cells,
        np.zeros(size**2 + 1, np.uint32),
        np.zeros(len(cells), np.uint32),
        np.zeros(len(starts), np.uint32),
        np.zeros((len(cells) * most_houses // 2, 2), np.int64),
        np.zeros(len(starts), np.uint32),
        np.zeros(sum([count for count in tables[clues].tolist() if count > 0]), np.int64),
    )


@lru_cache(maxsize=16)
def _houses(geometry: Geometry) -> tuple[Indices, Indices, Indices, Indices, int]:
    """Both ways round, and the most houses that a cell is in."""
    most_houses = max(map(len, geometry.houses_of))
    return *_flat(geometry.members), *_flat(geometry.houses_of), most_houses


def _flat(lists: Sequence[Sequence[int]]) -> tuple[Indices, Indices]:
    starts = np.fromiter(accumulate(map(len, lists), initial=0), np.uint32, len(lists) + 1)
    return starts, np.fromiter(chain.from_iterable(lists), np.uint32, starts[-1])


def _room_for_branches(work: Work) -> Integers:
    """Each branch fixes a cell, so a search is never deeper than there are cells."""
    return np.empty((len(work.masks), len(work.masks) + 1), np.int64)


def _masks_of(work: Work) -> Masks:
    masks: Masks = work.masks.view(np.uint64).tolist()
    return masks
