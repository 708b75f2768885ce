"""Making a book. No puzzle is printed until all are proved fit to be."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Annotated

from kenken_cp.api.generating import SECTION_OPTIONS, Keywords, seed_for
from kenken_cp.api.job_files import FilePath, Outputs
from kenken_cp.api.observer import QUIET, Observer
from kenken_cp.api.plans import Plan, PlannedSection, naming, plan_from_options, read_plan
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
from kenken_cp.core.advice import Advice, AdvisedWarning
from kenken_cp.core.declared_options import Declared, Option, declared, drop_none
from kenken_cp.core.errors import OptionError
from kenken_cp.core.limits import DEFAULT_TIMEOUT, require_timeout
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.publishing.book import Book, laid_out
from kenken_cp.publishing.book_options import BookOptions
from kenken_cp.publishing.contents import Chapter, Graded, chapters_by_level, easiest_first
from kenken_cp.publishing.cover import cover_pdf, require_cover
from kenken_cp.publishing.sections import Section, section_puzzles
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
    save_book(path, keywords, None if plan is not None else as_brought(puzzles, levels, timeout))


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
    for warning in plan.warnings:
        observer.warn(warning)
    with written_together(paths) as write:
        book = make_book(plan, timeout, observer, without_repeats(brought or (), observer))
        printed = {"path": book.printed()}
        if "cover" in paths:
            printed["cover"] = cover_pdf(book)
        for name, each in printed.items():
            write(name, each.pdf)
        if "save" in paths:
            solved = [(replace(p, solution=s), {"level": level}) for p, s, level, *_ in book.items]
            write("save", saved_lines(solved, book.options.seed))
    for warning in dict.fromkeys(text for each in printed.values() for text in each.warnings):
        observer.warn(warning)


def make_book(
    plan: Plan, timeout: float, observer: Observer = QUIET, others: Sequence[Graded] = ()
) -> Book:
    return laid_out(*chapters_of(plan, timeout, observer, others))


def chapters_of(
    plan: Plan, timeout: float, observer: Observer, others: Sequence[Graded]
) -> tuple[list[Chapter], BookOptions]:
    """In a plan's own chapters, a file's puzzles keep their order and generated ones rise."""
    options = plan.options
    if plan.recipes:
        options = replace(options, seed=seed_for(vars(options), observer))
    coming = _graded_sections(plan, options.seed or 0, timeout, others)
    made = iter(list(observer.watched(coming, "Preparing", plan.total)))
    if plan.is_by_level:
        return chapters_by_level([*others, *made]), options
    taken = {each.place: list(islice(made, each.total)) for each in _files_first(plan)}
    chapters = [
        chapter._replace(
            puzzles=easiest_first(taken[place]) if isinstance(source, Section) else taken[place]
        )
        for place, chapter, source in plan.sections
    ]
    return chapters, options


def _files_first(plan: Plan) -> list[PlannedSection]:
    """So that an unfit puzzle in a file shows before the long work of generating."""
    return sorted(plan.sections, key=lambda section: isinstance(section.source, Section))


def _graded_sections(
    plan: Plan, seed: int, timeout: float, others: Sequence[Graded]
) -> Iterator[Graded]:
    sources = [section.source for section in plan.sections]
    filed = [source for source in sources if isinstance(source, list)]
    generated = section_puzzles(
        [source for source in sources if isinstance(source, Section)],
        seed,
        timeout,
        exclude=chain(plan.exclude, *filed, (each.puzzle for each in others)),
    )
    for place, _, source in _files_first(plan):
        puzzles = islice(generated, source.puzzles) if isinstance(source, Section) else source
        with naming(place):
            for number, puzzle in enumerate(puzzles, 1):
                yield graded(puzzle, timeout, number)
