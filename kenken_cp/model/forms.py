"""A clue's linear forms: which are within reach, and their equations."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from math import isqrt, log2, prod
from typing import NamedTuple

from kenken_cp.core.geometry import Cell, most_repeats
from kenken_cp.core.operators import LinearForm, Op, Quantity, linear_forms
from kenken_cp.model.masks import DigitSet


def forms_of(op: Op, target: int, cell_count: int, digits: DigitSet) -> list[LinearForm] | None:
    """The clue's forms, less some that are hopeless. None for an operator that has none."""
    forms = linear_forms(op, target, digits.values, cell_count)
    return forms and [form for form in forms if _is_within_reach(form, cell_count, digits)]


def _is_within_reach(form: LinearForm, cell_count: int, digits: DigitSet) -> bool:
    quantity, total, held = form
    if held is not None:
        rest = without(quantity, total, held)
        return rest is not None and may_reach(quantity, rest, cell_count - 1, digits)
    if quantity is Quantity.PRODUCT and not has_only_factors(total, primes_of(digits)):
        return False
    return may_reach(quantity, total, cell_count, digits)


def without(quantity: Quantity, total: int, digit: int) -> int | None:
    """What the other cells must come to if one holds `digit`; None if that cannot be."""
    if quantity is Quantity.SUM:
        return total - digit
    if quantity is Quantity.ZEROS:
        return total - (digit == 0)
    return total // digit if digit and not total % digit else None


def may_reach(quantity: Quantity, total: int, cell_count: int, digits: DigitSet) -> bool:
    """False only if no digits in that many cells come to `total`. For no cells it is exact."""
    if quantity is Quantity.SUM:
        return cell_count * digits.values[0] <= total <= cell_count * digits.values[-1]
    if quantity is Quantity.ZEROS:
        return 0 <= total <= (cell_count if 0 in digits.index_of else 0)
    if total < 0 and (not cell_count or digits.values[0] >= 0):
        return False
    return bool(abs(total) <= digits.magnitude**cell_count)


def fits_cells(form: LinearForm, cell_count: int, repeats: int, digits: DigitSet) -> bool:
    """False if the form needs some digit more often than `repeats` times."""
    if form.quantity is Quantity.ZEROS:
        return form.total <= repeats
    if form.quantity is Quantity.SUM:
        lowest, highest = _extremes(cell_count, repeats, digits.values)
        return len(lowest) == cell_count and sum(lowest) <= form.total <= sum(highest)
    lowest, highest = _extremes(cell_count, repeats, sorted(abs(d) for d in digits.values if d))
    return len(lowest) == cell_count and prod(lowest) <= abs(form.total) <= prod(highest)


def extremes(cells: Sequence[Cell], ascending: Sequence[int]) -> tuple[list[int], list[int]]:
    """The lowest and the highest of these numbers that the cells could hold between them."""
    return _extremes(len(cells), most_repeats(tuple(cells)), ascending)


def _extremes(count: int, repeats: int, ascending: Sequence[int]) -> tuple[list[int], list[int]]:
    places = [p // repeats for p in range(min(count, repeats * len(ascending)))]
    return [ascending[place] for place in places], [ascending[~place] for place in places]


class Equation(NamedTuple):
    """Over a cage's cells, the weights of their digits, by index, add up to one of `totals`."""

    weights: tuple[int, ...]
    totals: range


def equations(form: LinearForm, cell_count: int, digits: DigitSet) -> list[Equation]:
    """The form's total as linear equations, with weights that are small and not negative.

    A product gives one equation per prime, on its exponents, so no target can overflow a solver.
    """
    values, total = digits.values, form.total
    if form.quantity is Quantity.SUM:
        lift = max(-values[0], 0)
        return [_exactly([digit + lift for digit in values], total + lift * cell_count)]
    zeros = [int(digit == 0) for digit in values]
    if form.quantity is Quantity.ZEROS:
        return [_exactly(zeros, total)]
    found = [_exactly(_exponents(p, digits), exponent(p, total)) for p in primes_of(digits)]
    if any(zeros):
        found.append(_exactly(zeros, 0))
    if values[0] < 0:
        negatives = tuple([int(digit < 0) for digit in values])
        found.append(Equation(negatives, range(total < 0, cell_count + 1, 2)))
    return found


def bounds(form: LinearForm, cell_count: int, digits: DigitSet) -> list[tuple[Equation, bool]]:
    """The equations by which a large cage is judged, and whether each also removes candidates.

    Those of a product bound its primes one by one, so one more bounds its size, by logarithms.
    """
    found = [(equation, True) for equation in equations(form, cell_count, digits)]
    if form.quantity is Quantity.PRODUCT:
        total, rounding = _logarithm(form.total), cell_count + 1
        sizes = tuple([_logarithm(digit or 1) for digit in digits.values])
        found.append((Equation(sizes, range(total - rounding, total + rounding + 1)), False))
    return found


def _logarithm(number: int) -> int:
    return round(log2(abs(number)) * 2**32)


def _exactly(weights: Iterable[int], total: int) -> Equation:
    return Equation(tuple(weights), range(total, total + 1))


def usable_digits(form: LinearForm, digits: DigitSet) -> int:
    """A mask of the digits that a cage may hold under this form, and perhaps of some more."""
    quantity, total, held = form

    def is_usable(digit: int) -> bool:
        if without(quantity, total, digit) is None:
            return False
        if held is None or quantity is Quantity.ZEROS or digits.values[0] < 0:
            return True
        return digit <= max(held, without(quantity, total, held) or 0)

    return sum([1 << index for index, digit in enumerate(digits.values) if is_usable(digit)])


@lru_cache(maxsize=1024)
def _exponents(prime: int, digits: DigitSet) -> tuple[int, ...]:
    return tuple([exponent(prime, digit) if digit else 0 for digit in digits.values])


@lru_cache(maxsize=64)
def primes_of(digits: DigitSet) -> tuple[int, ...]:
    """The primes that divide some digit other than 0."""
    primes = primes_up_to(digits.magnitude)
    return tuple(p for p in primes if any(digit and not digit % p for digit in digits.values))


@cache
def primes_up_to(limit: int) -> tuple[int, ...]:
    return tuple(n for n in range(2, limit + 1) if all(n % d for d in range(2, isqrt(n) + 1)))


def exponent(prime: int, number: int) -> int:
    """How often `prime` divides `number`, which is not 0."""
    count = 0
    while number % prime == 0:
        number //= prime
        count += 1
    return count


def has_only_factors(number: int, primes: Iterable[int]) -> bool:
    """Whether `number` is not 0 and has no prime factor but these."""
    if not number:
        return False
    for prime in primes:
        while number % prime == 0:
            number //= prime
    return abs(number) == 1
