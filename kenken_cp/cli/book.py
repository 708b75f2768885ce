"""`kenken-cp book`. It imports its heavy parts late, because `--help` loads every command."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated

import typer

from kenken_cp.cli import options
from kenken_cp.cli.batch import run_batch
from kenken_cp.cli.inputs import InputItem, input_items
from kenken_cp.cli.output import Exit, complain, tell, warn
from kenken_cp.cli.progress import with_progress
from kenken_cp.errors import OptionError
from kenken_cp.generation.generator import draw_seed
from kenken_cp.limits import DEFAULT_TIMEOUT
from kenken_cp.publishing.contents import DEFAULT_TITLE, Graded, from_grade, graded, refusal
from kenken_cp.publishing.sections import are_usual, parse_sections, section_puzzles
from kenken_cp.puzzle import Puzzle
from kenken_cp.runtime.files import atomic_write
from kenken_cp.solving.grading import GradeResult, grade

EXAMPLES = (
    "book book.pdf",
    "book club.pdf --section 4:easy:12 --section 6:hard:8 --title 'Maths Club' --seed 7",
    "book tables.pdf --ops '*' --max-cage 2 --per-page 6",
    "book mine.pdf --from puzzles.jsonl --paper letter",
)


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
    per_page: Annotated[
        int | None,
        typer.Option(metavar="1|2|4|6", help="Puzzles to a page. Very large grids get more room."),
    ] = None,
    seed: options.GeneratorSeed = None,
    title: Annotated[str, typer.Option(metavar="T", help="The book's title.")] = DEFAULT_TITLE,
    paper: options.Paper = "a4",
    ops: options.Ops = "+-*/",
    max_cage: options.MaxCage = None,
    singles: options.Singles = None,
    regions: options.Regions = None,
    hide_operators: options.HideOperators = False,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    *,
    reading: options.Reading,
) -> Exit:
    """Make a PDF book: rules, puzzles in rising difficulty, and an answer key."""
    from kenken_cp.publishing.book import BookOptions, book_pdf

    if not output.lower().endswith(".pdf"):
        raise OptionError(f"the book's name must end in .pdf, not {output!r}")
    recipe = {
        "ops": ops,
        "max_cage": max_cage,
        "singles": singles,
        "regions": regions,
        "hide_operators": hide_operators,
    }
    sections = parse_sections(section or [], **recipe) if section or source is None else []
    if not sections and not are_usual(recipe):
        raise OptionError("the generator's options do not apply to --from; add a --section")
    drawn = draw_seed() if seed is None else seed
    look = BookOptions(
        title=title, per_page=per_page, paper=paper, seed=drawn if sections else seed
    )
    items: list[Graded] = []
    if source is not None:
        found = input_items([source], reading)
        code, items = _read(found, timeout)
        if code is not Exit.DONE:
            tell(f"{output} is not written")
            return code
    if look.seed != seed:
        tell(f"seed: {drawn}")
    # Opened first, so that a mistyped folder shows before the long part.
    with atomic_write(output) as stream:
        made = section_puzzles(sections, drawn, timeout, taken=[item.puzzle for item in items])
        total = sum(part.puzzles for part in sections)
        for puzzle in with_progress(made, "Generating", total):
            items.append(graded(puzzle, timeout, len(items) + 1))
        stream.write(book_pdf(items, look))
    return Exit.DONE


def _read(found: Iterable[InputItem], timeout: float) -> tuple[Exit, list[Graded]]:
    """The different puzzles that are fit for a book. Each of the others is reported."""
    kept: dict[Puzzle, Graded] = {}

    def keep(item: InputItem, result: GradeResult) -> None:
        puzzle = item.require_puzzle()
        if result.status != "unique":
            complain(f"{item.place}: {refusal(result)}")
        elif puzzle in kept:
            warn(f"{item.place}: left out, because it repeats an earlier puzzle")
        else:
            kept[puzzle] = from_grade(puzzle, result)

    work = partial(grade, timeout=timeout)
    code = run_batch(with_progress(found, "Grading"), work, keep, as_json=False)
    return code, list(kept.values())
