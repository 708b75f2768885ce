"""The changes to one cage that keep a chosen solution, and never leave the cage in more pieces."""

from collections.abc import Iterable, Iterator

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.geometry import Cell, pieces
from kenken_cp.core.operators import Op, has_linear_forms, holds
from kenken_cp.core.puzzle import Cage, Puzzle
from kenken_cp.solving.diagnosis.trials import Clue, changed, clues_met, is_unusual
from kenken_cp.solving.verdicts import Fix

# On this many cells any operator can be listed.
_ALWAYS_LISTED = 3


def other_clues(puzzle: Puzzle, index: int, kept: Grid) -> Iterator[Fix]:
    cage = puzzle.cages[index]
    for op, target in _fitting_clues(puzzle, cage, cage.op, kept):
        if op is not cage.op:
            yield Fix(index, op, target, cage.cells)


def new_givens(puzzle: Puzzle, index: int, kept: Grid) -> Iterator[Fix]:
    """The rest of the cage keeps its operator if it can. Any cage but a given has one."""
    cage = puzzle.cages[index]
    most_pieces = _piece_count(cage.cells)
    for row, column in cage.cells:
        cells = [cell for cell in cage.cells if cell != (row, column)]
        if cells and _piece_count(cells) <= most_pieces:
            clues = _fitting_clues(puzzle, Cage(Op.ADD, 0, cells), cage.op, kept)
            op, target = min(clues, key=lambda clue: clue[0] is not cage.op)
            yield Fix(index, Op.GIVEN, kept[row][column], ((row, column),), op, target)


def _fitting_clues(puzzle: Puzzle, cage: Cage, own: Op, kept: Grid) -> list[Clue]:
    """Those that `kept` meets, and that would not look out of place."""
    return [
        (op, target)
        for op, target in clues_met(cage, kept, puzzle)
        if op is own
        or (
            not is_unusual(op, cage, puzzle)
            and (len(cage.cells) <= _ALWAYS_LISTED or has_linear_forms(op))
        )
    ]


def _piece_count(cells: Iterable[Cell]) -> int:
    return len(list(pieces(cells)))


def cages_after(puzzle: Puzzle, fix: Fix) -> list[Cage]:
    """What takes the place of the cage: itself changed, and then any given."""
    new = Cage(fix.op, fix.target, fix.cells)
    if fix.rest_op is None or fix.rest_target is None:
        return [new]
    rest = [cell for cell in puzzle.cages[fix.cage].cells if cell not in fix.cells]
    return [Cage(fix.rest_op, fix.rest_target, rest), new]


def with_fix(puzzle: Puzzle, fix: Fix) -> Puzzle:
    """Every cage keeps its index, and a given comes last."""
    cage, *given = cages_after(puzzle, fix)
    return changed(puzzle, {fix.cage: cage}, given)


def meets(cages: Iterable[Cage], grid: Grid) -> bool:
    return all(holds(c.op, c.target, [grid[row][column] for row, column in c.cells]) for c in cages)
