"""What may go in a book: puzzles that are proved unique, with their answers and levels."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.logic.levels import LEVELS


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
