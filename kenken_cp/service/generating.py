"""The tasks that make new puzzles: one record, a book or worksheets. They run in a worker."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from kenken_cp.api.requests.replies import PDF, Reply
from kenken_cp.api.requests.request import Request
from kenken_cp.api.requests.service_limits import require_at_most
from kenken_cp.core.advice import Advice
from kenken_cp.core.errors import OptionError
from kenken_cp.core.limits import require_whole
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.generation.datasets.series import Series
from kenken_cp.generation.generator import draw_seed, sieved_puzzles
from kenken_cp.generation.layouts import as_cage_numbers, size_for
from kenken_cp.generation.recipe import Recipe
from kenken_cp.generation.repeats import Sieve
from kenken_cp.publishing.contents import graded
from kenken_cp.publishing.sections import (
    GENERATOR_OPTIONS,
    Section,
    parse_sections,
    section_puzzles,
)
from kenken_cp.runtime.deadline import Deadline

_LABELS_ON_ONE_LINE = re.compile(r"[\w ,/]+")


def generate(request: Request, timeout: float) -> Reply:
    generator = _generator_options(request)
    backend = generator.pop("backend")
    size = size_for(request.options.pop("size"), generator["layout"])
    request.limits.require_size(size)
    recipe = Recipe(size, **request.take("unique", "difficulty"), **generator)
    seed = _seed_of(request)
    index, with_solution = request.take("index", "solution").values()
    series = Series(recipe, seed, "json", with_solution, timeout, backend)
    if request.options["distinct"]:
        index = _index_of_distinct(series, index)
    return Reply(series.make(index).data)


def _index_of_distinct(series: Series, skipped: int) -> int:
    """Where in the seed's stream the next new puzzle is, after so many different ones."""
    require_whole("index", skipped, least=0)
    deadline, indices = Deadline(series.timeout), count()
    with Sieve() as sieve:
        for _ in sieved_puzzles(series.recipe, series.seed, sieve, indices, series.timeout):
            deadline.check()
            if sieve.kept > skipped:
                break
    return next(indices) - 1


def book(request: Request, timeout: float) -> Reply:
    from kenken_cp.publishing.book import book_pdf, require_room
    from kenken_cp.publishing.book_options import BookOptions

    seed = _seed_of(request)
    sections = parse_sections(request.options.pop("section"), **_generator_options(request))
    options = BookOptions(seed=seed, **request.options)
    largest = max(section.recipe.size for section in sections)
    request.limits.require_size(largest)
    require_room(largest, options)
    total = sum(section.puzzles for section in sections)
    require_at_most(request.limits.max_book, total, "puzzles in a book")
    puzzles = enumerate(_puzzles(sections, seed, timeout), 1)
    items = [graded(puzzle, timeout, number) for number, puzzle in puzzles]
    return _download(book_pdf(items, options), "book")


def worksheet(request: Request, timeout: float) -> Reply:
    from kenken_cp.publishing.worksheet import WorksheetOptions, key_pdf, worksheet_pdf

    request.limits.require_size(request.options["size"])
    require_at_most(request.limits.max_book, request.options["sheets"], "worksheets")
    is_key, with_key = request.take("answers", "with_key").values()
    if is_key and request.options["seed"] is None:
        raise OptionError(
            "a key on its own needs the seed of its sheets",
            advice=(Advice("get both in one file", "with_key", True),),
        )
    seed, generator = _seed_of(request), request.take("difficulty") | _generator_options(request)
    options = WorksheetOptions(seed=seed, **request.options)
    puzzles = list(_puzzles([options.section(**generator)], seed, timeout))
    if is_key:
        return _download(key_pdf(puzzles, options), "answers")
    return _download(worksheet_pdf(puzzles, options, with_key), "worksheet")


def _generator_options(request: Request) -> dict[str, Any]:
    options = request.take(*GENERATOR_OPTIONS)
    if (layout := options["layout"]) is not None:
        # Line breaks are awkward in an address.
        rows = layout.replace("/", "\n") if _LABELS_ON_ONE_LINE.fullmatch(layout) else layout
        options["layout"] = as_cage_numbers(rows)
    return options


def _seed_of(request: Request) -> int:
    seed: int | None = request.options.pop("seed")
    return draw_seed() if seed is None else seed


def _puzzles(sections: list[Section], seed: int, timeout: float) -> Iterator[Puzzle]:
    """The library's timeout is for each puzzle, and a request's is for them all."""
    deadline = Deadline(timeout)
    for puzzle in section_puzzles(sections, seed, timeout):
        deadline.check()
        yield puzzle


def _download(pdf: bytes, name: str) -> Reply:
    return Reply(pdf, PDF, (("Content-Disposition", f'attachment; filename="kenken-{name}.pdf"'),))
