"""The puzzles in the files of a command line."""

import io
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import BinaryIO

from kenken_cp.api.job_files import OpenFile, Source, name_of, opened
from kenken_cp.api.loading import peek, read_source
from kenken_cp.cli.flags import sources
from kenken_cp.core.errors import KenKenError, ReadError
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.core.results import Result
from kenken_cp.engine.interface import PlainPuzzle
from kenken_cp.formats.catalogue import Unparsed
from kenken_cp.formats.reading import ReadOptions, cannot_read, id_of, parsed, split_text
from kenken_cp.pictures.readings import is_picture

# Over less, the shortcut would not save what importing msgspec takes.
_FEWEST_BYTES_FOR_RECORDS = 150_000

_Content = Puzzle | KenKenError | Unparsed


@dataclass
class InputItem:
    """A puzzle, or the error that stands in its place.

    `position` counts from 1 over all files, and `earlier` is how many were in the files before.
    """

    source: str
    position: int
    content: _Content
    earlier: int = 0
    # For the shortcut: an ordinary record, and whether the next item comes without waiting.
    record: PlainPuzzle | None = None
    is_followed: bool = False
    # From the shortcut: a result, or lines of JSON that may stand for the next items too.
    answer: Result | str | None = None

    @cached_property
    def puzzle(self) -> Puzzle | KenKenError:
        return parsed(self.content)

    @property
    def id(self) -> str:
        own = id_of(self.content)
        return str(self.position) if own is None else own

    @property
    def place(self) -> str:
        """How a message names the puzzle."""
        name = id_of(self.content) or str(self.position - self.earlier)
        return self.source if name == "1" else f"{self.source}, puzzle {name}"

    def require_puzzle(self) -> Puzzle:
        if isinstance(self.puzzle, KenKenError):
            raise self.puzzle
        return self.puzzle


def input_items(
    files: Sequence[str], options: ReadOptions, for_workers: bool = False, as_records: bool = False
) -> Iterator[InputItem]:
    """`for_workers` leaves what parsing it can to the process that asks for an item's puzzle."""
    position = 0
    for source in sources(files):
        name, earlier = name_of(source), position
        for content, record, is_followed in _lines(source, options, for_workers, as_records):
            position += 1
            yield InputItem(name, position, content, earlier, record, is_followed)


def _lines(
    source: Source, options: ReadOptions, unparsed: bool, as_records: bool
) -> Iterator[tuple[_Content, PlainPuzzle | None, bool]]:
    name = name_of(source)
    try:
        with opened(source) as file:
            if as_records and options.input_format in (None, "json") and _is_json_lines(file):
                from kenken_cp.api.batches.json_lines import JsonLines

                yield from JsonLines(name, options).read(file)
                return
            head, stream = peek(file)
            if unparsed and not is_picture(head):
                contents = split_text(stream, name, options)
            else:
                contents = read_source(OpenFile(stream, name), options)
            yield from ((content, None, False) for content in contents)
    except ReadError as error:
        yield error, None, False
    except OSError as error:
        yield cannot_read(name, error), None, False


def _is_json_lines(file: BinaryIO) -> bool:
    """Whether it seems to be many records, one on each line."""
    start = file.peek() if isinstance(file, io.BufferedReader) and not file.isatty() else b""
    if not start.startswith(b'{"'):
        return False
    if file.seekable():
        return os.fstat(file.fileno()).st_size >= _FEWEST_BYTES_FOR_RECORDS
    return b"}\n{" in start.replace(b"\r", b"")
