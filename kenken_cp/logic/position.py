"""A puzzle part of the way through a solve."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from typing import Self

from kenken_cp.engine.contract import Engine
from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.deduction import Candidates, Deduction, Marks, remove_from, ruled_out_by
from kenken_cp.logic.parts import Parts

Look = Callable[["Position", int], Iterable[Deduction]]


class Position:
    """The marks, and a note of what has changed, so that no technique looks at a thing twice.

    `unmarked` is what the placed digits alone leave: the view of a player without pencil marks.
    Digits that a trial places do not count in it. `depth` is the number of trials under way.
    The `solution`, by cell number, serves only to choose what to try.
    """

    def __init__(self, engine: Engine, solution: Sequence[int] = ()) -> None:
        model = engine.model
        self.solution = solution
        self.engine = engine
        self.deadline = engine.deadline
        self.size = size = model.size
        self.digits = model.digits
        self.every = model.digits.every
        self.lines = model.lines
        self.cages = [CageView(index, cage) for index, cage in enumerate(model.cages)]
        self.cage_of = {cell: cage for cage in self.cages for cell in cage.cells}
        self.cages_in: list[list[CageView]] = [[] for _ in self.lines]
        for cage in self.cages:
            for line in cage.in_line:
                self.cages_in[line].append(cage)
        self.parts = Parts(self.cages_in, self.deadline)
        self.marks: Marks = model.open_masks()
        self.unmarked: Marks = self.marks.copy()
        self.unplaced = set(range(size**2))
        self.depth = 0
        # When each cage last changed, and each line or a cage that touches it.
        self._clock = 0
        self.cage_times = [0] * len(self.cages)
        self.line_times = [0] * len(self.lines)
        self._findings: dict[str, tuple[list[int], dict[int, list[Deduction]]]] = {}

    def copy(self) -> Self:
        twin = copy(self)
        twin.marks, twin.unmarked = self.marks.copy(), self.unmarked.copy()
        twin.unplaced = self.unplaced.copy()
        twin.cage_times, twin.line_times = self.cage_times.copy(), self.line_times.copy()
        twin._findings = {
            name: (seen.copy(), found.copy()) for name, (seen, found) in self._findings.items()
        }
        return twin

    def place(self, cell: int, digit: int) -> None:
        removed = ruled_out_by(cell, digit, self.size)
        self.unplaced.discard(cell)
        changed = [cell]
        for marks in [self.marks] if self.depth else [self.marks, self.unmarked]:
            changed += remove_from(marks, removed)
        self._note_changes(changed)

    def remove(self, removed: Candidates) -> None:
        self._note_changes(remove_from(self.marks, removed))

    def set_marks(self, marks: Marks) -> None:
        self._note_changes([cell for cell, old in enumerate(self.marks) if old != marks[cell]])
        self.marks = marks

    def _note_changes(self, cells: Iterable[int]) -> None:
        self._clock += 1
        for cage in {self.cage_of[cell] for cell in cells}:
            self.cage_times[cage.index] = self._clock
            for line in cage.in_line:
                self.line_times[line] = self._clock

    def scan(self, name: str, times: Sequence[int], look: Look) -> list[Deduction]:
        """All that `look` finds in some units, such as lines, given when each last changed."""
        if name not in self._findings:
            self._findings[name] = [-1] * len(times), {}
        seen, found = self._findings[name]
        if seen != times:
            for unit, time in enumerate(times):
                if time != seen[unit]:
                    self.deadline.check()
                    seen[unit] = time
                    if deductions := list(look(self, unit)):
                        found[unit] = deductions
                    elif unit in found:
                        del found[unit]
        return [deduction for unit in sorted(found) for deduction in found[unit]]


def in_each_line(look: Look) -> Callable[[Position], list[Deduction]]:
    return lambda position: position.scan(look.__name__, position.line_times, look)


def in_each_cage(look: Look) -> Callable[[Position], list[Deduction]]:
    return lambda position: position.scan(look.__name__, position.cage_times, look)
