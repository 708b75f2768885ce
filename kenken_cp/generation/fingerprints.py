"""One number for a puzzle and all its rotations and reflections."""

from functools import lru_cache
from hashlib import blake2b
from itertools import product

from kenken_cp.core.puzzle import Puzzle, given_digits


def fingerprint(puzzle: Puzzle) -> int:
    clues = [(f"{cage.op}{cage.target:x}", cage.cells) for cage in puzzle.cages]
    clues += [("house", cells) for cells in puzzle.houses]
    clues += [(f"given {digit}", (cell,)) for cell, digit in given_digits(puzzle).items()]
    least = min(
        sorted([(sorted([numbers[r][c] for r, c in cells]), clue) for clue, cells in clues])
        for numbers in _numberings(puzzle.size)
    )
    return digest_of((puzzle.digits, puzzle.cage_repeats, least))


def digest_of(value: object) -> int:
    """64 bits: among ten million puzzles, the odds of any false repeat are 1 in 370,000."""
    return int.from_bytes(blake2b(repr(value).encode(), digest_size=8).digest(), signed=True)


@lru_cache(maxsize=4)
def _numberings(size: int) -> list[list[list[int]]]:
    """The cells' numbers in each of the eight ways that the grid can lie."""
    orders = range(size), range(size)[::-1]
    return [
        [[row * down + column * across for column in columns] for row in rows]
        for rows, columns, (down, across) in product(orders, orders, [(size, 1), (1, size)])
    ]
