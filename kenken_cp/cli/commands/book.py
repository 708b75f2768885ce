"""`kenken-cp book`"""

from typing import Annotated

from kenken_cp.api.books import BOOK_OPTIONS, save_book
from kenken_cp.cli.flags import Flags, Given, PdfFile
from kenken_cp.cli.output import require_ending
from kenken_cp.cli.progress import Terminal
from kenken_cp.cli.puzzles_to_print import From, fit_puzzles
from kenken_cp.core.declared_options import declared
from kenken_cp.formats.catalogue import ReadOptions

EXAMPLES = (
    "book book.pdf",
    "book club.pdf --section 4:easy:12 --section 6:hard:8 --title 'Maths Club' --seed 7",
    "book sale.pdf --paper 6x9 --title 'Cage Puzzles' --author 'The Maths Club'",
    "book sale.pdf --plan book.toml --printer kdp --cover cover.pdf",
    "book mine.pdf --from puzzles.jsonl --paper letter --large-print",
)


def command(
    output: PdfFile,
    source: From = None,
    *,
    given: Annotated[Given, Flags(declared(ReadOptions) | BOOK_OPTIONS)],
) -> None:
    """Make a PDF book: rules, puzzles in rising difficulty, and an answer key.

    --language also takes a .toml file of your own.
    """
    require_ending(output, ".pdf", "the book's")
    require_ending(given.get("cover"), ".pdf", "the cover's")
    brought = None if source is None else fit_puzzles(source, output, given, "in a book")
    save_book(output, given, brought, Terminal())
