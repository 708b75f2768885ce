"""Puzzles from a file, a stream or text, whatever it holds: text, a picture or a PDF."""

import io
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, BinaryIO

from kenken_cp.api.job_files import FilePath, OpenFile, Source, name_of, opened
from kenken_cp.core.declared_options import keywords_for
from kenken_cp.core.errors import KenKenError, OptionError, ReadError
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.reading import ReadOptions, cannot_read, read_text
from kenken_cp.pictures.readings import (
    HEAD_BYTES,
    PictureOptions,
    Reading,
    is_picture,
    is_undecided,
)

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

_USUAL = PictureOptions()


def readings(
    stream: BinaryIO, source: str, options: ReadOptions, pictures: PictureOptions = _USUAL
) -> Iterator[Reading]:
    """Each puzzle as it arrives, or the error in its place; always at least one of them."""
    try:
        head, stream = peek(stream)
        data = stream.read(pictures.max_bytes + 1) if is_picture(head) else None
    except OSError as error:
        yield Reading(cannot_read(source, error))
        return
    if data is None:
        yield from map(Reading, read_text(stream, source, options))
    else:
        from kenken_cp.pictures.picture_files import read_picture

        yield from read_picture(data, source, options, pictures)


def read_source(source: Source, options: ReadOptions) -> Iterator[Puzzle | KenKenError]:
    """The items of `readings`, with an error too for a file that cannot be opened."""
    try:
        with opened(source) as stream:
            yield from (reading.item for reading in readings(stream, name_of(source), options))
    except ReadError as error:
        yield error


def peek(stream: BinaryIO) -> tuple[bytes, BinaryIO]:
    """Enough of the start for `is_picture`, and a stream that still has all of it to give."""
    read = getattr(stream, "read1", stream.read)
    head = b""
    while is_undecided(head) and (more := read(HEAD_BYTES)):
        head += more
    if stream.seekable():
        stream.seek(-len(head), os.SEEK_CUR)
        return head, stream
    return head, rejoined(head, stream, has_ended=is_undecided(head))


def rejoined(head: bytes, rest: BinaryIO, has_ended: bool) -> BinaryIO:
    """A stream with some bytes put back. A terminal reports its end only once."""
    return io.BufferedReader(_Rejoined(head, io.BytesIO() if has_ended else rest))


class _Rejoined(io.RawIOBase):
    """A read waits for no more than the pipe's would."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head = io.BytesIO(head)
        self._read = getattr(rest, "read1", rest.read)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        data = self._head.read(len(view)) or self._read(len(view))
        view[: len(data)] = data
        return len(data)


def load_all(
    path: FilePath,
    *,
    strict: bool = False,
    input_format: str | None = None,
    letter_is: str | None = None,
    digits: Iterable[int] | str | None = None,
    rules: Iterable[str] | str | None = None,
    pairs: str | None = None,
    pages: Iterable[int] | int | str | None = None,
) -> Iterator[Puzzle]:
    """The puzzles of a file, read one at a time. Raises on reaching one that cannot be read."""
    return raising(read_source(name_of(path), _read_options(locals())))


def load(
    path: FilePath,
    *,
    strict: bool = False,
    input_format: str | None = None,
    letter_is: str | None = None,
    digits: Iterable[int] | str | None = None,
    rules: Iterable[str] | str | None = None,
    pairs: str | None = None,
    pages: Iterable[int] | int | str | None = None,
) -> Puzzle:
    """The one puzzle in a file."""
    return _only(read_source(path, _read_options(locals())), name_of(path))


def parse(
    text: str | bytes | Mapping[str, Any],
    *,
    strict: bool = False,
    input_format: str | None = None,
    letter_is: str | None = None,
    digits: Iterable[int] | str | None = None,
    rules: Iterable[str] | str | None = None,
    pairs: str | None = None,
    pages: Iterable[int] | int | str | None = None,
) -> Puzzle:
    """The one puzzle in `text`, which may also be a file's bytes or a decoded JSON record."""
    options = _read_options(locals())
    if isinstance(text, Mapping):
        from kenken_cp.formats.json_format import from_record

        return from_record(dict(text), options)
    if not isinstance(text, str | bytes | bytearray | memoryview):
        raise OptionError(f"parse takes text, bytes or a dict, not {type(text).__name__}")
    if isinstance(text, str):
        return _only(read_text(text, "<text>", options), "<text>")
    data = bytes(text)
    source = "<picture>" if is_picture(data) else "<text>"
    return _only(read_source(OpenFile(io.BytesIO(data), source), options), source)


def _read_options(keywords: Mapping[str, Any]) -> ReadOptions:
    return ReadOptions(**keywords_for(ReadOptions, keywords))


def raising(items: Iterator[Puzzle | KenKenError]) -> Iterator[Puzzle]:
    for item in items:
        if isinstance(item, KenKenError):
            raise item
        yield item


def _only(items: Iterator[Puzzle | KenKenError], source: str) -> Puzzle:
    puzzles = raising(items)
    puzzle = next(puzzles)
    if next(puzzles, None) is not None:
        raise ReadError(f"{source}: found more than one puzzle; expected exactly one")
    return puzzle
