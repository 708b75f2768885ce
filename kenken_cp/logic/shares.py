"""A cage's *share* of some lines: its cells there, and the values that their digits can come to."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce

from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.marks import Candidates, Marks
from kenken_cp.logic.memory import MEMORY
from kenken_cp.model.fillings import Fillings
from kenken_cp.model.masks import DigitSet, indices_in
from kenken_cp.operators import Op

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
    def of_lines(self, digits: DigitSet, count: int) -> int:
        return self.of(digits, [*range(digits.size)] * count)


SUM = Measure(0, lambda digits: digits.values, operator.add, Op.ADD)
PRODUCT = Measure(1, lambda digits: digits.values, operator.mul, Op.MUL)
PARITY = Measure(0, lambda digits: [digit & 1 for digit in digits.values], operator.xor, Op.ADD)
DIGIT_SET = Measure(0, lambda digits: [1 << i for i in range(digits.size)], operator.or_, None)


class Share(ABC):
    def __init__(self, cage: CageView, positions: tuple[int, ...], measure: Measure) -> None:
        self.cage, self.positions, self.measure = cage, positions, measure
        self.cells = [cage.cells[position] for position in positions]

    @abstractmethod
    def values(self, marks: Marks) -> list[int]:
        """In ascending order."""

    @abstractmethod
    def removed_unless(self, allowed: Collection[int], marks: Marks) -> Candidates:
        """What goes from the whole cage if the share's value must be one of `allowed`."""


class ListedShare(Share):
    """Of a small cage."""

    _tally: Tally | None = None

    @property
    def tally(self) -> Tally:
        if self._tally is None:
            assert self.cage.fillings is not None
            self._tally = _tally_of(self.cage.fillings, self)
        return self._tally

    def values(self, marks: Marks) -> list[int]:
        state = self.cage.under(marks)
        values: list[int] | None = state.memo.get(self)
        if values is None:
            live = state.live
            values = state.memo[self] = [value for value, rows in self.tally if rows & live]
        return values

    def giving(self, values: Collection[int]) -> int:
        """The fillings that give one of these values."""
        return sum([fillings for value, fillings in self.tally if value in values])

    def removed_unless(self, allowed: Collection[int], marks: Marks) -> Candidates:
        state = self.cage.under(marks)
        return state.unused_by(self.giving(allowed) & state.live)


class CellShare(Share):
    """One cell of a large cage, taken apart from its clue."""

    def values(self, marks: Marks) -> list[int]:
        weights = self.measure.weights(self.cage.digits)
        return sorted({weights[index] for index in indices_in(marks[self.cells[0]])})

    def removed_unless(self, allowed: Collection[int], marks: Marks) -> Candidates:
        cell, weights = self.cells[0], self.measure.weights(self.cage.digits)
        removed = sum([1 << i for i in indices_in(marks[cell]) if weights[i] not in allowed])
        return {cell: removed} if removed else {}


class ClueShare(Share):
    """A whole cage whose clue states the value."""

    def values(self, marks: Marks) -> list[int]:
        target = self.cage.cage.target
        return [target & 1 if self.measure is PARITY else target]

    def removed_unless(self, allowed: Collection[int], marks: Marks) -> Candidates:
        return {} if self.values(marks)[0] in allowed else {c: marks[c] for c in self.cells}


def cut(cage: CageView, positions: tuple[int, ...], measure: Measure) -> list[Share]:
    """Shares that together cover these positions: one, unless the cage is large."""
    shares: list[Share] | None = cage.memo.get((positions, measure))
    if shares is None:
        if cage.cage.op is measure.op and len(positions) == len(cage.cells):
            shares = [ClueShare(cage, positions, measure)]
        elif cage.fillings is None:
            shares = [CellShare(cage, (position,), measure) for position in positions]
        else:
            shares = [ListedShare(cage, positions, measure)]
        MEMORY.charge(500 * len(shares))
        cage.memo[positions, measure] = shares
    return shares


def all_candidates(shares: Iterable[Share]) -> Candidates:
    """Every digit of every cell in the shares' cages."""
    return {cell: share.cage.digits.every for share in shares for cell in share.cage.cells}


def _tally_of(fillings: Fillings, share: Share) -> Tally:
    """The same for a clue and a shape wherever they lie."""
    measure = share.measure
    key = fillings, share.positions, measure
    known: Tally | None = MEMORY.get(key)
    if known is not None:
        return known
    weights, join = measure.weights(share.cage.digits), measure.join
    tally = {measure.empty: fillings.every}
    for position in share.positions:
        shorter, tally = tally, {}
        for weight, holding in zip(weights, fillings.holding[position], strict=True):
            if holding:
                for start, rows in shorter.items():
                    if both := rows & holding:
                        joined = join(start, weight)
                        tally[joined] = tally.get(joined, 0) | both
    ascending = sorted(tally.items())
    MEMORY.store(key, ascending, 400 + len(tally) * (120 + share.cage.bytes_per_set))
    return ascending
