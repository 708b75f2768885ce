"""Sums in CNF.

A *term* is a cell's share of a sum: pairs of a literal and a value, of which exactly one literal is
true. Unary sums propagate bounds but grow with the square of their range, so wide ones are binary.
"""

from collections import deque
from collections.abc import Sequence
from itertools import pairwise, product
from typing import NamedTuple

from kenken_cp.encoders.formula import Formula

Term = Sequence[tuple[int, int]]

_WIDEST_UNARY = 130


class UnarySum(NamedTuple):
    """The sum is at least `least + 1 + i` exactly when `steps[i]` is true."""

    least: int
    steps: Sequence[int]

    def equal_to(self, total: int) -> list[int] | None:
        """Literals that are all true exactly when the sum is `total`; None if it cannot be."""
        above = total - self.least
        if not 0 <= above <= len(self.steps):
            return None
        reached = self.steps[max(above - 1, 0) : above]
        return [*reached, *[-step for step in self.steps[above : above + 1]]]


class BinarySum(NamedTuple):
    """`bits[i]` is worth 2**i; None stands for a bit that is always 0."""

    bits: Sequence[int | None]

    def equal_to(self, total: int) -> list[int] | None:
        """Literals that are all true exactly when the sum is `total`; None if it cannot be."""
        present = [(place, bit) for place, bit in enumerate(self.bits) if bit is not None]
        if total & ~sum(1 << place for place, _ in present):
            return None
        return [bit if total >> place & 1 else -bit for place, bit in present]


def add_up(formula: Formula, terms: Sequence[Term], highest_total: int) -> UnarySum | BinarySum:
    """The sum of `terms`, fit to be compared with totals up to `highest_total`."""
    lows = [min(value for _, value in term) for term in terms]
    width = sum(max(value for _, value in term) for term in terms) - sum(lows)
    # Whatever is beyond the highest total is counted as one more than it.
    width = min(width, max(highest_total - sum(lows), 0) + 1)
    if width > _WIDEST_UNARY:
        return _binary_sum(formula, terms)
    parts = deque(_unary_term(formula, term, low) for term, low in zip(terms, lows, strict=True))
    while len(parts) > 1:
        parts.append(_merge(formula, parts.popleft(), parts.popleft(), width))
    return UnarySum(sum(lows), parts[0])


def _unary_term(formula: Formula, term: Term, low: int) -> Sequence[int]:
    formula.check_limits()
    steps = formula.new_variables(max(value for _, value in term) - low)
    formula.stored += [(-higher, lower) for lower, higher in pairwise(steps)]
    with_value: list[list[int]] = [[] for _ in range(len(steps) + 1)]
    for literal, value in term:
        with_value[value - low].append(literal)
    for above, literals in enumerate(with_value):
        exactly = UnarySum(0, steps).equal_to(above) or []
        formula.stored += [(-literal, step) for literal in literals for step in exactly]
        if exactly:
            formula.stored.append([*[-step for step in exactly], *literals])
    return steps


def _merge(formula: Formula, left: Sequence[int], right: Sequence[int], cap: int) -> Sequence[int]:
    """A totalizer's node, in both directions."""
    if not left or not right:
        return left or right
    formula.check_limits()
    steps = formula.new_variables(min(len(left) + len(right), cap))
    clauses = formula.stored
    for i, j in product(range(len(left) + 1), range(len(right) + 1)):
        if 0 < i + j <= len(steps):
            reached = [-side[n - 1] for side, n in ((left, i), (right, j)) if n]
            clauses.append([*reached, steps[i + j - 1]])
        if i + j < len(steps):
            clauses.append([*left[i : i + 1], *right[j : j + 1], -steps[i + j]])
    return steps


def _binary_sum(formula: Formula, terms: Sequence[Term]) -> BinarySum:
    columns: list[deque[int]] = [
        deque() for _ in range(sum(max(value for _, value in term) for term in terms).bit_length())
    ]
    for term in terms:
        formula.check_limits()
        for place, column in enumerate(columns):
            if any(value >> place & 1 for _, value in term):
                bit = formula.new_variable()
                formula.stored += [
                    (-literal, bit if value >> place & 1 else -bit) for literal, value in term
                ]
                column.append(bit)
    for place, column in enumerate(columns):
        while len(column) > 1:
            formula.check_limits()
            inputs = [column.popleft() for _ in range(min(3, len(column)))]
            parity, carry = _adder(formula, inputs)
            column.append(parity)
            # The columns hold the highest possible sum, so nothing is carried out of the last.
            if place + 1 < len(columns):
                columns[place + 1].append(carry)
    return BinarySum([column[0] if column else None for column in columns])


def _adder(formula: Formula, inputs: Sequence[int]) -> tuple[int, int]:
    """The low and the high bit of the sum of two or three bits."""
    parity, carry = formula.new_variables(2)
    for values in product((0, 1), repeat=len(inputs)):
        otherwise = [-bit if value else bit for bit, value in zip(inputs, values, strict=True)]
        formula.stored.append([*otherwise, parity if sum(values) % 2 else -parity])
        formula.stored.append([*otherwise, carry if sum(values) > 1 else -carry])
    return parity, carry
