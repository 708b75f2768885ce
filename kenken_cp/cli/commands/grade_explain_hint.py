"""The commands that solve as a person does."""

import os
import sys
from functools import partial
from pathlib import Path
from typing import Annotated

from kenken_cp.api.grading import ExplainResult, GradeResult, explain, grade
from kenken_cp.api.hinting import HintResult, candidates_of, hint
from kenken_cp.cli.batch import Batch, run_batch
from kenken_cp.cli.flags import File, Flags, Given, Json
from kenken_cp.cli.inputs import InputItem, input_items
from kenken_cp.cli.output import Exit, say, tell, worded
from kenken_cp.cli.steps import print_position, print_step, print_steps, print_wrapped
from kenken_cp.cli.terminal import digit_rows
from kenken_cp.core.declared_options import declared
from kenken_cp.core.errors import LimitError, OptionError, ReadError
from kenken_cp.core.limits import MAX_PUZZLE_BYTES
from kenken_cp.core.quoting import short_repr
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.decoding import decode
from kenken_cp.formats.entries import NO_MARKS, entries_of, marks_of, marks_text, stray_character
from kenken_cp.language import hints as messages
from kenken_cp.language.catalogue import Language, language_of
from kenken_cp.language.techniques import technique_title


def grade_command(given: Annotated[Given, Flags(declared(grade))], batch: Batch) -> Exit:
    """Tell how hard each puzzle is for a person: easy, medium, hard, expert or extreme.

    Examples:
      grade puzzle.txt
      grade --json puzzles.jsonl
    """
    return batch.run(grade, given, _show_grade)


def _show_grade(item: InputItem, result: GradeResult) -> None:
    if result.score is None:
        say(f"{item.place}: {result.level or result.status}. {worded(result)}")
        return
    counts = ", ".join(f"{count} {name}" for name, count in result.techniques.items())
    say(f"{item.place}: {result.level}, score {result.score} ({counts})")


def explain_command(
    file: File,
    given: Annotated[Given, Flags(declared(explain))],
    reading: ReadOptions,
    as_json: Json = False,
) -> Exit:
    """Solve a puzzle in steps that a person can check. r3c4 is row 3, column 4.

    Examples:
      explain puzzle.txt
      explain --key-steps puzzle.txt
      explain --language de puzzle.txt
      explain --json puzzle.txt
    """
    puzzles = input_items([file], reading)
    work = partial(explain, **given)
    words = language_of(given.get("language", "en"))
    return run_batch(puzzles, work, partial(_show_explain, "key_steps" in given, words), as_json)


def _show_explain(
    only_key_steps: bool, words: Language, item: InputItem, result: ExplainResult
) -> None:
    if item.position > 1:
        print()
    if result.level is None:
        say(f"{item.place}: {result.status}. {worded(result)}")
        _point_to_check(result.status)
        return
    say(f"{item.place}: {messages.heading(result.level, result.score, words)}")
    if only_key_steps:
        for index, step in zip(result.key_steps, result.steps, strict=True):
            assert step.grid is not None
            print()
            print_position(item.require_puzzle(), step.grid, step.marks, step.cells)
            print_step(step, words, f"{index + 1}. ")
        return
    for heading, chosen in zip(
        messages.section_headings(words), (result.key_steps, None), strict=True
    ):
        print(f"\n{heading}")
        print_steps(result.steps, words, chosen)
    print(digit_rows(result.solutions[0]))


def hint_command(
    file: File,
    given: Annotated[Given, Flags(declared(hint))],
    reading: ReadOptions,
    as_json: Json = False,
) -> Exit:
    """Check your entries, and help with the next digit. r3c4 is row 3, column 4.

    --grid and --marks also take the name of a file that holds them.

    Examples:
      hint puzzle.txt
      hint puzzle.txt --grid '12../..../...3/....' --depth check
      hint puzzle.txt --grid entries.txt --depth why
      hint puzzle.txt --marks '12 12 . ./. . . ./. . 34 ./. . . .'
    """
    typed: Given = {name: _typed(f"--{name}", given.get(name)) for name in ("grid", "marks")}
    work = partial(hint, **given | typed)
    show = partial(_show_hint, typed, language_of(given.get("language", "en")))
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


def _show_hint(typed: Given, words: Language, item: InputItem, result: HintResult) -> None:
    if item.position > 1:
        print()
        say(f"{item.place}:")
    if sys.stdout.isatty():
        puzzle = item.require_puzzle()
        entries, marks = entries_of(puzzle, typed["grid"]), marks_of(puzzle, typed["marks"])
        if marks and result.status == "hint":
            marks = candidates_of(puzzle, entries, marks)
        print_position(puzzle, entries, marks, result.wrong_cells or result.cells or ())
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
    _point_to_check(result.status)


def _point_to_check(status: str) -> None:
    if status in ("none", "multiple"):
        tell("A clue may be mistyped. To look for it, use kenken-cp check.")
