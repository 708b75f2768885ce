"""The loop that the commands share: read each puzzle, work on it, print its result."""

import json
import sys
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast

from kenken_cp.cli.inputs import InputItem
from kenken_cp.cli.output import EXIT_OF_STATUS, Exit, complain, exit_of_error, tell, warn, worst
from kenken_cp.core.errors import GaveUpError, KenKenError, OptionError
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.core.results import Result, json_value
from kenken_cp.pictures.readings import UnreadGridError
from kenken_cp.runtime.executors.choice import open_executor
from kenken_cp.runtime.executors.executor import Lost

AnyResult = TypeVar("AnyResult", bound=Result)

# A record is a tree, so the encoder need not spend time looking for circles.
_encode = json.JSONEncoder(check_circular=False).encode


class _Report(NamedTuple):
    """What is left to print of one puzzle. Workers make it, to spare their one parent."""

    code: Exit
    warnings: tuple[str, ...]
    error: KenKenError | None
    # A line of JSON, a result to show, or nothing beside the error.
    output: str | Result | None


def exit_of(result: Result) -> Exit:
    return EXIT_OF_STATUS.get(result.status, Exit.DONE)


def run_batch(
    items: Iterable[InputItem],
    work: Callable[[Puzzle], AnyResult],
    show: Callable[[InputItem, AnyResult], None],
    as_json: bool,
    exit_code: Callable[[AnyResult], Exit] = exit_of,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Exit:
    """`show` prints a result for people; warnings and errors are printed here.

    With `jobs` or `scheduler`, `work` and `exit_code` go to other processes, and must be picklable.
    """
    codes = set()
    with (
        open_executor(jobs, scheduler, warn) as executor,
        closing(executor.map(partial(_report_on, work, exit_code, as_json), items)) as reports,
    ):
        for item, outcome in reports:
            report = _lost(item, outcome, as_json) if isinstance(outcome, Lost) else outcome
            codes.add(report.code)
            for warning in report.warnings:
                warn(warning, item.place)
            if report.error is not None:
                report_failure(report.error)
            if isinstance(report.output, str):
                sys.stdout.write(report.output + "\n")
            elif report.output is not None:
                show(item, cast(AnyResult, report.output))
            sys.stdout.flush()
    return worst(codes)


def _report_on(
    work: Callable[[Puzzle], AnyResult],
    exit_code: Callable[[AnyResult], Exit],
    as_json: bool,
    item: InputItem,
) -> _Report:
    puzzle = item.puzzle
    if isinstance(puzzle, KenKenError):
        return _failed(item, puzzle, (), as_json)
    try:
        result = work(puzzle)
    except OptionError:
        raise  # it would be the same for every puzzle
    except MemoryError:
        return _lost(item, Lost("out of memory"), as_json)
    except KenKenError as error:
        return _failed(item, error.within(item.place), puzzle.warnings, as_json)
    output = _encode(result.to_json() | {"id": item.id}) if as_json else replace(result, id=item.id)
    return _Report(exit_code(result), result.warnings, None, output)


def _failed(
    item: InputItem, error: KenKenError, warnings: tuple[str, ...], as_json: bool
) -> _Report:
    line = _encode(failure_record(item.id, error, warnings)) if as_json else None
    return _Report(exit_of_error(error), warnings, error, line)


def _lost(item: InputItem, lost: Lost, as_json: bool) -> _Report:
    return _failed(item, GaveUpError(f"{item.place}: no verdict: {lost.reason}"), (), as_json)


def report_failure(error: KenKenError) -> None:
    """The draft of a picture that could not be read comes last and bare, ready to be copied."""
    complain(error)
    if isinstance(error, UnreadGridError):
        from kenken_cp.formats.writing import dumps

        for doubt in error.draft.warnings:
            warn(doubt)
        tell("This is the best reading. Save it as a text file, correct it, and use that instead:")
        print("\n" + dumps(error.draft, "labels"), file=sys.stderr)


def failure_record(id: str, error: KenKenError, warnings: tuple[str, ...] = ()) -> dict[str, Any]:
    draft = {}
    if isinstance(error, UnreadGridError):
        from kenken_cp.formats.json_format import to_record

        warnings = error.draft.warnings
        draft = {
            "draft": to_record(error.draft),
            "doubtful_cells": json_value(error.doubtful_cells),
        }
    status = "unknown" if isinstance(error, GaveUpError) else "error"
    result = Result(
        id=id, status=status, warnings=warnings, message=error.reason, advice=error.advice
    )
    return result.to_json() | draft
