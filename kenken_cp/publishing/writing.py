"""`write_book`, which proves each puzzle fit to print before any of them is."""

import os
from collections.abc import Iterable

from kenken_cp.drawing.digits import solution_of
from kenken_cp.errors import OptionError, PuzzleError
from kenken_cp.limits import DEFAULT_TIMEOUT
from kenken_cp.logic.levels import LEVELS
from kenken_cp.publishing.book import BookOptions, book_pdf
from kenken_cp.publishing.contents import DEFAULT_TITLE, Graded, graded
from kenken_cp.puzzle import Puzzle
from kenken_cp.runtime.files import atomic_write


def write_book(
    path: str | os.PathLike[str],
    puzzles: Iterable[Puzzle],
    *,
    title: str = DEFAULT_TITLE,
    per_page: int | None = None,
    paper: str = "a4",
    seed: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    levels: Iterable[str] | None = None,
) -> None:
    """Write a PDF book of the puzzles, easiest first, with the rules and an answer key.

    Each puzzle is proved unique and graded, within `timeout` seconds. One that is repeated or not
    unique raises PuzzleError, and nothing is written. A caller who has already graded them passes
    `levels`, one for each puzzle, and so vouches that they are unique. `seed` is only printed.
    """
    options = BookOptions(title=title, per_page=per_page, paper=paper, seed=seed)
    puzzles = _distinct(puzzles)
    if levels is None:
        items = [graded(puzzle, timeout, number) for number, puzzle in enumerate(puzzles, 1)]
    else:
        items = _with_levels(puzzles, list(levels), timeout)
    content = book_pdf(items, options)
    with atomic_write(path) as stream:
        stream.write(content)


def _distinct(puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    number_of: dict[Puzzle, int] = {}
    for number, puzzle in enumerate(puzzles, 1):
        if not isinstance(puzzle, Puzzle):
            raise PuzzleError(f"puzzle {number} must be a Puzzle, not {puzzle!r:.40}")
        if (first := number_of.setdefault(puzzle, number)) != number:
            raise PuzzleError(f"puzzle {number} is the same as puzzle {first}")
    return list(number_of)


def _with_levels(puzzles: list[Puzzle], levels: list[str], timeout: float) -> list[Graded]:
    if len(levels) != len(puzzles) or not all(level in LEVELS for level in levels):
        raise OptionError(f"levels must give each puzzle one of {', '.join(LEVELS)}")
    return [
        Graded(puzzle, solution_of(puzzle, timeout), level)
        for puzzle, level in zip(puzzles, levels, strict=True)
    ]
