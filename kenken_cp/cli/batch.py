"""The loop that the commands share: read each puzzle, work on it, print its result."""

import json
import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import TypeVar, cast

from kenken_cp.cli.inputs import Entry
from kenken_cp.cli.output import EXIT_OF_STATUS, Exit, complain, warn, worst
from kenken_cp.errors import KenKenError, OptionError
from kenken_cp.puzzle import Puzzle
from kenken_cp.results import Result

AnyResult = TypeVar("AnyResult", bound=Result)


def exit_of(result: Result) -> Exit:
    return EXIT_OF_STATUS.get(result.status, Exit.DONE)


def run_batch(
    entries: Iterable[Entry],
    work: Callable[[Puzzle], AnyResult],
    show: Callable[[Entry, Puzzle, AnyResult], None],
    as_json: bool,
    exit_code: Callable[[Result], Exit] = exit_of,
) -> Exit:
    """`show` prints a result for people; warnings and errors are printed here."""
    codes = set()
    for entry in entries:
        result = _result_for(work, entry)
        codes.add(exit_code(result))
        for warning in result.warnings:
            warn(f"{entry.place}: {warning}")
        if result.status == "error":
            complain(result.message or "")
        if as_json:
            print(json.dumps(result.to_json()))
        elif result.status != "error":
            show(entry, cast(Puzzle, entry.puzzle), cast(AnyResult, result))
        sys.stdout.flush()
    return worst(codes)


def _result_for(work: Callable[[Puzzle], Result], entry: Entry) -> Result:
    failure = partial(Result, id=entry.id, status="error")
    if isinstance(entry.puzzle, KenKenError):
        return failure(message=str(entry.puzzle))
    try:
        return replace(work(entry.puzzle), id=entry.id)
    except OptionError:
        raise  # it would be the same for every puzzle
    except KenKenError as error:
        return failure(message=f"{entry.place}: {error}", warnings=entry.puzzle.warnings)
