"""Random puzzles that owe nothing to the product's generator."""

import math
import random

from hypothesis import strategies as st

from kenken_cp import Cage, Puzzle


def random_square(size, rng):
    grid = [[0] * size for _ in range(size)]

    def fill(index):
        if index == size * size:
            return True
        row, column = divmod(index, size)
        for digit in rng.sample(range(1, size + 1), size):
            if digit not in grid[row] and all(line[column] != digit for line in grid):
                grid[row][column] = digit
                if fill(index + 1):
                    return True
                grid[row][column] = 0
        return False

    fill(0)
    return grid


def true_clue(digits, rng, hidden):
    *rest, largest = sorted(digits)
    clues = [("+", sum(digits)), ("*", math.prod(digits))]
    if largest >= sum(rest):
        clues += [("-", largest - sum(rest))] * 2
    if largest % math.prod(rest) == 0:
        clues += [("/", largest // math.prod(rest))] * 2
    op, target = rng.choice(clues)
    return ("?" if hidden and rng.random() < 0.2 else op), target


def random_puzzle(size, seed, largest_cage=4, hidden=True):
    """A solvable puzzle, perhaps ambiguous, with one solution stored. For sizes up to 9."""
    rng = random.Random(seed)
    grid = random_square(size, rng)
    free = {(r, c) for r in range(size) for c in range(size)}
    cages = []
    while free:
        cells = [min(free)]
        free -= {cells[0]}
        for _ in range(rng.randrange(largest_cage)):
            near = sorted(c for c in free if any(math.dist(c, other) == 1 for other in cells))
            if near:
                cells.append(rng.choice(near))
                free -= {cells[-1]}
        cages.append(Cage(*true_clue([grid[r][c] for r, c in cells], rng, hidden), cells))
    return Puzzle(size, cages, solution=grid)


def solvable_puzzles(min_size=1, max_size=5, largest_cage=4, hidden=True):
    return st.builds(
        random_puzzle,
        st.sampled_from(range(max_size, min_size - 1, -1)),
        st.integers(0, 2**32),
        st.sampled_from(range(largest_cage, 1, -1)),
        st.just(hidden),
    )


@st.composite
def any_puzzles(draw, **options):
    """Solvable, ambiguous, or with one clue changed; no solution is stored."""
    puzzle = draw(solvable_puzzles(**options))
    cages = list(puzzle.cages)
    if draw(st.integers(0, 2)) == 2:
        index = draw(st.integers(0, len(cages) - 1))
        target = max(0, cages[index].target + draw(st.integers(-2, 2)))
        cages[index] = Cage(draw(st.sampled_from("+-*/?")), target, cages[index].cells)
    return Puzzle(puzzle.size, cages)
