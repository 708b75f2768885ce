"""The checker. It needs no solver, and knows an operator by its meaning alone."""

from collections.abc import Iterable

from kenken_cp.core.errors import PuzzleError
from kenken_cp.core.operators import holds
from kenken_cp.core.puzzle import Cell, Puzzle, as_grid, cage_name, cell_name, require_puzzle


def broken_rule(puzzle: Puzzle, grid: Iterable[Iterable[int]]) -> str | None:
    """The first rule that `grid` breaks, in words, or None if it solves the puzzle."""
    require_puzzle(puzzle)
    try:
        rows = as_grid(grid, puzzle.digits, "the grid")
    except PuzzleError as error:
        return str(error)
    for kind, lines in ("row", rows), ("column", zip(*rows, strict=True)):
        for number, line in enumerate(lines, 1):
            if len(set(line)) < puzzle.size:
                repeated = next(digit for digit in line if line.count(digit) > 1)
                return f"{kind} {number} holds {repeated} more than once"
    for index, cage in enumerate(puzzle.cages):
        digits = [rows[r][c] for r, c in cage.cells]
        if not holds(cage.op, cage.target, digits):
            return f"{cage_name(index, cage)} is not met by {' '.join(map(str, digits))}"
    return None


def dropped_solution_warning(rule: str) -> str:
    return f"the stored solution is dropped, because it breaks a rule: {rule}"


def cell_names(cells: Iterable[Cell]) -> str:
    return ", ".join(map(cell_name, cells))
