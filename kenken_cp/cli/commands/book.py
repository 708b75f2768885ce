"""`kenken-cp book`. It imports its heavy parts late, because `--help` loads every command."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

import typer

from kenken_cp.api.grading import GradeResult, grade
from kenken_cp.cli import options, print_options
from kenken_cp.cli.batch import run_batch
from kenken_cp.cli.groups import OptionGroup
from kenken_cp.cli.inputs import InputItem, input_items
from kenken_cp.cli.output import Exit, complain, tell, warn
from kenken_cp.cli.progress import with_progress
from kenken_cp.cli.recipe_options import RecipeKeywords
from kenken_cp.core.errors import OptionError
from kenken_cp.core.limits import DEFAULT_TIMEOUT, require_timeout
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.generation.fingerprints import fingerprint
from kenken_cp.publishing.contents import Graded, from_grade, graded, refusal
from kenken_cp.publishing.sections import (
    Section,
    are_default,
    asked_for,
    parse_sections,
    section_puzzles,
)
from kenken_cp.publishing.user_files import as_path, with_paths
from kenken_cp.runtime.files import atomic_write

EXAMPLES = (
    "book book.pdf",
    "book club.pdf --section 4:easy:12 --section 6:hard:8 --title 'Maths Club' --seed 7",
    "book sale.pdf --paper 6x9 --title 'Cage Puzzles' --author 'The Maths Club'",
    "book sale.pdf --plan book.toml",
    "book mine.pdf --from puzzles.jsonl --paper letter --large-print",
)


def _text(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


def _book_keywords(
    subtitle: Annotated[str | None, _text("T", "By default, how many puzzles there are.")] = None,
    author: Annotated[str | None, _text("NAME", "For the title page and the metadata.")] = None,
    isbn: Annotated[str | None, _text("NUMBER", "For the copyright page.")] = None,
    copyright: Annotated[str | None, _text("TEXT", "By default, made from the author.")] = None,
    introduction: Annotated[str | None, _text("TEXT", "Blank lines divide paragraphs.")] = None,
    per_page: Annotated[
        int | None, _text("1|2|4|6", "Puzzles to a page. Very large grids get more room.")
    ] = None,
    bound: Annotated[
        bool | None,
        typer.Option(
            help="Add a copyright page and section openers, and start each part on the right. "
            "By default, for a book with a plan, an author, or paper other than a4 and letter."
        ),
    ] = None,
) -> dict[str, Any]:
    return asked_for(locals())


def command(
    output: Annotated[str, typer.Argument(metavar="OUT.pdf", help="The file to write.")],
    section: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SIZE:LEVEL:COUNT",
            help="Puzzles to generate; may be repeated. LEVEL is easy, medium, hard, expert, "
            "extreme or any. By default, 24 puzzles from 4x4 up.",
        ),
    ] = None,
    source: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="FILE", help="Take puzzles from a file; each must be unique."
        ),
    ] = None,
    plan: Annotated[
        str | None, _text("BOOK.toml", "The sections, and any of these options, from a file.")
    ] = None,
    *,
    printing: print_options.Printing,
    book: Annotated[dict[str, Any], OptionGroup(_book_keywords)],
    recipe: RecipeKeywords,
    choosing: print_options.Choosing,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    reading: options.Reading,
) -> Exit:
    """Make a PDF book: rules, puzzles in rising difficulty, and an answer key."""
    print_options.require_pdf(output, "the book's")
    require_timeout(timeout)
    keywords = with_paths(printing | book)
    generates = bool(section) or source is None
    if not generates and (choosing or not are_default(recipe)):
        raise OptionError("the generator's options do not apply to --from; add a --section")
    generator = recipe | choosing | asked_for({"digits": reading.digits_given()})
    if plan is None:
        exclude = generator.pop("exclude", [])
        sections = parse_sections(section or [], **generator) if generates else []
        return _write(output, keywords, sections, exclude, source, reading, timeout)
    if section or source is not None:
        raise OptionError("a plan lists its own sections; leave out --section and --from")
    _write_planned(output, plan, keywords | generator, reading, timeout)
    return Exit.DONE


def _write_planned(
    output: str, file: str, keywords: dict[str, Any], reading: ReadOptions, timeout: float
) -> None:
    from kenken_cp.publishing.plan import read_plan
    from kenken_cp.publishing.planned_book import planned_pdf

    plan = read_plan(as_path(file, "the plan"), keywords, reading)
    with atomic_write(output) as stream:
        plan = plan.seeded(print_options.told_seed)
        stream.write(planned_pdf(plan, timeout, partial(with_progress, doing="Preparing")))


def _write(
    output: str,
    keywords: dict[str, Any],
    sections: list[Section],
    exclude: list[Puzzle],
    source: str | None,
    reading: ReadOptions,
    timeout: float,
) -> Exit:
    from kenken_cp.publishing.book import book_pdf, require_room
    from kenken_cp.publishing.book_options import BookOptions

    book = BookOptions(**keywords)
    for section in sections:
        require_room(section.recipe.size, book)
    items: list[Graded] = []
    if source is not None:
        code, items = _read(input_items([source], reading), timeout)
        if code is not Exit.DONE:
            tell(f"{output} is not written")
            return code
    # Opened first, so that a mistyped folder shows before the long part.
    with atomic_write(output) as stream:
        if sections and book.seed is None:
            book = replace(book, seed=print_options.told_seed())
        exclude = exclude + [item.puzzle for item in items]
        made = section_puzzles(sections, book.seed or 0, timeout, exclude)
        total = sum(section.puzzles for section in sections)
        for puzzle in with_progress(made, "Generating", total):
            items.append(graded(puzzle, timeout, len(items) + 1))
        stream.write(book_pdf(items, book))
    return Exit.DONE


def _read(found: Iterable[InputItem], timeout: float) -> tuple[Exit, list[Graded]]:
    """The different puzzles that are fit for a book. Each of the others is reported."""
    kept: dict[int, Graded] = {}

    def keep(item: InputItem, result: GradeResult) -> None:
        puzzle = item.require_puzzle()
        if result.status != "unique":
            complain(f"{item.place}: {refusal(result)}")
        elif (key := fingerprint(puzzle)) in kept:
            warn(f"{item.place}: left out, because it repeats an earlier puzzle")
        else:
            kept[key] = from_grade(puzzle, result)

    work = partial(grade, timeout=timeout)
    code = run_batch(with_progress(found, "Grading"), work, keep, as_json=False)
    return code, list(kept.values())
