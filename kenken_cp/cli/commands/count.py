"""`kenken-cp count`"""

from functools import partial
from typing import Annotated

from kenken_cp.api.counting import CountResult, count, in_words
from kenken_cp.cli.batch import run_batch
from kenken_cp.cli.flags import (
    Files,
    Flags,
    Given,
    Jobs,
    Json,
    Reading,
    Scheduler,
)
from kenken_cp.cli.inputs import InputItem, input_items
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
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> Exit:
    """Count each puzzle's solutions, without keeping them."""
    puzzles = input_items(files, reading, for_workers=jobs != 1 or scheduler is not None)
    work = partial(count, **given)
    return run_batch(puzzles, work, _show, as_json, jobs=jobs, scheduler=scheduler)


def _show(item: InputItem, result: CountResult) -> None:
    say(in_words(result), item.place)
    if result.message:
        tell(result, item.place)
