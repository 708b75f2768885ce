"""The loop that the commands share: read each puzzle, work on it, print its result."""

import json
import sys
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import TypeVar, cast

from kenken_cp.cli.inputs import InputItem
from kenken_cp.cli.output import EXIT_OF_STATUS, Exit, complain, warn, worst
from kenken_cp.errors import KenKenError, OptionError
from kenken_cp.puzzle import Puzzle
from kenken_cp.results import Result
from kenken_cp.runtime.executors.choice import open_executor
from kenken_cp.runtime.executors.contract import Lost

AnyResult = TypeVar("AnyResult", bound=Result)


def exit_of(result: Result) -> Exit:
    return EXIT_OF_STATUS.get(result.status, Exit.DONE)


def failure(item: InputItem, error: KenKenError) -> Result:
    return Result(id=item.id, status="error", message=error.reason, advice=error.advice)


def run_batch(
    items: Iterable[InputItem],
    work: Callable[[Puzzle], AnyResult],
    show: Callable[[InputItem, AnyResult], None],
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
        closing(executor.map(partial(_report_for, work, as_json), items)) as reports,
    ):
        for item, report in reports:
            result, line = _given_up(item, report) if isinstance(report, Lost) else report
            codes.add(exit_code(result))
            for warning in result.warnings:
                warn(warning, item.place)
            failed = result.status == "error" or isinstance(report, Lost)
            if failed:
                complain(result)
            if as_json:
                print(line)
            elif not failed:
                show(item, cast(AnyResult, result))
            sys.stdout.flush()
    return worst(codes)


def _report_for(
    work: Callable[[Puzzle], Result], as_json: bool, item: InputItem
) -> tuple[Result, str]:
    """The result and its JSON, which is made here to spare the parent of many workers."""
    result = _result_for(work, item)
    return result, json.dumps(result.to_json()) if as_json else ""


def _given_up(item: InputItem, lost: Lost) -> tuple[Result, str]:
    message = f"{item.place}: no verdict: {lost.reason}"
    result = Result(id=item.id, status="unknown", message=message)
    return result, json.dumps(result.to_json())


def _result_for(work: Callable[[Puzzle], Result], item: InputItem) -> Result:
    if isinstance(item.puzzle, KenKenError):
        return failure(item, item.puzzle)
    try:
        return replace(work(item.puzzle), id=item.id)
    except OptionError:
        raise  # it would be the same for every puzzle
    except KenKenError as error:
        return replace(failure(item, error.within(item.place)), warnings=item.puzzle.warnings)
