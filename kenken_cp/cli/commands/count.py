"""`kenken-cp count`"""

from typing import Annotated

from kenken_cp.api.counting import CountResult, count, in_words
from kenken_cp.cli.batch import run_on_files
from kenken_cp.cli.flags import Files, Flags, Given, Json, Parallel, Reading
from kenken_cp.cli.inputs import InputItem
from kenken_cp.cli.output import Exit, say, tell
from kenken_cp.core.declared_options import declared

EXAMPLES = (
    "count puzzle.txt",
    "count --limit 1000 --json puzzles.jsonl",
)


def command(
    files: Files,
    as_json: Json = False,
    *,
    given: Annotated[Given, Flags(declared(count))],
    reading: Reading,
    parallel: Parallel,
) -> Exit:
    """Count each puzzle's solutions, without keeping them."""
    return run_on_files(count, given, files, reading, _show, as_json, parallel=parallel)


def _show(item: InputItem, result: CountResult) -> None:
    say(in_words(result), item.place)
    if result.message:
        tell(result, item.place)
