"""The loop that the commands share: read each puzzle, work on it, print its result."""

import json
import sys
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import TypeVar, cast

from kenken_cp.cli.inputs import Entry
from kenken_cp.cli.output import EXIT_OF_STATUS, Exit, complain, warn, worst
from kenken_cp.errors import KenKenError, OptionError
from kenken_cp.puzzle import Puzzle
from kenken_cp.results import Result
from kenken_cp.runtime.executors.choice import open_executor
from kenken_cp.runtime.executors.contract import Lost

AnyResult = TypeVar("AnyResult", bound=Result)


def exit_of(result: Result) -> Exit:
    return EXIT_OF_STATUS.get(result.status, Exit.DONE)


def failure(entry: Entry, error: KenKenError) -> Result:
    return Result(id=entry.id, status="error", message=error.reason, advice=error.advice)


def run_batch(
    entries: Iterable[Entry],
    work: Callable[[Puzzle], AnyResult],
    show: Callable[[Entry, AnyResult], None],
    as_json: bool,
    exit_code: Callable[[Result], Exit] = exit_of,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Exit:
    """`show` prints a result for people; warnings and errors are printed here.

    With `jobs` or `scheduler`, `work` goes to other processes, and must be picklable.
    """
    codes = set()
    with (
        open_executor(jobs, scheduler, warn) as executor,
        closing(executor.map(partial(_report_for, work, as_json), entries)) as reports,
    ):
        for entry, report in reports:
            result, line = _given_up(entry, report) if isinstance(report, Lost) else report
            codes.add(exit_code(result))
            for warning in result.warnings:
                warn(warning, entry.place)
            failed = result.status == "error" or isinstance(report, Lost)
            if failed:
                complain(result)
            if as_json:
                print(line)
            elif not failed:
                show(entry, cast(AnyResult, result))
            sys.stdout.flush()
    return worst(codes)


def _report_for(
    work: Callable[[Puzzle], Result], as_json: bool, entry: Entry
) -> tuple[Result, str]:
    """The result and its JSON, which is made here to spare the parent of many workers."""
    result = _result_for(work, entry)
    return result, json.dumps(result.to_json()) if as_json else ""


def _given_up(entry: Entry, lost: Lost) -> tuple[Result, str]:
    message = f"{entry.place}: no verdict: {lost.reason}"
    result = Result(id=entry.id, status="unknown", message=message)
    return result, json.dumps(result.to_json())


def _result_for(work: Callable[[Puzzle], Result], entry: Entry) -> Result:
    if isinstance(entry.puzzle, KenKenError):
        return failure(entry, entry.puzzle)
    try:
        return replace(work(entry.puzzle), id=entry.id)
    except OptionError:
        raise  # it would be the same for every puzzle
    except KenKenError as error:
        return replace(failure(entry, error.within(entry.place)), warnings=entry.puzzle.warnings)
