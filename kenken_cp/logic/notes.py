"""What the reader of an explanation has on paper."""

from collections.abc import Callable, Iterable
from copy import copy
from itertools import chain
from typing import Self, TypeVar

from kenken_cp.core.digit_grids import Entries, PencilMarks
from kenken_cp.logic.marks import Candidates, Marks, remove_from, ruled_out_by
from kenken_cp.logic.steps import Step
from kenken_cp.model.masks import DigitSet, lines_of

Content = TypeVar("Content")


class Notes:
    """They know only what has been told, so that each sentence follows from those before it.

    `placed` maps cells to indices. `unmarked` is what those digits alone leave. `written` is the
    `marks` as last pencilled: a digit that is placed later is not rubbed out of them. `stale`
    is the marks that a player came with, though their entries rule them out.
    """

    def __init__(self, digits: DigitSet) -> None:
        self.digits, self.size = digits, digits.size
        self.placed: dict[int, int] = {}
        self.stale: Candidates = {}
        self.marks: Marks = [digits.every] * digits.size**2
        self.unmarked, self.written = self.marks.copy(), self.marks.copy()

    @classmethod
    def of_player(cls, digits: DigitSet, entries: Entries, marks: PencilMarks | None) -> Self:
        """A cell without pencil marks may hold any digit."""
        notes = cls(digits)
        for cell, digit in enumerate(chain.from_iterable(entries)):
            if digit is not None:
                notes.place(cell, digits.index_of[digit])
        for cell, pencilled in enumerate(chain.from_iterable(marks or ())):
            if pencilled and cell not in notes.placed:
                notes.written[cell] = sum([1 << digits.index_of[digit] for digit in pencilled])
                notes.marks[cell] &= notes.written[cell]
                notes.stale[cell] = notes.written[cell] ^ notes.marks[cell]
        return notes

    def copy(self) -> Self:
        twin = copy(self)
        twin.placed, twin.marks = self.placed.copy(), self.marks.copy()
        twin.unmarked, twin.written = self.unmarked.copy(), self.written.copy()
        return twin

    def place(self, cell: int, index: int) -> Candidates:
        """Returns what the marks lose."""
        self.placed[cell] = index
        removed = ruled_out_by(cell, index, self.size)
        remove_from(self.unmarked, removed)
        return remove_from(self.marks, removed)

    def remove(self, removed: Candidates, left: Candidates) -> Candidates:
        """Returns what the marks lose. `left` is what the reader was told that some cells keep."""
        lost = remove_from(self.marks, removed)
        for cell in {*lost, *left}:
            self.written[cell] &= left.get(cell, self.marks[cell])
        return lost

    def holders_in(self, line: int) -> dict[int, int]:
        """The index of each digit that is placed in the line, and its cell."""
        cells = lines_of(self.size)[line]
        return {self.placed[cell]: cell for cell in cells if cell in self.placed}

    def empty_among(self, cells: Iterable[int]) -> list[int]:
        return [cell for cell in cells if cell not in self.placed]

    def follow(self, step: Step) -> None:
        size, index_of = self.size, self.digits.index_of
        for row, column, digit in step.eliminated:
            self.remove({row * size + column: 1 << index_of[digit]}, {})
        for row, column, digit in step.placed:
            self.place(row * size + column, index_of[digit])

    def grid(self) -> Entries:
        values = self.digits.values
        return self._in_rows(lambda c: values[self.placed[c]] if c in self.placed else None)

    def pencil_marks(self) -> PencilMarks:
        """A filled cell has none."""
        in_mask = self.digits.in_mask
        return self._in_rows(lambda c: () if c in self.placed else tuple(in_mask(self.marks[c])))

    def _in_rows(self, content: Callable[[int], Content]) -> tuple[tuple[Content, ...], ...]:
        return tuple([tuple(map(content, row)) for row in lines_of(self.size)[: self.size]])
