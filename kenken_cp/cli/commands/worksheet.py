"""`kenken-cp worksheet`"""

from typing import Annotated

from kenken_cp.api.worksheets import WORKSHEET_OPTIONS, save_worksheets
from kenken_cp.cli.flags import Flags, Given, PdfFile
from kenken_cp.cli.output import require_ending
from kenken_cp.cli.progress import Terminal

EXAMPLES = (
    "worksheet class.pdf --size 4 --ops + --sheets 30 --per-page 4 --answers key.pdf",
    "worksheet tables.pdf --size 4 --digits 6..9 --ops '*' --title 'Times tables'",
)


def command(output: PdfFile, *, given: Annotated[Given, Flags(WORKSHEET_OPTIONS)]) -> None:
    """Make one-page sheets for a class, all different, and their key.

    --language also takes a .toml file of your own.
    """
    require_ending(output, ".pdf", "the worksheet's")
    require_ending(given.get("answers"), ".pdf", "the key's")
    save_worksheets(output, given, Terminal())
