"""`kenken-cp count`"""

from functools import partial
from typing import Annotated

import typer

from kenken_cp.api.counting import CountResult, count, in_words
from kenken_cp.cli import options
from kenken_cp.cli.batch import run_batch
from kenken_cp.cli.inputs import InputItem, input_items
from kenken_cp.cli.output import Exit, printable, tell
from kenken_cp.core.limits import DEFAULT_TIMEOUT

EXAMPLES = (
    "count puzzle.txt",
    "count --limit 1000 --json puzzles.jsonl",
)


def command(
    files: options.Files,
    limit: Annotated[int | None, typer.Option(metavar="K", help="Count no further than K.")] = None,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
    *,
    reading: options.Reading,
) -> Exit:
    """Count each puzzle's solutions, without keeping them."""
    puzzles = input_items(files, reading, for_workers=jobs != 1 or scheduler is not None)
    work = partial(count, limit=limit, timeout=timeout)
    return run_batch(puzzles, work, _show, as_json, jobs=jobs, scheduler=scheduler)


def _show(item: InputItem, result: CountResult) -> None:
    print(printable(f"{item.place}: {in_words(result)}"))
    if result.message:
        tell(result, item.place)
