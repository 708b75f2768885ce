"""What the reader of an explanation has on paper."""

from collections.abc import Iterable, Sequence
from copy import copy
from itertools import chain
from typing import Self, TypeVar

from kenken_cp.core.digit_grids import Entries, PencilMarks
from kenken_cp.logic.facts import Fact
from kenken_cp.logic.layout import Layout
from kenken_cp.logic.marks import Candidates, Marks, alike, in_cells, mask_of, remove_from
from kenken_cp.model.masks import indices_in

Content = TypeVar("Content")


class Notes:
    """They know only what has been told, so that each fact follows from those before it.

    `placed` maps cells to indices. `unmarked` is what those digits alone leave. `written` is the
    `marks` as last pencilled: a digit that is placed later is not rubbed out of them. `stale`
    is the marks that a player came with, though their entries rule them out.
    """

    def __init__(self, layout: Layout) -> None:
        self.layout, self.digits, self.every = layout, layout.digits, layout.digits.every
        self.placed: dict[int, int] = {}
        self.stale: Marks = [0] * layout.size**2
        self.marks: Marks = [self.every] * layout.size**2
        self.unmarked, self.written = self.marks.copy(), self.marks.copy()
        for cell, index in layout.givens.items():
            self.place(cell, index)

    @classmethod
    def of_player(cls, layout: Layout, entries: Entries, marks: PencilMarks | None) -> Self:
        """A cell without pencil marks may hold any digit."""
        notes, index_of = cls(layout), layout.digits.index_of
        for cell, digit in enumerate(chain.from_iterable(entries)):
            if digit is not None:
                notes.place(cell, index_of[digit])
        for cell, pencilled in enumerate(chain.from_iterable(marks or ())):
            if pencilled and cell not in notes.placed:
                notes.written[cell] = mask_of(index_of[digit] for digit in pencilled)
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
        removed = self.layout.ruled_out_by(cell, index)
        remove_from(self.unmarked, removed)
        return remove_from(self.marks, removed)

    def remove(self, removed: Candidates, left: Candidates) -> Candidates:
        """Returns what the marks lose. `left` is what the reader was told that some cells keep."""
        lost = remove_from(self.marks, removed)
        for cell in {*lost, *left}:
            self.written[cell] &= left.get(cell, self.marks[cell])
        return lost

    def empty_among(self, cells: Iterable[int]) -> list[int]:
        return [cell for cell in cells if cell not in self.placed]

    def digits_among(self, cells: Iterable[int]) -> int:
        return mask_of(self.placed[cell] for cell in cells if cell in self.placed)

    def holding(self, cells: Iterable[int], mask: int) -> Candidates:
        """As premises: those of the cells in which one of these digits is placed."""
        return in_cells([c for c in cells if self.placed.get(c) in indices_in(mask)], self.every)

    def houses_have(self, houses: Sequence[int], mask: int) -> Fact:
        cells = [cell for house in houses for cell in self.layout.houses[house]]
        return Fact("houses have", (), mask, sorted(houses), premises=self.holding(cells, mask))

    def houses_against(self, cells: Sequence[int], index: int) -> tuple[list[int], list[int]]:
        """A few houses that keep a digit from these cells, and the cells that none of them does."""
        layout, houses, left = self.layout, [], set(cells)
        near = sorted({house for cell in cells for house in layout.houses_of[cell]})
        near = [house for house in near if self.digits_among(layout.houses[house]) >> index & 1]
        while near := [house for house in near if not left.isdisjoint(layout.houses[house])]:
            houses.append(max(near, key=lambda h: len(left.intersection(layout.houses[h]))))
            left.difference_update(layout.houses[houses[-1]])
        return houses, sorted(left)

    def candidates_of(self, cells: Iterable[int], marks: Marks) -> list[Fact]:
        return [
            Fact("cells are", same, mask, premises=in_cells(same, self.every ^ mask))
            for mask, same in alike({cell: marks[cell] for cell in cells}).items()
            if mask != self.every
        ]

    def allowed_by_cages(self) -> PencilMarks:
        """The marks that each cage's clue and the placed digits leave."""
        marks = self.unmarked.copy()
        for cage in self.layout.cages:
            remove_from(marks, cage.unsupported(self.unmarked))
        return self.pencil_marks(marks)

    def grid(self) -> Entries:
        values, placed = self.digits.values, self.placed
        cells = range(len(self.marks))
        return self._in_rows([values[placed[c]] if c in placed else None for c in cells])

    def pencil_marks(self, marks: Marks) -> PencilMarks:
        """A filled cell has none."""
        masks = [0 if cell in self.placed else mask for cell, mask in enumerate(marks)]
        return self._in_rows([tuple(self.digits.in_mask(mask)) for mask in masks])

    def _in_rows(self, contents: Sequence[Content]) -> tuple[tuple[Content, ...], ...]:
        size = self.layout.size
        return tuple([tuple(contents[i : i + size]) for i in range(0, size * size, size)])
