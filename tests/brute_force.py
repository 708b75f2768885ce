"""A solution counter that shares no code with the product, to judge it by."""

from fractions import Fraction


def meets(op, target, digits):
    first, *rest = sorted(digits, reverse=True)
    results = {"=": first, "+": first, "-": first, "*": first, "/": Fraction(first)}
    for digit in rest:
        results["+"] += digit
        results["-"] -= digit
        results["*"] *= digit
        results["/"] /= digit
    return any(results[symbol] == target for symbol in ("+-*/" if op == "?" else str(op)))


def all_solutions(puzzle):
    """The set of solutions, by filling cage after cage."""
    size = puzzle.size
    grid = [[0] * size for _ in range(size)]
    cages = sorted(puzzle.cages, key=lambda cage: min(cage.cells))
    order = [(cell, cage) for cage in cages for cell in cage.cells]
    found = set()

    def fill(index):
        if index == len(order):
            found.add(tuple(map(tuple, grid)))
            return
        (row, column), cage = order[index]
        for digit in set(range(1, size + 1)) - set(grid[row]) - {line[column] for line in grid}:
            grid[row][column] = digit
            digits = [grid[r][c] for r, c in cage.cells]
            if 0 in digits or meets(cage.op, cage.target, digits):
                fill(index + 1)
        grid[row][column] = 0

    fill(0)
    return found
