"""The loop that the commands share: read each puzzle, work on it, print its result."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple, TypeVar, cast

from kenken_cp.api.batches.shortcut import BATCH_LENGTH, Shortcut
from kenken_cp.cli.flags import Files, Given, Json
from kenken_cp.cli.inputs import InputItem, input_items
from kenken_cp.cli.output import EXIT_OF_STATUS, Exit, complain, exit_of_error, tell, warn, worst
from kenken_cp.core.errors import GaveUpError, KenKenError, OptionError, WriteError
from kenken_cp.core.puzzle import Puzzle, clues_only
from kenken_cp.core.results import Result, json_value
from kenken_cp.engine.choice import compiled_if_due, expect_much_work, paced
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.pictures.readings import UnreadGridError
from kenken_cp.runtime.executors.executor import IN_PROCESS, Executor, Parallelism

AnyResult = TypeVar("AnyResult", bound=Result)
# Prints a result for people.
Show = Callable[[InputItem, AnyResult], object]

# Past this many records the compiled engine is loaded, however many more may come. With several
# jobs it is loaded at once, which takes no longer than starting the workers.
_MANY_RECORDS = 600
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


class Batch(NamedTuple):
    """The flags of a command that works on many puzzles."""

    files: Files
    reading: ReadOptions
    parallel: Parallelism
    as_json: Json = False

    def run(
        self,
        job: Callable[..., AnyResult],
        options: Given,
        show: Show[AnyResult],
        exit_code: Callable[[AnyResult], Exit] = exit_of,
    ) -> Exit:
        """`run_batch` on the files' puzzles, by the fastest way for so many."""
        files, reading, parallel, as_json = self
        shortcut = Shortcut[Any](job, options)
        has_shortcut = shortcut.applies and parallel.scheduler is None
        is_alone = parallel == IN_PROCESS
        items = input_items(files, reading, for_workers=not is_alone, as_records=has_shortcut)
        if is_alone and all(map(os.path.isfile, files)):
            items = paced(items)
        if has_shortcut:
            items = _with_answers(items, shortcut, as_json, _MANY_RECORDS if is_alone else 0)
        return run_batch(items, partial(job, **options), show, as_json, exit_code, parallel)


def _with_answers(
    items: Iterator[InputItem], shortcut: Shortcut[Any], as_json: bool, before_loading: int
) -> Iterator[InputItem]:
    """The shortcut runs here even with several jobs, as it takes less than sending a puzzle."""
    for first in items:
        if first.record is not None and first.position > before_loading:
            expect_much_work()
        if first.record is None or compiled_if_due() is None:
            yield first
            continue
        some = [first]
        while some[-1].is_followed and len(some) < BATCH_LENGTH:
            some.append(next(items))
        found = zip(some, shortcut.fields([item.record for item in some]), strict=True)
        for is_answered, run in groupby(found, lambda pair: pair[1] is not None):
            if not is_answered:
                yield from (item for item, _ in run)
            else:
                yield from _answered(list(run), shortcut.pattern, as_json)


def _answered(
    run: list[tuple[InputItem, Any]], pattern: Result, as_json: bool
) -> Iterator[InputItem]:
    from kenken_cp.api.batches.json_lines import json_line

    if as_json:
        record = pattern.to_json()
        lines = b"\n".join([json_line(record | {"id": item.id} | fields) for item, fields in run])
        yield replace(run[0][0], answer=lines.decode())
        return
    for item, fields in run:
        item.answer = replace(pattern, id=item.id, **fields)
        yield item


def run_batch(
    items: Iterable[InputItem],
    work: Callable[[Puzzle], AnyResult],
    show: Show[AnyResult],
    as_json: bool,
    exit_code: Callable[[AnyResult], Exit] = exit_of,
    parallel: Parallelism = IN_PROCESS,
) -> Exit:
    """Warnings and errors are printed here, and so is JSON.

    In parallel, `work` and `exit_code` go to other processes, and must be picklable.
    """
    codes, report_on = set(), partial(_report_on, work, exit_code, as_json)
    with (
        closing(Executor(parallel, warn)) as executor,
        closing(executor.map(report_on, items, lambda item: item.answer is not None)) as reports,
    ):
        for item, report in reports:
            if isinstance(report, GaveUpError):
                report = _lost(item, report.reason, as_json)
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
    if item.answer is not None:
        return _Report(Exit.DONE, (), None, item.answer)
    puzzle = item.puzzle
    if isinstance(puzzle, KenKenError):
        return _failed(item, puzzle, (), as_json)
    try:
        result = work(puzzle)
    except OptionError:
        raise  # it would be the same for every puzzle
    except MemoryError:
        return _lost(item, "out of memory", as_json)
    except KenKenError as error:
        return _failed(item, error.within(item.place), puzzle.warnings, as_json)
    output = _encode(result.to_json() | {"id": item.id}) if as_json else replace(result, id=item.id)
    return _Report(exit_code(result), result.warnings, None, output)


def _failed(
    item: InputItem, error: KenKenError, warnings: tuple[str, ...], as_json: bool
) -> _Report:
    line = failure_line(item.id, error, warnings) if as_json else None
    return _Report(exit_of_error(error), warnings, error, line)


def _lost(item: InputItem, reason: str, as_json: bool) -> _Report:
    return _failed(item, GaveUpError(f"{item.place}: no verdict: {reason}"), (), as_json)


def report_failure(error: KenKenError) -> None:
    """The draft of a picture that could not be read comes last and bare, ready to be copied."""
    complain(error)
    if isinstance(error, UnreadGridError):
        for doubt in error.draft.warnings:
            warn(doubt)
        tell("This is the best reading. Save it as a text file, correct it, and use that instead:")
        print("\n" + as_typed(error.draft), file=sys.stderr)


def as_typed(puzzle: Puzzle) -> str:
    """The puzzle's clues in the format that is easiest to correct, of those that hold them."""
    from kenken_cp.formats.writing import dumps

    try:
        return dumps(clues_only(puzzle), "labels")
    except WriteError:
        return dumps(clues_only(puzzle), "json")


def failure_line(id: str, error: KenKenError, warnings: tuple[str, ...] = ()) -> str:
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
    return _encode(result.to_json() | draft)
