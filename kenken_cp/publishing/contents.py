"""What may go in a book: puzzles that are proved unique, with their answers and levels."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from kenken_cp.api.grading import GradeResult, grade
from kenken_cp.core.advice import MORE_TIME
from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import OutOfTimeError, PuzzleError
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.logic.levels import LEVELS

_FAULTS = {
    "multiple": "it has several solutions",
    "none": "it has no solution",
    "unknown": "its proof and grading ran out of time",
}


class Graded(NamedTuple):
    """A puzzle that is known to have `solution` and no other."""

    puzzle: Puzzle
    solution: Grid
    level: str
    score: int = 0


class Chapter(NamedTuple):
    """A section as it is printed. Without a `heading`, it is named after its level."""

    puzzles: Sequence[Graded]
    heading: str | None = None
    text: str | None = None
    per_page: int | None = None


def easiest_first(puzzles: Iterable[Graded]) -> list[Graded]:
    return sorted(puzzles, key=lambda it: (LEVELS.index(it.level), it.puzzle.size, it.score))


def chapters_by_level(puzzles: Iterable[Graded]) -> list[Chapter]:
    groups = groupby(easiest_first(puzzles), lambda item: item.level)
    return [Chapter(list(group)) for _, group in groups]


def graded(puzzle: Puzzle, timeout: float, number: int) -> Graded:
    """Raises an error, naming the puzzle by its id or else `number`, if it is unfit for a book."""
    result = grade(puzzle, timeout=timeout)
    if result.status == "unique":
        return from_grade(puzzle, result)
    reason = f"puzzle {puzzle.id or number}: {refusal(result)}"
    if result.status == "unknown":
        raise OutOfTimeError(reason, advice=(MORE_TIME,))
    raise PuzzleError(reason)


def from_grade(puzzle: Puzzle, result: GradeResult) -> Graded:
    assert result.level is not None and result.score is not None, "only for a unique puzzle"
    return Graded(puzzle, result.solutions[0], result.level, result.score)


def refusal(result: GradeResult) -> str:
    return f"cannot go in a book, because {_FAULTS[result.status]}"
