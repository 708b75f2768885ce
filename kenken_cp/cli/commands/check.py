"""`kenken-cp check`"""

import sys
from functools import partial
from itertools import islice
from typing import Annotated

from kenken_cp.api.checking import check
from kenken_cp.cli.batch import as_typed, run_batch, run_on_files
from kenken_cp.cli.flags import Files, Flags, Given, Json, Parallel, Reading
from kenken_cp.cli.inputs import InputItem, input_items
from kenken_cp.cli.output import Exit, say
from kenken_cp.cli.terminal import shown_grid
from kenken_cp.core.declared_options import declared
from kenken_cp.core.errors import OptionError
from kenken_cp.core.puzzle import Cage, cage_name
from kenken_cp.solving.verdicts import CheckResult

EXAMPLES = (
    "check puzzle.txt",
    "check --backend sat --json puzzles.jsonl",
    "check puzzle.txt --certificate proof",
)


def command(
    files: Files,
    as_json: Json = False,
    *,
    given: Annotated[Given, Flags(declared(check))],
    reading: Reading,
    parallel: Parallel,
) -> Exit:
    """Tell whether each puzzle has exactly one solution, and what is wrong if not."""
    if (certificate := given.get("certificate")) is None:
        return run_on_files(check, given, files, reading, _show, as_json, parallel=parallel)
    if parallel.scheduler is not None:
        raise OptionError("--certificate writes on this machine, so it cannot go with --scheduler")
    if len(first := list(islice(input_items(files, reading), 2))) > 1:
        raise OptionError("--certificate is for one puzzle, but the input holds several")

    def show(item: InputItem, result: CheckResult) -> None:
        _show(item, result)
        where = "not written" if result.status == "unknown" else f"written to {certificate}"
        say(f"The certificate was {where}.")

    return run_batch(first, partial(check, **given), show, as_json, parallel=parallel)


def _show(item: InputItem, result: CheckResult) -> None:
    say(result.status, item.place)
    if result.message:
        say(result)
    for grid in result.solutions:
        print(f"\n{shown_grid(item, grid, result.differing_cells)}")
    if result.solutions:
        print()
    elif result.conflict and sys.stdout.isatty():
        blamed = [result.suspects[0].cage] if result.suspects else result.conflict
        cells = [cell for index in blamed for cell in item.require_puzzle().cages[index].cells]
        print(shown_grid(item, None, [result.misplaced.cell] if result.misplaced else cells))
    if result.suspects:
        print("Changes to one clue that make it solvable, likeliest first:")
    for suspect in result.suspects:
        cage = item.require_puzzle().cages[suspect.cage]
        clue = Cage(suspect.op, suspect.target, cage.cells).clue
        outcome = "one solution" if suspect.unique else "several solutions"
        print(f"  {cage_name(suspect.cage, cage)} as {clue}: {outcome}")
    if result.made_unique is not None and result.fix is None:
        print(f"A version with exactly one solution:\n\n{as_typed(result.made_unique)}")
