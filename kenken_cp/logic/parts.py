"""The part of a cage that lies in some lines, and the values that its digits can come to."""

import operator
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.deduction import Candidates, Marks
from kenken_cp.model.fillings import Fillings
from kenken_cp.model.masks import DigitSet, indices_in
from kenken_cp.operators import Op
from kenken_cp.runtime.caches import BoundedCache
from kenken_cp.runtime.deadline import Deadline


class Measure:
    """A value of some digits: `join` folds each one's `value`, from its index, into `empty`.

    The target of a cage whose operator is `op` tells the value of all its digits.
    """

    def __init__(
        self,
        empty: int,
        value: Callable[[DigitSet, int], int],
        join: Callable[[int, int], int],
        op: Op | None,
    ) -> None:
        self.empty, self.value, self.join, self.op = empty, value, join, op

    def of(self, digits: DigitSet, indices: Sequence[int]) -> int:
        return reduce(self.join, [self.value(digits, index) for index in indices], self.empty)


def _digit(digits: DigitSet, index: int) -> int:
    return digits.values[index]


SUM = Measure(0, _digit, operator.add, Op.ADD)
PRODUCT = Measure(1, _digit, operator.mul, Op.MUL)
PARITY = Measure(0, lambda digits, index: digits.values[index] & 1, operator.xor, Op.ADD)
DIGIT_SET = Measure(0, lambda _, index: 1 << index, operator.or_, None)


class ListedPart:
    """Part of a small cage. `tally` pairs each value with the fillings that give it."""

    def __init__(self, cage: CageView, cells: list[int], tally: list[tuple[int, int]]) -> None:
        self.cage, self.cells, self.tally = cage, cells, tally
        # The last answer, since most of a line's cages stay as they were when the line changes.
        self._live = 0
        self._values: list[int] = []

    def values(self, marks: Marks) -> list[int]:
        live = self.cage.live(marks)
        if live != self._live:
            self._live = live
            self._values = [value for value, fillings in self.tally if fillings & live]
        return self._values

    def removed_unless(self, allowed: Collection[int], marks: Marks) -> Candidates:
        """What goes from the whole cage if the part's value must be one of `allowed`."""
        kept = sum([fillings for value, fillings in self.tally if value in allowed])
        return self.cage.unused_by(kept & self.cage.live(marks), marks)


class CellPart(NamedTuple):
    """One cell of a large cage, taken apart from its clue."""

    cage: CageView
    cells: list[int]
    measure: Measure

    def values(self, marks: Marks) -> list[int]:
        return sorted(
            {self.measure.value(self.cage.digits, i) for i in indices_in(marks[self.cells[0]])}
        )

    def removed_unless(self, allowed: Collection[int], marks: Marks) -> Candidates:
        cell, value = self.cells[0], self.measure.value
        removed = sum(
            [1 << d for d in indices_in(marks[cell]) if value(self.cage.digits, d) not in allowed]
        )
        return {cell: removed} if removed else {}


class CluePart(NamedTuple):
    """A whole cage whose clue states the value."""

    cage: CageView
    cells: list[int]
    value: int

    def values(self, marks: Marks) -> list[int]:
        return [self.value]

    def removed_unless(self, allowed: Collection[int], marks: Marks) -> Candidates:
        return {} if self.value in allowed else {cell: marks[cell] for cell in self.cells}


Part = ListedPart | CellPart | CluePart


def all_candidates(parts: Sequence[Part]) -> Candidates:
    """Every digit of every cell in the parts' cages."""
    return {cell: part.cage.digits.every for part in parts for cell in part.cage.cells}


_TALLIES: BoundedCache[tuple[object, ...], list[tuple[int, int]]] = BoundedCache(megabytes=16)


class Parts:
    """Cuts a puzzle's cages along lines, and remembers the cuts."""

    def __init__(self, cages_in: list[list[CageView]], deadline: Deadline) -> None:
        self._cages_in = cages_in
        self._deadline = deadline
        self._shares: dict[range, dict[CageView, tuple[int, ...]]] = {}
        self._parts: dict[tuple[object, ...], list[Part]] = {}

    def within(self, lines: range, measure: Measure) -> Iterator[Part]:
        """Parts that together cover these parallel lines exactly."""
        for cage, positions in self._shares_of(lines).items():
            key = cage, positions, measure
            if key not in self._parts:
                self._parts[key] = self._cut(cage, positions, measure)
            yield from self._parts[key]

    def lone_cells(self, lines: range) -> list[int]:
        """The cells that are all that their cage has in these lines."""
        shares = self._shares_of(lines).items()
        return [cage.cells[positions[0]] for cage, positions in shares if len(positions) == 1]

    def _shares_of(self, lines: range) -> dict[CageView, tuple[int, ...]]:
        if lines not in self._shares:
            shares = self._shares[lines] = {}
            for line in lines:
                for cage in self._cages_in[line]:
                    shares[cage] = shares.get(cage, ()) + cage.in_line[line]
        return self._shares[lines]

    def _cut(self, cage: CageView, positions: tuple[int, ...], measure: Measure) -> list[Part]:
        cells = [cage.cells[position] for position in positions]
        if cage.cage.op is measure.op and len(cells) == len(cage.cells):
            target = cage.cage.target
            return [CluePart(cage, cells, target & 1 if measure is PARITY else target)]
        if cage.fillings is None:
            return [CellPart(cage, [cell], measure) for cell in cells]
        key = cage.fillings, positions, measure
        tally = _TALLIES.get(key)
        if tally is None:
            tally = self._tally(cage.fillings, positions, measure, cage.digits)
            held = (len(tally) + len(cage.cells) * cage.size) * cage.fillings.every.bit_length()
            _TALLIES.store(key, tally, 400 + 120 * len(tally) + held // 8)
        return [ListedPart(cage, cells, tally)]

    def _tally(
        self, fillings: Fillings, positions: tuple[int, ...], measure: Measure, digits: DigitSet
    ) -> list[tuple[int, int]]:
        tally = {measure.empty: fillings.every}
        for position in positions:
            shorter, tally = tally, {}
            for digit, holding in enumerate(fillings.holding[position]):
                if holding:
                    self._deadline.check()
                    value = measure.value(digits, digit)
                    for start, rows in shorter.items():
                        if both := rows & holding:
                            joined = measure.join(start, value)
                            tally[joined] = tally.get(joined, 0) | both
        return sorted(tally.items())
