"""Puzzles from a file, a stream or text, whatever it holds."""

import io
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from kenken_cp.errors import KenKenError, OptionError, ReadError
from kenken_cp.formats.reading import ReadOptions, cannot_read, read_text
from kenken_cp.puzzle import Puzzle

FilePath = str | os.PathLike[str]


def read_stream(
    stream: BinaryIO, source: str, options: ReadOptions
) -> Iterator[Puzzle | KenKenError]:
    """Each puzzle as it arrives, or the error in its place; always at least one of them."""
    return read_text(stream, source, options)


def read_path(path: FilePath, options: ReadOptions) -> Iterator[Puzzle | KenKenError]:
    source = os.fspath(path)
    try:
        stream = Path(path).open("rb")  # noqa: SIM115 (only opening is guarded here)
    except (OSError, ValueError) as error:
        yield cannot_read(source, error)
        return
    with stream:
        yield from read_stream(stream, source, options)


def load_all(
    path: FilePath,
    *,
    strict: bool = False,
    input_format: str | None = None,
    letter_is: str | None = None,
) -> Iterator[Puzzle]:
    """The puzzles of a file, read one at a time. Raises on reaching one that cannot be read."""
    return _raising(read_path(path, ReadOptions(strict, input_format, letter_is)))


def load(
    path: FilePath,
    *,
    strict: bool = False,
    input_format: str | None = None,
    letter_is: str | None = None,
) -> Puzzle:
    """The one puzzle in a file."""
    puzzles = load_all(path, strict=strict, input_format=input_format, letter_is=letter_is)
    return _only(puzzles, os.fspath(path))


def parse(
    text: str | bytes,
    *,
    strict: bool = False,
    input_format: str | None = None,
    letter_is: str | None = None,
) -> Puzzle:
    """The one puzzle in `text`."""
    if not isinstance(text, str | bytes | bytearray):
        raise OptionError(f"parse takes text or bytes, not {type(text).__name__}")
    data = text.encode(errors="replace") if isinstance(text, str) else text
    items = read_stream(io.BytesIO(data), "<text>", ReadOptions(strict, input_format, letter_is))
    return _only(_raising(items), "<text>")


def _raising(items: Iterator[Puzzle | KenKenError]) -> Iterator[Puzzle]:
    for item in items:
        if isinstance(item, KenKenError):
            raise item
        yield item


def _only(puzzles: Iterator[Puzzle], source: str) -> Puzzle:
    puzzle = next(puzzles)
    if next(puzzles, None) is not None:
        raise ReadError(f"{source}: found more than one puzzle; expected exactly one")
    return puzzle
