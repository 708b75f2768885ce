"""Looking for a second solution close to a known one."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, combinations

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.geometry import Cell
from kenken_cp.core.operators import holds
from kenken_cp.core.puzzle import Cage
from kenken_cp.engine.choice import engine_for
from kenken_cp.engine.interface import OutOfConflictsError
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import Deadline

_FREED_HOUSES = 3
_CONFLICTS_PER_BAND = 30


def nearby_solutions(model: Model, grid: Grid, deadline: Deadline) -> Iterator[Grid]:
    """Other solutions close to `grid`, perhaps with repeats. Finding none proves nothing."""
    yield from exchanged_solutions(model, grid, deadline)
    yield from _solutions_in_bands(model, grid, deadline)


def _solutions_in_bands(model: Model, grid: Grid, deadline: Deadline) -> Iterator[Grid]:
    """Empty a few neighbouring rows, columns or boxes, and search for other ways to fill them."""
    engine = engine_for(model, deadline)
    solved = model.digits.masks_of(grid)
    for first in range(0, len(model.houses) - _FREED_HOUSES + 1, 2):
        band = slice(first, first + _FREED_HOUSES)
        if len({house.kind for house in model.geometry.houses[band]}) > 1:
            continue
        masks = solved.copy()
        for cell in chain(*model.houses[band]):
            masks[cell] = model.digits.every
        with suppress(OutOfConflictsError):
            for other in engine.solutions(masks, _CONFLICTS_PER_BAND):
                if other != solved:
                    yield model.digits.grid_of(other)


def exchanged_solutions(model: Model, grid: Grid, deadline: Deadline) -> Iterator[Grid]:
    """The solutions that one exchange of digits leads to."""
    cage_at = {cell: each.cage for each in model.cages if each.op for cell in each.cage.cells}

    def is_met(cage: Cage, changes: dict[Cell, int]) -> bool:
        digits = [changes.get(cell, grid[cell[0]][cell[1]]) for cell in cage.cells]
        return holds(cage.op, cage.target, digits)

    for changes in _exchanges(grid, deadline):
        if all(is_met(cage_at[cell], changes) for cell in changes if cell in cage_at):
            other = tuple(
                tuple(changes.get((r, c), digit) for c, digit in enumerate(row))
                for r, row in enumerate(grid)
            )
            if model.keeps_sudoku_rules(other):
                yield other


def _exchanges(grid: Grid, deadline: Deadline) -> Iterator[dict[Cell, int]]:
    """Changes that keep the square Latin: a swap between two lines, along one cycle of digits.

    The shortest cycle is a rectangle that holds a b / b a.
    """
    for lines, transposed in (grid, False), (tuple(zip(*grid, strict=True)), True):
        places = [{digit: place for place, digit in enumerate(line)} for line in lines]
        for first, second in combinations(range(len(lines)), 2):
            deadline.check()
            unvisited = set(range(len(lines)))
            while unvisited:
                place = min(unvisited)
                changes = {}
                while place in unvisited:
                    unvisited.remove(place)
                    for line, other in (first, second), (second, first):
                        cell = (place, line) if transposed else (line, place)
                        changes[cell] = lines[other][place]
                    place = places[first][lines[second][place]]
                yield changes
