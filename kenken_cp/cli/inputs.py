"""The puzzles in the files of a command line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from kenken_cp.api.job_files import Source, name_of, opened
from kenken_cp.api.loading import peek, read_stream
from kenken_cp.cli.flags import (
    sources,
)
from kenken_cp.core.errors import KenKenError, ReadError
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.catalogue import Unparsed
from kenken_cp.formats.reading import ReadOptions, cannot_read, id_of, parsed, split_text
from kenken_cp.pictures.readings import is_picture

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
    for source in sources(files):
        earlier = position
        for content in _contents(source, options, for_workers):
            position += 1
            yield InputItem(name_of(source), position, content, earlier)


def _contents(source: Source, options: ReadOptions, unparsed: bool) -> Iterator[_Content]:
    try:
        with opened(source) as file:
            head, stream = peek(file)
            read = split_text if unparsed and not is_picture(head) else read_stream
            yield from read(stream, name_of(source), options)
    except ReadError as error:
        yield error
    except OSError as error:
        yield cannot_read(name_of(source), error)
