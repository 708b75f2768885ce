"""What runs in a worker: read the body, call the library, and make the reply."""

import gc
from collections.abc import Callable
from importlib import import_module

import kenken_cp
from kenken_cp.api.rendering import RenderOptions, entries_to_show, picture
from kenken_cp.api.requests.body_puzzles import only_puzzle
from kenken_cp.api.requests.replies import (
    JSON,
    PDF,
    PNG,
    SVG,
    TEXT,
    Reply,
    json_reply,
    warnings_header,
)
from kenken_cp.api.requests.request import Request
from kenken_cp.api.requests.service_limits import require_at_most
from kenken_cp.core.errors import KenKenError, OptionError, OutOfTimeError
from kenken_cp.core.results import json_value
from kenken_cp.drawing.terminal import draw_grid
from kenken_cp.engine.choice import expect_much_work
from kenken_cp.formats.writing import dumps, losses, require_writable
from kenken_cp.solving.backends.registry import backend_class

PICTURES = {"svg": SVG, "png": PNG, "pdf": PDF, "text": TEXT}

Task = Callable[[Request, float], Reply]


def perform(task: Task, request: Request, timeout: float) -> Reply:
    try:
        reply = task(request, timeout)
        require_at_most(request.limits.max_answer, len(reply.body), "bytes in an answer")
    except OutOfTimeError:
        raise  # the server answers it as it does for a worker that it had to kill
    except KenKenError as error:
        return request.wording.problem(error)
    return reply


def warm_up() -> None:
    """Load the large libraries and the compiled engine, so that no request's time goes on them."""
    for backend in "auto", "sat", "cpsat":
        backend_class(backend)
    import_module("kenken_cp.publishing.book")
    import_module("kenken_cp.service.generating")
    expect_much_work()
    gc.freeze()  # or every full collection would walk all that they hold


def verdict(request: Request, timeout: float) -> Reply:
    """Any command whose library function takes a puzzle and returns a Result."""
    puzzle, doubtful_cells, timeout = only_puzzle(request, timeout)
    result = getattr(kenken_cp, request.command)(puzzle, timeout=timeout, **request.options)
    record = request.wording.record(result)
    if doubtful_cells is not None:
        record["doubtful_cells"] = json_value(doubtful_cells)
    return json_reply(record)


def solve(request: Request, timeout: float) -> Reply:
    limit = request.options["limit"] or 1
    require_at_most(request.limits.max_solutions, limit, "solutions to list")
    return verdict(request, timeout)


def convert(request: Request, timeout: float) -> Reply:
    require_writable(format := request.options["to"])
    puzzle, _, timeout = only_puzzle(request, timeout)
    text = dumps(puzzle, format, timeout=timeout)
    headers = warnings_header(request.wording.warnings([*puzzle.warnings, *losses(puzzle, format)]))
    return Reply(_encoded(text), JSON if format == "json" else TEXT, headers)


def render(request: Request, timeout: float) -> Reply:
    format = request.options["format"]
    if format not in PICTURES:
        raise OptionError(f"unknown format {format!r:.40}; expected one of {', '.join(PICTURES)}")
    look = request.take("paper", "dpi", "language")
    options = RenderOptions(**look) if format == "text" else RenderOptions(format=format, **look)
    puzzle, _, timeout = only_puzzle(request, timeout)
    entries = entries_to_show(puzzle, request.options["solution"], timeout)
    answer = entries_to_show(puzzle, True, timeout) if request.options["answer_sheet"] else None
    if format == "text":
        grids = [entries] if answer is None else [entries, answer]
        drawn = _encoded("\n".join(draw_grid(puzzle, grid) + "\n" for grid in grids))
    else:
        drawn = picture([(puzzle, entries)], options, answer)
    warnings = request.wording.warnings(puzzle.warnings)
    return Reply(drawn, PICTURES[format], warnings_header(warnings))


def _encoded(text: str) -> bytes:
    # An id read from JSON may hold half of a surrogate pair.
    return text.encode(errors="backslashreplace")
