"""Unique puzzles at every level, and the ways to turn one."""

import random
from functools import cache

from hypothesis import strategies as st

from kenken_cp import Cage, Puzzle, check
from tests.strategies import random_puzzle, true_clue


@cache
def unique_puzzle(size, seed, largest_cage=4):
    """A random puzzle, with cells made givens until it has one solution."""
    rng = random.Random(seed)
    puzzle = random_puzzle(size, seed, largest_cage)
    grid = puzzle.solution

    def clued(cells):
        return Cage(*true_clue([grid[r][c] for r, c in cells], rng, hidden=True), cells)

    while (verdict := check(puzzle, diagnose=False)).status == "multiple":
        cell = rng.choice(verdict.differing_cells)
        split = next(cage for cage in puzzle.cages if cell in cage.cells)
        rest = [other for other in split.cells if other != cell]
        kept = [cage for cage in puzzle.cages if cage is not split]
        puzzle = Puzzle(size, [*kept, clued([cell]), clued(rest)], solution=grid)
    return puzzle


def unique_puzzles(max_size=6):
    sizes = st.sampled_from([max_size, max_size, *range(max_size, 0, -1)])
    return st.builds(unique_puzzle, sizes, st.integers(0, 2**32), st.sampled_from([5, 4, 6, 3]))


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
    return Puzzle(puzzle.size, cages, digits=puzzle.digits)
