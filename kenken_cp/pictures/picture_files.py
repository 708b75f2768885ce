"""Reading puzzles from the bytes of a picture or a PDF."""

from collections.abc import Iterator
from dataclasses import replace

from kenken_cp.core.errors import KenKenError, LimitError, ReadError
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.reading import ReadOptions
from kenken_cp.pictures.readings import SIZES, MissingExtraError, PictureOptions, Reading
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
        yield Reading(MissingExtraError.of(error.name or str(error)).within(source))


def _size(count: int) -> str:
    return f"{count:,} bytes" if count % 2**20 else f"{count >> 20} MiB"


def _grids(
    data: bytes, source: str, options: ReadOptions, pictures: PictureOptions
) -> Iterator[Reading]:
    deadline = Deadline(pictures.timeout)
    from kenken_cp.pictures.pages import pages_of

    has_found, unread = False, ""
    for page in pages_of(data, pictures.first_pages):
        # Not before a page is decoded, so that a bad file is refused without loading all of this.
        from kenken_cp.pictures.scanning import scanned

        if page.total > pictures.first_pages:
            unread = f"only the first {pictures.first_pages} of {page.total} pages were read"
        for reading in scanned(page, options, pictures.previews, deadline):
            has_found, item = True, reading.item
            if not isinstance(item, Puzzle):
                item = item.within(f"{source}: page {page.number}" if page.total > 1 else source)
            elif unread:
                item = replace(item, warnings=(*item.warnings, unread))
            yield reading._replace(item=item)
    if not has_found:
        raise ReadError(
            f"found no grid of cages with clues{unread and f' ({unread})'}; expected the whole of "
            f"a square grid, from {SIZES[0]}x{SIZES[0]} to {SIZES[-1]}x{SIZES[-1]}, in sharp focus"
        )
