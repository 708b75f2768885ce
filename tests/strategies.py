"""Random puzzles that owe nothing to the product's generator."""

import math
import random
from dataclasses import replace

from hypothesis import strategies as st

from kenken_cp import Cage, Puzzle
from tests.brute_force import targets

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
MOST_CELLS = {"%": 2, "^": 4, "|": 6}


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


def random_digits(size, rng):
    """A run from 1, from 0 or from elsewhere, or digits with gaps; with negatives or without."""
    if rng.random() < 0.6:
        first = rng.choice([1, 0, 0, -(size // 2), -size, 6])
        return list(range(first, first + size))
    return sorted(rng.sample(range(rng.choice([-6, 0, 1]), 13), size))


def operators_for(cell_count, digits):
    others = [op for op, most in MOST_CELLS.items() if cell_count <= most and min(digits) >= 0]
    return [*"+-*/?", *others]


def variant_clue(held, digits, rng):
    clues = [
        (op, rng.choice(met))
        for op in operators_for(len(held), digits)
        if (met := sorted(t for t in targets(op, tuple(held)) if t >= 0 or min(digits) < 0))
    ]
    return rng.choice(clues)


def random_puzzle(size, seed, largest_cage=4, hidden=True, variant=False):
    """A solvable puzzle, perhaps ambiguous, with one solution stored. For sizes up to 9.

    A `variant` has random digits and all the operators.
    """
    rng = random.Random(seed)
    grid = random_square(size, rng)
    digits = random_digits(size, rng) if variant else range(1, size + 1)
    grid = [[digits[digit - 1] for digit in row] for row in grid]
    return caged(grid, rng, largest_cage, hidden, variant)


def cut_up(grid, rng, largest_cage, repeats):
    """The cells of each cage."""
    free = {(r, c) for r in range(len(grid)) for c in range(len(grid))}
    while free:
        cells = [min(free)]
        free -= {cells[0]}
        for _ in range(rng.randrange(largest_cage)):
            beside = {(r + dr, c + dc) for r, c in cells for dr, dc in STEPS}
            taken = [] if repeats else [grid[r][c] for r, c in cells]
            near = sorted((r, c) for r, c in beside & free if grid[r][c] not in taken)
            if near:
                cells.append(rng.choice(near))
                free -= {cells[-1]}
        yield cells


def caged(grid, rng, largest_cage, hidden, variant, repeats=True):
    """A puzzle that this Latin square solves."""
    size, digits = len(grid), sorted(grid[0])
    cages = []
    for cells in cut_up(grid, rng, largest_cage, repeats):
        held = [grid[r][c] for r, c in cells]
        if not variant:
            clue = true_clue(held, rng, hidden)
        else:
            clue = variant_clue(held, digits, rng) if len(held) > 1 else ("=", held[0])
        cages.append(Cage(*clue, cells))
    return Puzzle(size, cages, digits=digits, solution=grid, cage_repeats=repeats)


def random_houses(grid, rng):
    """Houses of any size and shape that this square keeps: some overlap, and some are alike."""
    size = len(grid)
    places = [[(r, row.index(digit)) for r, row in enumerate(grid)] for digit in grid[0]]
    houses = [
        [
            rng.choice(cells)
            for cells in rng.sample(places, rng.choice([size, rng.randint(1, size)]))
        ]
        for _ in range(rng.randrange(size + 1))
    ]
    moved = [[divmod(r * size + c + 1, size) for r, c in house] for house in houses]
    inside = [house for house in moved if max(house)[0] < size]
    return houses + [h for h in inside if len({grid[r][c] for r, c in h}) == len(h)]


def random_sudoku(size, seed, largest_cage=4, variant=False):
    """As `random_puzzle`, with some of: houses, no repeats, givens, and cells in no cage."""
    rng = random.Random(seed)
    digits = random_digits(size, rng) if variant else range(1, size + 1)
    grid = [[digits[digit - 1] for digit in row] for row in random_square(size, rng)]
    puzzle = caged(grid, rng, largest_cage, True, variant, repeats=rng.random() < 0.3)
    cages = [cage for cage in puzzle.cages if rng.random() < 0.9 or seed % 2]
    if rng.random() < 0.5:
        cages = [Cage("+", sum(grid[r][c] for r, c in x.cells), x.cells) for x in cages]
    share = rng.choice([0, 0.1, 0.3])
    givens = [[digit if rng.random() < share else None for digit in row] for row in grid]
    houses = random_houses(grid, rng) or [[(0, 0)]]
    return replace(puzzle, cages=cages, houses=houses, givens=givens)


@st.composite
def any_sudokus(draw, min_size=1, max_size=5, largest_cage=6):
    """Solvable, ambiguous, or with a target, a given or a rule changed; no solution is stored."""
    size = draw(st.sampled_from(range(max_size, min_size - 1, -1)))
    rng = random.Random(seed := draw(st.integers(0, 2**32)))
    puzzle = random_sudoku(size, seed, rng.randint(2, largest_cage), variant=rng.random() < 0.3)
    cages, givens = list(puzzle.cages), [[None] * size for _ in range(size)]
    change = {}
    match rng.randrange(10):
        case 0 | 1 if cages:
            cage = cages.pop(rng.randrange(len(cages)))
            change["cages"] = [*cages, Cage(cage.op, cage.target + 1, cage.cells)]
        case 2:
            givens[rng.randrange(size)][rng.randrange(size)] = rng.choice(puzzle.digits)
            change["givens"] = givens
        case 3:
            change["cage_repeats"] = not puzzle.cage_repeats
    return replace(puzzle, solution=None, **change)


def solvable_puzzles(min_size=1, max_size=5, largest_cage=4, hidden=True, variants=False):
    """With `variants`, two in three are."""
    return st.builds(
        random_puzzle,
        st.sampled_from(range(max_size, min_size - 1, -1)),
        st.integers(0, 2**32),
        st.sampled_from(range(largest_cage, 1, -1)),
        st.just(hidden),
        st.sampled_from([True, True, False] if variants else [False]),
    )


@st.composite
def any_puzzles(draw, **options):
    """Solvable, ambiguous, or with one clue changed; no solution is stored."""
    puzzle = draw(solvable_puzzles(**options))
    cages = list(puzzle.cages)
    if draw(st.integers(0, 2)) == 2:
        index = draw(st.integers(0, len(cages) - 1))
        cells, target = cages[index].cells, cages[index].target + draw(st.integers(-2, 2))
        ops = operators_for(len(cells), puzzle.digits) if options.get("variants") else "+-*/?"
        target = target if puzzle.digits[0] < 0 else max(target, 0)
        cages[index] = Cage(draw(st.sampled_from(ops)), target, cells)
    return Puzzle(puzzle.size, cages, digits=puzzle.digits)
