"""`kenken-cp hint`"""

import os
import sys
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Annotated

from kenken_cp.api.hinting import HintResult, hint
from kenken_cp.cli.batch import run_batch
from kenken_cp.cli.flags import (
    File,
    Flags,
    Given,
    Json,
    Reading,
)
from kenken_cp.cli.inputs import InputItem, input_items
from kenken_cp.cli.output import Exit, say, worded
from kenken_cp.cli.steps import print_position, print_steps, print_wrapped
from kenken_cp.core.declared_options import declared
from kenken_cp.core.errors import LimitError, OptionError
from kenken_cp.core.geometry import Cell, cell_name, cell_names
from kenken_cp.core.limits import MAX_PUZZLE_BYTES
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.core.quoting import short_repr
from kenken_cp.formats.entries import NO_MARKS, entries_of, marks_of, stray_character
from kenken_cp.logic.notes import Notes
from kenken_cp.logic.steps import Step
from kenken_cp.logic.wording import listed
from kenken_cp.model.masks import digit_set

EXAMPLES = (
    "hint puzzle.txt",
    "hint puzzle.txt --grid '12../..../...3/....' --depth check",
    "hint puzzle.txt --grid entries.txt --depth why",
    "hint puzzle.txt --marks '12 12 . ./. . . ./. . 34 ./. . . .'",
)


def command(
    file: File,
    as_json: Json = False,
    *,
    given: Annotated[Given, Flags(declared(hint))],
    reading: Reading,
) -> Exit:
    """Check your entries, and help with the next digit. r3c4 is row 3, column 4.

    --grid and --marks also take the name of a file that holds them.
    """
    typed: Given = {name: _typed(f"--{name}", given.get(name)) for name in ("grid", "marks")}
    work, show = partial(hint, **given | typed), partial(_show, typed["grid"], typed["marks"])
    return run_batch(input_items([file], reading), work, show, as_json)


def _typed(name: str, argument: str | None) -> str | None:
    """The argument, or what is in the file that it names."""
    if argument is None or (name == "--marks" and argument == NO_MARKS):
        return argument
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
            f"{name} {short_repr(argument)} is not a file, and as a grid it cannot hold {stray!r}; "
            "use digits, . or _ for an empty cell, and / between rows"
        )
    return argument


def _show(grid: str | None, marks: str | None, item: InputItem, result: HintResult) -> None:
    if item.position > 1:
        print()
        say(f"{item.place}:")
    if sys.stdout.isatty():
        _print_grid(item.require_puzzle(), grid, marks, result)
    print_wrapped(worded(result) or result.status)
    if result.steps:
        print_steps(result.steps)
        print_wrapped(_what_to_do(result.steps[-1]))
    elif result.cells:
        print_wrapped(f"Look at {cell_names(result.cells)}.")
        if result.text:
            print_wrapped(f"[{result.technique}] {result.text}")


def _print_grid(puzzle: Puzzle, grid: str | None, marks: str | None, result: HintResult) -> None:
    entries, pencilled = entries_of(puzzle, grid), marks_of(puzzle, marks)
    if pencilled and result.status == "hint":
        notes = Notes.of_player(digit_set(puzzle.digits), entries, pencilled)
        pencilled = tuple(
            tuple([own or possible for own, possible in zip(*rows, strict=True)])
            for rows in zip(pencilled, notes.pencil_marks(), strict=True)
        )
    print_position(puzzle, entries, pencilled, result.wrong_cells or result.cells or ())


def _what_to_do(step: Step) -> str:
    if step.placed:
        row, column, digit = step.placed[0]
        return f"Write {digit} in {cell_name((row, column))}."
    cells_of: dict[str, list[Cell]] = {}
    for cell, candidates in groupby(step.eliminated, key=lambda candidate: candidate[:2]):
        cells_of.setdefault(listed(str(digit) for *_, digit in candidates), []).append(cell)
    parts = [f"{digits} in {cell_names(cells)}" for digits, cells in cells_of.items()]
    return f"Rule out {'; '.join(parts)}."
