"""The solution that a draft starts from. It meets the recipe's houses, and the clues it keeps."""

from math import inf
from random import Random

from kenken_cp.core.errors import OptionError
from kenken_cp.core.geometry import Cells, Geometry, cell_name, geometry
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.engine.choice import engine_for
from kenken_cp.engine.interface import Engine, OutOfConflictsError
from kenken_cp.generation.parts.jigsaws import random_regions
from kenken_cp.generation.parts.squares import random_square
from kenken_cp.generation.recipe import Recipe
from kenken_cp.model.masks import Masks, indices_in
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.solving.diagnosis.conflict import find_conflict

_MOST_CONFLICTS = 60
_CELLS_PER_RANDOM_DIGIT = 4


def random_solution(recipe: Recipe, rng: Random, deadline: Deadline) -> tuple[list[int], Geometry]:
    """Its digits by cell number, and the houses that they fit."""
    if not (recipe.has_sudoku_rules or recipe.fixed.clues):
        return random_square(recipe.grid_digits, rng, deadline), geometry(recipe.size)
    while True:
        deadline.check()
        houses = recipe.houses + (random_regions(recipe.size, rng) if recipe.cuts_jigsaw else ())
        engine = engine_for(_model(recipe, houses), deadline)
        if masks := _random_masks(engine, rng, inf if houses == recipe.houses else _MOST_CONFLICTS):
            digits = recipe.grid_digits
            return [digits[mask.bit_length() - 1] for mask in masks], geometry(recipe.size, houses)
        model = _model(recipe, recipe.houses)
        if next(engine_for(model, deadline).solutions(), None) is None:
            raise OptionError(_why_no_solution(model, deadline))


def _model(recipe: Recipe, houses: tuple[Cells, ...]) -> Model:
    """Where digits may not repeat, a cage that has no clue yet is a house."""
    if not recipe.cage_repeats:
        houses += tuple(cells for cells in recipe.fixed.cages if len(cells) > 1)
    fixed = recipe.fixed
    puzzle = Puzzle(
        recipe.size,
        fixed.clues,
        digits=recipe.grid_digits,
        # A house of one cell forbids nothing, but lets cells be in no cage.
        houses=houses or [[(0, 0)]],
        cage_repeats=recipe.cage_repeats,
        givens=fixed.givens,
    )
    return Model.of(puzzle)


def _random_masks(engine: Engine, rng: Random, most_conflicts: float) -> Masks | None:
    """Place some digits at random, and search for the rest. On failure, keep half as many."""
    cells = range(engine.model.size**2)
    stages = [masks] if (masks := engine.propagate()) else []
    for cell in rng.sample(cells, len(cells) // _CELLS_PER_RANDOM_DIGIT) if stages else ():
        tried = stages[-1].copy()
        tried[cell] = 1 << rng.choice(indices_in(tried[cell]))
        if masks := engine.propagate(tried, [cell]):
            stages.append(masks)
    while stages:
        conflicts = _MOST_CONFLICTS if len(stages) > 1 else most_conflicts
        try:
            return next(engine.solutions(stages[-1], conflicts))
        except (StopIteration, OutOfConflictsError):
            del stages[len(stages) // 2 :]
    return None


def _why_no_solution(model: Model, deadline: Deadline) -> str:
    conflict = find_conflict(model, deadline)
    deadline.check()
    names = []
    for index in conflict or ():
        cage = model.all_cages[index].cage
        kind = "the given " if index >= len(model.cages) else ""
        names.append(f"{kind}{cage.clue:.50} at {cell_name(cage.cells[0])}")
    if len(names) > 1:
        return f"these kept clues cannot hold together: {', '.join(names)}"
    return f"a kept clue cannot be met: {names[0]}" if names else "no grid meets these rules"
