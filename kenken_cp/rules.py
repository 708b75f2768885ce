"""What a clue means, and a checker that needs no solver.

An operator is defined here and nowhere else, in two forms: `result_of` evaluates digits, and
`readings` restates a clue as sums and products, the only things that the solvers know. The checker
uses the first form alone, so it is independent of them.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from math import prod
from typing import NamedTuple

from kenken_cp.errors import PuzzleError
from kenken_cp.puzzle import Cell, Op, Puzzle, as_grid, cage_name, cell_name, require_puzzle

ARITHMETIC = (Op.ADD, Op.SUB, Op.MUL, Op.DIV)


def result_of(op: Op, digits: Sequence[int]) -> int | None:
    """The target that `digits` meet under a visible operator, if there is one."""
    if op is Op.ADD or op is Op.GIVEN:
        return sum(digits)
    if op is Op.MUL:
        return prod(digits)
    *others, largest = sorted(digits)
    if op is Op.SUB:
        difference = largest - sum(others)
        return difference if difference >= 0 else None
    if op is Op.DIV:
        quotient, remainder = divmod(largest, prod(others))
        return None if remainder else quotient
    raise ValueError(f"{op!r} has no single result")


def holds(op: Op, target: int, digits: Sequence[int]) -> bool:
    if op is Op.HIDDEN:
        return any(result_of(visible, digits) == target for visible in ARITHMETIC)
    return result_of(op, digits) == target


def broken_rule(puzzle: Puzzle, grid: Iterable[Iterable[int]]) -> str | None:
    """The first rule that `grid` breaks, in words, or None if it solves the puzzle."""
    require_puzzle(puzzle)
    try:
        rows = as_grid(grid, puzzle.size, "the grid")
    except PuzzleError as error:
        return str(error)
    for kind, lines in ("row", rows), ("column", zip(*rows, strict=True)):
        for number, line in enumerate(lines, 1):
            if len(set(line)) < puzzle.size:
                repeated = next(digit for digit in line if line.count(digit) > 1)
                return f"{kind} {number} holds {repeated} more than once"
    for index, cage in enumerate(puzzle.cages):
        digits = [rows[r][c] for r, c in cage.cells]
        if not holds(cage.op, cage.target, digits):
            return f"{cage_name(index, cage)} is not met by {' '.join(map(str, digits))}"
    return None


def dropped_solution_warning(rule: str) -> str:
    return f"the stored solution is dropped, because it breaks a rule: {rule}"


def cell_names(cells: Iterable[Cell]) -> str:
    return ", ".join(map(cell_name, cells))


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
