"""A first draft that meets the recipe in everything but uniqueness and level."""

from random import Random

from kenken_cp.core.operators import Op
from kenken_cp.generation.drafts.draft import Draft
from kenken_cp.generation.drafts.local_changes import random_change
from kenken_cp.generation.drafts.solution_first import random_solution
from kenken_cp.generation.parts.cutting import (
    Region,
    cut_along_a_snake,
    cut_exactly,
    cut_freely,
    cut_into_pairs,
)
from kenken_cp.generation.parts.symmetry import SymmetricCut
from kenken_cp.generation.recipe import Recipe
from kenken_cp.runtime.deadline import Deadline

# A snake's regions are long and thin, and random changes make them look like any others.
_CHANGES_PER_SNAKE_CAGE = 12
_MOST_FRUITLESS_CHANGES = 300


def first_draft(recipe: Recipe, rng: Random, deadline: Deadline) -> Draft | None:
    """None if this Latin square would not take such cages."""
    square, geometry = random_solution(recipe, rng, deadline)
    if (regions := _cut(recipe, square, rng) if recipe.free_cells else []) is not None:
        draft = Draft(recipe, square, geometry, recipe.fixed_regions + regions, rng)
    elif recipe.symmetry or recipe.fixed_regions:
        return None
    else:
        draft = Draft(recipe, square, geometry, _snake(recipe, rng), rng)
        for _ in range(_CHANGES_PER_SNAKE_CAGE * len(draft.cages)):
            deadline.check()
            _try_change(draft, rng.randrange(len(square)))
    return draft if _mend_faults(draft, deadline) else None


def _cut(recipe: Recipe, square: list[int], rng: Random) -> list[Region] | None:
    size, largest = recipe.size, recipe.largest_cage
    singles = _wanted_singles(recipe, rng)
    cells = [cell for cell in recipe.free_cells if cell not in singles]
    count = (
        None
        if recipe.regions is None
        else recipe.regions - len(singles) - len(recipe.fixed_regions)
    )
    if count is not None and not 0 <= count <= len(cells):
        return None
    regions: list[Region] | None
    if recipe.cage_symmetry:
        cut = SymmetricCut(cells, recipe.cage_symmetry, largest, rng)
        regions = cut.freely() if count is None else cut.exactly(count)
    elif count is not None:
        regions = cut_exactly(cells, size, count, largest, rng)
        if regions and sum(len(each) == 1 for each in regions) + len(singles) > recipe.most_singles:
            return None
    elif largest == 2 and not recipe.fixed_regions:

        def may_pair(a: int, b: int) -> bool:
            clues = recipe.clue_rules.clues_for([square[a], square[b]])
            return bool(clues) and singles.isdisjoint([a, b])

        return cut_into_pairs(size, may_pair, rng)
    else:
        regions = cut_freely(cells, size, largest, rng)
    return None if regions is None else regions + [[cell] for cell in sorted(singles)]


def _wanted_singles(recipe: Recipe, rng: Random) -> set[int]:
    """Cells set aside for `min_singles`."""
    singles: set[int] = set()
    while len(singles) < (recipe.min_singles or 0):
        cell = rng.choice(recipe.free_cells)
        singles.update(recipe.cage_symmetry.orbit(cell) if recipe.cage_symmetry else [cell])
    return singles


def _snake(recipe: Recipe, rng: Random) -> list[Region]:
    """For a number of regions that leaves no slack: lengths as even as can be."""
    assert recipe.regions is not None
    singles = recipe.min_singles or 0
    count = recipe.regions - singles
    length, longer = divmod(recipe.size**2 - singles, count)
    lengths = [length + (index < longer) for index in range(count)] + [1] * singles
    return cut_along_a_snake(recipe.size, rng.sample(lengths, len(lengths)))


def _try_change(draft: Draft, cell: int) -> None:
    change = random_change(draft, cell)
    if change is not None and draft.faults(after=change) <= draft.faults():
        draft.apply(change)


def _mend_faults(draft: Draft, deadline: Deadline) -> bool:
    fewest, changes_left = draft.faults(), _MOST_FRUITLESS_CHANGES
    while draft.faults() and changes_left > 0:
        blamed = [cage.cells[0] for cage in draft.cages if cage.clue.op is None]
        if draft.tally[Op.GIVEN] > draft.recipe.most_singles:
            blamed += [cage.cells[0] for cage in draft.cages if cage.clue.op is Op.GIVEN]
        for cell in blamed or draft.rng.choices(range(len(draft.square)), k=draft.recipe.size):
            deadline.check()
            if draft.faults():
                _try_change(draft, cell)
                # A change costs in proportion to the cages that it cuts.
                changes_left -= 1 + len(draft.square) // len(draft.cages) // 20
        if draft.faults() < fewest:
            fewest, changes_left = draft.faults(), _MOST_FRUITLESS_CHANGES + len(blamed)
    return not draft.faults()
