"""Asking the solver about clues that were read, under the rules that the picture shows."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from kenken_cp.core.digits import Digits
from kenken_cp.core.errors import GaveUpError
from kenken_cp.core.geometry import Cell, Cells, geometry
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Cage
from kenken_cp.engine.choice import engine_for
from kenken_cp.model.cages import CageModel
from kenken_cp.model.masks import digit_set
from kenken_cp.model.model import Model, covering
from kenken_cp.runtime.deadline import Deadline

# Effort is counted in searches and their dead ends, so that a reading is repeatable. The seconds
# are for cages so large that each step is slow.
_EFFORT = 8000
_SECONDS = 15.0
_MOST_CONFLICTS = 3000


class GridRules(NamedTuple):
    """All of a puzzle but its cages. In a killer, a bare number is a sum."""

    digits: Digits
    houses: tuple[Cells, ...] = ()
    cage_repeats: bool = True
    is_killer: bool = False
    givens: tuple[tuple[Cell, int], ...] = ()


class Trials:
    """Counts solutions under one set of rules, within an allowance of effort."""

    def __init__(self, rules: GridRules, deadline: Deadline) -> None:
        self.rules, self.deadline = rules, deadline
        shape = geometry(len(rules.digits), rules.houses)
        self._model_rules = digit_set(rules.digits), shape, rules.cage_repeats
        self._models: dict[Cage, CageModel] = {}
        self._counts: dict[tuple[tuple[Cage, ...], int], int | None] = {}
        self._effort_left = _EFFORT
        self._seconds_left = _SECONDS

    def count(self, cages: Sequence[Cage], most: int = 1) -> int | None:
        """How many solutions there are, up to `most`. None if none was found or ruled out."""
        if not all(map(self.is_possible, cages)):
            return 0
        if (key := (tuple(cages), most)) not in self._counts:
            model = self.model(cages)
            self._counts[key] = self._count(
                model.with_implied_sums() if self.rules.is_killer else model, most
            )
        return self._counts[key]

    def is_possible(self, cage: Cage) -> bool:
        model = self._cage_model(cage)
        is_known = model.rough_filling_count is not None or model.forms is not None
        return is_known and not model.is_hopeless

    def model(self, cages: Sequence[Cage]) -> Model:
        givens = [self._cage_model(Cage(Op.GIVEN, d, [cell])) for cell, d in self.rules.givens]
        models = covering(list(map(self._cage_model, cages)), *self._model_rules)
        return Model(self._model_rules[0], models, givens)

    def _cage_model(self, cage: Cage) -> CageModel:
        if cage not in self._models:
            self._models[cage] = CageModel(cage, *self._model_rules)
        return self._models[cage]

    def _count(self, model: Model, most: int) -> int | None:
        if self._effort_left <= 0 or self._seconds_left <= 0:
            return None
        found, deadline = 0, self.deadline.within(self._seconds_left)
        self._effort_left -= 1
        try:
            engine = engine_for(model, deadline)
            try:
                for _ in islice(engine.solutions(None, _MOST_CONFLICTS), most):
                    found += 1
            finally:
                self._effort_left -= engine.conflicts
        except GaveUpError:
            self.deadline.check()
            return found or None
        finally:
            self._seconds_left -= deadline.elapsed()
        return found
