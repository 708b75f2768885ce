"""The JSON records that only the service has classes for. Its OpenAPI document is made of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from kenken_cp.core import puzzle as library
from kenken_cp.core.advice import Advice
from kenken_cp.core.digit_grids import Entries, Grid, PencilMarks
from kenken_cp.core.digits import Digits
from kenken_cp.core.geometry import Cell, Cells
from kenken_cp.core.puzzle import Cage
from kenken_cp.core.results import OPTIONAL
from kenken_cp.formats.json_format import to_record


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """Cells are [row, column] from 0. `digits` are 1 to `size` unless given.

    No digit repeats in one of the `houses`, nor in a cage if `cage_repeats` is false. `givens` is a
    grid of printed digits, with null elsewhere. `version` is 3 with any of these, 2 with other
    digits or the operators % ^ |, and otherwise 1. `grid` holds a player's entries, with 0 for an
    empty cell in version 1 and null in later ones. `marks` holds each cell's pencilled digits.
    """

    version: int | None = field(default=None, metadata=OPTIONAL)
    id: str | None = field(default=None, metadata=OPTIONAL)
    size: int
    digits: Digits | None = field(default=None, metadata=OPTIONAL)
    cages: tuple[Cage, ...]
    houses: tuple[Cells, ...] | None = field(default=None, metadata=OPTIONAL)
    cage_repeats: bool | None = field(default=None, metadata=OPTIONAL)
    givens: Entries | None = field(default=None, metadata=OPTIONAL)
    solution: Grid | None = field(default=None, metadata=OPTIONAL)
    grid: Entries | None = field(default=None, metadata=OPTIONAL)
    marks: PencilMarks | None = field(default=None, metadata=OPTIONAL)


def puzzle_record(puzzle: library.Puzzle) -> Puzzle:
    return Puzzle(**to_record(puzzle))


@dataclass(frozen=True, kw_only=True)
class GeneratedPuzzle(Puzzle):
    """A puzzle, and what it takes to make it again."""

    level: str | None
    seed: int
    index: int
    generator: str
    options: Mapping[str, bool | int | str | Digits | Grid]


@dataclass(frozen=True, kw_only=True)
class ReadPuzzle:
    """One puzzle of a body. With an `error`, `puzzle` is null, or a picture's best draft.

    From a picture, `doubtful_cells` has the first cell of each cage that is in doubt or was
    changed, and `picture` is the grid, flat and upright, as a data URL. `page` counts from 1.
    """

    puzzle: Puzzle | None
    error: str | None
    warnings: tuple[str, ...]
    advice: tuple[Advice, ...]
    doubtful_cells: tuple[Cell, ...]
    page: int | None
    picture: str | None


@dataclass(frozen=True)
class ReadPuzzles:
    """`complete` is false if a limit on puzzles, pages or time left part of the body unread.

    A PDF has `page_count` pages. To go on, ask for `pages` from `next_page`, which is null at the
    end of the file. `gridless_pages` were read, and show neither a puzzle nor answers.
    """

    puzzles: tuple[ReadPuzzle, ...]
    complete: bool
    page_count: int | None
    next_page: int | None
    gridless_pages: tuple[int, ...]


@dataclass(frozen=True)
class Levels:
    """For each size that the service takes, the levels that exist with the default cages."""

    levels: Mapping[str, tuple[str, ...]]


@dataclass(frozen=True)
class Health:
    """`status` is ok."""

    status: str


class Code(StrEnum):
    """Why a request failed, for programs to tell cases with one HTTP status apart."""

    BAD_INPUT = "bad_input"
    LIMIT = "limit"
    GAVE_UP = "gave_up"
    BUSY = "busy"
    WORKER_LOST = "worker_lost"
    STOPPING = "stopping"
    BUG = "bug"


@dataclass(frozen=True)
class Problem:
    """RFC 9457 problem details. `detail` is for people, and `code` and `advice` for programs.

    A picture that could not be read with confidence comes back as a `draft` to correct.
    """

    type: str
    title: str
    status: int
    detail: str
    code: Code
    advice: tuple[Advice, ...] | None = field(default=None, metadata=OPTIONAL)
    draft: Puzzle | None = field(default=None, metadata=OPTIONAL)
    doubtful_cells: tuple[Cell, ...] | None = field(default=None, metadata=OPTIONAL)
