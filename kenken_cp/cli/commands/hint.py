"""`kenken-cp hint`"""

import os
import sys
from functools import partial
from pathlib import Path
from typing import Annotated

from kenken_cp.api.hinting import HintResult, candidates_of, hint
from kenken_cp.cli.batch import run_batch
from kenken_cp.cli.flags import File, Flags, Given, Json, Reading
from kenken_cp.cli.inputs import InputItem, input_items
from kenken_cp.cli.output import Exit, say, worded
from kenken_cp.cli.steps import print_position, print_steps, print_wrapped
from kenken_cp.core.declared_options import declared
from kenken_cp.core.errors import LimitError, OptionError, ReadError
from kenken_cp.core.limits import MAX_PUZZLE_BYTES
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.core.quoting import short_repr
from kenken_cp.formats.decoding import decode
from kenken_cp.formats.entries import NO_MARKS, entries_of, marks_of, marks_text, stray_character
from kenken_cp.language import hints as messages
from kenken_cp.language.catalogue import Language, language_of
from kenken_cp.language.techniques import technique_title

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
    work = partial(hint, **given | typed)
    show = partial(_show, typed["grid"], typed["marks"], language_of(given.get("language", "en")))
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
        try:
            return decode(content)
        except ReadError as error:
            raise error.within(argument) from None
    if stray := stray_character(argument):
        raise OptionError(
            f"{name} {short_repr(argument)} is not a file, and as a grid it cannot hold {stray!r}; "
            "use digits, . or _ for an empty cell, and / between rows"
        )
    return argument


def _show(
    grid: str | None, marks: str | None, words: Language, item: InputItem, result: HintResult
) -> None:
    if item.position > 1:
        print()
        say(f"{item.place}:")
    if sys.stdout.isatty():
        _print_grid(item.require_puzzle(), grid, marks, result)
    # A hint's advice is to use marks, which comes last and in the player's language.
    print_wrapped(
        result.message or "" if result.status == "hint" else worded(result) or result.status
    )
    if result.steps:
        print_steps(result.steps, words)
        print_wrapped(messages.what_to_do(result.steps[-1], words))
    elif result.cells:
        print_wrapped(messages.look_at(result.cells, words))
        if result.technique:
            print_wrapped(f"[{technique_title(result.technique, words)}] {result.text}")
    if result.status == "hint" and result.advice:
        offered = f"'{marks_text(result.offered_marks)}'" if result.offered_marks else NO_MARKS
        say(messages.offer_of_marks(f"--marks {offered}", words))


def _print_grid(puzzle: Puzzle, grid: str | None, marks: str | None, result: HintResult) -> None:
    entries, pencilled = entries_of(puzzle, grid), marks_of(puzzle, marks)
    if pencilled and result.status == "hint":
        pencilled = candidates_of(puzzle, entries, pencilled)
    print_position(puzzle, entries, pencilled, result.wrong_cells or result.cells or ())
