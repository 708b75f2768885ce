"""A random way to meet one clue, for the search to start from. Digits may repeat in a line."""

import math
from random import Random

from kenken_cp.core.operators import LinearForm, Quantity
from kenken_cp.model.forms import primes_up_to
from kenken_cp.runtime.deadline import Deadline


def random_digits(
    forms: list[LinearForm], cell_count: int, size: int, rng: Random, deadline: Deadline
) -> list[int] | None:
    """Digits that meet one of `forms`, or None if there are none."""
    for quantity, total, held in rng.sample(forms, len(forms)):
        fixed = [held] if held else []
        count = cell_count - len(fixed)
        if quantity is Quantity.PRODUCT:
            others = _factors(total // (held or 1), count, size, rng, deadline)
        else:
            others = _summands(total - sum(fixed), count, size, rng)
        if others is not None:
            return rng.sample(fixed + others, cell_count)
    return None


def _summands(total: int, count: int, size: int, rng: Random) -> list[int] | None:
    if not count <= total <= count * size:
        return None
    digits = [rng.randint(1, size) for _ in range(count)]
    while missing := total - sum(digits):
        index = rng.randrange(count)
        step = rng.randint(1, abs(missing)) * (1 if missing > 0 else -1)
        digits[index] = min(max(digits[index] + step, 1), size)
    return digits


def _factors(
    product: int,
    count: int,
    size: int,
    rng: Random,
    deadline: Deadline,
) -> list[int] | None:
    """A depth-first search that remembers its dead ends. It keeps a stack: cages can be huge."""

    def choices(rest: int, cells: int) -> list[int]:
        # Some cell has the largest prime left, so let it be this one. Trying a digit near the
        # mean first keeps the last cells from having to be packed perfectly.
        prime = next(p for p in reversed(primes_up_to(size)) if rest % p == 0)
        mean = math.log(rest) / cells
        digits = [d for d in range(prime, size + 1, prime) if rest % d == 0]
        return sorted(digits, key=lambda d: -abs(math.log(d) - mean - rng.gauss(0.3, 0.4)))

    dead_ends: set[tuple[int, int]] = set()
    digits: list[int] = []
    untried: list[list[int]] = []
    while product > 1:
        deadline.check()
        cells = count - len(digits)
        if len(untried) == len(digits):
            hopeless = product > size**cells or (product, cells) in dead_ends
            untried.append([] if hopeless else choices(product, cells))
        if untried[-1]:
            digits.append(untried[-1].pop())
            product //= digits[-1]
        elif digits:
            dead_ends.add((product, cells))
            untried.pop()
            product *= digits.pop()
        else:
            return None
    return digits + [1] * (count - len(digits))
