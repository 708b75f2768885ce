"""One small change that makes an ambiguous puzzle unique."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from kenken_cp.errors import GaveUpError
from kenken_cp.model.model import Model
from kenken_cp.operators import Op, holds
from kenken_cp.puzzle import Cage, Grid, Puzzle, cage_name, cell_name, pieces
from kenken_cp.solving.contract import Settings
from kenken_cp.solving.diagnosis.trials import clues_met, is_unusual, solutions_with
from kenken_cp.solving.isolation import needs_isolation
from kenken_cp.solving.nearby import exchanged_solutions
from kenken_cp.solving.results import Fix
from kenken_cp.solving.solutions import first_solutions

_MOST_KNOWN = 64
_SECONDS = 3.0
# Up to here solutions can be listed quickly, however large the cages.
_LARGEST_QUICK_SIZE = 7


def find_fix(puzzle: Puzzle, two: Sequence[Grid], settings: Settings) -> Fix | None:
    """It keeps the first solution if it can, and prefers another operator to a given."""
    settings = replace(settings, deadline=settings.deadline.within(_SECONDS), start=None)
    with suppress(GaveUpError):
        model = Model.of(puzzle, settings.deadline)
        is_slow = puzzle.size > _LARGEST_QUICK_SIZE and needs_isolation(model)
        if is_slow:
            more = list(islice(exchanged_solutions(model, two[0], settings.deadline), _MOST_KNOWN))
        else:
            more = first_solutions(puzzle, _MOST_KNOWN, settings)
        known = list(dict.fromkeys([*two, *more]))
        tried = set()
        for kept in known:
            settings.deadline.check()
            for fix in _proposals(puzzle, kept, known):
                cage, *given = cages = _cages_after(puzzle, fix)
                if fix in tried or sum(_meets(cages, grid) for grid in known) > 1:
                    continue
                tried.add(fix)
                if not (is_slow and _has_neighbour(model, cages, kept, settings)) and (
                    len(solutions_with(puzzle, settings, {fix.cage: cage}, given)) == 1
                ):
                    return fix
    return None


def _meets(cages: list[Cage], grid: Grid) -> bool:
    return all(holds(c.op, c.target, [grid[row][column] for row, column in c.cells]) for c in cages)


def _has_neighbour(model: Model, cages: list[Cage], grid: Grid, settings: Settings) -> bool:
    """A quick way to reject a fix where solving is slow."""
    return any(
        _meets(cages, other) for other in exchanged_solutions(model, grid, settings.deadline)
    )


def _proposals(puzzle: Puzzle, kept: Grid, known: list[Grid]) -> Iterator[Fix]:
    """Changes that `kept` meets, on the cages in which it differs from every other solution."""
    telling = [
        (index, cage)
        for index, cage in enumerate(puzzle.cages)
        if all(
            any(grid[r][c] != kept[r][c] for r, c in cage.cells) for grid in known if grid != kept
        )
    ]
    for index, cage in telling:
        for op, target in clues_met(cage, kept, puzzle):
            if op is not cage.op and not is_unusual(op, cage, puzzle):
                yield Fix(index, op, target, cage.cells)
    for needs_one_piece in True, False:
        for index, cage in telling:
            for row, column in cage.cells:
                rest = Cage(Op.ADD, 0, [cell for cell in cage.cells if cell != (row, column)])
                if (len(list(pieces(rest.cells))) == 1) == needs_one_piece:
                    op, target = min(
                        clues_met(rest, kept, puzzle), key=lambda clue: clue[0] is not cage.op
                    )
                    yield Fix(index, Op.GIVEN, kept[row][column], ((row, column),), op, target)


def _cages_after(puzzle: Puzzle, fix: Fix) -> list[Cage]:
    """What takes the place of the cage: itself changed, and then any given."""
    changed = Cage(fix.op, fix.target, fix.cells)
    if fix.rest_op is None or fix.rest_target is None:
        return [changed]
    rest = [cell for cell in puzzle.cages[fix.cage].cells if cell not in fix.cells]
    return [Cage(fix.rest_op, fix.rest_target, rest), changed]


def describe_fix(puzzle: Puzzle, fix: Fix) -> str:
    name = cage_name(fix.cage, puzzle.cages[fix.cage])
    cage, *given = _cages_after(puzzle, fix)
    change = f"{cage.clue} as the clue of {name}"
    if given:
        cell = cell_name(fix.cells[0])
        change = f"{cell} given as {fix.target}, and {cage.clue} for the rest of {name}"
    return f"With {change}, the puzzle has exactly one solution."
