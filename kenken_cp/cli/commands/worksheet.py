"""`kenken-cp worksheet`. It imports its heavy parts late, because `--help` loads every command."""

from dataclasses import replace
from typing import Annotated

import typer

from kenken_cp.cli import options, print_options
from kenken_cp.cli.progress import with_progress
from kenken_cp.cli.recipe_options import RecipeKeywords
from kenken_cp.core.limits import DEFAULT_TIMEOUT, require_timeout
from kenken_cp.logic.levels import LEVELS
from kenken_cp.publishing.sections import section_puzzles
from kenken_cp.publishing.user_files import with_paths

EXAMPLES = (
    "worksheet class.pdf --size 4 --ops + --sheets 30 --per-page 4 --answers key.pdf",
    "worksheet tables.pdf --size 4 --digits 6..9 --ops '*' --title 'Times tables'",
)


def command(
    output: Annotated[str, typer.Argument(metavar="OUT.pdf", help="The file to write.")],
    size: Annotated[
        int | None,
        typer.Option(metavar="N", help="The number of rows. Digits or a layout imply it."),
    ] = None,
    sheets: Annotated[int, typer.Option(metavar="S", help="How many different sheets.")] = 1,
    per_page: Annotated[
        int | None,
        typer.Option(metavar="K", help="Puzzles on a sheet. By default 4, or fewer if large."),
    ] = None,
    answers: Annotated[
        str | None, typer.Option(metavar="KEY.pdf", help="Write the answer key to this file.")
    ] = None,
    difficulty: Annotated[
        str | None,
        typer.Option(metavar="LEVEL", help=f"{', '.join(LEVELS)} or any. By default easy."),
    ] = None,
    *,
    printing: print_options.Printing,
    digits: options.Digits = None,
    recipe: RecipeKeywords,
    choosing: print_options.Choosing,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
) -> None:
    """Make one-page sheets for a class, all different, and their key."""
    from kenken_cp.api.printing import write_sheets
    from kenken_cp.publishing.worksheet import WorksheetOptions, worksheet_size

    print_options.require_pdf(output, "the worksheet's")
    if answers is not None:
        print_options.require_pdf(answers, "the key's")
    require_timeout(timeout)
    exclude = choosing.pop("exclude", ())
    generator = recipe | choosing | {"digits": digits, "difficulty": difficulty}
    sheet = WorksheetOptions(
        size=worksheet_size(size, generator),
        sheets=sheets,
        per_page=per_page,
        **with_paths(printing),
    )
    section = sheet.section(**generator)
    seed = print_options.told_seed() if sheet.seed is None else sheet.seed
    puzzles = section_puzzles([section], seed, timeout, exclude)
    shown = with_progress(puzzles, "Generating", section.puzzles)
    write_sheets(output, answers, replace(sheet, seed=seed), shown)
