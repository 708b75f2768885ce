"""A cage's *part* in some houses: its cells there, and the values that their digits can come to."""

import operator
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce

from kenken_cp.core.operators import Op
from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.marks import Candidates, Marks
from kenken_cp.model.masks import DigitSet
from kenken_cp.runtime.caches import BoundedCache

# Each value, in ascending order, with the set of fillings that give it.
Tally = list[tuple[int, int]]


@dataclass(frozen=True, eq=False)
class Measure:
    """A value of some digits: `join` folds the `weights` at their indices into `empty`.

    `take_out` undoes `join`. The target of a cage whose operator is `op` tells the value of all
    its digits.
    """

    empty: int
    weights: Callable[[DigitSet], Sequence[int]]
    join: Callable[[int, int], int]
    take_out: Callable[[int, int], int] = operator.sub
    op: Op | None = None

    def of(self, digits: DigitSet, indices: Iterable[int]) -> int:
        return reduce(self.join, map(self.weights(digits).__getitem__, indices), self.empty)

    @lru_cache(maxsize=64)  # noqa: B019 (the measures are constants)
    def of_houses(self, digits: DigitSet, count: int) -> int:
        return self.of(digits, [*range(digits.size)] * count)


def _divided(total: int, value: int) -> int:
    """If there is no whole number, a product that no digits have."""
    return 0 if total % value else total // value


SUM = Measure(0, lambda digits: digits.values, operator.add, operator.sub, Op.ADD)
PRODUCT = Measure(1, lambda digits: digits.values, operator.mul, _divided, Op.MUL)
PARITY = Measure(
    0, lambda digits: [d & 1 for d in digits.values], operator.xor, lambda a, b: (a - b) & 1, Op.ADD
)
DIGIT_SET = Measure(0, lambda digits: [1 << i for i in range(digits.size)], operator.or_)

_TALLIES: BoundedCache[Hashable, Tally] = BoundedCache(megabytes=16)


def tally_of(cage: CageView, positions: tuple[int, ...], measure: Measure) -> Tally:
    """For a small cage. The sets have further bits, so combine them with its live fillings."""
    key = cage.model.clue, positions, measure
    known = _TALLIES.get(key)
    if known is not None:
        return known
    assert cage.fillings is not None
    weights, tally = measure.weights(cage.digits), {measure.empty: -1}
    for position in positions:
        shorter, tally = tally, {}
        for weight, holding in zip(weights, cage.fillings.holding[position], strict=True):
            if holding:
                for start, rows in shorter.items():
                    if both := rows & holding:
                        joined = measure.join(start, weight)
                        tally[joined] = tally.get(joined, 0) | both
    held = sum([120 + rows.bit_length() // 8 for rows in tally.values()])
    return _TALLIES.store(key, sorted(tally.items()), 400 + held)


class Part:
    """Of a small cage."""

    def __init__(self, cage: CageView, positions: tuple[int, ...], measure: Measure) -> None:
        self.cage, self.positions, self.measure = cage, positions, measure
        self.tally = tally_of(cage, positions, measure)

    @property
    def cells(self) -> list[int]:
        return [self.cage.cells[position] for position in self.positions]

    def values(self, marks: Marks) -> Collection[int]:
        """Those that the marks allow."""
        live = self.cage.under(marks).live
        return [value for value, rows in self.tally if rows & live]

    def is_in_doubt(self, marks: Marks) -> bool:
        """Whether it has several values."""
        live = self.cage.under(marks).live
        for _, rows in self.tally:
            if giving := rows & live:
                return giving != live
        return False

    def removed_unless(self, allowed: Collection[int], marks: Marks) -> Candidates:
        """What goes from the whole cage if the part's value must be one of `allowed`."""
        kept = sum([rows for value, rows in self.tally if value in allowed])
        return self.cage.under(marks).unused_by(kept)


def cut(cage: CageView, positions: tuple[int, ...], measure: Measure) -> list[Part]:
    """One part; none, if the clue states its value; or for a large cage, one for each cell."""
    if measure.op and cage.op is measure.op and len(positions) == len(cage.cells):
        return []
    if cage.fillings is None:
        return [Part(cage.loose_cells[position], (0,), measure) for position in positions]
    return [Part(cage, positions, measure)]


def all_candidates(parts: Iterable[Part]) -> Candidates:
    """Every digit of every cell in the parts' cages."""
    return {cell: part.cage.digits.every for part in parts for cell in part.cage.cells}
