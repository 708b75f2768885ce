"""Clues as linear forms."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from kenken_cp.operators import Op
from kenken_cp.puzzle import Cell


class Reading(NamedTuple):
    """One way to meet a clue: all the cage's digits add up, or multiply, to `total`.

    Where `largest` is not 0, some cell holds that digit. The total then leaves the other cells too
    little to exceed it, so nothing more need be required.
    """

    multiplies: bool
    total: int
    largest: int = 0


def readings(op: Op, target: int, size: int, cell_count: int) -> list[Reading]:
    """A cage meets its clue exactly when it meets one of these. Hopeless ones may be left out."""
    return [
        reading
        for reading in _all_readings(op, target, size)
        if _is_within_reach(reading, size, cell_count)
    ]


def _all_readings(op: Op, target: int, size: int) -> Iterator[Reading]:
    if op in (Op.ADD, Op.GIVEN, Op.HIDDEN):
        yield Reading(False, target)
    if op in (Op.MUL, Op.HIDDEN):
        yield Reading(True, target)
    if op in (Op.SUB, Op.HIDDEN):
        for largest in range(target + 1, size + 1):
            yield Reading(False, largest + (largest - target), largest)
    if op in (Op.DIV, Op.HIDDEN) and target:
        for largest in range(target, size + 1, target):
            yield Reading(True, largest * (largest // target), largest)


def _is_within_reach(reading: Reading, size: int, cell_count: int) -> bool:
    if reading.multiplies:
        return 1 <= reading.total <= size**cell_count and is_product_of_digits(reading.total, size)
    return cell_count + max(reading.largest - 1, 0) <= reading.total <= size * cell_count


@cache
def primes_up_to(size: int) -> tuple[int, ...]:
    return tuple(n for n in range(2, size + 1) if all(n % d for d in range(2, n)))


def exponent(prime: int, number: int) -> int:
    """How often `prime` divides `number`, which is positive."""
    count = 0
    while number % prime == 0:
        number //= prime
        count += 1
    return count


def is_product_of_digits(number: int, size: int) -> bool:
    """Whether `number` is positive and has no prime factor above `size`."""
    if number < 1:
        return False
    for prime in primes_up_to(size):
        while number % prime == 0:
            number //= prime
    return number == 1


class Equation(NamedTuple):
    """Over the cage's cells, `weights[digit]` adds up to `total`."""

    weights: tuple[int, ...]
    total: int


def equations(reading: Reading, size: int) -> list[Equation]:
    """The reading's total as linear equations with small numbers.

    A product gives one equation per prime, on its exponents, so no target can overflow a solver.
    """
    if not reading.multiplies:
        return [Equation(tuple(range(size + 1)), reading.total)]
    return [
        Equation(_exponents(prime, size), exponent(prime, reading.total))
        for prime in primes_up_to(size)
    ]


@cache
def _exponents(prime: int, size: int) -> tuple[int, ...]:
    return (0, *(exponent(prime, digit) for digit in range(1, size + 1)))


def most_repeats(cells: Iterable[Cell]) -> int:
    """How often one digit can occur among `cells`: a largest matching of rows to columns."""
    columns_of: dict[int, list[int]] = {}
    for row, column in cells:
        columns_of.setdefault(row, []).append(column)
    row_of: dict[int, int] = {}

    def augment(row: int, tried: set[int]) -> bool:
        for column in sorted(columns_of[row], key=row_of.__contains__):
            if column not in tried:
                tried.add(column)
                if column not in row_of or augment(row_of[column], tried):
                    row_of[column] = row
                    return True
        return False

    return sum(augment(row, set()) for row in columns_of)


def extreme_digits(cells: Sequence[Cell], size: int) -> tuple[list[int], list[int]]:
    """Digits whose sum and product bound those of any filling, from below and from above."""
    repeats = most_repeats(cells)
    lowest = [1 + position // repeats for position in range(len(cells))]
    return lowest, [size + 1 - digit for digit in lowest]
