"""`kenken-cp explain`"""

from functools import partial
from typing import Annotated

from kenken_cp.api.grading import ExplainResult, explain
from kenken_cp.cli.batch import run_batch
from kenken_cp.cli.flags import File, Flags, Given, Json, Reading
from kenken_cp.cli.inputs import InputItem, input_items
from kenken_cp.cli.output import Exit, say, worded
from kenken_cp.cli.steps import print_position, print_step, print_steps
from kenken_cp.cli.terminal import digit_rows
from kenken_cp.core.declared_options import declared
from kenken_cp.language import hints as messages
from kenken_cp.language.catalogue import Language, language_of

EXAMPLES = (
    "explain puzzle.txt",
    "explain --key-steps puzzle.txt",
    "explain --language de puzzle.txt",
    "explain --json puzzle.txt",
)


def command(
    file: File,
    as_json: Json = False,
    *,
    given: Annotated[Given, Flags(declared(explain))],
    reading: Reading,
) -> Exit:
    """Solve a puzzle in steps that a person can check. r3c4 is row 3, column 4."""
    puzzles = input_items([file], reading)
    work = partial(explain, **given)
    words = language_of(given.get("language", "en"))
    return run_batch(puzzles, work, partial(_show, "key_steps" in given, words), as_json)


def _show(only_key_steps: bool, words: Language, item: InputItem, result: ExplainResult) -> None:
    if item.position > 1:
        print()
    if result.level is None:
        say(f"{item.place}: {result.status}. {worded(result)}")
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
