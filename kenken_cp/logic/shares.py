"""A cage's *share* of some lines: its cells there, and the values that their digits can come to."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce

from kenken_cp.limits import MAX_SIZE
from kenken_cp.logic.cage_view import CageState, CageView
from kenken_cp.logic.marks import Candidates, Marks
from kenken_cp.logic.memory import MEMORY
from kenken_cp.model.masks import DigitSet, indices_in
from kenken_cp.operators import Op

# Each value, and the set of live fillings that give it.
Tally = dict[int, int]

_BITS = [1 << index for index in range(MAX_SIZE)]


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
DIGIT_SET = Measure(0, lambda _: _BITS, operator.or_, None)


class Share(ABC):
    def __init__(self, cage: CageView, positions: tuple[int, ...], measure: Measure) -> None:
        self.cage, self.positions, self.measure = cage, positions, measure
        self.cells = [cage.cells[position] for position in positions]

    @abstractmethod
    def values(self, marks: Marks) -> Collection[int]:
        """Those that the marks allow."""

    @abstractmethod
    def removed_unless(self, allowed: Collection[int], marks: Marks) -> Candidates:
        """What goes from the whole cage if the share's value must be one of `allowed`."""


class ListedShare(Share):
    """Of a small cage."""

    def tally(self, marks: Marks) -> Tally:
        state = self.cage.under(marks)
        tally: Tally | None = state.memo.get(self)
        if tally is None:
            tally = state.memo[self] = self._tallied(state)
            MEMORY.charge(200 + len(tally) * (80 + self.cage.bytes_per_set))
        return tally

    def _tallied(self, state: CageState) -> Tally:
        assert self.cage.fillings is not None
        weights, join = self.measure.weights(self.cage.digits), self.measure.join
        settled, open_cells = self.measure.empty, []
        for position in self.positions:
            if len(indices := indices_in(state.masks[position])) == 1:
                settled = join(settled, weights[indices[0]])
            else:
                open_cells.append((indices, self.cage.fillings.holding[position]))
        tally = {settled: state.live} if state.live else {}
        for indices, holding in open_cells:
            shorter, tally = tally.items(), {}
            for index in indices:
                weight, rows = weights[index], holding[index]
                for start, fillings in shorter:
                    if both := fillings & rows:
                        joined = join(start, weight)
                        tally[joined] = tally[joined] | both if joined in tally else both
        return tally

    def values(self, marks: Marks) -> Collection[int]:
        return self.tally(marks)

    def removed_unless(self, allowed: Collection[int], marks: Marks) -> Candidates:
        kept = sum([fillings for value, fillings in self.tally(marks).items() if value in allowed])
        return self.cage.under(marks).unused_by(kept)


class CellShare(Share):
    """One cell of a large cage, taken apart from its clue."""

    def values(self, marks: Marks) -> Collection[int]:
        weights = self.measure.weights(self.cage.digits)
        return {weights[index] for index in indices_in(marks[self.cells[0]])}

    def removed_unless(self, allowed: Collection[int], marks: Marks) -> Candidates:
        cell, weights = self.cells[0], self.measure.weights(self.cage.digits)
        removed = sum([1 << i for i in indices_in(marks[cell]) if weights[i] not in allowed])
        return {cell: removed} if removed else {}


class ClueShare(Share):
    """A whole cage whose clue states the value."""

    def values(self, marks: Marks) -> Collection[int]:
        target = self.cage.cage.target
        return [target & 1 if self.measure is PARITY else target]

    def removed_unless(self, allowed: Collection[int], marks: Marks) -> Candidates:
        is_met = all(value in allowed for value in self.values(marks))
        return {} if is_met else {cell: marks[cell] for cell in self.cells}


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
