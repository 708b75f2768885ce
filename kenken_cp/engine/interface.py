"""What an engine does. It takes and gives one mask of candidates per cell.

Propagation applies three rules until none removes anything: a cage keeps only the digits of its
live fillings; a digit that a cage must put in a house leaves the rest of that house (which covers
naked singles); and a digit with one place left in a full house goes there. The result does not
depend on the order of the rules, so every engine gives the same. A given is one more cage.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import GaveUpError
from kenken_cp.core.limits import MOST_LISTED_CELLS
from kenken_cp.core.puzzle import Puzzle, is_classic
from kenken_cp.core.results import FrozenDict
from kenken_cp.model.masks import Masks
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import Deadline


class OutOfConflictsError(GaveUpError):
    """A search met as many dead ends as it was allowed."""

    def __init__(self, *_: object, **__: object) -> None:
        super().__init__("the search met too many dead ends")


# The most that the batch kernel takes. A cage also has at most MOST_LISTED_CELLS cells.
MOST_BATCH_SIZE = 16
MOST_BATCH_TARGET = 2**40
# It does not look at the clock, but gives up on a puzzle long before this.
MOST_BATCH_SECONDS = 0.5


class PlainPuzzle(NamedTuple):
    """What may be classic KenKen within those limits, as the batch kernel takes it.

    The cages have an operator, a target and a count of cells each. `places` has each cell's row
    and then its column. So few objects are quick to keep, where a tuple for each cell is not.
    """

    size: int
    ops: str
    targets: list[int]
    counts: bytes
    places: bytes
    solution: Grid | None


def plain_puzzle(size: int, cages: Sequence[Any], solution: Grid | None) -> PlainPuzzle:
    """Each cage has the attributes of a Cage."""
    cells = [cage.cells for cage in cages]
    ops, targets = "".join([cage.op for cage in cages]), [cage.target for cage in cages]
    places = bytes(chain.from_iterable(chain.from_iterable(cells)))
    return PlainPuzzle(size, ops, targets, bytes(map(len, cells)), places, solution)


def if_plain(puzzle: object) -> PlainPuzzle | None:
    if not isinstance(puzzle, Puzzle) or puzzle.size > MOST_BATCH_SIZE or not is_classic(puzzle):
        return None
    for cage in puzzle.cages:
        if cage.target > MOST_BATCH_TARGET or len(cage.cells) > MOST_LISTED_CELLS:
            return None
    return plain_puzzle(puzzle.size, puzzle.cages, puzzle.solution)


class Settled(NamedTuple):
    """A solution from the batch kernel, and what its search counted."""

    grid: Grid
    decisions: int
    conflicts: int

    @property
    def stage(self) -> str:
        return "search" if self.decisions else "propagation"

    @property
    def stats(self) -> FrozenDict[int | str]:
        return FrozenDict(decisions=self.decisions, conflicts=self.conflicts)


class Engine(ABC):
    """Any method may raise OutOfTimeError. `masks` of None stand for an empty grid."""

    def __init__(self, model: Model, deadline: Deadline) -> None:
        self.model = model
        self.deadline = deadline
        self.decisions = 0
        self.conflicts = 0

    @abstractmethod
    def propagate(
        self, masks: Sequence[int] | None = None, changed: Iterable[int] | None = None
    ) -> Masks | None:
        """What the rules leave of the candidates, or None at a contradiction.

        If the masks were propagated before some cells lost candidates, naming those saves time.
        """

    @abstractmethod
    def propagate_unmarked(self, masks: Sequence[int] | None = None) -> Masks | None:
        """What is left to a player who looks at a cage with only the placed digits in mind.

        Singles are placed, and a cage's empty cells keep the digits that any of them can hold.
        """

    @abstractmethod
    def solutions(
        self, masks: Sequence[int] | None = None, most_conflicts: float = math.inf
    ) -> Iterator[Masks]:
        """Each solution within the masks, once. Raises OutOfConflictsError past the budget.

        The order, and the conflicts met, are the same on every engine.
        """

    @abstractmethod
    def running_counts(self) -> Iterator[int]:
        """How many solutions the search has met so far, many times a second. The last is all."""
