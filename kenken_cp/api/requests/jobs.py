"""A player's jobs: what each does with a request, and then the table of them."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from kenken_cp.api.checking import check, solve
from kenken_cp.api.counting import CountResult, count
from kenken_cp.api.generating import GENERATE_OPTIONS, series_for, stream_index
from kenken_cp.api.grading import ExplainResult, GradeResult, explain, grade
from kenken_cp.api.hinting import HintResult, hint
from kenken_cp.api.job_files import OpenFile
from kenken_cp.api.observer import Item, Observer
from kenken_cp.api.requests.body_puzzles import only_puzzle, read
from kenken_cp.api.requests.learning import Guide, Position, drill, techniques
from kenken_cp.api.requests.records import GeneratedPuzzle, ReadPuzzles
from kenken_cp.api.requests.replies import JSON, TEXT, TEXT_NAME, Reply, json_reply
from kenken_cp.api.requests.request import Job, Request, switch
from kenken_cp.api.requests.service_limits import require_at_most
from kenken_cp.core.declared_options import (
    REQUIRED,
    Declared,
    Option,
    declared,
    drop_none,
    keywords_for,
)
from kenken_cp.core.results import Result, json_value
from kenken_cp.formats.catalogue import WRITABLE, ReadOptions
from kenken_cp.formats.writing import dumps, losses, require_writable
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.solving.verdicts import CheckResult, SolveResult

_LABELS_ON_ONE_LINE = re.compile(r"[\w ,./]+")


class WithinTime(Observer):
    """The library's timeout is for each puzzle, and a request's is for them all."""

    def __init__(self, timeout: float) -> None:
        self._deadline = Deadline(timeout)
        self.warnings: list[str] = []

    def warn(self, text: str) -> None:
        self.warnings.append(text)

    def watched(
        self, items: Iterable[Item], doing: str, total: int | None = None
    ) -> Iterator[Item]:
        for item in items:
            self._deadline.check()
            yield item


def generator_keywords(request: Request) -> dict[str, Any]:
    """The request's options, with a layout as an open file, so that it can never name one."""
    keywords: dict[str, Any] = drop_none(request.options) | {"timeout": request.timeout}
    if (layout := keywords.get("layout")) is not None:
        # Line breaks are awkward in an address.
        rows = layout.replace("/", "\n") if _LABELS_ON_ONE_LINE.fullmatch(layout) else layout
        keywords["layout"] = OpenFile(io.BytesIO(encoded(rows)), "the layout")
    return keywords


def encoded(text: str) -> bytes:
    # An id read from JSON may hold half of a surrogate pair.
    return text.encode(errors="backslashreplace")


def _convert(request: Request) -> Reply:
    require_writable(format := request.options["to"])
    puzzle, _, timeout = only_puzzle(request)
    text = dumps(puzzle, format, timeout=timeout)
    headers = request.wording.warnings_header([*puzzle.warnings, *losses(puzzle, format)])
    return Reply(encoded(text), JSON if format == "json" else TEXT, headers)


def _generate(request: Request) -> Reply:
    keywords = generator_keywords(request)
    if request.job == "finish":
        keywords["layout"] = OpenFile(io.BytesIO(request.body), TEXT_NAME)
    if "size" in keywords:
        request.limits.require_size(keywords["size"])
    series = series_for(keywords)
    request.limits.require_size(series.recipe.size)
    return Reply(series.make(stream_index(series, keywords, WithinTime(request.timeout))).data)


def _verdict_job(
    function: Callable[..., Result], summary: str, statuses: tuple[str, ...], unknown: Result
) -> Job:
    def task(request: Request) -> Reply:
        if function is solve:
            limit = request.options["limit"] or 1
            require_at_most(request.limits.max_solutions, limit, "solutions to list")
        puzzle, doubtful_cells, timeout = only_puzzle(request)
        result = function(puzzle, **keywords_for(function, request.options), timeout=timeout)
        record = request.wording.record(result)
        if doubtful_cells is not None:
            record["doubtful_cells"] = json_value(doubtful_cells)
        return json_reply(record)

    options = declared(function, ReadOptions)
    return Job(function.__name__, summary, task, options, statuses=statuses, unknown=unknown)


def _lesson_job(function: Callable[..., object], summary: str, record: type) -> Job:
    def task(request: Request) -> Reply:
        keywords = keywords_for(function, request.options | {"timeout": request.timeout})
        return json_reply(json_value(function(**keywords)))

    return Job(function.__name__, summary, task, declared(function), "GET", record=record)


def _unchecked(kind: type[CheckResult]) -> CheckResult:
    return kind(id="1", status="unknown", solutions=(), differing_cells=(), backend="", seconds=0)


_VERDICTS = ("unique", "multiple", "none", "unknown")
_READING = declared(ReadOptions)
_TO = {"to": Declared(str, REQUIRED, Option("The format to write.", choices=WRITABLE))}
_GENERATE = GENERATE_OPTIONS | {"solution": switch("Include the solution.")}
_FINISH = {name: each for name, each in _GENERATE.items() if name not in ("size", "layout")}

_JOBS = (
    _verdict_job(
        solve,
        "Find a solution, or list several",
        ("solved", "none", "unknown"),
        SolveResult(id="1", status="unknown", solution=None, backend="", seconds=0),
    ),
    _verdict_job(
        check,
        "Tell whether the puzzle has exactly one solution, and what is wrong if not",
        _VERDICTS,
        _unchecked(CheckResult),
    ),
    _verdict_job(
        count,
        "Count the solutions",
        ("counted", "none", "unknown"),
        CountResult(id="1", status="unknown", count=0, complete=False, seconds=0),
    ),
    _verdict_job(
        grade, "Tell how hard the puzzle is for a person", _VERDICTS, _unchecked(GradeResult)
    ),
    _verdict_job(
        explain,
        "Solve the puzzle in steps that a person can check",
        _VERDICTS,
        _unchecked(ExplainResult),
    ),
    _verdict_job(
        hint,
        "Check a player's entries, and help with the next digit",
        ("hint", "mistake", "complete", *_VERDICTS[1:]),
        HintResult(id="1", status="unknown"),
    ),
    Job(
        "read",
        "List every puzzle in a file or picture, with the doubts and errors",
        read,
        _READING,
        record=ReadPuzzles,
    ),
    Job(
        "convert",
        "Write the puzzle in another format",
        _convert,
        _TO | _READING,
        media_types=(TEXT, JSON),
    ),
    Job("generate", "Make a new puzzle", _generate, _GENERATE, "GET", record=GeneratedPuzzle),
    Job(
        "finish",
        "Make a puzzle from a draft of some of its cages",
        _generate,
        _FINISH,
        record=GeneratedPuzzle,
    ),
    _lesson_job(techniques, "Explain each technique, with an example", Guide),
    _lesson_job(drill, "Make a position at which a technique is needed", Position),
)
JOBS = {job.name: job for job in _JOBS}
