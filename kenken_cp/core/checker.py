"""The checker. It needs no solver, and knows an operator by its meaning alone."""

from collections.abc import Iterable

from kenken_cp.core.digit_grids import as_grid
from kenken_cp.core.errors import PuzzleError
from kenken_cp.core.geometry import cell_name
from kenken_cp.core.operators import holds
from kenken_cp.core.puzzle import Puzzle, cage_name, geometry_of, given_digits, require_puzzle


def broken_rule(puzzle: Puzzle, grid: Iterable[Iterable[int]]) -> str | None:
    """The first rule that `grid` breaks, in words, or None if it solves the puzzle."""
    require_puzzle(puzzle)
    try:
        rows = as_grid(grid, puzzle.digits, "the grid")
    except PuzzleError as error:
        return str(error)
    for house in geometry_of(puzzle).houses:
        digits = [rows[r][c] for r, c in house.cells]
        if len(set(digits)) < len(digits):
            return _repeat_in(house.name, digits)
    for (r, c), given in given_digits(puzzle).items():
        if rows[r][c] != given:
            return f"{cell_name((r, c))} holds {rows[r][c]}, but {given} is given there"
    for index, cage in enumerate(puzzle.cages):
        digits = [rows[r][c] for r, c in cage.cells]
        if not puzzle.cage_repeats and len(set(digits)) < len(digits):
            return _repeat_in(cage_name(index, cage), digits)
        if not holds(cage.op, cage.target, digits):
            return f"{cage_name(index, cage)} is not met by {' '.join(map(str, digits))}"
    return None


def _repeat_in(place: str, digits: list[int]) -> str:
    repeated = next(digit for digit in digits if digits.count(digit) > 1)
    return f"{place} holds {repeated} more than once"


def dropped_solution_warning(rule: str) -> str:
    return f"the stored solution is dropped, because it breaks a rule: {rule}"
