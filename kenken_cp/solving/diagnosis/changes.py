"""Changing a puzzle's clues, and trying the result. Its rules always stay."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import islice

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import GaveUpError, LimitError
from kenken_cp.core.geometry import Cell
from kenken_cp.core.operators import ARITHMETIC, Op, true_clues, visible_operators
from kenken_cp.core.puzzle import Cage, Puzzle, clues_only, given_digits, has_sudoku_rules
from kenken_cp.engine.choice import engine_for
from kenken_cp.engine.interface import Engine, OutOfConflictsError
from kenken_cp.solving.backends.contract import Settings
from kenken_cp.solving.solutions import Solutions

Clue = tuple[Op, int]

_SECONDS_PER_TRIAL = 1.0
# A proposed target may always be this large, and may be one digit longer than the cage's own.
_LARGEST_PLAIN_TARGET = 10**12


def changed(puzzle: Puzzle, replaced: dict[int, Cage], added: Iterable[Cage] = ()) -> Puzzle:
    cages = [replaced.get(index, cage) for index, cage in enumerate(puzzle.cages)]
    return replace(clues_only(puzzle), cages=(*cages, *added))


def with_given(puzzle: Puzzle, cell: Cell, digit: int | None) -> Puzzle:
    givens, places = given_digits(puzzle) | {cell: digit}, range(puzzle.size)
    rows = tuple(tuple(givens.get((row, column)) for column in places) for row in places)
    return replace(clues_only(puzzle), givens=rows)


def brief_solutions(puzzle: Puzzle, settings: Settings) -> list[Grid]:
    """Up to two solutions. None at all if a short try cannot tell."""
    settings.deadline.check()
    brief = replace(settings, deadline=settings.deadline.within(_SECONDS_PER_TRIAL), start=None)
    try:
        return Solutions(puzzle, "auto", brief).search(2)
    except (GaveUpError, LimitError):
        return []


def short_search(engine: Engine, most: int, most_conflicts: int) -> tuple[list[Grid], bool]:
    """Up to `most` solutions, and whether they are proved to be all that there are."""
    grids = []
    try:
        for masks in islice(engine.solutions(None, most_conflicts), most):
            grids.append(engine.model.digits.grid_of(masks))
    except OutOfConflictsError:
        return grids, False
    return grids, len(grids) < most


def engine_without(engine: Engine, dropped: Collection[int]) -> Engine:
    """For the engine's model less some of `all_cages`."""
    model = engine.model.without_clues(dropped).for_long_search()
    return engine_for(model, engine.deadline, like=engine)


def operators_of(puzzle: Puzzle) -> list[Op]:
    """Those that a proposed clue may have: the usual four, and any other that the puzzle uses.

    A killer has only sums, and keeps to them.
    """
    used = {cage.op for cage in puzzle.cages}
    if has_sudoku_rules(puzzle) and used <= {Op.ADD, Op.GIVEN}:
        return [Op.ADD]
    return [op for op in visible_operators() if op in ARITHMETIC or op in used]


def clues_met(cells: Collection[Cell], grid: Grid, puzzle: Puzzle, typed: int) -> list[Clue]:
    """The visible clues that these cells meet in `grid`, and that could stand in for `typed`."""
    digits = [grid[row][column] for row, column in cells]
    if len(digits) == 1:
        return [(Op.GIVEN, digits[0])]
    largest = max(_LARGEST_PLAIN_TARGET, 10 * abs(typed) + 9)
    clues = true_clues(digits, operators_of(puzzle), puzzle.digits)
    return [(op, target) for op, target in clues if abs(target) <= largest]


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
