"""The commands that search for solutions."""

import sys
from functools import partial
from itertools import islice
from typing import Annotated

from kenken_cp.api.checking import check, solve
from kenken_cp.api.counting import CountResult, count, in_words
from kenken_cp.cli.batch import Batch, as_typed, exit_of, run_batch
from kenken_cp.cli.flags import Flags, Given
from kenken_cp.cli.inputs import InputItem, input_items
from kenken_cp.cli.output import Exit, say, tell
from kenken_cp.cli.terminal import shown_grid
from kenken_cp.core.declared_options import declared
from kenken_cp.core.errors import OptionError
from kenken_cp.core.puzzle import Cage, cage_name
from kenken_cp.solving.verdicts import CheckResult, SolveResult


def solve_command(given: Annotated[Given, Flags(declared(solve))], batch: Batch) -> Exit:
    """Print a solution of each puzzle.

    Examples:
      solve puzzle.txt
      solve --backend cpsat --timeout 10 puzzle.txt
      solve --limit 5 --json puzzles.jsonl
    """
    separator = ""

    def show(item: InputItem, result: SolveResult) -> None:
        nonlocal separator
        for grid in result.solutions or ([result.solution] if result.solution else []):
            print(separator + shown_grid(item, grid))
            separator = "\n"
        if result.message:
            tell(result, item.place)

    exit_code = partial(_exit_code, given.get("limit"))
    return batch.run(solve, given, show, exit_code)


def _exit_code(limit: int | None, result: SolveResult) -> Exit:
    if limit and not result.complete:
        return Exit.GAVE_UP if len(result.solutions or ()) < limit else Exit.DONE
    return exit_of(result)


def check_command(given: Annotated[Given, Flags(declared(check))], batch: Batch) -> Exit:
    """Tell whether each puzzle has exactly one solution, and what is wrong if not.

    Examples:
      check puzzle.txt
      check --backend sat --json puzzles.jsonl
      check puzzle.txt --certificate proof
    """
    if (certificate := given.get("certificate")) is None:
        return batch.run(check, given, _show_check)
    if batch.parallel.scheduler is not None:
        raise OptionError("--certificate writes on this machine, so it cannot go with --scheduler")
    if len(first := list(islice(input_items(batch.files, batch.reading), 2))) > 1:
        raise OptionError("--certificate is for one puzzle, but the input holds several")

    def show(item: InputItem, result: CheckResult) -> None:
        _show_check(item, result)
        where = "not written" if result.status == "unknown" else f"written to {certificate}"
        say(f"The certificate was {where}.")

    return run_batch(first, partial(check, **given), show, batch.as_json, parallel=batch.parallel)


def _show_check(item: InputItem, result: CheckResult) -> None:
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


def count_command(given: Annotated[Given, Flags(declared(count))], batch: Batch) -> Exit:
    """Count each puzzle's solutions, without keeping them.

    Examples:
      count puzzle.txt
      count --limit 1000 --json puzzles.jsonl
    """
    return batch.run(count, given, _show_count)


def _show_count(item: InputItem, result: CountResult) -> None:
    say(in_words(result), item.place)
    if result.message:
        tell(result, item.place)
