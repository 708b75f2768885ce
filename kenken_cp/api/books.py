"""Making a book. No puzzle is printed until all are proved fit to be."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Annotated, cast

from kenken_cp.api.generating import SECTION_OPTIONS, Keywords, seed_for
from kenken_cp.api.grading import GradeResult, grade
from kenken_cp.api.job_files import FilePath, Outputs
from kenken_cp.api.observer import QUIET, Observer
from kenken_cp.api.plans import Plan, PlannedSection, naming, plan_from_options, read_plan
from kenken_cp.api.rendering import entries_to_show
from kenken_cp.core.advice import MORE_TIME
from kenken_cp.core.declared_options import Declared, Option, declared, drop_none
from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import OptionError, OutOfTimeError, PuzzleError
from kenken_cp.core.limits import DEFAULT_TIMEOUT, require_timeout
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.core.quoting import short_repr
from kenken_cp.generation.fingerprints import fingerprint
from kenken_cp.logic.levels import LEVELS
from kenken_cp.publishing.book import book_pdf, chapters_pdf
from kenken_cp.publishing.book_options import BookOptions
from kenken_cp.publishing.contents import Graded, easiest_first
from kenken_cp.publishing.sections import Section, section_puzzles
from kenken_cp.publishing.user_files import as_path, with_paths
from kenken_cp.runtime.files import atomic_write

# A puzzle that the user brought, after the name that a message gives it.
Brought = tuple[str, Graded]

_FAULTS = {
    "multiple": "it has several solutions",
    "none": "it has no solution",
    "unknown": "its proof and grading ran out of time",
}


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
    `seed` is only printed.
    """
    keywords = drop_none(locals()) | {"timeout": timeout}
    puzzles = _distinct(puzzles)
    if plan is not None and (puzzles or levels is not None):
        raise OptionError("a plan lists its own sections; leave out puzzles and levels")
    save_book(path, keywords, None if plan is not None else _brought(puzzles, levels, timeout))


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
    output = as_path(path, "the book's path")
    outputs = Outputs(output)
    keywords = with_paths(keywords)
    require_timeout(timeout := keywords.get("timeout", DEFAULT_TIMEOUT))
    if "plan" not in keywords:
        plan = plan_from_options(keywords, outputs, has_others=brought is not None)
    elif keywords.get("section") or brought is not None:
        raise OptionError("a plan lists its own sections; leave out --section and --from")
    else:
        plan = read_plan(as_path(keywords["plan"], "the plan"), keywords, outputs)
    with atomic_write(output) as stream:
        others = _without_repeats(brought or (), observer)
        stream.write(book_bytes(plan, timeout, observer, others))


def book_bytes(
    plan: Plan, timeout: float, observer: Observer = QUIET, others: Sequence[Graded] = ()
) -> bytes:
    """In a plan's own chapters, a file's puzzles keep their order and generated ones rise."""
    options = plan.options
    if any(isinstance(section.source, Section) for section in plan.sections):
        options = replace(options, seed=seed_for(vars(options), observer))
    coming = _graded_sections(plan, options.seed or 0, timeout, others)
    made = iter(list(observer.watched(coming, "Preparing", plan.total)))
    if plan.is_by_level:
        return book_pdf([*others, *made], options)
    taken = {each.place: list(islice(made, each.total)) for each in _files_first(plan)}
    chapters = [
        chapter._replace(
            puzzles=easiest_first(taken[place]) if isinstance(source, Section) else taken[place]
        )
        for place, chapter, source in plan.sections
    ]
    return chapters_pdf(chapters, options)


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
                yield _graded(puzzle, timeout, number)


def _graded(puzzle: Puzzle, timeout: float, number: int) -> Graded:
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


def _without_repeats(brought: Iterable[Brought], observer: Observer) -> list[Graded]:
    kept: dict[int, Graded] = {}
    for place, each in brought:
        if kept.setdefault(fingerprint(each.puzzle), each) is not each:
            observer.warn(f"{place}: left out, because it repeats an earlier puzzle")
    return list(kept.values())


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


def _brought(
    puzzles: list[Puzzle], levels: Iterable[str] | None, timeout: float
) -> Iterator[Brought]:
    if levels is not None:
        levels = list(islice(levels, len(puzzles) + 1)) if isinstance(levels, Iterable) else []
        if len(levels) != len(puzzles) or not all(level in LEVELS for level in levels):
            raise OptionError(f"levels must give each puzzle one of {', '.join(LEVELS)}")
    for number, puzzle in enumerate(puzzles, 1):
        if levels is None:
            yield f"puzzle {number}", _graded(puzzle, timeout, number)
        else:
            solution = cast(Grid, entries_to_show(puzzle, True, timeout))
            yield f"puzzle {number}", Graded(puzzle, solution, levels[number - 1])
