"""`score_answer`."""

from kenken_cp.core.digit_grids import Entries
from kenken_cp.core.errors import OptionError
from kenken_cp.core.operators import holds
from kenken_cp.core.puzzle import Puzzle, require_puzzle
from kenken_cp.core.quoting import short_repr
from kenken_cp.llm.grids import final_grid

_MOST_PARTIAL_CREDIT = 0.49
# An arbitrary Latin square meets about a quarter of the cages by chance, and its cube is little.
_CAGE_EXPONENT = 3


def score_answer(puzzle: Puzzle, text: str | None) -> float:
    """1.0 if the final grid in `text` is a solution, below 0.5 if not, and 0.0 if there is none.

    Partial credit grows with the share of lines that are right, and of cells in cages that are met.
    """
    require_puzzle(puzzle)
    if not isinstance(text, str | None):
        raise OptionError(f"an answer must be text, not {short_repr(text)}")
    grid = final_grid(text or "", puzzle.digits)
    if grid is None:
        return 0.0
    lines, cages = _share_of_right_lines(puzzle, grid), _share_in_met_cages(puzzle, grid)
    return 1.0 if lines == cages == 1 else _MOST_PARTIAL_CREDIT * lines * cages**_CAGE_EXPONENT


def _share_of_right_lines(puzzle: Puzzle, grid: Entries) -> float:
    lines, digits = [*grid, *zip(*grid, strict=True)], set(puzzle.digits)
    return sum(set(line) == digits for line in lines) / len(lines)


def _share_in_met_cages(puzzle: Puzzle, grid: Entries) -> float:
    met = 0
    for cage in puzzle.cages:
        held = [digit for r, c in cage.cells if (digit := grid[r][c]) is not None]
        if len(held) == len(cage.cells) and holds(cage.op, cage.target, held):
            met += len(held)
    return met / puzzle.size**2
