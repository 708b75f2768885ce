"""`kenken-cp site`"""

from typing import Annotated

import typer

from kenken_cp.api.sites import ON_A_SITE, save_site, write_site
from kenken_cp.cli.flags import Flags, Given
from kenken_cp.cli.progress import Terminal
from kenken_cp.cli.puzzles_to_print import From, fit_puzzles
from kenken_cp.core.declared_options import declared
from kenken_cp.formats.catalogue import ReadOptions

EXAMPLES = (
    "site public",
    "site public --from puzzles.jsonl --title 'Maths Club' --no-spoilers",
    "site public --plan book.toml --seed 7 --language de",
)


def command(
    folder: Annotated[str, typer.Argument(metavar="DIR", help="The folder to write.")],
    source: From = None,
    *,
    given: Annotated[Given, Flags(declared(write_site, ReadOptions))],
) -> None:
    """Write the page as a site for any static host. It also works offline.

    The first run fetches Pyodide, which runs this program in the player's browser.
    """
    brought = () if source is None else fit_puzzles(source, folder, given, ON_A_SITE)
    save_site(folder, given, brought, Terminal())
