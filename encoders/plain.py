"""The plain CNF that a certificate refutes. With `operators.holds`, it is all there is to audit.

A refutation shows that no grid solves the puzzle, provided that every solution satisfies the
formula. So check that each clause below is true of any solution.

A *bag* is some digits in ascending order: a clue does not care which cell holds which. A cage is
read cell by cell, and a *step* is a variable for "the cells before this one hold this bag, and this
one holds this digit". A step exists for every way to arrive at a bag that meets the clue.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, count, product
from math import comb

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import LimitError
from kenken_cp.core.geometry import Cell
from kenken_cp.core.limits import MOST_WRITTEN_CLAUSES
from kenken_cp.core.operators import holds
from kenken_cp.core.puzzle import Cage, Puzzle, cage_name, geometry_of, given_digits

Bag = tuple[int, ...]
Clause = list[int]

MOST_BAGS = 200_000


class PlainCnf:
    """The rules of `puzzle`, and that the grid is not `blocked`."""

    def __init__(self, puzzle: Puzzle, blocked: Grid | None) -> None:
        self.puzzle = puzzle
        self._new_variables = count(puzzle.size**3 + 1)
        self.clauses: list[Clause] = []
        _require_small_cages(puzzle)
        for cage in puzzle.cages:
            self._add(self._cage_clauses(cage))
        self._add(self._latin_clauses())
        self._add(self._sudoku_clauses())
        if blocked is not None:
            cells = product(range(puzzle.size), repeat=2)
            self.clauses.append([-self.variable((r, c), blocked[r][c]) for r, c in cells])
        self.variable_count = next(self._new_variables) - 1

    def variable(self, cell: Cell, digit: int) -> int:
        """True when the cell holds the digit."""
        size = self.puzzle.size
        return (cell[0] * size + cell[1]) * size + self.puzzle.digits.index(digit) + 1

    def _latin_clauses(self) -> Iterator[Clause]:
        """A cell has exactly one digit, and a digit has exactly one cell in a row or a column."""
        size, digits = self.puzzle.size, self.puzzle.digits
        houses, places = geometry_of(self.puzzle).houses, range(size)
        for cell in product(places, places):
            yield from _exactly_one([self.variable(cell, digit) for digit in digits])
        for number, digit in product(places, digits):
            for line in houses[number], houses[size + number]:
                yield from _exactly_one([self.variable(cell, digit) for cell in line.cells])

    def _sudoku_clauses(self) -> Iterator[Clause]:
        """The givens hold. No digit repeats in a listed house, or in a cage that forbids it."""
        puzzle = self.puzzle
        for cell, digit in given_digits(puzzle).items():
            yield [self.variable(cell, digit)]
        cages = [] if puzzle.cage_repeats else [cage.cells for cage in puzzle.cages]
        for cells, digit in product([*puzzle.houses, *cages], puzzle.digits):
            variables = [self.variable(cell, digit) for cell in cells]
            yield from (_exactly_one if len(cells) == puzzle.size else _at_most_one)(variables)

    def _cage_clauses(self, cage: Cage) -> Iterator[Clause]:
        """From the last cell to the first, so that each cell knows which bags it must arrive at."""
        bags_of = combinations_with_replacement if self.puzzle.cage_repeats else combinations
        every_bag = bags_of(self.puzzle.digits, len(cage.cells))
        # For each bag that can still meet the clue, the steps that go on from it.
        going_on: dict[Bag, list[int]] = {
            bag: [] for bag in every_bag if holds(cage.op, cage.target, bag)
        }
        for cell in reversed(cage.cells):
            with_digit: dict[int, list[int]] = {digit: [] for digit in self.puzzle.digits}
            starting_from: dict[Bag, list[int]] = defaultdict(list)
            for bag, next_steps in going_on.items():
                arriving = {digit: next(self._new_variables) for digit in sorted(set(bag))}
                for digit, step in arriving.items():
                    with_digit[digit].append(step)
                    starting_from[_without(bag, digit)].append(step)
                    yield [-step, self.variable(cell, digit)]  # a step sets its digit,
                    if cell != cage.cells[-1]:
                        yield [-step, *next_steps]  # is followed by another,
                for step in next_steps:
                    yield [-step, *arriving.values()]  # and follows another;
            for digit, steps in with_digit.items():
                yield [-self.variable(cell, digit), *steps]  # a digit is set by some step
            going_on = starting_from

    def _add(self, clauses: Iterator[Clause]) -> None:
        for clause in clauses:
            self.clauses.append(clause)
            if len(self.clauses) > MOST_WRITTEN_CLAUSES:
                raise LimitError(
                    f"the plain CNF is past the limit of {MOST_WRITTEN_CLAUSES:,} clauses"
                )

    def dimacs_lines(self) -> Iterator[str]:
        size, digits = self.puzzle.size, " ".join(map(str, self.puzzle.digits))
        yield f"c KenKen {size}x{size} on the digits {digits}"
        yield f"c Variable (row * {size} + column) * {size} + k + 1: the cell has digit number k."
        yield "c All three count from 0. The later variables are the steps of these cages:"
        for cage in self.puzzle.cages:
            yield f"c {cage.clue} {' '.join(f'{row},{column}' for row, column in cage.cells)}"
        yield f"p cnf {self.variable_count} {len(self.clauses)}"
        for clause in self.clauses:
            yield f"{' '.join(map(str, clause))} 0"


def _exactly_one(variables: list[int]) -> Iterator[Clause]:
    yield variables
    yield from _at_most_one(variables)


def _at_most_one(variables: list[int]) -> Iterator[Clause]:
    for one, other in combinations(variables, 2):
        yield [-one, -other]


def _without(bag: Bag, digit: int) -> Bag:
    place = bag.index(digit)
    return bag[:place] + bag[place + 1 :]


def bag_count(puzzle: Puzzle, cage: Cage) -> int:
    """The number of bags, of any length up to the cage's, bounds both its work and its steps."""
    if not puzzle.cage_repeats:
        return sum(comb(puzzle.size, length) for length in range(len(cage.cells) + 1))
    return comb(puzzle.size + len(cage.cells), puzzle.size)


def _require_small_cages(puzzle: Puzzle) -> None:
    for index, cage in enumerate(puzzle.cages):
        if bag_count(puzzle, cage) > MOST_BAGS:
            raise LimitError(
                f"{cage_name(index, cage)} is too large for the plain CNF: its {len(cage.cells)} "
                f"cells are past the limit of {MOST_BAGS:,} combinations of {puzzle.size} digits"
            )
