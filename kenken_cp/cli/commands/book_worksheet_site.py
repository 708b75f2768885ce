"""The commands that publish puzzles: new ones, or those of `--from`."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

import typer

from kenken_cp.api.books import BOOK_OPTIONS, save_book
from kenken_cp.api.grading import GradeResult, grade
from kenken_cp.api.job_files import Outputs
from kenken_cp.api.printed_puzzles import IN_A_BOOK, Brought, from_grade, refusal
from kenken_cp.api.sites import ON_A_SITE, save_site, write_site
from kenken_cp.api.worksheets import ON_A_SHEET, WORKSHEET_OPTIONS, save_worksheets
from kenken_cp.cli.batch import run_batch
from kenken_cp.cli.flags import Flags, Given, flag, sources
from kenken_cp.cli.inputs import InputItem, input_items
from kenken_cp.cli.output import complain, require_ending, tell
from kenken_cp.cli.progress import Terminal, with_progress
from kenken_cp.core.declared_options import declared, keywords_for
from kenken_cp.formats.catalogue import ReadOptions

PdfFile = Annotated[str, typer.Argument(metavar="OUT.pdf", help="The file to write.")]
From = Annotated[
    str | None, flag("Take puzzles from a file; each must be unique.", "FILE", "--from")
]


def book_command(
    output: PdfFile,
    source: From = None,
    *,
    given: Annotated[Given, Flags(declared(ReadOptions) | BOOK_OPTIONS)],
) -> None:
    """Make a PDF book: rules, puzzles in rising difficulty, and an answer key.

    --language also takes a .toml file of your own.

    Examples:
      book book.pdf
      book club.pdf --section 4:easy:12 --section 6:hard:8 --title 'Maths Club' --seed 7
      book sale.pdf --paper 6x9 --title 'Cage Puzzles' --author 'The Maths Club'
      book sale.pdf --plan book.toml --printer kdp --cover cover.pdf
      book mine.pdf --from puzzles.jsonl --paper letter --large-print
    """
    require_ending(output, ".pdf", "the book's")
    require_ending(given.get("cover"), ".pdf", "the cover's")
    brought = None if source is None else _fit_puzzles(source, output, given, IN_A_BOOK)
    save_book(output, given, brought, Terminal())


def worksheet_command(
    output: PdfFile,
    source: From = None,
    *,
    given: Annotated[Given, Flags(declared(ReadOptions) | WORKSHEET_OPTIONS)],
) -> None:
    """Make one-page sheets for a class, all different, and their key.

    --language also takes a .toml file of your own.

    Examples:
      worksheet class.pdf --size 4 --ops + --sheets 30 --per-page 4 --answers key.pdf
      worksheet tables.pdf --size 4 --digits 6..9 --ops '*' --title 'Times tables'
      worksheet week2.pdf --size 4 --sheets 30 --exclude week1.jsonl --save week2.jsonl
    """
    require_ending(output, ".pdf", "the worksheet's")
    require_ending(given.get("answers"), ".pdf", "the key's")
    brought = None if source is None else _fit_puzzles(source, output, given, ON_A_SHEET)
    save_worksheets(output, given, brought, Terminal())


def site_command(
    folder: Annotated[str, typer.Argument(metavar="DIR", help="The folder to write.")],
    source: From = None,
    *,
    given: Annotated[Given, Flags(declared(write_site, ReadOptions))],
) -> None:
    """Write the page as a site for any static host. It also works offline.

    The first run fetches Pyodide, which runs this program in the player's browser.

    Examples:
      site public
      site public --from puzzles.jsonl --title 'Maths Club' --no-spoilers
      site public --plan book.toml --seed 7 --language de
    """
    brought = () if source is None else _fit_puzzles(source, folder, given, ON_A_SITE)
    save_site(folder, given, brought, Terminal())


def _fit_puzzles(source: str, output: str, given: Given, where: str) -> Iterator[Brought]:
    """Each puzzle that is unfit to print is reported, and then the command ends."""
    Outputs(output, *map(given.get, ("answers", "cover", "save"))).protect(*sources([source]))
    kept: list[Brought] = []

    def keep(item: InputItem, result: GradeResult) -> None:
        if result.status == "unique":
            kept.append((item.place, from_grade(item.require_puzzle(), result)))
        else:
            complain(refusal(result, where), item.place)

    items = input_items([source], ReadOptions(**keywords_for(ReadOptions, given)))
    work = partial(grade, **keywords_for(grade, given))
    if code := run_batch(with_progress(items, "Grading"), work, keep, as_json=False):
        tell(f"{output} is not written")
        raise typer.Exit(code)
    yield from kept
