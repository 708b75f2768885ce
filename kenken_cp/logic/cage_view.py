"""A cage as the techniques see it, and what marks leave of it."""

from collections.abc import Hashable, Sequence
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import Any

from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Cage
from kenken_cp.logic.marks import Candidates, Marks, union
from kenken_cp.model.cages import CageModel, Narrowed
from kenken_cp.model.masks import indices_in

_MOST_STATES = 48


class CageView:
    """`in_house` maps each house that the cage touches to the cage's positions in that house.

    A cell in no cage is seen as a cage of its own, whose `op` is None.
    """

    def __init__(self, model: CageModel) -> None:
        self.model = model
        self.op, self.target = model.op, model.cage.target
        self.digits, self.cells, self.in_house = model.digits, model.cells, model.in_house
        self.fillings = model.fillings
        self._own_marks = itemgetter(*self.cells)
        self._states: dict[Hashable, CageState] = {}

    @cached_property
    def loose_cells(self) -> list["CageView"]:
        """Each cell, taken apart from the clue."""
        cages = [Cage(Op.GIVEN, 0, [cell]) for cell in self.model.cage.cells]
        return [CageView(CageModel(cage, self.digits, has_clue=False)) for cage in cages]

    def under(self, marks: Marks) -> "CageState":
        key = self._own_marks(marks)
        state = self._states.get(key)
        if state is None:
            if len(self._states) > _MOST_STATES:
                self._states.clear()
            state = self._states[key] = CageState(self.model, [marks[c] for c in self.cells])
        return state

    def unsupported(self, marks: Marks) -> Candidates:
        """The candidates with which the clue cannot be met."""
        supported = zip(self.cells, self.under(marks).supported, strict=True)
        return {cell: marks[cell] ^ mask for cell, mask in supported if marks[cell] != mask}

    def using_any(self, candidates: Candidates) -> int:
        """The fillings of a small cage that use one of these candidates."""
        assert self.fillings is not None
        return self.fillings.every & union(
            holding[index]
            for cell, holding in zip(self.cells, self.fillings.holding, strict=True)
            for index in indices_in(candidates.get(cell, 0))
        )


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

    def claimed(self, house: int) -> int:
        """The digits that the cage must put in `house`."""
        narrowed = self.narrowed
        return dict(narrowed[1]).get(house, 0) if narrowed else 0

    def unused_by(self, fillings: int) -> Candidates:
        """The candidates that no live one among these fillings uses."""
        model, fillings = self._model, fillings & self.live
        assert model.fillings is not None
        cells = zip(model.cells, self.masks, model.fillings.holding, strict=True)
        return {
            cell: unused
            for cell, mask, holding in cells
            if (unused := sum([1 << i for i in indices_in(mask) if not holding[i] & fillings]))
        }
