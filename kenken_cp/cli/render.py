"""`kenken-cp render`"""

from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

from kenken_cp.cli import options
from kenken_cp.cli.batch import run_batch
from kenken_cp.cli.inputs import InputItem, input_items
from kenken_cp.cli.output import Exit, printable, tell
from kenken_cp.cli.terminal import drawn_for_stdout
from kenken_cp.drawing.digits import Digits, find_digits
from kenken_cp.errors import OptionError
from kenken_cp.limits import DEFAULT_TIMEOUT
from kenken_cp.puzzle import Grid, Puzzle
from kenken_cp.runtime.files import atomic_write

EXAMPLES = (
    "render puzzle.txt",
    "render -s puzzle.txt -o answer.svg",
    "render puzzles.jsonl -o sheets.pdf --paper letter",
)


def command(
    file: options.File,
    solution: Annotated[
        bool, typer.Option("-s", "--solution", help="Write the solution in the grid.")
    ] = False,
    output: Annotated[
        str | None,
        typer.Option(
            "-o", "--output", metavar="OUT.svg|OUT.pdf", help="Draw to a file, not the terminal."
        ),
    ] = None,
    paper: options.Paper = "a4",
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    *,
    reading: options.Reading,
) -> Exit:
    """Draw each puzzle in the terminal, or as SVG or PDF."""
    if output is not None and Path(output).suffix.lower() not in (".svg", ".pdf"):
        raise OptionError(f"the output's name must end in .svg or .pdf, not {output!r}")
    puzzles = input_items([file], reading)
    first_two = list(islice(puzzles, 2))
    grids: list[tuple[Puzzle, Grid | None]] = []

    def show(item: InputItem, digits: Digits) -> None:
        puzzle = item.require_puzzle()
        if digits.status != "ready":
            tell(digits, item.place)
        elif output is not None:
            grids.append((puzzle, digits.grid))
        else:
            if len(first_two) > 1:
                print("\n" * (item.position > 1) + printable(f"Puzzle {item.id}"))
            print(drawn_for_stdout(puzzle, digits.grid))

    work = partial(find_digits, solution=solution, timeout=timeout)
    code = run_batch(chain(first_two, puzzles), work, show, as_json=False)
    if output is not None and code is Exit.DONE:
        _write(output, grids, paper)
    elif output is not None:
        tell(f"{output} is not written")
    return code


def _write(output: str, grids: list[tuple[Puzzle, Grid | None]], paper: str) -> None:
    from kenken_cp.drawing.render import sheet_svg, sheets_pdf

    is_pdf = Path(output).suffix.lower() == ".pdf"
    content = sheets_pdf(grids, paper) if is_pdf else sheet_svg(grids).encode()
    with atomic_write(output) as stream:
        stream.write(content)
