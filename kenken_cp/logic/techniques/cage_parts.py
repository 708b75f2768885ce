"""A cage's *part* in some houses: its cells there, and the values that their digits can come to."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce

from kenken_cp.core.operators import Op
from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.marks import Candidates, Marks
from kenken_cp.model.masks import DigitSet, indices_in
from kenken_cp.runtime.caches import BoundedCache

# Each value, in ascending order, with the set of fillings that give it.
Tally = list[tuple[int, int]]


@dataclass(frozen=True, eq=False)
class Measure:
    """A value of some digits: `join` folds the `weights` at their indices into `empty`.

    The target of a cage whose operator is `op` tells the value of all its digits.
    """

    empty: int
    weights: Callable[[DigitSet], Sequence[int]]
    join: Callable[[int, int], int]
    op: Op | None

    def of(self, digits: DigitSet, indices: Iterable[int]) -> int:
        return reduce(self.join, map(self.weights(digits).__getitem__, indices), self.empty)

    @lru_cache(maxsize=64)  # noqa: B019 (the measures are constants)
    def of_houses(self, digits: DigitSet, count: int) -> int:
        return self.of(digits, [*range(digits.size)] * count)


SUM = Measure(0, lambda digits: digits.values, operator.add, Op.ADD)
PRODUCT = Measure(1, lambda digits: digits.values, operator.mul, Op.MUL)
PARITY = Measure(0, lambda digits: [digit & 1 for digit in digits.values], operator.xor, Op.ADD)
DIGIT_SET = Measure(0, lambda digits: [1 << i for i in range(digits.size)], operator.or_, None)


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


class Part(ABC):
    def __init__(self, cage: CageView, positions: tuple[int, ...], measure: Measure) -> None:
        self.cage, self.positions, self.measure = cage, positions, measure

    @property
    def cells(self) -> list[int]:
        return [self.cage.cells[position] for position in self.positions]

    @abstractmethod
    def values(self, marks: Marks) -> Collection[int]:
        """Those that the marks allow."""

    @abstractmethod
    def removed_unless(self, allowed: Collection[int], marks: Marks) -> Candidates:
        """What goes from the whole cage if the part's value must be one of `allowed`."""


class ListedPart(Part):
    """Of a small cage."""

    @property
    def tally(self) -> Tally:
        return tally_of(self.cage, self.positions, self.measure)

    def values(self, marks: Marks) -> Collection[int]:
        state, key = self.cage.under(marks), (self.positions, self.measure)
        values: list[int] | None = state.memo.get(key)
        if values is None:
            live = state.live
            values = state.memo[key] = [value for value, rows in self.tally if rows & live]
        return values

    def removed_unless(self, allowed: Collection[int], marks: Marks) -> Candidates:
        state = self.cage.under(marks)
        return state.unused_by(state.live & sum([rows for v, rows in self.tally if v in allowed]))


class CellPart(Part):
    """One cell of a large cage, taken apart from its clue."""

    def values(self, marks: Marks) -> Collection[int]:
        weights = self.measure.weights(self.cage.digits)
        return {weights[index] for index in indices_in(marks[self.cells[0]])}

    def removed_unless(self, allowed: Collection[int], marks: Marks) -> Candidates:
        cell, weights = self.cells[0], self.measure.weights(self.cage.digits)
        removed = sum([1 << i for i in indices_in(marks[cell]) if weights[i] not in allowed])
        return {cell: removed} if removed else {}


class CluePart(Part):
    """A whole cage whose clue states the value."""

    def values(self, marks: Marks) -> Collection[int]:
        target = self.cage.target
        return [target & 1 if self.measure is PARITY else target]

    def removed_unless(self, allowed: Collection[int], marks: Marks) -> Candidates:
        is_met = all(value in allowed for value in self.values(marks))
        return {} if is_met else {cell: marks[cell] for cell in self.cells}


def cut(cage: CageView, positions: tuple[int, ...], measure: Measure) -> list[Part]:
    """Parts that together cover these positions: one, unless the cage is large."""
    if measure.op and cage.op is measure.op and len(positions) == len(cage.cells):
        return [CluePart(cage, positions, measure)]
    if cage.fillings is None:
        return [CellPart(cage, (position,), measure) for position in positions]
    return [ListedPart(cage, positions, measure)]


def all_candidates(parts: Iterable[Part]) -> Candidates:
    """Every digit of every cell in the parts' cages."""
    return {cell: part.cage.digits.every for part in parts for cell in part.cage.cells}
