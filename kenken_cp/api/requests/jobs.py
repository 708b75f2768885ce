"""A player's jobs by name, each with its options."""

import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from kenken_cp.api.checking import check, solve
from kenken_cp.api.counting import count
from kenken_cp.api.generating import GENERATE_OPTIONS, series_for, stream_index
from kenken_cp.api.grading import explain, grade
from kenken_cp.api.hinting import hint
from kenken_cp.api.job_files import OpenFile
from kenken_cp.api.observer import Item, Observer
from kenken_cp.api.requests.body_puzzles import only_puzzle, read
from kenken_cp.api.requests.client_messages import TEXT_NAME, Wording
from kenken_cp.api.requests.learning import drill, techniques
from kenken_cp.api.requests.replies import JSON, TEXT, Reply, json_reply, warnings_header
from kenken_cp.api.requests.request import Request
from kenken_cp.api.requests.service_limits import Limits, require_at_most
from kenken_cp.core.declared_options import (
    REQUIRED,
    Declarations,
    Declared,
    Option,
    declared,
    drop_none,
    keywords_for,
)
from kenken_cp.core.errors import KenKenError, OptionError
from kenken_cp.core.results import Result, json_value
from kenken_cp.formats.catalogue import WRITABLE, ReadOptions
from kenken_cp.formats.writing import dumps, losses, require_writable
from kenken_cp.runtime.deadline import Deadline

Task = Callable[[Request, float], Reply]

_LABELS_ON_ONE_LINE = re.compile(r"[\w ,./]+")
_FOR_EVERY_JOB = {
    "timeout": Declared(
        float, 0, Option("Seconds of work. 0, or more than the service allows, is cut.", least=0)
    ),
    "plain": Declared(
        bool,
        False,
        Option("Keep parameters out of the messages, for a person who cannot give any."),
    ),
}
_LAYOUT = Declared(
    str, None, Option("Cages to keep: labels with / between rows, such as `aab/cdb/cdd`.")
)


class Job(NamedTuple):
    task: Task
    declared: Declarations
    has_body: bool = True

    @property
    def options(self) -> Declarations:
        """Those that a client may give. None of them names a file."""
        safe = {name: each for name, each in self.declared.items() if not each.option.names_file}
        return safe | ({"layout": _LAYOUT} if "layout" in self.declared else {}) | _FOR_EVERY_JOB


def answer(name: str, body: bytes | str = b"", options: Mapping[str, Any] | None = None) -> Reply:
    """What the service replies at /v1/`name`, worked out in this process. An error is a reply."""
    job, limits = JOBS[name], Limits()
    given = drop_none(options or {})
    wording = Wording(frozenset(job.options), bool(given.get("plain")))
    try:
        require_known_parameters(given, job.options)
        for key, each in job.options.items():
            if given.setdefault(key, each.default) is REQUIRED:
                raise OptionError(f"the parameter {key} is required")
        data = body.encode(errors="replace") if isinstance(body, str) else body
        timeout = given.pop("timeout") or limits.timeout
        text = body if isinstance(body, str) else None
        return job.task(Request(name, data, given, limits, wording, text), timeout)
    except KenKenError as error:
        return wording.problem(error)


def require_known_parameters(names: Iterable[str], known: Mapping[str, object]) -> None:
    for name in names:
        if name not in known:
            expected = ", ".join(sorted(known))
            raise OptionError(f"unknown parameter {name!r:.40}; expected one of {expected}")


class WithinTime(Observer):
    """The library's timeout is for each puzzle, and a request's is for them all."""

    def __init__(self, timeout: float) -> None:
        self._deadline = Deadline(timeout)

    def watched(
        self, items: Iterable[Item], doing: str, total: int | None = None
    ) -> Iterator[Item]:
        for item in items:
            self._deadline.check()
            yield item


def generator_keywords(request: Request, timeout: float) -> dict[str, Any]:
    """The request's options, with a layout as an open file, so that it can never name one."""
    keywords: dict[str, Any] = drop_none(request.options) | {"timeout": timeout}
    if (layout := keywords.get("layout")) is not None:
        # Line breaks are awkward in an address.
        rows = layout.replace("/", "\n") if _LABELS_ON_ONE_LINE.fullmatch(layout) else layout
        keywords["layout"] = OpenFile(io.BytesIO(encoded(rows)), "the layout")
    return keywords


def encoded(text: str) -> bytes:
    # An id read from JSON may hold half of a surrogate pair.
    return text.encode(errors="backslashreplace")


def _verdict(function: Callable[..., Result], request: Request, timeout: float) -> Reply:
    if function is solve:
        limit = request.options["limit"] or 1
        require_at_most(request.limits.max_solutions, limit, "solutions to list")
    puzzle, doubtful_cells, timeout = only_puzzle(request, timeout)
    result = function(puzzle, **keywords_for(function, request.options), timeout=timeout)
    record = request.wording.record(result)
    if doubtful_cells is not None:
        record["doubtful_cells"] = json_value(doubtful_cells)
    return json_reply(record)


def _convert(request: Request, timeout: float) -> Reply:
    require_writable(format := request.options["to"])
    puzzle, _, timeout = only_puzzle(request, timeout)
    text = dumps(puzzle, format, timeout=timeout)
    headers = warnings_header(request.wording.warnings([*puzzle.warnings, *losses(puzzle, format)]))
    return Reply(encoded(text), JSON if format == "json" else TEXT, headers)


def _generate(request: Request, timeout: float) -> Reply:
    keywords = generator_keywords(request, timeout)
    if request.command == "finish":
        keywords["layout"] = OpenFile(io.BytesIO(request.body), TEXT_NAME)
    if "size" in keywords:
        request.limits.require_size(keywords["size"])
    series = series_for(keywords)
    request.limits.require_size(series.recipe.size)
    return Reply(series.make(stream_index(series, keywords, WithinTime(timeout))).data)


def _lesson(function: Callable[..., object], request: Request, timeout: float) -> Reply:
    keywords = keywords_for(function, request.options | {"timeout": timeout})
    return json_reply(json_value(function(**keywords)))


_TO = {"to": Declared(str, REQUIRED, Option("The format to write.", choices=WRITABLE))}
_GENERATE = GENERATE_OPTIONS | {"solution": Declared(bool, False, Option("Include the solution."))}

JOBS = {
    **{
        function.__name__: Job(partial(_verdict, function), declared(function, ReadOptions))
        for function in (solve, check, count, grade, explain, hint)
    },
    **{
        function.__name__: Job(partial(_lesson, function), declared(function), has_body=False)
        for function in (techniques, drill)
    },
    "read": Job(read, declared(ReadOptions)),
    "convert": Job(_convert, _TO | declared(ReadOptions)),
    "generate": Job(_generate, _GENERATE, has_body=False),
    "finish": Job(_generate, {k: v for k, v in _GENERATE.items() if k not in ("size", "layout")}),
}
