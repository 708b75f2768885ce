"""Trying out a changed puzzle."""

from collections.abc import Iterable
from dataclasses import replace

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import GaveUpError, LimitError, PuzzleError
from kenken_cp.core.operators import ARITHMETIC, Op, true_clues, visible_operators
from kenken_cp.core.puzzle import Cage, Puzzle
from kenken_cp.solving.backends.contract import Settings
from kenken_cp.solving.solutions import first_solutions

Clue = tuple[Op, int]

_SECONDS_PER_TRIAL = 1.0


def changed(puzzle: Puzzle, replaced: dict[int, Cage], added: Iterable[Cage] = ()) -> Puzzle:
    cages = [replaced.get(index, cage) for index, cage in enumerate(puzzle.cages)]
    return Puzzle(puzzle.size, [*cages, *added], digits=puzzle.digits)


def solutions_with(
    puzzle: Puzzle, settings: Settings, replaced: dict[int, Cage], added: Iterable[Cage] = ()
) -> list[Grid]:
    """Up to two solutions of the changed puzzle. None at all if a short try cannot tell."""
    settings.deadline.check()
    brief = replace(settings, deadline=settings.deadline.within(_SECONDS_PER_TRIAL), start=None)
    try:
        return first_solutions(changed(puzzle, replaced, added), 2, brief)
    except (GaveUpError, LimitError, PuzzleError):  # the change may make no puzzle at all
        return []


def operators_of(puzzle: Puzzle) -> list[Op]:
    """Those that a proposed clue may have: the usual four, and any other that the puzzle uses."""
    used = {cage.op for cage in puzzle.cages}
    return [op for op in visible_operators() if op in ARITHMETIC or op in used]


def clues_met(cage: Cage, grid: Grid, puzzle: Puzzle) -> list[Clue]:
    """Every visible clue that the cage's digits in `grid` would meet."""
    digits = [grid[row][column] for row, column in cage.cells]
    if len(digits) == 1:
        return [(Op.GIVEN, digits[0])]
    return true_clues(digits, operators_of(puzzle), puzzle.digits)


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
