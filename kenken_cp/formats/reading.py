"""Reading puzzles from a stream of text, in any format."""

from collections.abc import Iterator
from typing import BinaryIO

from kenken_cp.errors import KenKenError, ReadError
from kenken_cp.formats.catalogue import ReadOptions as ReadOptions
from kenken_cp.formats.decoding import Text
from kenken_cp.formats.detection import Detector
from kenken_cp.formats.lines import located
from kenken_cp.puzzle import Puzzle


def read_text(
    stream: BinaryIO, source: str, options: ReadOptions
) -> Iterator[Puzzle | KenKenError]:
    """Each puzzle as it arrives, or the error in its place; always at least one of them."""
    is_empty = True
    try:
        for item, id in Detector(Text(stream), options):
            is_empty = False
            if isinstance(item, KenKenError):
                item = located(item, source)
                vars(item)["puzzle_id"] = id
            yield item
    except ReadError as error:
        yield located(error, source)
    except OSError as error:
        yield cannot_read(source, error)
    else:
        if is_empty:
            yield ReadError(
                f"{source}: line 1: the input is empty or has only comments; expected a puzzle"
            )


def id_of(item: Puzzle | KenKenError) -> str | None:
    """The id that the file gives a puzzle, even one that could not be read."""
    return item.id if isinstance(item, Puzzle) else vars(item).get("puzzle_id")


def cannot_read(source: str, error: Exception) -> ReadError:
    return ReadError(f"{source}: cannot read: {getattr(error, 'strerror', None) or error}")
