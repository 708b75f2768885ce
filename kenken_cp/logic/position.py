"""A puzzle part of the way through a solve."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from copy import copy
from itertools import compress, count
from operator import ne
from typing import Any, Self, TypeVar

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.engine.choice import engine_for
from kenken_cp.engine.interface import Engine
from kenken_cp.logic.layout import Layout
from kenken_cp.logic.marks import Candidates, Marks, remove_from
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import Deadline

Found = TypeVar("Found")
# What there is to find in one house, or in one cage, by its number.
Finder = Callable[["Position", int], Iterable[Found]]


class Position:
    """The marks, and a note of what has changed, so that no technique scans a thing twice.

    It starts with the givens placed. `unmarked` is what the placed digits alone leave: the view of
    a player without pencil marks. Digits that a trial places do not count in it. `depth` is the
    number of trials under way. The `solution`, as indices by cell number, serves only to choose
    what to try.
    """

    def __init__(
        self, engine: Engine, solution: Sequence[int] = (), marks: Marks | None = None
    ) -> None:
        self.solution = solution
        self.engine = engine
        self.deadline = engine.deadline
        self.layout = layout = Layout(engine.model, engine.deadline)
        self.size, self.every = layout.size, layout.digits.every
        self.unmarked: Marks = engine.model.open_masks()
        for cell, index in layout.givens.items():
            remove_from(self.unmarked, layout.ruled_out_by(cell, index))
        self.marks: Marks = marks or self.unmarked.copy()
        self.states = {cage: cage.under(self.marks) for cage in layout.cages}
        self.unplaced = set(range(self.size**2)).difference(layout.givens)
        self.depth = 0
        # When each cage last changed, and each house or a cage that touches it.
        self._clock = 0
        self.cage_times = [0] * len(layout.cages)
        self.house_times = [0] * len(layout.houses)
        # For the techniques. Copies share it, so an entry must say what marks it holds for.
        self.memo: dict[Hashable, Any] = {}
        self._findings: dict[object, tuple[list[int], dict[int, list[Any]]]] = {}

    @classmethod
    def of(cls, puzzle: Puzzle, solution: Grid, deadline: Deadline) -> Self:
        """The puzzle as it is printed."""
        model = Model.of(puzzle, deadline)
        return cls(engine_for(model, deadline), model.digits.indices_of(solution))

    def copy(self) -> Self:
        twin = copy(self)
        twin.marks, twin.unmarked = self.marks.copy(), self.unmarked.copy()
        twin.unplaced, twin.states = self.unplaced.copy(), self.states.copy()
        twin.cage_times, twin.house_times = self.cage_times.copy(), self.house_times.copy()
        twin._findings = {
            finder: (seen.copy(), found.copy()) for finder, (seen, found) in self._findings.items()
        }
        return twin

    def marks_in(self, house: int) -> tuple[int, ...]:
        return tuple(map(self.marks.__getitem__, self.layout.houses[house]))

    def place(self, cell: int, index: int) -> None:
        removed = self.layout.ruled_out_by(cell, index)
        self.unplaced.discard(cell)
        changed = [cell]
        for marks in [self.marks] if self.depth else [self.marks, self.unmarked]:
            changed += remove_from(marks, removed)
        self._note_changes(changed)

    def remove(self, removed: Candidates) -> None:
        self._note_changes(remove_from(self.marks, removed))

    def set_marks(self, marks: Marks) -> None:
        before, self.marks = self.marks, marks
        self._note_changes(_differing(before, marks))

    def _note_changes(self, cells: Iterable[int]) -> None:
        self._clock += 1
        for number in set(map(self.layout.cage_numbers.__getitem__, cells)):
            cage = self.layout.cages[number]
            self.states[cage] = cage.under(self.marks)
            self.cage_times[number] = self._clock
            for house in cage.in_house:
                self.house_times[house] = self._clock

    def scan(self, finder: Finder[Found], times: list[int]) -> list[Found]:
        """All that is found in the houses, or in the cages, given when each last changed."""
        if finder not in self._findings:
            self._findings[finder] = [-1] * len(times), {}
        seen, found = self._findings[finder]
        if seen != times:
            for unit in _differing(seen, times):
                self.deadline.check()
                if fresh := list(finder(self, unit)):
                    found[unit] = fresh
                elif unit in found:
                    del found[unit]
            seen[:] = times
        return [each for unit in sorted(found) for each in found[unit]]


def _differing(before: list[int], after: list[int]) -> Iterable[int]:
    return compress(count(), map(ne, before, after))


def in_each_house(finder: Finder[Found]) -> Callable[[Position], list[Found]]:
    return lambda position: position.scan(finder, position.house_times)


def in_each_cage(finder: Finder[Found]) -> Callable[[Position], list[Found]]:
    return lambda position: position.scan(finder, position.cage_times)
