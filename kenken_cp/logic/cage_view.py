"""A cage as the techniques see it, and what marks leave of it."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any

from kenken_cp.logic.marks import Candidates, Marks, lines_through
from kenken_cp.model.cages import CageModel, Narrowed
from kenken_cp.model.masks import indices_in

_MOST_STATES = 48


class CageView:
    """`in_line` maps each line that the cage touches to the cage's positions in that line."""

    def __init__(self, model: CageModel) -> None:
        self.model = model
        self.cage = model.cage
        self.digits = model.digits
        self.size = model.digits.size
        self.fillings = model.fillings
        self.cells = model.cells
        self.in_line = _positions_by_line(self.cells, self.size)
        # Cages that agree in this number their fillings alike, whatever their shapes.
        self.numbering = str(model.op), self.cage.target, len(self.cells), self.digits
        self._own_marks = itemgetter(*self.cells)
        self._states: dict[Hashable, CageState] = {}

    def under(self, marks: Marks) -> "CageState":
        key = self._own_marks(marks)
        state = self._states.get(key)
        if state is None:
            if len(self._states) > _MOST_STATES:
                self._states.clear()
            state = self._states[key] = CageState(self.model, [marks[c] for c in self.cells])
        return state


@lru_cache(maxsize=8192)
def _positions_by_line(cells: tuple[int, ...], size: int) -> dict[int, tuple[int, ...]]:
    inside: dict[int, tuple[int, ...]] = {}
    for position, cell in enumerate(cells):
        for line in lines_through(cell, size):
            inside[line] = (*inside.get(line, ()), position)
    return inside


@lru_cache(maxsize=256)
def view_of(model: CageModel) -> CageView:
    """A generator's drafts have most cages in common, and so share what is known of them."""
    return CageView(model)


class CageState:
    """A cage with these `masks` in its cells. `memo` is for whatever depends on them alone.

    `live` is the set of fillings that they allow, if the cage is small.
    """

    __slots__ = ("_model", "live", "masks", "memo")

    def __init__(self, model: CageModel, masks: Sequence[int]) -> None:
        self._model, self.masks = model, masks
        self.live = model.fillings.live(masks) if model.fillings else 0
        self.memo: dict[Hashable, Any] = {}

    @property
    def narrowed(self) -> Narrowed | None:
        if "narrowed" not in self.memo:
            self.memo["narrowed"] = self._model.narrow(self.masks) if all(self.masks) else None
        narrowed: Narrowed | None = self.memo["narrowed"]
        return narrowed

    @property
    def supported(self) -> list[int]:
        """For each cell, the candidates with which the clue can be met."""
        narrowed = self.narrowed
        return narrowed[0] if narrowed else [0] * len(self.masks)

    def claimed(self, line: int) -> int:
        """The digits that the cage must put in `line`."""
        narrowed = self.narrowed
        return dict(narrowed[1]).get(line, 0) if narrowed else 0

    def unused_by(self, fillings: int) -> Candidates:
        """The candidates that none of these fillings uses."""
        model = self._model
        assert model.fillings is not None
        cells = zip(model.cells, self.masks, model.fillings.holding, strict=True)
        return {
            cell: unused
            for cell, mask, holding in cells
            if (unused := sum([1 << i for i in indices_in(mask) if not holding[i] & fillings]))
        }
