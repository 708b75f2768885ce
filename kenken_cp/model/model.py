"""The model that every encoder, engine and technique reads."""

from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache
from math import log
from typing import Self

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import LimitError
from kenken_cp.core.geometry import Cell, Geometry
from kenken_cp.core.limits import MOST_LISTED_FILLINGS, MOST_TRIED_FILLINGS
from kenken_cp.core.operators import CLASSIC, OPERATORS, Op, has_linear_forms
from kenken_cp.core.puzzle import (
    Cage,
    Puzzle,
    cage_name,
    geometry_of,
    given_digits,
    has_sudoku_rules,
)
from kenken_cp.model.cages import CageModel
from kenken_cp.model.implied_sums import implied_sums
from kenken_cp.model.masks import DigitSet, Masks, digit_set
from kenken_cp.runtime.deadline import NO_DEADLINE, Deadline

_FEWEST_WIDE_CELLS = 7


class Model:
    """The digits, the `houses` as the numbers of their cells, and `cages` that cover the grid once.

    A puzzle's own cages come first, and then one without a clue for each cell that they leave out.
    `givens` are cages of one cell, and `implied` are sums that follow from the rest. Both lie over
    the others, and `all_cages` has the three kinds in that order.
    """

    def __init__(
        self,
        digits: DigitSet,
        cages: Sequence[CageModel],
        givens: Sequence[CageModel] = (),
        implied: Sequence[CageModel] = (),
    ) -> None:
        self.digits, self.cages, self.givens = digits, cages, givens
        self.all_cages = [*cages, *givens, *implied]
        self.size = digits.size
        self.geometry = cages[0].placing.geometry
        self.houses = self.geometry.members
        self.cage_repeats = cages[0].repeats

    @classmethod
    def of(cls, puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> Self:
        """Raises LimitError for a cage that can be neither listed nor stated in linear forms."""
        rules = digit_set(puzzle.digits), geometry_of(puzzle), puzzle.cage_repeats
        digits, geometry, repeats = rules
        cages = [CageModel(cage, digits, geometry, repeats) for cage in puzzle.cages]
        if unusual := {c.op for c in puzzle.cages} - CLASSIC:
            for index, cage in enumerate(cages):
                if cage.op in unusual and not has_linear_forms(cage.cage.op):
                    deadline.check()
                    _require_listed(index, cage)
        if not has_sudoku_rules(puzzle):
            return cls(digits, cages)
        givens = [Cage(Op.GIVEN, digit, [cell]) for cell, digit in given_digits(puzzle).items()]
        return cls(digits, covering(cages, *rules), [CageModel(g, *rules) for g in givens])

    @property
    def has_sudoku_rules(self) -> bool:
        return bool(self.geometry.listed or self.givens or not self.cage_repeats)

    @property
    def clue_indices(self) -> list[int]:
        """Where the puzzle's cages and givens are in `all_cages`."""
        return [index for index, cage in enumerate([*self.cages, *self.givens]) if cage.op]

    def without_clues(self, dropped: Collection[int]) -> "Model":
        """Leaves out the cages and givens at these indices of `all_cages`, with all their rules."""
        rules = self.digits, self.geometry, self.cage_repeats
        cages = [cage for index, cage in enumerate(self.cages) if index not in dropped]
        cages += [
            _without_clue(cell, *rules)
            for index in dropped
            if index < len(self.cages)
            for cell in self.cages[index].cage.cells
        ]
        givens = [g for index, g in enumerate(self.givens, len(self.cages)) if index not in dropped]
        return Model(self.digits, cages, givens)

    def with_implied_sums(self, loose: bool = True) -> "Model":
        """The same solutions, which a search finds sooner. Propagation then deduces more.

        A `loose` sum is over cells that lie in no one house.
        """
        implied = implied_sums(self.cages, self.digits, self.geometry)
        implied = [cage for cage in implied if loose or not cage.repeats]
        return Model(self.digits, self.cages, self.givens, implied)

    def for_long_search(self) -> "Model":
        """With the implied sums where they repay their cost, which is under sudoku's rules."""
        return self.with_implied_sums() if self.has_sudoku_rules else self

    def open_masks(self) -> Masks:
        """Every digit in every cell."""
        return [self.digits.every] * self.size**2

    def keeps_sudoku_rules(self, grid: Grid) -> bool:
        """Whether a grid keeps the givens, the listed houses and any rule against repeats."""
        apart = [] if self.cage_repeats else [each.cage.cells for each in self.cages]
        return all(
            len({grid[r][c] for r, c in cells}) == len(cells)
            for cells in (*self.geometry.listed, *apart)
        ) and all(grid[r][c] == g.cage.target for g in self.givens for r, c in g.cage.cells)

    @property
    def has_wide_cages(self) -> bool:
        """Whether some cage is so wide that its digits' counts tell more than its fillings do."""
        return any(len(c.cells) >= _FEWEST_WIDE_CELLS and c.sets is None for c in self.cages)

    @cached_property
    def large_cages(self) -> list[CageModel]:
        # Looking at each cage's clue would be a tenth of the time to solve an ordinary puzzle.
        always_listed = min(int(log(MOST_LISTED_FILLINGS, self.size + 1)), 4)
        return [cage for cage in self.cages if len(cage.cells) > always_listed and cage.is_large]

    def hopeless_cages(self, deadline: Deadline, only_large: bool = False) -> list[int]:
        """The indices of the cages whose clues nothing meets."""
        hopeless = []
        for cage in self.large_cages if only_large else self.cages:
            deadline.check()
            if cage.is_hopeless:
                hopeless.append(self.cages.index(cage))
        return hopeless


def covering(
    cages: list[CageModel], digits: DigitSet, geometry: Geometry, repeats: bool
) -> list[CageModel]:
    uncaged = set(range(digits.size**2)).difference(*[cage.cells for cage in cages])
    cells = [divmod(cell, digits.size) for cell in sorted(uncaged)]
    return cages + [_without_clue(cell, digits, geometry, repeats) for cell in cells]


@lru_cache(maxsize=4096)
def _without_clue(cell: Cell, digits: DigitSet, geometry: Geometry, repeats: bool) -> CageModel:
    return CageModel(Cage(Op.GIVEN, 0, [cell]), digits, geometry, repeats, has_clue=False)


def _require_listed(index: int, cage: CageModel) -> None:
    if cage.rough_filling_count is None:
        raise LimitError(
            f"{cage_name(index, cage.cage)} is too large: a {OPERATORS[cage.cage.op].name} is "
            f"solved by listing the ways to fill its cage, and {len(cage.cells)} cells on "
            f"{cage.digits.size} digits are past the limit of {MOST_TRIED_FILLINGS:,} ways"
        )
