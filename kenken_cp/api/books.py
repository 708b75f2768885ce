"""Making a book. No puzzle is printed until all are proved fit to be."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Annotated, cast

from kenken_cp.api.generating import SECTION_OPTIONS, Keywords
from kenken_cp.api.job_files import FilePath, Outputs
from kenken_cp.api.observer import QUIET, Observer
from kenken_cp.api.plans import chapters_of, plan_from_options, read_plan
from kenken_cp.api.printed_puzzles import (
    Brought,
    Save,
    as_brought,
    distinct,
    graded,
    output_paths,
    saved_lines,
    without_repeats,
    written_together,
)
from kenken_cp.api.rendering import entries_to_show
from kenken_cp.core.advice import Advice, AdvisedWarning
from kenken_cp.core.declared_options import Declared, Option, declared, drop_none
from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import OptionError
from kenken_cp.core.limits import DEFAULT_TIMEOUT, require_timeout
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.logic.levels import LEVELS
from kenken_cp.publishing.book import Book
from kenken_cp.publishing.book_options import BookOptions
from kenken_cp.publishing.contents import Graded
from kenken_cp.publishing.cover import cover_pdf, require_cover
from kenken_cp.publishing.user_files import as_path, with_paths


def write_book(
    path: FilePath,
    puzzles: Iterable[Puzzle] = (),
    *,
    plan: Annotated[
        FilePath | None,
        Option(
            "The sections, and any of these options, from a file.", "BOOK.toml", names_file=True
        ),
    ] = None,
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
    guide: bool | None = None,
    printer: str | None = None,
    cover: Annotated[
        FilePath | None,
        Option("Write KDP's one-piece cover to this file.", "COVER.pdf", names_file=True),
    ] = None,
    stock: str | None = None,
    blurb: str | None = None,
    colour: str | None = None,
    cover_picture: FilePath | None = None,
    save: Save = None,
    seed: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    levels: Iterable[str] | None = None,
) -> None:
    """Write a PDF book of the puzzles, easiest first, with the rules and an answer key.

    Each puzzle is proved unique and graded, within `timeout` seconds. One that is given twice or is
    not unique raises PuzzleError, and nothing is written. A rotation or reflection of an earlier
    one is left out with a warning. A caller who has already graded them passes `levels`, one for
    each puzzle, and so vouches that they are unique.

    A `plan` takes the place of `puzzles`, and the other keywords then override it. Without a plan,
    `seed` is only recorded. `cover` and `save` name further files to write.
    """
    keywords = drop_none(locals()) | {"timeout": timeout}
    puzzles = distinct(puzzles)
    if plan is not None and (puzzles or levels is not None):
        raise OptionError("a plan lists its own sections; leave out puzzles and levels")
    items = graded(puzzles, timeout) if levels is None else _with_levels(puzzles, levels, timeout)
    save_book(path, keywords, as_brought(items) if plan is None else None)


def _with_levels(puzzles: list[Puzzle], levels: Iterable[str], timeout: float) -> Iterator[Graded]:
    levels = list(islice(levels, len(puzzles) + 1)) if isinstance(levels, Iterable) else []
    if len(levels) != len(puzzles) or not all(level in LEVELS for level in levels):
        raise OptionError(f"levels must give each puzzle one of {', '.join(LEVELS)}")
    for puzzle, level in zip(puzzles, levels, strict=True):
        yield Graded(puzzle, cast(Grid, entries_to_show(puzzle, True, timeout)), level)


_SECTION = Option(
    "Puzzles to generate. LEVEL is easy, medium, hard, expert, extreme or any. "
    "By default, 24 puzzles from 4x4 up.",
    "SIZE:LEVEL:COUNT",
    repeatable=True,
)
BOOK_OPTIONS = {
    "section": Declared(str, None, _SECTION),
    **declared(write_book, BookOptions),
    **{name: each for name, each in SECTION_OPTIONS.items() if name != "difficulty"},
}


def save_book(
    path: FilePath,
    keywords: Keywords,
    brought: Iterable[Brought] | None = None,
    observer: Observer = QUIET,
) -> None:
    """The book that BOOK_OPTIONS ask for, with any puzzles that are `brought`.

    Those are taken last, so that a mistake in an option or a folder shows before the long part.
    """
    paths = output_paths(path, keywords, "cover", "save")
    outputs = Outputs(*paths.values())
    keywords = ({"bound": True} if "cover" in paths else {}) | with_paths(keywords)
    require_timeout(timeout := keywords.get("timeout", DEFAULT_TIMEOUT))
    if "plan" not in keywords:
        plan = plan_from_options(keywords, outputs, has_others=brought is not None)
    elif keywords.get("section") or brought is not None:
        raise OptionError("a plan lists its own sections; leave out --section and --from")
    else:
        plan = read_plan(as_path(keywords["plan"], "the plan"), keywords, outputs)
    if "cover" in paths:
        require_cover(plan.options)
    elif keywords.keys() & {"blurb", "colour", "cover_picture"}:
        unused = "the blurb, colour and picture are for a cover, and none is asked for"
        observer.warn(AdvisedWarning(unused, Advice("write one", "cover")))
    with written_together(paths) as write:
        book = Book(*chapters_of(plan, timeout, observer, without_repeats(brought or (), observer)))
        write("path", book.pdf())
        if "cover" in paths:
            write("cover", cover_pdf(book))
        if "save" in paths:
            solved = [(replace(p, solution=s), {"level": level}) for p, s, level, *_ in book.items]
            write("save", saved_lines(solved, book.options.seed))
    for warning in [*book.warnings, *book.options.design.language.warnings()]:
        observer.warn(warning)
