"""Sets of digits as integers.

A *mask* has bit i for the digit of *index* i: the i-th smallest of the grid, whatever its value.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from kenken_cp.core.digit_grids import Entries, Grid
from kenken_cp.core.digits import Digits

# The candidates of each cell, by cell number.
Masks = list[int]


def bit_positions(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


@lru_cache(maxsize=4096)
def indices_in(mask: int) -> tuple[int, ...]:
    return tuple(bit_positions(mask))


def is_open(mask: int) -> bool:
    """Whether it has more than one digit."""
    return mask & (mask - 1) != 0


def spare_count(masks: Sequence[int]) -> int:
    """How many candidates must go before every cell has just one."""
    return sum(map(int.bit_count, masks)) - len(masks)


class DigitSet:
    """A grid's digits, and the way between them and masks. `digit_set` gives the one for each."""

    def __init__(self, values: Digits) -> None:
        self.values = values
        self.size = len(values)
        self.every = (1 << self.size) - 1
        self.index_of = {digit: index for index, digit in enumerate(values)}
        self._digit_of = {1 << index: digit for index, digit in enumerate(values)}
        self.magnitude = max(-values[0], values[-1])

    def __reduce__(self) -> tuple[object, ...]:
        return digit_set, (self.values,)

    def in_mask(self, mask: int) -> list[int]:
        return [self.values[index] for index in indices_in(mask)]

    def masks_of(self, entries: Entries) -> Masks:
        """An empty cell has every candidate."""
        index_of, every = self.index_of, self.every
        return [every if d is None else 1 << index_of[d] for row in entries for d in row]

    def indices_of(self, grid: Grid) -> list[int]:
        """The index of each cell's digit, by cell number."""
        return [self.index_of[digit] for row in grid for digit in row]

    def grid_of(self, masks: Sequence[int]) -> Grid:
        """The digits of cells that have one candidate each."""
        return self.in_rows(map(self._digit_of.__getitem__, masks))

    def in_rows(self, digits: Iterable[int]) -> Grid:
        return tuple(zip(*[iter(digits)] * self.size, strict=True))


@lru_cache(maxsize=64)
def digit_set(values: Digits) -> DigitSet:
    return DigitSet(values)
