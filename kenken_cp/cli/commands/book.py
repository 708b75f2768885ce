"""`kenken-cp book`"""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

import typer

from kenken_cp.api.books import BOOK_OPTIONS, Brought, from_grade, refusal, save_book
from kenken_cp.api.grading import GradeResult, grade
from kenken_cp.api.job_files import Outputs
from kenken_cp.cli.batch import run_batch
from kenken_cp.cli.flags import Flags, Given, PdfFile, flag, sources
from kenken_cp.cli.inputs import InputItem, input_items
from kenken_cp.cli.output import complain, require_ending, tell
from kenken_cp.cli.progress import Terminal, with_progress
from kenken_cp.core.declared_options import declared, keywords_for
from kenken_cp.formats.catalogue import ReadOptions

EXAMPLES = (
    "book book.pdf",
    "book club.pdf --section 4:easy:12 --section 6:hard:8 --title 'Maths Club' --seed 7",
    "book sale.pdf --paper 6x9 --title 'Cage Puzzles' --author 'The Maths Club'",
    "book sale.pdf --plan book.toml",
    "book mine.pdf --from puzzles.jsonl --paper letter --large-print",
)


def command(
    output: PdfFile,
    source: Annotated[
        str | None, flag("Take puzzles from a file; each must be unique.", "FILE", "--from")
    ] = None,
    *,
    given: Annotated[Given, Flags(declared(ReadOptions) | BOOK_OPTIONS)],
) -> None:
    """Make a PDF book: rules, puzzles in rising difficulty, and an answer key.

    --language also takes a .toml file of your own.
    """
    require_ending(output, ".pdf", "the book's")
    brought = None if source is None else _fit_puzzles(source, output, given)
    save_book(output, given, brought, Terminal())


def _fit_puzzles(source: str, output: str, given: Given) -> Iterator[Brought]:
    """Each puzzle that is unfit for a book is reported, and then the command ends."""
    Outputs(output).protect(*sources([source]))
    kept: list[Brought] = []

    def keep(item: InputItem, result: GradeResult) -> None:
        if result.status == "unique":
            kept.append((item.place, from_grade(item.require_puzzle(), result)))
        else:
            complain(refusal(result), item.place)

    items = input_items([source], ReadOptions(**keywords_for(ReadOptions, given)))
    work = partial(grade, **keywords_for(grade, given))
    if code := run_batch(with_progress(items, "Grading"), work, keep, as_json=False):
        tell(f"{output} is not written")
        raise typer.Exit(code)
    yield from kept
