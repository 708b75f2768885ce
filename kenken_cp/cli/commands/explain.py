"""`kenken-cp explain`"""

from functools import partial
from typing import Annotated

import typer

from kenken_cp.api.grading import ExplainResult, explain
from kenken_cp.cli import options
from kenken_cp.cli.batch import run_batch
from kenken_cp.cli.inputs import InputItem, input_items
from kenken_cp.cli.output import Exit, digit_rows, printable
from kenken_cp.cli.steps import print_position, print_step, print_steps
from kenken_cp.cli.wording import worded
from kenken_cp.core.limits import DEFAULT_TIMEOUT

EXAMPLES = (
    "explain puzzle.txt",
    "explain --key-steps puzzle.txt",
    "explain --json puzzle.txt",
)


def command(
    file: options.File,
    key_steps: Annotated[
        bool,
        typer.Option(
            "--key-steps", help="Only the few steps that crack the puzzle, each with its grid."
        ),
    ] = False,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    as_json: options.Json = False,
    *,
    reading: options.Reading,
) -> Exit:
    """Solve a puzzle in steps that a person can check. r3c4 is row 3, column 4."""
    puzzles = input_items([file], reading)
    work = partial(explain, key_steps=key_steps, timeout=timeout)
    return run_batch(puzzles, work, partial(_show, key_steps), as_json)


def _show(only_key_steps: bool, item: InputItem, result: ExplainResult) -> None:
    if item.position > 1:
        print()
    if result.level is None:
        print(printable(f"{item.place}: {result.status}. {worded(result)}"))
        return
    print(printable(f"{item.place}: {result.level}, score {result.score}"))
    if only_key_steps:
        for index, step in zip(result.key_steps, result.steps, strict=True):
            assert step.grid is not None
            print()
            print_position(item.require_puzzle(), step.grid, step.marks, step.cells)
            print_step(step, f"{index + 1}. ")
        return
    print("\nThe steps that crack it:")
    print_steps(result.steps, result.key_steps)
    print("\nFrom the start:")
    print_steps(result.steps)
    print(digit_rows(result.solutions[0]))
