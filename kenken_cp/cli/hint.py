"""`kenken-cp hint`"""

import os
import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from kenken_cp.cli import options
from kenken_cp.cli.batch import run_batch
from kenken_cp.cli.inputs import InputItem, input_items
from kenken_cp.cli.output import Exit, printable
from kenken_cp.cli.steps import print_steps, print_wrapped
from kenken_cp.cli.terminal import drawn_for_stdout
from kenken_cp.cli.wording import worded
from kenken_cp.errors import LimitError, OptionError
from kenken_cp.limits import DEFAULT_TIMEOUT, MAX_PUZZLE_BYTES
from kenken_cp.puzzle import cell_name
from kenken_cp.rules import cell_names
from kenken_cp.solving.entries import entries_of, stray_character
from kenken_cp.solving.hinting import DEPTHS, HintResult, hint

EXAMPLES = (
    "hint puzzle.txt",
    "hint puzzle.txt --grid '12../..../...3/....' --depth check",
    "hint puzzle.txt --grid entries.txt --depth why",
)


def command(
    file: options.File,
    grid: Annotated[
        str | None,
        typer.Option(
            metavar="ENTRIES",
            help="Your digits, or a file that holds them: / between rows, and . 0 or _ for empty.",
        ),
    ] = None,
    depth: Annotated[
        str,
        typer.Option(
            metavar="|".join(DEPTHS),
            help="How much to tell: right so far?, which cells, the technique, or the next digit.",
        ),
    ] = "digit",
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    as_json: options.Json = False,
    *,
    reading: options.Reading,
) -> Exit:
    """Check your entries, and help with the next digit. r3c4 is row 3, column 4."""
    typed = None if grid is None else _typed_entries(grid)
    puzzles = input_items([file], reading)
    work = partial(hint, grid=typed, depth=depth, timeout=timeout)
    return run_batch(puzzles, work, partial(_show, typed), as_json)


def _typed_entries(argument: str) -> str:
    # Unlike Path's, these tests take text too long to be a name. Empty rows such as ../.. may
    # name a folder.
    if os.path.exists(argument) and not os.path.isdir(argument):  # noqa: PTH110, PTH112
        with Path(argument).open("rb") as stream:
            content = stream.read(MAX_PUZZLE_BYTES + 1)
        if len(content) > MAX_PUZZLE_BYTES:
            raise LimitError(f"{argument}: past the limit of {MAX_PUZZLE_BYTES >> 20} MiB")
        return content.decode("utf-8-sig", errors="replace")
    if stray := stray_character(argument):
        raise OptionError(
            f"--grid {argument!r:.60} is not a file, and as entries it cannot hold {stray!r}; "
            "use digits, . 0 or _ for an empty cell, and / between rows"
        )
    return argument


def _show(typed: str | None, item: InputItem, result: HintResult) -> None:
    if item.position > 1:
        print(printable(f"\n{item.place}:"))
    if sys.stdout.isatty():
        puzzle = item.require_puzzle()
        marked = result.wrong_cells or result.cells or ()
        print(drawn_for_stdout(puzzle, entries_of(puzzle, typed), marked))
    print_wrapped(printable(worded(result) or result.status))
    if result.steps:
        print_steps(result.steps)
        row, column, digit = result.steps[-1].placed[0]
        print(f"Write {digit} in {cell_name((row, column))}.")
    elif result.cells:
        print_wrapped(f"Look at {cell_names(result.cells)}.")
        if result.text:
            print_wrapped(f"[{result.technique}] {result.text}")
