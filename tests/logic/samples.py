"""Unique puzzles at every level, and the ways to turn one."""

import random
from dataclasses import replace
from functools import cache

from hypothesis import strategies as st

from kenken_cp import Cage, Puzzle, check
from kenken_cp.core.puzzle import given_digits
from tests.strategies import random_puzzle, random_sudoku, true_clue, variant_clue
from tests.support import drawn

HARD = drawn(
    "abccdd abceed ffgghh ijkkkl ijjmnn oommmn",
    **dict(zip("abcdefgh", ["4-", "2/", "13+", "9+", "2/", "2-", "2/", "24*"], strict=True)),
    **dict(zip("ijklmno", ["3/", "12+", "9+", "4", "180*", "8+", "2-"], strict=True)),
)


@cache
def unique_puzzle(size, seed, largest_cage=4, variant=False):
    """A random puzzle, with cells made givens until it has one solution."""
    rng = random.Random(seed)
    puzzle = random_puzzle(size, seed, largest_cage, variant=variant)
    grid = puzzle.solution

    def clued(cells):
        held = [grid[r][c] for r, c in cells]
        if not variant:
            return Cage(*true_clue(held, rng, hidden=True), cells)
        clue = variant_clue(held, puzzle.digits, rng) if len(held) > 1 else ("=", held[0])
        return Cage(*clue, cells)

    while (verdict := check(puzzle, diagnose=False)).status == "multiple":
        cell = rng.choice(verdict.differing_cells)
        split = next(cage for cage in puzzle.cages if cell in cage.cells)
        rest = [other for other in split.cells if other != cell]
        kept = [cage for cage in puzzle.cages if cage is not split]
        puzzle = Puzzle(
            size, [*kept, clued([cell]), clued(rest)], digits=puzzle.digits, solution=grid
        )
    return puzzle


@cache
def unique_sudoku(size, seed):
    """A random puzzle with houses, and with givens added until it has one solution."""
    puzzle, rng = random_sudoku(size, seed), random.Random(seed)
    while (verdict := check(puzzle, diagnose=False)).status == "multiple":
        givens = [list(row) for row in puzzle.givens or [[None] * size] * size]
        row, column = rng.choice(verdict.differing_cells)
        givens[row][column] = puzzle.solution[row][column]
        puzzle = replace(puzzle, givens=givens)
    return puzzle


def unique_sudokus(max_size=6):
    return st.builds(unique_sudoku, st.sampled_from(range(max_size, 0, -1)), st.integers(0, 2**32))


def unique_puzzles(max_size=6, variants=False):
    """With `variants`, two in three are."""
    sizes = st.sampled_from([max_size, max_size, *range(max_size, 0, -1)])
    cages = st.sampled_from([5, 4, 6, 3])
    kinds = st.sampled_from([True, True, False] if variants else [False])
    return st.builds(unique_puzzle, sizes, st.integers(0, 2**32), cages, kinds)


def turned_cell(cell, size, turn):
    """`turn`, from 0 to 7, is one of the square's symmetries."""
    row, column = cell[::-1] if turn & 4 else cell
    return size - 1 - row if turn & 2 else row, size - 1 - column if turn & 1 else column


def turned(puzzle, turn):
    """Rotated or mirrored, with the cages in another order too."""
    cages = [
        Cage(cage.op, cage.target, [turned_cell(cell, puzzle.size, turn) for cell in cage.cells])
        for cage in puzzle.cages
    ]
    random.Random(turn).shuffle(cages)
    size = puzzle.size
    houses = [[turned_cell(cell, size, turn) for cell in house] for house in puzzle.houses]
    givens = [[None] * size for _ in range(size)]
    for cell, digit in given_digits(puzzle).items():
        row, column = turned_cell(cell, size, turn)
        givens[row][column] = digit
    return replace(puzzle, cages=cages, houses=houses, givens=givens, solution=None)
