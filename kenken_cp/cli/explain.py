"""`kenken-cp explain`"""

from functools import partial

from kenken_cp.cli import options
from kenken_cp.cli.batch import run_batch
from kenken_cp.cli.inputs import InputItem, input_items
from kenken_cp.cli.output import Exit, digit_rows, printable
from kenken_cp.cli.steps import print_steps
from kenken_cp.cli.wording import worded
from kenken_cp.limits import DEFAULT_TIMEOUT
from kenken_cp.solving.grading import ExplainResult, explain

EXAMPLES = (
    "explain puzzle.txt",
    "explain --json puzzle.txt",
)


def command(
    file: options.File,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    as_json: options.Json = False,
    *,
    reading: options.Reading,
) -> Exit:
    """Solve a puzzle in steps that a person can check. r3c4 is row 3, column 4."""
    puzzles = input_items([file], reading)
    return run_batch(puzzles, partial(explain, timeout=timeout), _show, as_json)


def _show(item: InputItem, result: ExplainResult) -> None:
    if item.position > 1:
        print()
    if result.level is None:
        print(printable(f"{item.place}: {result.status}. {worded(result)}"))
        return
    print(printable(f"{item.place}: {result.level}, score {result.score}"))
    print_steps(result.steps)
    print(digit_rows(result.solutions[0]))
