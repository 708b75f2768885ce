"""The model that every encoder, engine and technique reads."""

from collections.abc import Collection, Sequence
from typing import Self

from kenken_cp.core.errors import LimitError
from kenken_cp.core.limits import MOST_TRIED_FILLINGS
from kenken_cp.core.operators import OPERATORS, Op, has_linear_forms
from kenken_cp.core.puzzle import Cage, Puzzle, cage_name
from kenken_cp.model.cages import CageModel
from kenken_cp.model.masks import DigitSet, Masks, digit_set, lines_of
from kenken_cp.runtime.deadline import NO_DEADLINE, Deadline

_FEWEST_WIDE_CELLS = 7


class Model:
    """The digits, the `lines` that each hold them all, and cages that cover the grid."""

    def __init__(self, digits: DigitSet, cages: Sequence[CageModel]) -> None:
        self.digits, self.cages = digits, cages
        self.size = digits.size
        self.lines = lines_of(digits.size)

    @classmethod
    def of(cls, puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> Self:
        """Raises LimitError for a cage that can be neither listed nor stated in linear forms."""
        digits = digit_set(puzzle.digits)
        cages = [CageModel(cage, digits) for cage in puzzle.cages]
        if unformed := {op for op in {c.op for c in puzzle.cages} if not has_linear_forms(op)}:
            for index, cage in enumerate(cages):
                if cage.op in unformed:
                    deadline.check()
                    _require_listed(index, cage)
        return cls(digits, cages)

    def without_clues(self, dropped: Collection[int]) -> "Model":
        """The cells of the cages at these indices are left to their lines alone."""
        cages = [cage for index, cage in enumerate(self.cages) if index not in dropped]
        cages += [
            CageModel(Cage(Op.GIVEN, 0, [cell]), self.digits, has_clue=False)
            for index in dropped
            for cell in self.cages[index].cage.cells
        ]
        return Model(self.digits, cages)

    def open_masks(self) -> Masks:
        """Every digit in every cell."""
        return [self.digits.every] * self.size**2

    @property
    def has_wide_cages(self) -> bool:
        """Whether some cage is so wide that its digits' counts tell more than its fillings do."""
        return any(len(cage.cells) >= _FEWEST_WIDE_CELLS for cage in self.cages)

    @property
    def has_large_cages(self) -> bool:
        return any(len(c.cells) > 2 and c.rough_filling_count is None for c in self.cages)

    def hopeless_cages(self, deadline: Deadline) -> list[int]:
        """The indices of the cages whose clues nothing meets."""
        hopeless = []
        for index, cage in enumerate(self.cages):
            if len(cage.cells) > 2:
                deadline.check()
            if cage.is_hopeless:
                hopeless.append(index)
        return hopeless


def _require_listed(index: int, cage: CageModel) -> None:
    if cage.rough_filling_count is None:
        raise LimitError(
            f"{cage_name(index, cage.cage)} is too large: a {OPERATORS[cage.cage.op].name} is "
            f"solved by listing the ways to fill its cage, and {len(cage.cells)} cells on "
            f"{cage.digits.size} digits are past the limit of {MOST_TRIED_FILLINGS:,} ways"
        )
