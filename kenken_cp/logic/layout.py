"""What does not change during a solve: the houses, the cages and the givens."""

from collections.abc import Sequence

from kenken_cp.core.operators import Op
from kenken_cp.logic.cage_view import CageView, view_of
from kenken_cp.logic.marks import Candidates, in_cells
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import Deadline


def runs_of_lines(size: int, width: int) -> list[tuple[int, ...]]:
    """So many neighbouring rows, and then columns, as houses."""
    starts = [first + start for first in (0, size) for start in range(size - width + 1)]
    return [tuple(range(start, start + width)) for start in starts]


class Layout:
    """Houses and cages go by their indices in the model. `givens` maps cells to indices."""

    def __init__(self, model: Model, deadline: Deadline) -> None:
        self.size, self.digits, self.geometry = model.size, model.digits, model.geometry
        self.houses, self.houses_of = model.geometry.members, model.geometry.houses_of
        self.givens = {g.cells[0]: self.digits.index_of[g.cage.target] for g in model.givens}
        self._cage_repeats = model.cage_repeats
        self.cages: list[CageView] = []
        self.cages_in: list[list[CageView]] = [[] for _ in self.houses]
        self.cage_numbers = [0] * self.size**2
        for number, cage_model in enumerate(model.cages):
            deadline.check()
            self.cages.append(cage := view_of(cage_model))
            for house in cage.in_house:
                self.cages_in[house].append(cage)
            for cell in cage.cells:
                self.cage_numbers[cell] = number

    def cage_of(self, cell: int) -> CageView:
        return self.cages[self.cage_numbers[cell]]

    def is_printed(self, cage: CageView) -> bool:
        """Whether it is one of the puzzle's own, and not a hidden cage or a cell in no cage."""
        return cage.op is not None and self.cage_of(cage.cells[0]) is cage

    def has_bare_clue(self, cage: CageView) -> bool:
        """Whether the grid prints its number alone: a hidden operator, or a killer's sum."""
        are_sums = all(each.op in (Op.ADD, Op.GIVEN, None) for each in self.cages)
        is_killer = self.geometry.regions and are_sums and not self._cage_repeats
        return bool(is_killer) or cage.op is Op.HIDDEN

    def is_full(self, house: int) -> bool:
        """Whether it must hold every digit."""
        return len(self.houses[house]) == self.size

    def shared_house(self, cell: int, other: int) -> int | None:
        return next((h for h in self.houses_of[cell] if h in self.houses_of[other]), None)

    def peers_of(self, cell: int) -> Sequence[int]:
        """The cells that cannot hold the same digit as this one. It is among them itself."""
        peers = [other for house in self.houses_of[cell] for other in self.houses[house]]
        cage = self.cage_of(cell)
        return peers if cage.model.repeats else [*peers, *cage.cells]

    def ruled_out_by(self, cell: int, index: int) -> Candidates:
        """What placing a digit removes: the cell's other digits, and that one from its peers."""
        return in_cells(self.peers_of(cell), 1 << index) | {cell: self.digits.every ^ 1 << index}
