"""The checker. It needs no solver, and knows an operator by its meaning alone."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain
from operator import itemgetter

from kenken_cp.core.digit_grids import as_grid
from kenken_cp.core.errors import PuzzleError
from kenken_cp.core.geometry import Geometry, House, cell_name
from kenken_cp.core.operators import holds
from kenken_cp.core.puzzle import Puzzle, cage_name, geometry_of, given_digits, require_puzzle


def broken_rule(puzzle: Puzzle, grid: Iterable[Iterable[int]]) -> str | None:
    """The first rule that `grid` breaks, in words, or None if it solves the puzzle."""
    require_puzzle(puzzle)
    try:
        rows = as_grid(grid, puzzle.digits, "the grid")
    except PuzzleError as error:
        return str(error)
    flat, geometry = list(chain(*rows)), geometry_of(puzzle)
    for house, digits_in in _house_readers(geometry):
        if len(set(digits := digits_in(flat))) < len(digits):
            return _repeat_in(house.name, digits)
    for (r, c), given in given_digits(puzzle).items():
        if rows[r][c] != given:
            return f"{cell_name((r, c))} holds {rows[r][c]}, but {given} is given there"
    for index, cage in enumerate(puzzle.cages):
        digits = ()
        for r, c in cage.cells:
            digits += (rows[r][c],)
        if not puzzle.cage_repeats and len(set(digits)) < len(digits):
            return _repeat_in(cage_name(index, cage), digits)
        if not (_short_holds if len(digits) < 5 else holds)(cage.op, cage.target, digits):
            return f"{cage_name(index, cage)} is not met by {' '.join(map(str, digits))}"
    return None


# The same few short cages come up in every puzzle.
_short_holds = lru_cache(maxsize=16384)(holds)


@lru_cache(maxsize=16)
def _house_readers(geometry: Geometry) -> list[tuple[House, Callable[..., tuple[int, ...]]]]:
    """Each takes a house's digits from a flat grid. One cell cannot repeat itself."""
    houses = zip(geometry.houses, geometry.members, strict=True)
    return [(house, itemgetter(*cells)) for house, cells in houses if len(cells) > 1]


def _repeat_in(place: str, digits: Sequence[int]) -> str:
    repeated = next(digit for digit in digits if digits.count(digit) > 1)
    return f"{place} holds {repeated} more than once"


def dropped_solution_warning(rule: str) -> str:
    return f"the stored solution is dropped, because it breaks a rule: {rule}"
