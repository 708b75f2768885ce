"""Reading puzzles from the bytes of a picture or a PDF."""

from collections.abc import Iterator

from kenken_cp.errors import LimitError, ReadError
from kenken_cp.formats.reading import ReadOptions
from kenken_cp.pictures.contract import PictureOptions, Reading


def read_picture(
    data: bytes, source: str, options: ReadOptions, pictures: PictureOptions
) -> Iterator[Reading]:
    if len(data) > pictures.max_bytes:
        yield Reading(LimitError(f"{source}: past the limit of {pictures.max_bytes:,} bytes"))
    else:
        yield Reading(ReadError(f"{source}: found a picture; expected a puzzle in plain text"))
