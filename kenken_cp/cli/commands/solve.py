"""`kenken-cp solve`"""

from functools import partial
from typing import Annotated

import typer

from kenken_cp.api.checking import solve
from kenken_cp.cli import options
from kenken_cp.cli.batch import exit_of, run_batch
from kenken_cp.cli.inputs import InputItem, input_items
from kenken_cp.cli.output import Exit, tell
from kenken_cp.cli.terminal import shown_grid
from kenken_cp.core.limits import DEFAULT_TIMEOUT
from kenken_cp.solving.backends.contract import DEFAULT_ENGINE
from kenken_cp.solving.verdicts import SolveResult

EXAMPLES = (
    "solve puzzle.txt",
    "solve --backend cpsat --timeout 10 puzzle.txt",
    "solve --limit 5 --json puzzles.jsonl",
)


def command(
    files: options.Files,
    backend: options.Backend = "auto",
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    warm_start: Annotated[
        bool, typer.Option("--warm-start", help="Start from the solution stored in the file.")
    ] = False,
    limit: Annotated[int | None, typer.Option(metavar="K", help="List up to K solutions.")] = None,
    seed: options.SearchSeed = 0,
    engine: options.Engine = DEFAULT_ENGINE,
    diagnose: options.Diagnose = True,
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
    *,
    reading: options.Reading,
) -> Exit:
    """Print a solution of each puzzle."""
    work = partial(
        solve,
        backend=backend,
        timeout=timeout,
        warm_start=warm_start,
        limit=limit,
        seed=seed,
        engine=engine,
        diagnose=diagnose,
    )
    separator = ""

    def show(item: InputItem, result: SolveResult) -> None:
        nonlocal separator
        for grid in result.solutions or ([result.solution] if result.solution else []):
            print(separator + shown_grid(item, grid))
            separator = "\n"
        if result.message:
            tell(result, item.place)

    exit_code = partial(_exit_code, limit)
    puzzles = input_items(files, reading, for_workers=jobs != 1 or scheduler is not None)
    return run_batch(puzzles, work, show, as_json, exit_code, jobs=jobs, scheduler=scheduler)


def _exit_code(limit: int | None, result: SolveResult) -> Exit:
    if limit and not result.complete:
        return Exit.GAVE_UP if len(result.solutions or ()) < limit else Exit.DONE
    return exit_of(result)
