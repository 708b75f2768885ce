"""`kenken-cp grade`"""

from functools import partial

from kenken_cp.api.grading import GradeResult, grade
from kenken_cp.cli import options
from kenken_cp.cli.batch import run_batch
from kenken_cp.cli.inputs import InputItem, input_items
from kenken_cp.cli.output import Exit, printable
from kenken_cp.cli.wording import worded
from kenken_cp.core.limits import DEFAULT_TIMEOUT

EXAMPLES = (
    "grade puzzle.txt",
    "grade --json puzzles.jsonl",
)


def command(
    files: options.Files,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
    *,
    reading: options.Reading,
) -> Exit:
    """Tell how hard each puzzle is for a person: easy, medium, hard, expert or extreme."""
    puzzles = input_items(files, reading, for_workers=jobs != 1 or scheduler is not None)
    work = partial(grade, timeout=timeout)
    return run_batch(puzzles, work, _show, as_json, jobs=jobs, scheduler=scheduler)


def _show(item: InputItem, result: GradeResult) -> None:
    if result.level is None:
        print(printable(f"{item.place}: {result.status}. {worded(result)}"))
        return
    counts = ", ".join(f"{count} {name}" for name, count in result.techniques.items())
    print(printable(f"{item.place}: {result.level}, score {result.score} ({counts})"))
