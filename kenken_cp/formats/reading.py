"""Reading puzzles from a stream of text, in any format."""

from collections.abc import Iterator
from functools import partial
from typing import BinaryIO

from kenken_cp.core.errors import KenKenError, ReadError
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.catalogue import Found, with_id
from kenken_cp.formats.catalogue import ReadOptions as ReadOptions
from kenken_cp.formats.catalogue import Unparsed as Unparsed
from kenken_cp.formats.catalogue import id_of as id_of
from kenken_cp.formats.catalogue import parsed as parsed
from kenken_cp.formats.decoding import DecodedStream
from kenken_cp.formats.detection import Detector
from kenken_cp.formats.parsing.lines import located


def read_text(
    stream: BinaryIO | str, source: str, options: ReadOptions
) -> Iterator[Puzzle | KenKenError]:
    """Each puzzle as it arrives, or the error in its place; always at least one of them."""
    return map(parsed, split_text(stream, source, options, defers=False))


def split_text(
    stream: BinaryIO | str,
    source: str,
    options: ReadOptions,
    first_line: int = 1,
    defers: bool = True,
) -> Iterator[Found]:
    """As `read_text`, but if it `defers`, JSON records are left for whoever takes them to parse.

    `first_line` is for a stream that begins in the middle of its file.
    """
    item, text = None, DecodedStream(stream)
    text.line = first_line
    try:
        for item in Detector(text, options, defers):
            named = partial(_from_source, item, source)
            yield Unparsed(named, item.id) if isinstance(item, Unparsed) else named()
        if item is None:
            raise ReadError("line 1: the input is empty or has only comments; expected a puzzle")
    except ReadError as error:
        yield located(error, source)
    except OSError as error:
        yield cannot_read(source, error)


def _from_source(item: Found, source: str) -> Puzzle | KenKenError:
    result = parsed(item)
    return result if isinstance(result, Puzzle) else with_id(located(result, source), id_of(item))


def cannot_read(source: str, error: Exception) -> ReadError:
    return ReadError(f"{source:.500}: cannot read: {getattr(error, 'strerror', None) or error}")
