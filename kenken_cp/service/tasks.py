"""What runs in a worker, and the jobs that only the service has: those that draw and print."""

import gc
from collections.abc import Sequence
from functools import partial

from kenken_cp.api.books import BOOK_OPTIONS
from kenken_cp.api.generating import with_layout_read
from kenken_cp.api.job_files import NO_OUTPUTS
from kenken_cp.api.plans import chapters_of, plan_from_options
from kenken_cp.api.rendering import RenderOptions, entries_to_show, picture
from kenken_cp.api.requests import jobs
from kenken_cp.api.requests.body_puzzles import only_puzzle
from kenken_cp.api.requests.jobs import WithinTime, encoded, generator_keywords
from kenken_cp.api.requests.replies import PDF, PNG, SVG, TEXT, Reply
from kenken_cp.api.requests.request import Job, Request, switch
from kenken_cp.api.requests.service_limits import require_at_most
from kenken_cp.api.worksheets import WORKSHEET_OPTIONS, new_worksheets
from kenken_cp.core.advice import Advice
from kenken_cp.core.declared_options import Declared, Option, declared, keywords_for
from kenken_cp.core.errors import OptionError
from kenken_cp.core.limits import require_among
from kenken_cp.drawing.terminal import draw_grid
from kenken_cp.engine.choice import expect_much_work
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.publishing.book import Book
from kenken_cp.publishing.cover import cover_pdf, require_cover
from kenken_cp.publishing.sections import implied_size
from kenken_cp.solving.backends.registry import backend_class

_PICTURES = {"svg": SVG, "png": PNG, "pdf": PDF, "text": TEXT}


def perform(request: Request, timeout: float) -> Reply:
    """`timeout` is what the wait for a worker has left of the request's."""
    return JOBS[request.job].reply(request._replace(timeout=timeout))


def warm_up() -> None:
    """Load the large libraries and the compiled engine, so that no request's time goes on them."""
    for backend in "auto", "sat", "cpsat":
        backend_class(backend)
    expect_much_work()
    gc.freeze()  # or every full collection would walk all that they hold


def _render(request: Request) -> Reply:
    require_among("format", format := request.options["format"], _PICTURES)
    look = keywords_for(RenderOptions, request.options)
    options = RenderOptions(**look) if format == "text" else RenderOptions(format=format, **look)
    puzzle, _, timeout = only_puzzle(request)
    entries = entries_to_show(puzzle, request.options["solution"], timeout)
    answer = entries_to_show(puzzle, True, timeout) if request.options["answer_sheet"] else None
    if format == "text":
        grids = [entries] if answer is None else [entries, answer]
        drawn = encoded("\n".join(draw_grid(puzzle, grid) + "\n" for grid in grids))
    else:
        drawn = picture([(puzzle, entries)], options, answer)
    return Reply(drawn, _PICTURES[format], request.wording.warnings_header(puzzle.warnings))


def _book(request: Request) -> Reply:
    keywords = generator_keywords(request)
    if keywords["cover"] and "seed" not in keywords:
        raise OptionError("a cover needs the seed of its book")
    plan = plan_from_options(keywords)
    for section in plan.sections:
        request.limits.require_size(section.recipe.size)
    require_at_most(request.limits.max_book, plan.total, "puzzles in a book")
    if keywords["cover"]:
        require_cover(plan.options)
    observer = WithinTime(request.timeout)
    book = Book(*chapters_of(plan, request.timeout, observer))
    name, pdf = ("cover", cover_pdf(book)) if keywords["cover"] else ("book", book.pdf())
    return _download(request, pdf, name, observer.warnings + book.warnings)


def _worksheet(request: Request) -> Reply:
    keywords = with_layout_read(generator_keywords(request), NO_OUTPUTS)
    request.limits.require_size(keywords.get("size") or implied_size(keywords) or 1)
    require_at_most(request.limits.max_book, keywords["sheets"], "worksheets")
    if keywords["answers"] and "seed" not in keywords:
        raise OptionError(
            "a key on its own needs the seed of its sheets",
            advice=(Advice("get both in one file", "with_key", True),),
        )
    observer = WithinTime(request.timeout)
    sheets = new_worksheets(keywords, request.timeout, observer)
    if keywords["answers"]:
        return _download(request, sheets.key_pdf(), "answers", observer.warnings)
    return _download(request, sheets.pdf(keywords["with_key"]), "worksheet", observer.warnings)


def _download(request: Request, pdf: bytes, name: str, warnings: Sequence[str]) -> Reply:
    saving = "Content-Disposition", f'attachment; filename="kenken-{name}.pdf"'
    return Reply(pdf, PDF, (saving, *request.wording.warnings_header(warnings)))


_RENDER = {
    "format": Declared(str, "svg", Option("The kind of picture.", choices=tuple(_PICTURES))),
    "solution": switch("Write the solution in the grid."),
    "answer_sheet": switch("Follow the puzzle with its solution, in a PDF on its own page."),
    **declared(RenderOptions, ReadOptions),
}
_COVER = {"cover": switch("Give KDP's cover for the bound book of this `seed`.")}
_KEY = {
    "answers": switch("Give only the key to the sheets of this `seed`."),
    "with_key": switch("Follow the sheets with their key."),
}

_FEWER = "ask for fewer, smaller or easier puzzles"
_pdf_job = partial(Job, method="GET", media_types=(PDF,), remedy=_FEWER)

_JOBS = (
    Job("render", "Draw the puzzle", _render, _RENDER, media_types=tuple(_PICTURES.values())),
    _pdf_job("book", "Make a PDF book of new puzzles", _book, BOOK_OPTIONS | _COVER),
    _pdf_job(
        "worksheet",
        "Make one-page sheets for a class, or their key",
        _worksheet,
        WORKSHEET_OPTIONS | _KEY,
    ),
)
JOBS = jobs.JOBS | {job.name: job for job in _JOBS}
