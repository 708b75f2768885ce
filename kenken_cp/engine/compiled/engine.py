"""The compiled engine's Python side. Kernels run in short slices, to see the clock and Ctrl-C."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

import numpy as np

from kenken_cp.engine.compiled import arrays
from kenken_cp.engine.compiled.arrays import Cages, Integers, Work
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
        array, places = tables.locate(model.cages, deadline)
        clues = np.array(places, np.int64)
        word_counts = array[clues].tolist()
        allowed_starts = [0, *accumulate([count if count > 0 else 0 for count in word_counts])]
        cell_count = model.size**2
        self._cages = Cages(
            model.size,
            model.digits.every if model.size < 64 else -1,
            array,
            clues,
            np.array([0, *accumulate([len(cage.cells) for cage in model.cages])], np.int64),
            np.array([cell for cage in model.cages for cell in cage.cells], np.int64),
            np.empty(cell_count, np.int64),
            np.empty((cell_count, 2), np.int64),
            np.zeros((cell_count, 2), np.int64),
            np.array(allowed_starts, np.int64),
            np.zeros(allowed_starts[-1], np.int64),
        )
        tables.kernels.place_cages(self._cages)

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
        if self._run(work, PROPAGATE) == arrays.DEAD_END:
            return
        pending = _room_for_branches(work)
        decisions, conflicts = self.decisions, self.conflicts
        while True:
            try:
                outcome = self._run(work, SEARCH, pending, int(min(most_conflicts, _NO_BUDGET)))
            finally:
                self.decisions = decisions + work.counts.item(arrays.DECISIONS)
                self.conflicts = conflicts + work.counts.item(arrays.CONFLICTS)
            if outcome == arrays.OUT_OF_CONFLICTS:
                raise OutOfConflictsError
            if outcome == arrays.DEAD_END:
                return
            yield _masks_of(work)

    def running_counts(self) -> Iterator[int]:
        work = self._work_on(None)
        pending, outcome = _room_for_branches(work), arrays.PAUSED
        while outcome == arrays.PAUSED:
            outcome = self._run_slice(work, COUNT, pending, _NO_BUDGET)
            yield work.counts.item(arrays.SOLUTIONS)

    def _work_on(self, masks: Sequence[int] | None, changed: Iterable[int] | None = None) -> Work:
        cell_count = self.model.size**2
        if masks is None:
            candidates = np.empty(cell_count, np.int64)
            candidates.fill(self._cages.every_digit)
        else:
            candidates = np.array(masks, np.uint64).view(np.int64)
        flags = np.empty((arrays.FAILURES + 1, len(self.model.cages)), np.int64)
        flags.fill(1)
        if changed is not None:
            flags[: arrays.FAILURES] = 0
            flags[: arrays.FAILURES, self._cages.cage_of[list(changed)]] = 1
        scratch = np.empty((arrays.ONCE + 1, 2 * cell_count), np.int64)
        return Work(candidates, flags, scratch, np.zeros(arrays.MUST_GO_BACK + 1, np.int64))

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
        return self._tables.kernels.run(self._cages, work, task, pending, most_conflicts)


def _room_for_branches(work: Work) -> Integers:
    """Each branch fixes a cell, so a search is never deeper than there are cells."""
    return np.empty((len(work.masks), len(work.masks) + 1), np.int64)


def _masks_of(work: Work) -> Masks:
    masks: Masks = work.masks.view(np.uint64).tolist()
    return masks
