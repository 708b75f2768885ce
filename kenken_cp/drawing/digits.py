"""Which digits a drawing shows: a player's entries, or a solution."""

from dataclasses import dataclass
from functools import partial

from kenken_cp.errors import GaveUpError, PuzzleError
from kenken_cp.limits import require_timeout
from kenken_cp.puzzle import Grid, Puzzle
from kenken_cp.results import Result
from kenken_cp.rules import broken_rule
from kenken_cp.solving.verdicts import solve


@dataclass(frozen=True, kw_only=True)
class Digits(Result):
    """`status` is ready, or else none or unknown as for `solve`."""

    grid: Grid | None


def find_digits(puzzle: Puzzle, solution: bool, timeout: float) -> Digits:
    require_timeout(timeout)
    ready = partial(Digits, id=puzzle.id or "1", status="ready", warnings=puzzle.warnings)
    if not solution:
        return ready(grid=puzzle.grid)
    if puzzle.solution is not None and broken_rule(puzzle, puzzle.solution) is None:
        return ready(grid=puzzle.solution)
    found = solve(puzzle, timeout=timeout)
    if found.solution is not None:
        return ready(grid=found.solution, warnings=found.warnings)
    message = found.message
    if found.status == "unknown":  # solve's own advice names an option that drawing lacks
        message = f"No solution to draw was found in {timeout:g} s. Allow more with --timeout."
    return ready(grid=None, status=found.status, warnings=found.warnings, message=message)


def solution_of(puzzle: Puzzle, timeout: float) -> Grid:
    """The solution that `find_digits` gives; an error where it gives none."""
    digits = find_digits(puzzle, True, timeout)
    if digits.grid is None:
        raise (GaveUpError if digits.status == "unknown" else PuzzleError)(digits.message)
    return digits.grid
