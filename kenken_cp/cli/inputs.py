"""The puzzles in the files of a command line."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kenken_cp.errors import KenKenError, ReadError
from kenken_cp.formats.reading import ReadOptions, id_of
from kenken_cp.loading import read_path, read_stream
from kenken_cp.puzzle import Puzzle

_STDIN = "<stdin>"
_SHELL_EXPANDS_WILDCARDS = sys.platform != "win32"


class InputItem(NamedTuple):
    """A puzzle, or the error that stands in its place.

    `position` counts from 1 over all files, and `earlier` is how many were in the files before.
    """

    source: str
    position: int
    puzzle: Puzzle | KenKenError
    earlier: int = 0

    @property
    def id(self) -> str:
        own = id_of(self.puzzle)
        return str(self.position) if own is None else own

    @property
    def place(self) -> str:
        """How a message names the puzzle."""
        name = id_of(self.puzzle) or str(self.position - self.earlier)
        return self.source if name == "1" else f"{self.source}, puzzle {name}"

    def require_puzzle(self) -> Puzzle:
        if isinstance(self.puzzle, KenKenError):
            raise self.puzzle
        return self.puzzle


def input_items(files: Sequence[str], options: ReadOptions) -> Iterator[InputItem]:
    position = 0
    for file in _with_wildcards_expanded(files):
        earlier = position
        for puzzle in _read_standard_input(options) if file == "-" else read_path(file, options):
            position += 1
            yield InputItem(_STDIN if file == "-" else file, position, puzzle, earlier)


def _with_wildcards_expanded(files: Sequence[str]) -> Iterator[str]:
    """Windows' shells leave this to the program. Only files get it, or `--ops *` would too."""
    for file in files:
        if _SHELL_EXPANDS_WILDCARDS or not ("*" in file or "?" in file):
            yield file
            continue
        from glob import glob

        # A bracket is an ordinary character there. A pattern that nothing matches is reported.
        yield from sorted(glob(file.replace("[", "[[]"))) or [file]  # noqa: PTH207


def _read_standard_input(options: ReadOptions) -> Iterable[Puzzle | KenKenError]:
    if sys.stdin is None:
        return [ReadError(f"{_STDIN}: cannot read: it is closed")]
    return read_stream(sys.stdin.buffer, _STDIN, options)
