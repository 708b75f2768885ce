"""The puzzles in the files of a command line."""

import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kenken_cp.errors import KenKenError
from kenken_cp.formats.reading import ReadOptions, read_path, read_stream
from kenken_cp.puzzle import Puzzle


class Entry(NamedTuple):
    """A puzzle, or the error that stands in its place. `position` counts from 1 over all files."""

    source: str
    position: int
    puzzle: Puzzle | KenKenError

    @property
    def id(self) -> str:
        own = self.puzzle.id if isinstance(self.puzzle, Puzzle) else None
        return str(self.position) if own is None else own

    @property
    def place(self) -> str:
        """How a message names the puzzle."""
        return self.source if self.id == "1" else f"{self.source}, puzzle {self.id}"


def entries(files: Sequence[str], options: ReadOptions) -> Iterator[Entry]:
    position = 0
    for file in files:
        source = "<stdin>" if file == "-" else file
        stream = sys.stdin.buffer if file == "-" else None
        for puzzle in read_stream(stream, source, options) if stream else read_path(file, options):
            position += 1
            yield Entry(source, position, puzzle)
