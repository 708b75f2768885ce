"""Puzzle to CNF. The first size**3 variables say "this cell holds this digit"."""

from collections.abc import Sequence

from kenken_cp.encoders.adders import add_up
from kenken_cp.encoders.domains import cage_domains, pair_partners
from kenken_cp.encoders.formula import Formula
from kenken_cp.model.fillings import Fillings, all_digits, digits_in, fillings_of, possible_readings
from kenken_cp.model.forms import equations
from kenken_cp.puzzle import Cage, Grid, Puzzle
from kenken_cp.runtime.deadline import NO_DEADLINE, Deadline

# A cage with more fillings than this is encoded by arithmetic, and they are never listed.
_MOST_SELECTORS = 1500


class Cnf(Formula):
    """`guards`, if asked for, has a literal per cage: the cage's clue applies when it is true."""

    def __init__(self, size: int) -> None:
        super().__init__(size**3)
        self.size = size
        self.guards: list[int] = []

    def variable(self, row: int, column: int, digit: int) -> int:
        return (row * self.size + column) * self.size + digit

    def literals(self, grid: Grid) -> list[int]:
        return [
            self.variable(r, c, digit) for r, row in enumerate(grid) for c, digit in enumerate(row)
        ]

    def blocking_clause(self, grid: Grid) -> list[int]:
        """It names cell digits alone, so helper variables cannot make one grid count twice."""
        return [-literal for literal in self.literals(grid)]

    def decode(self, model: Sequence[int]) -> Grid:
        """`model` has a literal for each variable, in order."""
        size = self.size
        digits = [(literal - 1) % size + 1 for literal in model[: size**3] if literal > 0]
        return tuple(tuple(digits[i : i + size]) for i in range(0, size * size, size))


def encode(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE, *, guarded: bool = False) -> Cnf:
    size = puzzle.size
    cnf = Cnf(size)
    candidates = [all_digits(size)] * size**2
    for cage in puzzle.cages:
        deadline.check()
        first_clause = len(cnf.stored)
        domains = cage_domains(cage, size)
        _add_cage(cnf, cage, domains)
        if guarded:
            guard = cnf.new_variable()
            cnf.guards.append(guard)
            cnf.stored[first_clause:] = [[*c, -guard] for c in cnf.stored[first_clause:]]
        else:
            for (row, column), domain in zip(cage.cells, domains, strict=True):
                candidates[row * size + column] = domain
    is_light = not guarded and size <= 9 and cnf.variable_count < 2 * size**3
    _add_latin_square(cnf, candidates, is_light, deadline)
    return cnf


def _add_latin_square(cnf: Cnf, candidates: list[int], is_light: bool, deadline: Deadline) -> None:
    """A digit in each cell, and one cell for each digit in each line.

    It follows that no cell has two digits. Saying so helps the search, but where the search is
    light the clauses cost more than they save.
    """
    size = cnf.size
    places: list[list[list[int]]] = [[[] for _ in range(size + 1)] for _ in range(2 * size)]
    for cell, mask in enumerate(candidates):
        in_row, in_column, before = places[cell // size], places[size + cell % size], cell * size
        for digit in digits_in(mask):
            in_row[digit].append(before + digit)
            in_column[digit].append(before + digit)
        literals = [before + digit for digit in digits_in(mask)]
        cnf.at_least_one(literals)
        if not is_light:
            cnf.at_most_one(literals)
    for line in places:
        deadline.check()
        for literals in line[1:]:
            cnf.exactly_one(literals)


def _add_cage(cnf: Cnf, cage: Cage, domains: list[int]) -> None:
    # A cell's variable for a digit is its base plus the digit.
    bases = [cnf.variable(row, column, 0) for row, column in cage.cells]
    every_digit = all_digits(cnf.size)
    for base, domain in zip(bases, domains, strict=True):
        cnf.stored += [(-base - digit,) for digit in digits_in(every_digit ^ domain)]
    if len(bases) == 1 or not all(domains):
        return
    if len(bases) == 2:
        _add_pair(cnf, cage, *bases)
        return
    fillings = fillings_of(cage, cnf.size)
    if fillings is None or fillings.every.bit_count() > _MOST_SELECTORS:
        _add_arithmetic(cnf, cage, bases, domains)
    else:
        _add_selectors(cnf, fillings, bases)


def _add_pair(cnf: Cnf, cage: Cage, first: int, second: int) -> None:
    """A digit in one cell needs one of its partners in the other."""
    for digit, others in pair_partners(cage, cnf.size).items():
        cnf.stored.append([-first - digit, *[second + other for other in others]])
        cnf.stored.append([-second - digit, *[first + other for other in others]])


def _add_selectors(cnf: Cnf, fillings: Fillings, bases: list[int]) -> None:
    """A selector per filling sets its digits, and a digit needs a filling that has it."""
    listed = fillings.all_listed
    selectors = cnf.new_variables(len(listed))
    for base, digits in zip(bases, zip(*listed, strict=True), strict=True):
        support: dict[int, list[int]] = {digit: [-base - digit] for digit in digits}
        for selector, digit in zip(selectors, digits, strict=True):
            cnf.stored.append((-selector, base + digit))
            support[digit].append(selector)
        cnf.stored += support.values()


def _add_arithmetic(cnf: Cnf, cage: Cage, bases: list[int], domains: list[int]) -> None:
    """Some reading of the clue holds. Readings with the same weights share one adder."""
    options = possible_readings(cage, cnf.size)
    selectors = cnf.new_variables(len(options))
    cnf.at_least_one(selectors)
    wanted: dict[tuple[int, ...], list[tuple[int, int]]] = {}
    for selector, reading in zip(selectors, options, strict=True):
        if reading.largest:
            cnf.stored.append([-selector, *[base + reading.largest for base in bases]])
        for weights, total in equations(reading, cnf.size):
            wanted.setdefault(weights, []).append((selector, total))
    for weights, totals in wanted.items():
        terms = [
            [(base + digit, weights[digit]) for digit in digits_in(domain)]
            for base, domain in zip(bases, domains, strict=True)
        ]
        added = add_up(cnf, terms, max(total for _, total in totals))
        for selector, total in totals:
            literals = added.equal_to(total)
            if literals is None:
                cnf.stored.append((-selector,))
            else:
                cnf.stored += [(-selector, literal) for literal in literals]
