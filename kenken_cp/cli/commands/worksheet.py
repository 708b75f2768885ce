"""`kenken-cp worksheet`"""

from typing import Annotated

from kenken_cp.api.worksheets import ON_A_SHEET, WORKSHEET_OPTIONS, save_worksheets
from kenken_cp.cli.flags import Flags, Given, PdfFile
from kenken_cp.cli.output import require_ending
from kenken_cp.cli.progress import Terminal
from kenken_cp.cli.puzzles_to_print import From, fit_puzzles
from kenken_cp.core.declared_options import declared
from kenken_cp.formats.catalogue import ReadOptions

EXAMPLES = (
    "worksheet class.pdf --size 4 --ops + --sheets 30 --per-page 4 --answers key.pdf",
    "worksheet tables.pdf --size 4 --digits 6..9 --ops '*' --title 'Times tables'",
    "worksheet week2.pdf --size 4 --sheets 30 --exclude week1.jsonl --save week2.jsonl",
)


def command(
    output: PdfFile,
    source: From = None,
    *,
    given: Annotated[Given, Flags(declared(ReadOptions) | WORKSHEET_OPTIONS)],
) -> None:
    """Make one-page sheets for a class, all different, and their key.

    --language also takes a .toml file of your own.
    """
    require_ending(output, ".pdf", "the worksheet's")
    require_ending(given.get("answers"), ".pdf", "the key's")
    brought = None if source is None else fit_puzzles(source, output, given, ON_A_SHEET)
    save_worksheets(output, given, brought, Terminal())
