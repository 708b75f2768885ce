"""What runs in a worker: read the body, call the library, and make the reply."""

import gc
from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

import kenken_cp
from kenken_cp.drawing.digits import solution_of
from kenken_cp.drawing.terminal import draw_grid
from kenken_cp.errors import KenKenError, OptionError, OutOfTimeError
from kenken_cp.formats.writing import dumps, losses, require_writable
from kenken_cp.generation.generator import draw_seed
from kenken_cp.generation.recipe import Recipe
from kenken_cp.generation.records import Series
from kenken_cp.loading import parse
from kenken_cp.publishing.contents import graded
from kenken_cp.publishing.sections import parse_sections, section_puzzles
from kenken_cp.puzzle import Puzzle
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.service.limits import Limits, require_at_most
from kenken_cp.service.replies import (
    JSON,
    PDF,
    SVG,
    TEXT,
    Reply,
    json_reply,
    warnings_header,
)
from kenken_cp.service.wording import Wording
from kenken_cp.solving.backends import backend_class

PICTURES = {"svg": SVG, "pdf": PDF, "text": TEXT}
_READING_OPTIONS = ("strict", "input_format", "letter_is")


class Request(NamedTuple):
    """`options` are the query's parameters. A task takes out those that it handles itself."""

    command: str
    body: bytes
    options: dict[str, Any]
    limits: Limits
    wording: Wording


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
    """Load the large libraries, so that no request's time goes on them."""
    for backend in "auto", "sat", "cpsat":
        backend_class(backend)
    import_module("kenken_cp.publishing.book")
    gc.freeze()  # or every full collection would walk all that they hold


def verdict(request: Request, timeout: float) -> Reply:
    """Any command whose library function takes a puzzle and returns a Result."""
    limit = request.options.get("limit") or 1
    require_at_most(request.limits.max_solutions, limit, "solutions to list")
    puzzle = _puzzle_of(request)
    result = getattr(kenken_cp, request.command)(puzzle, timeout=timeout, **request.options)
    return json_reply(request.wording.record(result))


def convert(request: Request, timeout: float) -> Reply:
    require_writable(format := request.options["to"])
    puzzle = _puzzle_of(request)
    text = dumps(puzzle, format)
    headers = warnings_header(request.wording.warnings([*puzzle.warnings, *losses(puzzle, format)]))
    return Reply(_encoded(text), JSON if format == "json" else TEXT, headers)


def render(request: Request, timeout: float) -> Reply:
    from kenken_cp.drawing.pdf import paper_size
    from kenken_cp.drawing.render import sheet_svg, sheets_pdf

    format, paper = request.options["format"], request.options["paper"]
    if format not in PICTURES:
        raise OptionError(f"unknown format {format!r:.40}; expected one of {', '.join(PICTURES)}")
    paper_size(paper)
    puzzle = _puzzle_of(request)
    digits = solution_of(puzzle, timeout) if request.options["solution"] else puzzle.grid
    if format == "pdf":
        picture = sheets_pdf([(puzzle, digits)], paper)
    elif format == "svg":
        picture = _encoded(sheet_svg([(puzzle, digits)]))
    else:
        picture = _encoded(draw_grid(puzzle, digits) + "\n")
    return Reply(
        picture, PICTURES[format], warnings_header(request.wording.warnings(puzzle.warnings))
    )


def generate(request: Request, timeout: float) -> Reply:
    options = request.options
    request.limits.require_size(options["size"])
    seed, with_solution = _seed_of(request), options.pop("solution")
    return Reply(Series(Recipe(**options), seed, "json", with_solution, timeout).make(0).data)


def book(request: Request, timeout: float) -> Reply:
    from kenken_cp.publishing.book import BookOptions, book_pdf

    deadline, options, seed = Deadline(timeout), request.options, _seed_of(request)
    layout = {name: options.pop(name) for name in ("title", "per_page", "paper")}
    look = BookOptions(seed=seed, **layout)
    sections = parse_sections(options.pop("section"), **options)
    request.limits.require_size(max(section.recipe.size for section in sections))
    total = sum(section.puzzles for section in sections)
    require_at_most(request.limits.max_book, total, "puzzles in a book")
    items = []
    for number, puzzle in enumerate(section_puzzles(sections, seed, timeout), 1):
        deadline.check()
        items.append(graded(puzzle, timeout, number))
    headers = (("Content-Disposition", 'attachment; filename="kenken-book.pdf"'),)
    return Reply(book_pdf(items, look), PDF, headers)


def _puzzle_of(request: Request) -> Puzzle:
    puzzle = parse(request.body, **{name: request.options.pop(name) for name in _READING_OPTIONS})
    request.limits.require_size(puzzle.size)
    return puzzle


def _seed_of(request: Request) -> int:
    seed: int | None = request.options.pop("seed")
    return draw_seed() if seed is None else seed


def _encoded(text: str) -> bytes:
    # An id read from JSON may hold half of a surrogate pair.
    return text.encode(errors="backslashreplace")
