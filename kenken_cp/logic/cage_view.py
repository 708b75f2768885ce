"""A cage as the techniques see it: its cells by number, and what marks leave of it."""

from functools import cached_property

from kenken_cp.logic.deduction import Candidates, Marks
from kenken_cp.model.cage_filter import Narrowed
from kenken_cp.model.cages import CageModel
from kenken_cp.model.masks import indices_in
from kenken_cp.puzzle import cell_name

_MOST_REMEMBERED = 64


class CageView:
    """`in_line` maps each line that the cage touches to the cage's positions in that line."""

    def __init__(self, index: int, model: CageModel) -> None:
        self.index = index
        self.model = model
        self.cage = model.cage
        self.digits = model.digits
        self.size = size = model.digits.size
        self.fillings = model.fillings
        self.cells = list(model.cells)
        self.in_line: dict[int, tuple[int, ...]] = {}
        for position, (row, column) in enumerate(self.cage.cells):
            for line in row, size + column:
                self.in_line[line] = (*self.in_line.get(line, ()), position)
        self._live: dict[tuple[int, ...], int] = {}
        self._narrowed: dict[tuple[int, ...], Narrowed | None] = {}

    @cached_property
    def name(self) -> str:
        return f"the {self.cage.clue} cage at {cell_name(self.cage.cells[0])}"

    def live(self, marks: Marks) -> int:
        """The fillings that the marks allow. Not for a large cage."""
        inside = tuple([marks[cell] for cell in self.cells])
        live = self._live.get(inside)
        if live is None:
            assert self.fillings is not None
            if len(self._live) > _MOST_REMEMBERED:
                self._live.clear()
            live = self._live[inside] = self.fillings.live(inside)
        return live

    def unused_by(self, live: int, marks: Marks) -> Candidates:
        """The candidates that none of these fillings uses."""
        assert self.fillings is not None
        return {
            cell: unused
            for cell, holding in zip(self.cells, self.fillings.holding, strict=True)
            if (unused := sum([1 << d for d in indices_in(marks[cell]) if not holding[d] & live]))
        }

    def supported(self, marks: Marks) -> list[int]:
        """For each cell, the candidates with which the clue can be met."""
        narrowed = self.narrow(marks)
        return narrowed[0] if narrowed else [0] * len(self.cells)

    def claimed(self, line: int, marks: Marks) -> int:
        """The digits that the cage must put in `line`."""
        narrowed = self.narrow(marks)
        return dict(narrowed[1]).get(line, 0) if narrowed else 0

    def narrow(self, marks: Marks) -> Narrowed | None:
        inside = tuple([marks[cell] for cell in self.cells])
        if inside not in self._narrowed:
            if len(self._narrowed) > _MOST_REMEMBERED:
                self._narrowed.clear()
            self._narrowed[inside] = self.model.narrow(inside) if all(inside) else None
        return self._narrowed[inside]
