"""A puzzle in the making: a Latin square, its cages, and local changes to them."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from kenken_cp.generation.clues import Clued, with_random_clue
from kenken_cp.generation.cutting import Part, adjacency, cut_exactly, cut_freely
from kenken_cp.generation.mix import Mix, Tally
from kenken_cp.generation.recipe import Recipe
from kenken_cp.model.cages import CageModel
from kenken_cp.operators import Op
from kenken_cp.puzzle import Cage, Grid


class Change(NamedTuple):
    """Some neighbouring cages, and others that cover the same cells."""

    removed: list[Clued]
    added: list[Clued]


class Draft:
    def __init__(self, recipe: Recipe, square: list[int], parts: list[Part], rng: Random) -> None:
        self.recipe, self.square, self.rng = recipe, square, rng
        self.mix = Mix(recipe)
        self._beside = adjacency(recipe.size)
        self._owner: dict[int, Clued] = {}
        # A dict and not a set, whose order would differ from one process to the next.
        self.clued: dict[Clued, None] = {}
        self.tally: Tally = dict.fromkeys([*Op, None], 0)
        self.apply(Change([], self._with_clues(parts)))

    @property
    def cages(self) -> list[Cage]:
        return [clued.model.cage for clued in self.clued]

    @property
    def models(self) -> list[CageModel]:
        return [clued.model for clued in self.clued]

    @property
    def solution(self) -> Grid:
        size = self.recipe.size
        return tuple(tuple(self.square[i : i + size]) for i in range(0, size * size, size))

    def apply(self, change: Change) -> None:
        self.tally = self._tally_after(change)
        for clued in change.removed:
            del self.clued[clued]
        for clued in change.added:
            self.clued[clued] = None
            for cell in clued.cells:
                self._owner[cell] = clued

    def undo(self, changes: list[Change]) -> None:
        for change in reversed(changes):
            self.apply(Change(change.added, change.removed))

    def faults(self, after: Change | None = None) -> int:
        return self.mix.faults(self.tally if after is None else self._tally_after(after))

    def _tally_after(self, change: Change) -> Tally:
        tally = self.tally.copy()
        for clued in change.removed:
            tally[clued.op] -= 1
        for clued in change.added:
            tally[clued.op] += 1
        return tally

    def random_change(self, cell: int) -> Change | None:
        """Cut the cage at `cell` anew, with up to two of its neighbours, and deal new clues."""
        recipe, rng = self.recipe, self.rng
        removed = [self._owner[cell]]
        cells = list(removed[0].cells)
        for _ in range(int(rng.random() * 2.5 + 0.5)):
            near = [self._owner[n] for c in cells for n in self._beside[c]]
            if near := [clued for clued in near if clued not in removed]:
                removed.append(near[int(rng.random() * len(near))])
                cells += removed[-1].cells
        parts: list[Part] | None
        if len(removed) == 1 and (recipe.regions or len(cells) < 4):
            parts = [cells]
        elif recipe.regions is None:
            parts = cut_freely(cells, recipe.size, recipe.largest_cage, rng)
        else:
            parts = cut_exactly(cells, recipe.size, len(removed), recipe.largest_cage, rng)
        return None if parts is None else Change(removed, self._with_clues(parts))

    def _with_clues(self, parts: Iterable[Part]) -> list[Clued]:
        return [with_random_clue(part, self.square, self.recipe, self.rng) for part in parts]
