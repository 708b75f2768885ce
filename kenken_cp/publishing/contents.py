"""What may go in a book: puzzles that are proved unique, with their answers and levels."""

from typing import NamedTuple

from kenken_cp.errors import GaveUpError, PuzzleError
from kenken_cp.puzzle import Grid, Puzzle
from kenken_cp.solving.grading import GradeResult, grade

DEFAULT_TITLE = "KenKen Puzzles"

_FAULTS = {
    "multiple": "it has several solutions",
    "none": "it has no solution",
    "unknown": "it was not proved unique and graded in time",
}


class Graded(NamedTuple):
    """A puzzle that is known to have `solution` and no other."""

    puzzle: Puzzle
    solution: Grid
    level: str
    score: int = 0


def graded(puzzle: Puzzle, timeout: float, number: int) -> Graded:
    """Raises an error, naming the puzzle by its id or else `number`, if it is unfit for a book."""
    result = grade(puzzle, timeout=timeout)
    if result.status != "unique":
        error = GaveUpError if result.status == "unknown" else PuzzleError
        raise error(f"puzzle {puzzle.id or number}: {refusal(result)}")
    return from_grade(puzzle, result)


def from_grade(puzzle: Puzzle, result: GradeResult) -> Graded:
    assert result.level is not None and result.score is not None, "only for a unique puzzle"
    return Graded(puzzle, result.solutions[0], result.level, result.score)


def refusal(result: GradeResult) -> str:
    return f"cannot go in a book, because {_FAULTS[result.status]}"
