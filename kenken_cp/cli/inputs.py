"""The puzzles in the files of a command line."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from kenken_cp.api.loading import peek, read_stream
from kenken_cp.core.errors import KenKenError
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.catalogue import Unparsed
from kenken_cp.formats.reading import ReadOptions, cannot_read, id_of, parsed, split_text
from kenken_cp.pictures.readings import is_picture

_SHELL_EXPANDS_WILDCARDS = sys.platform != "win32"

_Content = Puzzle | KenKenError | Unparsed


@dataclass(frozen=True)
class InputItem:
    """A puzzle, or the error that stands in its place.

    `position` counts from 1 over all files, and `earlier` is how many were in the files before.
    """

    source: str
    position: int
    content: _Content
    earlier: int = 0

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
    files: Sequence[str], options: ReadOptions, for_workers: bool = False
) -> Iterator[InputItem]:
    """`for_workers` leaves what parsing it can to the process that asks for an item's puzzle."""
    position = 0
    for file in _with_wildcards_expanded(files):
        source, earlier = "<stdin>" if file == "-" else file, position
        for content in _contents(file, source, options, for_workers):
            position += 1
            yield InputItem(source, position, content, earlier)


def _with_wildcards_expanded(files: Sequence[str]) -> Iterator[str]:
    """Windows' shells leave this to the program. Only files get it, or `--ops *` would too."""
    for file in files:
        if _SHELL_EXPANDS_WILDCARDS or not ("*" in file or "?" in file):
            yield file
            continue
        from glob import glob

        # A bracket is an ordinary character there. A pattern that nothing matches is reported.
        yield from sorted(glob(file.replace("[", "[[]"))) or [file]  # noqa: PTH207


def _contents(file: str, source: str, options: ReadOptions, unparsed: bool) -> Iterator[_Content]:
    try:
        with _opened(file) as opened:
            head, stream = peek(opened)
            read = split_text if unparsed and not is_picture(head) else read_stream
            yield from read(stream, source, options)
    except OSError as error:
        yield cannot_read(source, error)


def _opened(file: str) -> AbstractContextManager[BinaryIO]:
    if file != "-":
        return Path(file).open("rb")
    if sys.stdin is None:
        raise OSError("it is closed")
    return nullcontext(sys.stdin.buffer)
