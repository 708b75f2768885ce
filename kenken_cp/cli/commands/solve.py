"""`kenken-cp solve`"""

from functools import partial
from typing import Annotated

from kenken_cp.api.checking import solve
from kenken_cp.cli.batch import exit_of, run_on_files
from kenken_cp.cli.flags import Files, Flags, Given, Json, Parallel, Reading
from kenken_cp.cli.inputs import InputItem
from kenken_cp.cli.output import Exit, tell
from kenken_cp.cli.terminal import shown_grid
from kenken_cp.core.declared_options import declared
from kenken_cp.solving.verdicts import SolveResult

EXAMPLES = (
    "solve puzzle.txt",
    "solve --backend cpsat --timeout 10 puzzle.txt",
    "solve --limit 5 --json puzzles.jsonl",
)


def command(
    files: Files,
    as_json: Json = False,
    *,
    given: Annotated[Given, Flags(declared(solve))],
    reading: Reading,
    parallel: Parallel,
) -> Exit:
    """Print a solution of each puzzle."""
    separator = ""

    def show(item: InputItem, result: SolveResult) -> None:
        nonlocal separator
        for grid in result.solutions or ([result.solution] if result.solution else []):
            print(separator + shown_grid(item, grid))
            separator = "\n"
        if result.message:
            tell(result, item.place)

    exit_code = partial(_exit_code, given.get("limit"))
    return run_on_files(solve, given, files, reading, show, as_json, exit_code, parallel=parallel)


def _exit_code(limit: int | None, result: SolveResult) -> Exit:
    if limit and not result.complete:
        return Exit.GAVE_UP if len(result.solutions or ()) < limit else Exit.DONE
    return exit_of(result)
