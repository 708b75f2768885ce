"""A first draft that meets the recipe in everything but uniqueness and level."""

from random import Random

from kenken_cp.generation.clues import true_clues
from kenken_cp.generation.cutting import (
    Part,
    cut_along_a_snake,
    cut_exactly,
    cut_freely,
    cut_into_pairs,
)
from kenken_cp.generation.draft import Draft
from kenken_cp.generation.latin import random_square
from kenken_cp.generation.recipe import Recipe
from kenken_cp.operators import Op
from kenken_cp.runtime.deadline import Deadline

_STIRS_PER_CAGE = 12
_PATIENCE = 300


def first_draft(recipe: Recipe, rng: Random, deadline: Deadline) -> Draft | None:
    """None if this Latin square would not take such cages."""
    square = random_square(recipe.size, rng, deadline)
    parts = _cut(recipe, square, rng)
    draft = Draft(recipe, square, parts or _snake(recipe, rng), rng)
    if parts is None:
        for _ in range(_STIRS_PER_CAGE * len(draft.clued)):
            deadline.check()
            _try_change(draft, rng.randrange(len(square)))
    return draft if _mend_faults(draft, deadline) else None


def _cut(recipe: Recipe, square: list[int], rng: Random) -> list[Part] | None:
    size, cells = recipe.size, range(len(square))
    if recipe.regions is not None:
        parts = cut_exactly(cells, size, recipe.regions, recipe.largest_cage, rng)
        if parts is None or sum(len(part) == 1 for part in parts) > recipe.most_singles:
            return None
        return parts
    if recipe.largest_cage == 2:
        return cut_into_pairs(
            size, lambda a, b: bool(true_clues([square[a], square[b]], recipe)), rng
        )
    return cut_freely(cells, size, recipe.largest_cage, rng)


def _snake(recipe: Recipe, rng: Random) -> list[Part]:
    """For a number of regions that leaves no slack: lengths as even as can be, stirred later."""
    assert recipe.regions is not None
    length, longer = divmod(recipe.size**2, recipe.regions)
    lengths = [length + (index < longer) for index in range(recipe.regions)]
    return cut_along_a_snake(recipe.size, rng.sample(lengths, len(lengths)))


def _try_change(draft: Draft, cell: int) -> None:
    change = draft.random_change(cell)
    if change is not None and draft.faults(after=change) <= draft.faults():
        draft.apply(change)


def _mend_faults(draft: Draft, deadline: Deadline) -> bool:
    fewest, patience = draft.faults(), _PATIENCE
    while draft.faults() and patience > 0:
        blamed = [clued.cells[0] for clued in draft.clued if clued.op is None]
        if draft.tally[Op.GIVEN] > draft.recipe.most_singles:
            blamed += [clued.cells[0] for clued in draft.clued if clued.op is Op.GIVEN]
        for cell in blamed or draft.rng.choices(range(len(draft.square)), k=draft.recipe.size):
            deadline.check()
            if draft.faults():
                _try_change(draft, cell)
                # A change costs in proportion to the cages that it cuts.
                patience -= 1 + len(draft.square) // len(draft.clued) // 20
        if draft.faults() < fewest:
            fewest, patience = draft.faults(), _PATIENCE + len(blamed)
    return not draft.faults()
