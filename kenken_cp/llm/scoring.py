"""`score_answer`."""

from kenken_cp.core.digit_grids import Entries
from kenken_cp.core.errors import OptionError
from kenken_cp.core.operators import Op, holds
from kenken_cp.core.puzzle import Cage, Puzzle, geometry_of, given_digits, require_puzzle
from kenken_cp.core.quoting import short_repr
from kenken_cp.llm.final_grid import final_grid

_MOST_PARTIAL_CREDIT = 0.49
# An arbitrary Latin square meets about a quarter of the cages by chance, and its cube is little.
_CAGE_EXPONENT = 3


def score_answer(puzzle: Puzzle, text: str | None) -> float:
    """1.0 if the final grid in `text` is a solution, below 0.5 if not, and 0.0 if there is none.

    Partial credit grows with the share of houses that are right, and of cells whose clues are met.
    """
    require_puzzle(puzzle)
    if not isinstance(text, str | None):
        raise OptionError(f"an answer must be text, not {short_repr(text)}")
    grid = final_grid(text or "", puzzle.digits)
    if grid is None:
        return 0.0
    houses, clues = _share_of_right_houses(puzzle, grid), _share_in_met_clues(puzzle, grid)
    return 1.0 if houses == clues == 1 else _MOST_PARTIAL_CREDIT * houses * clues**_CAGE_EXPONENT


def _share_of_right_houses(puzzle: Puzzle, grid: Entries) -> float:
    houses = [house.cells for house in geometry_of(puzzle).houses]
    right = sum(len({grid[r][c] for r, c in cells} - {None}) == len(cells) for cells in houses)
    return right / len(houses)


def _share_in_met_clues(puzzle: Puzzle, grid: Entries) -> float:
    """A given counts as a cage of one cell."""
    givens = [Cage(Op.GIVEN, digit, [cell]) for cell, digit in given_digits(puzzle).items()]
    met = total = 0
    for cage in (*puzzle.cages, *givens):
        held = [digit for r, c in cage.cells if (digit := grid[r][c]) is not None]
        counted = held if puzzle.cage_repeats else set(held)
        total += len(cage.cells)
        if len(counted) == len(cage.cells) and holds(cage.op, cage.target, held):
            met += len(held)
    return met / total if total else 1
