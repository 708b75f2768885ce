"""Reading puzzles from the bytes of a picture or a PDF."""

from collections.abc import Iterator
from dataclasses import replace

from kenken_cp.core.advice import Advice
from kenken_cp.core.errors import KenKenError, LimitError, ReadError
from kenken_cp.core.page_ranges import chosen_pages, pages_in_words
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.reading import ReadOptions
from kenken_cp.pictures.readings import (
    MAX_PAGES,
    SIZES,
    MissingExtraError,
    NoGridError,
    PictureOptions,
    Place,
    Progress,
    Reading,
    UnreadGridError,
)
from kenken_cp.runtime.deadline import Deadline


def read_picture(
    data: bytes, source: str, options: ReadOptions, pictures: PictureOptions
) -> Iterator[Reading]:
    """Each grid, page by page, or the error in its place; always at least one of them."""
    try:
        if len(data) > pictures.max_bytes:
            raise LimitError(
                f"the file is past the limit for a picture, {_size(pictures.max_bytes)}"
            )
        yield from _grids(data, source, options, pictures)
    except KenKenError as error:
        yield Reading(error.within(source))
    except ImportError as error:
        reason = (
            f"reading a picture or a PDF needs the extra 'pictures' ({error.name or error} is "
            "missing); install it in a clone of kenken-cp with: pip install '.[pictures]'"
        )
        yield Reading(MissingExtraError(reason).within(source))


def _size(count: int) -> str:
    return f"{count:,} bytes" if count % 2**20 else f"{count >> 20} MiB"


def _grids(
    data: bytes, source: str, options: ReadOptions, pictures: PictureOptions
) -> Iterator[Reading]:
    deadline, progress = Deadline(pictures.timeout), pictures.progress or Progress()
    from kenken_cp.pictures.pages import pages_of

    notes: list[str] = []

    def choose(total: int) -> list[int]:
        asked = chosen_pages(str(options.pages or "1-"), total)
        if not asked:
            raise ReadError(
                f"the pages asked for ({options.pages}) are past the last, page {total}"
            )
        if min(len(asked), pictures.first_pages + 1) > MAX_PAGES:
            raise LimitError(
                f"a PDF of {len(asked):,} pages is past the limit of {MAX_PAGES} pages",
                advice=(Advice("read some of them", "pages"),),
            )
        progress.is_part = len(asked) < total
        progress.is_limited = len(asked) > pictures.first_pages
        if progress.is_limited:
            notes.append(f"only the first {pictures.first_pages} of {len(asked)} pages were read")
        progress.page_count, progress.next_page = total, asked[0]
        return asked[: pictures.first_pages]

    # The latest reading waits, so that it can tell of any pages after it that have no grid.
    latest, gridless, cause = None, [], None
    try:
        for page, pixels in pages_of(data, choose):
            # Not before a page is decoded, so that a bad file is refused without loading all this.
            from kenken_cp.pictures.scanning import scanned

            scan, number = scanned(pixels, options, deadline), page or 1
            if not (scan.verdicts or scan.has_answers):
                gridless.append(number)
                progress.gridless_pages.append(number)
            cause = cause or scan.cause
            for grid, item, doubtful_cells, _ in scan.verdicts:
                if latest:
                    yield latest
                if isinstance(item, KenKenError):
                    where = source if progress.page_count == 1 else f"{source}: page {page}"
                    item = item.within(where)
                place = Place(page, grid.preview() if pictures.previews else None)
                latest, gridless = _noted(Reading(item, doubtful_cells, place), notes, gridless), []
            progress.next_page = number + 1 if number != progress.page_count else None
    except KenKenError:
        if latest:
            yield _noted(latest, [], gridless)
        raise
    if not latest:
        expected = (
            f"expected the whole of a square grid, from {SIZES[0]}x{SIZES[0]} to "
            f"{SIZES[-1]}x{SIZES[-1]}, in sharp focus"
        )
        unread = "".join(f" ({note})" for note in notes)
        raise NoGridError(f"found no grid of cages with clues{unread}; {cause or expected}")
    yield _noted(latest, [], gridless)


def _noted(reading: Reading, notes: list[str], gridless: list[int]) -> Reading:
    if gridless:
        notes = [*notes, f"no grid was found on {pages_in_words(gridless)}"]
    if isinstance(item := reading.item, UnreadGridError):
        item.draft = replace(item.draft, warnings=(*item.draft.warnings, *notes))
    elif isinstance(item, Puzzle):
        item = replace(item, warnings=(*item.warnings, *notes))
    return reading._replace(item=item)
