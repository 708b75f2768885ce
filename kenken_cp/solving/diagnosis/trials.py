"""Trying out a changed puzzle."""

from collections.abc import Iterable
from dataclasses import replace

from kenken_cp.errors import GaveUpError
from kenken_cp.model.fillings import has_no_filling
from kenken_cp.operators import ARITHMETIC, Op, results
from kenken_cp.puzzle import Cage, Grid, Puzzle
from kenken_cp.solving.contract import Settings
from kenken_cp.solving.solutions import first_solutions

Clue = tuple[Op, int]

_SECONDS_PER_TRIAL = 1.0


def changed(puzzle: Puzzle, replaced: dict[int, Cage], added: Iterable[Cage] = ()) -> Puzzle:
    cages = [replaced.get(index, cage) for index, cage in enumerate(puzzle.cages)]
    return Puzzle(puzzle.size, [*cages, *added])


def solutions_with(
    puzzle: Puzzle, settings: Settings, replaced: dict[int, Cage], added: Iterable[Cage] = ()
) -> list[Grid]:
    """Up to two solutions of the changed puzzle. None at all if a short try cannot tell."""
    settings.deadline.check()
    if any(has_no_filling(cage, puzzle.size) for cage in replaced.values()):
        return []
    brief = replace(settings, deadline=settings.deadline.within(_SECONDS_PER_TRIAL), start=None)
    try:
        return first_solutions(changed(puzzle, replaced, added), 2, brief)
    except GaveUpError:
        return []


def clues_met(cage: Cage, grid: Grid) -> list[Clue]:
    """Every visible clue that the cage's digits in `grid` would meet."""
    digits = [grid[row][column] for row, column in cage.cells]
    if len(digits) == 1:
        return [(Op.GIVEN, digits[0])]
    return [(op, target) for op in ARITHMETIC for target in results(op, digits) if target >= 0]


def is_unusual(op: Op, cage: Cage, puzzle: Puzzle) -> bool:
    """Whether this would be the puzzle's only - or / on more than two cells."""
    return (
        op in (Op.SUB, Op.DIV)
        and len(cage.cells) > 2
        and not any(
            other.op in (Op.SUB, Op.DIV) and len(other.cells) > 2 and other is not cage
            for other in puzzle.cages
        )
    )
