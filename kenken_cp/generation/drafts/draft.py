"""A puzzle in the making: a Latin square and its cages."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from random import Random
from typing import NamedTuple

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.geometry import Geometry
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Cage
from kenken_cp.generation.drafts.cage_mix import Mix, Tally
from kenken_cp.generation.parts.clue_rules import DraftClue
from kenken_cp.generation.parts.cutting import Region
from kenken_cp.generation.recipe import Recipe
from kenken_cp.model.cages import CageModel
from kenken_cp.model.masks import Masks
from kenken_cp.model.model import Model


class DraftCage:
    """`digits` are what its `cells` hold in the solution."""

    __slots__ = ("_model", "cells", "clue", "digits")

    def __init__(self, cells: Sequence[int], digits: list[int], clue: DraftClue) -> None:
        self.cells, self.digits, self.clue = cells, digits, clue
        self._model: CageModel | None = None

    def model(self, draft: "Draft") -> CageModel:
        if self._model is None:
            cells = [divmod(cell, draft.recipe.size) for cell in self.cells]
            self._model = draft.model_of(Cage(self.clue.shown_op, self.clue.target, cells))
        return self._model


class Change(NamedTuple):
    """Some cages, and others that cover the same cells."""

    removed: list[DraftCage]
    added: list[DraftCage]


class Draft:
    def __init__(
        self,
        recipe: Recipe,
        square: list[int],
        geometry: Geometry,
        regions: Iterable[Region],
        rng: Random,
    ) -> None:
        self.recipe, self.square, self.geometry, self.rng = recipe, square, geometry, rng
        self.digits = recipe.clue_rules.digits
        self.fixed_cells = frozenset(chain(*recipe.fixed_regions))
        self.givens = [self.model_of(Cage(Op.GIVEN, d, [at])) for at, d in recipe.givens.items()]
        self._kept = {self.model_of(cage).cells[0]: cage for cage in recipe.fixed.clues}
        self.cage_at: dict[int, DraftCage] = {}
        # A dict and not a set, whose order would differ from one process to the next.
        self.cages: dict[DraftCage, None] = {}
        kept_ops = [cage.op for cage in recipe.fixed.clues]
        self.tally: Tally = dict.fromkeys([*recipe.operators, *kept_ops, Op.GIVEN, None], 0)
        self._mix = Mix(recipe)
        self.apply(Change([], self.with_clues(regions)))

    @property
    def model(self) -> Model:
        return Model(self.digits, [cage.model(self) for cage in self.cages], self.givens)

    def model_of(self, cage: Cage) -> CageModel:
        return CageModel(cage, self.digits, self.geometry, self.recipe.cage_repeats)

    @property
    def solution(self) -> Grid:
        return self.digits.in_rows(self.square)

    @property
    def solved_masks(self) -> Masks:
        index_of = self.digits.index_of
        return [1 << index_of[digit] for digit in self.square]

    def with_clues(
        self, regions: Iterable[Sequence[int]], digit_at: Mapping[int, int] | None = None
    ) -> list[DraftCage]:
        """Cages with random clues that the draft's square meets, or that these other digits do."""
        square, rng = digit_at or self.square, self.rng
        rules = self.recipe.clue_rules
        cages = []
        for cells in regions:
            digits = [square[cell] for cell in cells]
            kept = self._kept.get(cells[0])
            clue = rules.kept_clue(kept, digits) if kept else rules.random_clue(digits, rng)
            cages.append(DraftCage(cells, digits, clue))
        return cages

    def apply(self, change: Change) -> None:
        self.tally = self._tally_after(change)
        for cage in change.removed:
            del self.cages[cage]
        for cage in change.added:
            self.cages[cage] = None
            for cell, digit in zip(cage.cells, cage.digits, strict=True):
                self.cage_at[cell] = cage
                self.square[cell] = digit

    def undo(self, changes: list[Change]) -> None:
        for change in reversed(changes):
            self.apply(Change(change.added, change.removed))

    def faults(self, after: Change | None = None) -> int:
        return self._mix.faults(self.tally if after is None else self._tally_after(after))

    def _tally_after(self, change: Change) -> Tally:
        tally = self.tally.copy()
        for cage in change.removed:
            tally[cage.clue.op] -= 1
        for cage in change.added:
            tally[cage.clue.op] += 1
        return tally
