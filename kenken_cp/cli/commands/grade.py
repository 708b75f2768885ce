"""`kenken-cp grade`"""

from typing import Annotated

from kenken_cp.api.grading import GradeResult, grade
from kenken_cp.cli.batch import run_on_files
from kenken_cp.cli.flags import Files, Flags, Given, Json, Parallel, Reading
from kenken_cp.cli.inputs import InputItem
from kenken_cp.cli.output import Exit, say, worded
from kenken_cp.core.declared_options import declared

EXAMPLES = (
    "grade puzzle.txt",
    "grade --json puzzles.jsonl",
)


def command(
    files: Files,
    as_json: Json = False,
    *,
    given: Annotated[Given, Flags(declared(grade))],
    reading: Reading,
    parallel: Parallel,
) -> Exit:
    """Tell how hard each puzzle is for a person: easy, medium, hard, expert or extreme."""
    return run_on_files(grade, given, files, reading, _show, as_json, parallel=parallel)


def _show(item: InputItem, result: GradeResult) -> None:
    if result.score is None:
        say(f"{item.place}: {result.level or result.status}. {worded(result)}")
        return
    counts = ", ".join(f"{count} {name}" for name, count in result.techniques.items())
    say(f"{item.place}: {result.level}, score {result.score} ({counts})")
