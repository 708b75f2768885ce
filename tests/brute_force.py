"""A solution counter that shares no code with the product, to judge it by."""

from fractions import Fraction
from functools import lru_cache
from math import gcd, inf, prod


def tower(digits):
    """inf for one that is far longer than any target in these tests; None with 0^0 in it."""
    base, *above = digits
    if not above:
        return base
    power = tower(above)
    if power is None or base == power == 0:
        return None
    if power == inf:
        return base if base < 2 else inf
    return inf if base > 1 and power > 300 else base**power


def orders(digits):
    if not digits:
        yield ()
    for place, first in enumerate(digits):
        for rest in orders(digits[:place] + digits[place + 1 :]):
            yield (first, *rest)


@lru_cache(maxsize=100_000)
def targets(op, digits):
    """Every target that a tuple of digits meets."""
    splits = [(digit, digits[:i] + digits[i + 1 :]) for i, digit in enumerate(digits)]
    match str(op):
        case "=" | "+":
            return {sum(digits)}
        case "*":
            return {prod(digits)}
        case "-":
            return {first - sum(rest) for first, rest in splits}
        case "/":
            quotients = [Fraction(first, prod(rest)) for first, rest in splits if 0 not in rest]
            return {int(quotient) for quotient in quotients if quotient.denominator == 1}
        case "?":
            return set().union(*(targets(symbol, digits) for symbol in "+-*/"))
        case "%":
            return {first % other for first, (other,) in splits if other}
        case "^":
            return {tower(order) for order in orders(digits)} - {None, inf}
        case "|":
            return {sum(2**bit for bit in range(10) if any(d // 2**bit % 2 for d in digits))}
        case "g":  # the operator that a test adds to the table
            return {gcd(*digits)}
    raise ValueError(op)


def meets(op, target, digits):
    return target in targets(op, tuple(sorted(digits)))


def solutions(puzzle):
    """Each solution, by filling cage after cage."""
    size = puzzle.size
    grid = [[None] * size for _ in range(size)]
    cages = sorted(puzzle.cages, key=lambda cage: min(cage.cells))
    order = [(cell, cage) for cage in cages for cell in cage.cells]
    order += [((r, c), None) for r in range(size) for c in range(size) if (r, c) not in dict(order)]
    houses = [*puzzle.houses, *(cage.cells for cage in cages if not puzzle.cage_repeats)]
    beside = {cell: {x for house in houses if cell in house for x in house} for cell, _ in order}
    givens = puzzle.givens or [[None] * size] * size

    def fill(index):
        if index == len(order):
            yield tuple(map(tuple, grid))
            return
        (row, column), cage = order[index]
        free = set(puzzle.digits) if givens[row][column] is None else {givens[row][column]}
        free -= {grid[r][c] for r, c in beside[row, column]}
        for digit in free - set(grid[row]) - {line[column] for line in grid}:
            grid[row][column] = digit
            digits = [grid[r][c] for r, c in cage.cells] if cage else [None]
            if None in digits or meets(cage.op, cage.target, digits):
                yield from fill(index + 1)
        grid[row][column] = None

    return fill(0)


def all_solutions(puzzle):
    return set(solutions(puzzle))
