"""Reading puzzles from a stream of text, in any format."""

from collections.abc import Iterator
from functools import partial
from typing import BinaryIO

from kenken_cp.core.errors import KenKenError, ReadError
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.catalogue import ReadOptions as ReadOptions
from kenken_cp.formats.catalogue import Unparsed as Unparsed
from kenken_cp.formats.catalogue import parsed as parsed
from kenken_cp.formats.decoding import DecodedStream
from kenken_cp.formats.detection import Detector
from kenken_cp.formats.parsing.lines import located


def read_text(
    stream: BinaryIO | str, source: str, options: ReadOptions
) -> Iterator[Puzzle | KenKenError]:
    """Each puzzle as it arrives, or the error in its place; always at least one of them."""
    return map(parsed, _items(stream, source, options, defers=False))


def split_text(
    stream: BinaryIO | str, source: str, options: ReadOptions, first_line: int = 1
) -> Iterator[Puzzle | KenKenError | Unparsed]:
    """As `read_text`, but JSON records are left for whoever takes them to parse.

    `first_line` is for a stream that begins in the middle of its file.
    """
    return _items(stream, source, options, defers=True, first_line=first_line)


def _items(
    stream: BinaryIO | str, source: str, options: ReadOptions, defers: bool, first_line: int = 1
) -> Iterator[Puzzle | KenKenError | Unparsed]:
    is_empty, text = True, DecodedStream(stream)
    text.line = first_line
    try:
        for item, id in Detector(text, options, defers):
            is_empty = False
            if isinstance(item, Unparsed):
                yield Unparsed(partial(_from_source, item, source, id), id)
            else:
                yield _from_source(item, source, id)
    except ReadError as error:
        yield located(error, source)
    except OSError as error:
        yield cannot_read(source, error)
    else:
        if is_empty:
            yield ReadError(
                f"{source}: line 1: the input is empty or has only comments; expected a puzzle"
            )


def _from_source(
    item: Puzzle | KenKenError | Unparsed, source: str, id: str | None
) -> Puzzle | KenKenError:
    item = parsed(item)
    if isinstance(item, KenKenError):
        item = located(item, source)
        vars(item)["puzzle_id"] = id
    return item


def id_of(item: Puzzle | KenKenError | Unparsed) -> str | None:
    """The id that the file gives a puzzle, even one that could not be read."""
    return vars(item).get("puzzle_id") if isinstance(item, KenKenError) else item.id


def cannot_read(source: str, error: Exception) -> ReadError:
    return ReadError(f"{source:.500}: cannot read: {getattr(error, 'strerror', None) or error}")
