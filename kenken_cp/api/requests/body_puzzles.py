"""The puzzles in a request's body, which may be text, a picture or a PDF. It runs in a worker."""

import base64
import io
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from kenken_cp.api.loading import readings
from kenken_cp.api.requests.records import ReadPuzzle, ReadPuzzles, puzzle_record
from kenken_cp.api.requests.replies import PICTURE_NAME, TEXT_NAME, Reply, Wording, json_reply
from kenken_cp.api.requests.request import Request
from kenken_cp.api.requests.service_limits import seconds_left
from kenken_cp.core.declared_options import keywords_for
from kenken_cp.core.errors import KenKenError, OutOfTimeError, ReadError
from kenken_cp.core.geometry import Cell
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.core.results import json_value
from kenken_cp.formats.reading import ReadOptions
from kenken_cp.pictures.readings import (
    NoGridError,
    PictureOptions,
    Progress,
    Reading,
    UnreadGridError,
    is_picture,
)
from kenken_cp.runtime.deadline import Deadline

# How much of a body with many puzzles is read.
_FIRST_PAGES = 10
_MOST_PUZZLES = 100


class Body(NamedTuple):
    """Only a puzzle from a picture has `doubtful_cells`. `timeout` is what the reading left."""

    puzzle: Puzzle
    doubtful_cells: tuple[Cell, ...] | None
    timeout: float


def only_puzzle(request: Request) -> Body:
    deadline, found = Deadline(request.timeout), _readings(request)
    first = next(found)
    if isinstance(first.item, KenKenError):
        raise first.item
    if (second := next(found, None)) is None:
        if (left := seconds_left(deadline)) <= 0:
            raise OutOfTimeError(f"out of time after {request.timeout:g} s")
        return Body(first.item, first.doubtful_cells if first.place else None, left)
    if isinstance(second.item, KenKenError) and second.place is None:
        raise second.item
    raise ReadError(
        f"{_name_of(request.body)}: found more than one puzzle; expected exactly one "
        "(/v1/read lists them)"
    )


def read(request: Request) -> Reply:
    """Every puzzle, and every failure among them. With no puzzle or draft, the first error."""
    progress = Progress()
    found = list(islice(_readings(request, progress), _MOST_PUZZLES + 1))
    puzzles = [_described(reading, request.wording) for reading in found[:_MOST_PUZZLES]]
    if isinstance(found[0].item, NoGridError) and progress.is_part:
        puzzles = []  # other pages may have some
    elif isinstance(error := found[0].item, KenKenError) and not any(it.puzzle for it in puzzles):
        raise error
    has_more = len(found) > _MOST_PUZZLES
    is_cut_short = has_more or progress.is_limited or isinstance(found[-1].item, OutOfTimeError)
    next_page = found[-1].place.page if has_more and found[-1].place else progress.next_page
    gridless = tuple(progress.gridless_pages)
    answer = ReadPuzzles(tuple(puzzles), not is_cut_short, progress.page_count, next_page, gridless)
    return json_reply(json_value(answer))


def _readings(request: Request, progress: Progress | None = None) -> Iterator[Reading]:
    options = ReadOptions(**keywords_for(ReadOptions, request.options))
    previews, most_bytes = progress is not None, request.limits.max_picture
    pictures = PictureOptions(most_bytes, _FIRST_PAGES, previews, request.timeout, progress)
    for reading in readings(io.BytesIO(request.body), _name_of(request.body), options, pictures):
        try:
            if (puzzle := _puzzle_or_draft(reading)) is not None:
                request.limits.require_size(puzzle.size)
        except KenKenError as error:
            yield Reading(error, place=reading.place)
        else:
            yield reading


def _name_of(body: bytes) -> str:
    return PICTURE_NAME if is_picture(body) else TEXT_NAME


def _puzzle_or_draft(reading: Reading) -> Puzzle | None:
    if isinstance(reading.item, UnreadGridError):
        return reading.item.draft
    return reading.item if isinstance(reading.item, Puzzle) else None


def _described(reading: Reading, wording: Wording) -> ReadPuzzle:
    puzzle, place = _puzzle_or_draft(reading), reading.place
    error = reading.item if isinstance(reading.item, KenKenError) else None
    warnings = puzzle.warnings if puzzle else ()
    return ReadPuzzle(
        puzzle=puzzle_record(puzzle) if puzzle else None,
        error=wording.text(error.reason, error.advice) if error else None,
        warnings=wording.warnings(warnings),
        advice=wording.offered(error.advice if error else (), warnings),
        doubtful_cells=reading.doubtful_cells,
        page=place.page if place else None,
        picture=_data_url(place.preview) if place and place.preview else None,
    )


def _data_url(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
