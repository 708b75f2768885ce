"""`write_book` and `write_worksheet`. No puzzle is printed until all are proved fit to be."""

import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import cast

from kenken_cp.api.rendering import entries_to_show
from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.digits import as_digits
from kenken_cp.core.errors import OptionError, PuzzleError
from kenken_cp.core.limits import DEFAULT_TIMEOUT, require_timeout
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.core.quoting import short_repr
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.generation.generator import draw_seed
from kenken_cp.generation.layouts import GivenLayout
from kenken_cp.generation.recipe import USUAL_OPS
from kenken_cp.logic.levels import LEVELS
from kenken_cp.publishing.book import book_pdf
from kenken_cp.publishing.book_options import BookOptions
from kenken_cp.publishing.contents import Graded, graded
from kenken_cp.publishing.given_puzzles import excluded_puzzles, with_layout_read
from kenken_cp.publishing.plan import read_plan
from kenken_cp.publishing.planned_book import planned_pdf
from kenken_cp.publishing.sections import asked_for, section_puzzles
from kenken_cp.publishing.user_files import as_path, with_paths
from kenken_cp.publishing.worksheet import WorksheetOptions, key_pdf, worksheet_pdf, worksheet_size
from kenken_cp.runtime.files import atomic_write

FilePath = str | os.PathLike[str]


def write_book(
    path: FilePath,
    puzzles: Iterable[Puzzle] = (),
    *,
    plan: FilePath | None = None,
    title: str | None = None,
    subtitle: str | None = None,
    author: str | None = None,
    isbn: str | None = None,
    copyright: str | None = None,
    introduction: str | None = None,
    per_page: int | None = None,
    paper: str | None = None,
    bound: bool | None = None,
    large_print: bool | None = None,
    language: FilePath | None = None,
    font: FilePath | None = None,
    seed: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    levels: Iterable[str] | None = None,
) -> None:
    """Write a PDF book of the puzzles, easiest first, with the rules and an answer key.

    Each puzzle is proved unique and graded, within `timeout` seconds. One that is repeated or not
    unique raises PuzzleError, and nothing is written. A caller who has already graded them passes
    `levels`, one for each puzzle, and so vouches that they are unique.

    A `plan` takes the place of `puzzles`, and the other keywords then override it. Without a plan,
    `seed` is only printed.
    """
    output = as_path(path, "the book's path")
    require_timeout(timeout)
    given = {
        "title": title,
        "subtitle": subtitle,
        "author": author,
        "isbn": isbn,
        "copyright": copyright,
        "introduction": introduction,
        "per_page": per_page,
        "paper": paper,
        "bound": bound,
        "large_print": large_print,
        "language": language,
        "font": font,
        "seed": seed,
    }
    keywords = with_paths(asked_for(given))
    puzzles = _distinct(puzzles)
    if plan is not None and (puzzles or levels is not None):
        raise OptionError("a plan lists its own sections; leave out puzzles and levels")
    with atomic_write(output) as stream:
        if plan is None:
            options = BookOptions(**keywords)
            stream.write(book_pdf(_graded(puzzles, levels, timeout), options))
        else:
            planned = read_plan(as_path(plan, "the plan"), keywords, ReadOptions())
            stream.write(planned_pdf(planned.seeded(draw_seed), timeout))


def write_worksheet(
    path: FilePath,
    size: int | None = None,
    *,
    sheets: int = 1,
    per_page: int | None = None,
    answers: FilePath | None = None,
    title: str | None = None,
    paper: str = "a4",
    large_print: bool = False,
    language: FilePath = "en",
    font: FilePath | None = None,
    seed: int | None = None,
    difficulty: str | None = None,
    digits: Iterable[int] | str | None = None,
    ops: str = USUAL_OPS,
    max_cage: int | None = None,
    singles: int | None = None,
    min_singles: int | None = None,
    regions: int | None = None,
    symmetry: str | None = None,
    layout: GivenLayout | os.PathLike[str] | None = None,
    hide_operators: bool = False,
    exclude: Iterable[Puzzle | FilePath] | FilePath | None = None,
    backend: str = "auto",
    timeout: float = DEFAULT_TIMEOUT,
) -> None:
    """Write `sheets` one-page sheets of new puzzles, all different, and their key to `answers`.

    The keywords from `seed` on are those of `generate`. By default the puzzles are easy, and have
    givens to start from. `size` may be left out if `digits` or `layout` sets it.
    """
    generator_options = {
        "difficulty": difficulty,
        "digits": digits if digits is None else as_digits(digits),
        "ops": ops,
        "max_cage": max_cage,
        "singles": singles,
        "min_singles": min_singles,
        "regions": regions,
        "symmetry": symmetry,
        "layout": layout,
        "hide_operators": hide_operators,
        "backend": backend,
    }
    generator_options = with_layout_read(generator_options)
    seed = draw_seed() if seed is None else seed
    options = WorksheetOptions(
        size=worksheet_size(size, generator_options),
        sheets=sheets,
        per_page=per_page,
        title=title,
        paper=paper,
        large_print=large_print,
        seed=seed,
        **with_paths(asked_for({"language": language, "font": font})),
    )
    require_timeout(timeout)
    sections = [options.section(**generator_options)]
    puzzles = section_puzzles(sections, seed, timeout, excluded_puzzles(exclude))
    write_sheets(path, answers, options, puzzles)


def write_sheets(
    path: FilePath, answers: FilePath | None, options: WorksheetOptions, puzzles: Iterable[Puzzle]
) -> None:
    """Both files are opened first, so that a mistyped folder shows before `puzzles` are made."""
    makers: dict[Path, Callable[[list[Puzzle], WorksheetOptions], bytes]] = {
        as_path(path, "the worksheet's path"): worksheet_pdf
    }
    if answers is not None:
        key = as_path(answers, "answers")
        if os.path.realpath(key) == os.path.realpath(path):
            raise OptionError(f"the sheets and their key cannot both be written to {key}")
        makers[key] = key_pdf
    with ExitStack() as files:
        streams = [files.enter_context(atomic_write(file)) for file in makers]
        made = list(puzzles)
        for stream, make in zip(streams, makers.values(), strict=True):
            stream.write(make(made, options))
            stream.flush()  # so that a full disk shows before either file is replaced


def _distinct(puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    if not isinstance(puzzles, Iterable):
        raise PuzzleError(f"puzzles must be a list of Puzzle, not {short_repr(puzzles)}")
    number_of: dict[Puzzle, int] = {}
    for number, puzzle in enumerate(puzzles, 1):
        if not isinstance(puzzle, Puzzle):
            raise PuzzleError(f"puzzle {number} must be a Puzzle, not {short_repr(puzzle)}")
        if (first := number_of.setdefault(puzzle, number)) != number:
            raise PuzzleError(f"puzzle {number} is the same as puzzle {first}")
    return list(number_of)


def _graded(puzzles: list[Puzzle], levels: Iterable[str] | None, timeout: float) -> list[Graded]:
    if levels is None:
        return [graded(puzzle, timeout, number) for number, puzzle in enumerate(puzzles, 1)]
    levels = list(islice(levels, len(puzzles) + 1)) if isinstance(levels, Iterable) else []
    if len(levels) != len(puzzles) or not all(level in LEVELS for level in levels):
        raise OptionError(f"levels must give each puzzle one of {', '.join(LEVELS)}")
    return [
        Graded(puzzle, cast(Grid, entries_to_show(puzzle, True, timeout)), level)
        for puzzle, level in zip(puzzles, levels, strict=True)
    ]
