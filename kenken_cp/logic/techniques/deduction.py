"""What a technique is, and what it finds."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.facts import Fact
from kenken_cp.logic.marks import NONE, Candidates, Marks
from kenken_cp.logic.position import Position


@dataclass(eq=False, slots=True)
class Deduction:
    """One use of a technique. Its `fact` tells what kind of pattern was found, and where.

    Of one technique's deductions, the one of least `effort` is taken. `placed` is a cell and an
    index.
    """

    fact: Fact
    removed: Candidates
    effort: int
    placed: tuple[int, int] | None = field(default=None, kw_only=True)

    @property
    def cage(self) -> CageView:
        return self.fact.cages[0]

    @property
    def house(self) -> int:
        return self.fact.houses[0]

    def premises(self) -> Candidates:
        """The candidates whose absence it may rest on."""
        return self.fact.premises


class FlexibleDeduction(Deduction):
    """It may need only some of its premises, and may be used for only some of what it removes."""

    def removes(self, marks: Marks) -> Candidates:
        """What the same reasoning removes under other marks."""
        raise NotImplementedError


class Technique(NamedTuple):
    """`find` may leave out what a lighter technique finds. Past the propagated techniques, it may
    also assume that the marks are propagated.

    So that a level does not depend on the order of steps, a technique must be monotone (with the
    lighter ones, it removes no less from fewer candidates) and treat all orientations alike.
    """

    name: str
    level: str
    weight: int
    find: Callable[[Position], Iterable[Deduction]]


class Move(NamedTuple):
    """A deduction that is made.

    Trimming finds its `goal`: what later moves need it to remove. If it leaves a cell with one
    candidate, trimming may also have it place that digit, as `then_placed`.
    """

    technique: Technique
    deduction: Deduction
    goal: Candidates = NONE
    then_placed: tuple[int, int] | None = None

    @property
    def placed(self) -> tuple[int, int] | None:
        return self.deduction.placed or self.then_placed

    def make(self, position: Position) -> None:
        if self.deduction.placed:
            position.place(*self.deduction.placed)
        else:
            position.remove(self.deduction.removed)
