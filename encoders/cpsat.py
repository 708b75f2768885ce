"""Puzzle to CP-SAT model. Clues become linear constraints in which no number is large."""

from collections.abc import Sequence

from ortools.sat.python.cp_model import CpModel, Domain, IntVar, LinearExpr

from kenken_cp.encoders.cpsat_counts import Counts, add_clue, add_digit_totals, by_digit, new_counts
from kenken_cp.encoders.domains import cage_domains, pair_partners
from kenken_cp.model.fillings import digits_in, has_wide_cages
from kenken_cp.puzzle import Cage, Cell, Grid, Puzzle
from kenken_cp.runtime.deadline import NO_DEADLINE, Deadline


class CpSatModel:
    def __init__(self, puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> None:
        self.model = CpModel()
        self.size = size = puzzle.size
        self.has_wide_cages = has_wide_cages(puzzle)
        self._holds: dict[Cell, dict[int, IntVar]] = {}
        self._values: dict[Cell, IntVar] = {}

        # Each cell holds one of the digits that its clue allows.
        for cage in puzzle.cages:
            deadline.check()
            self._add_cells(cage)

        # No digit repeats in a row or a column.
        for line in range(size):
            self._add_all_different([(line, column) for column in range(size)])
            self._add_all_different([(row, line) for row in range(size)])

        # Each cage meets its clue.
        in_all_cages: Counts = []
        for cage in puzzle.cages:
            deadline.check()
            counts = self._digit_counts(cage)
            in_all_cages += counts
            if len(cage.cells) == 2:
                self._add_pair(cage)
            elif len(cage.cells) > 2:
                add_clue(self.model, cage, counts, size)
        if self.has_wide_cages:
            add_digit_totals(self.model, in_all_cages, size)

    def _add_cells(self, cage: Cage) -> None:
        partners = pair_partners(cage, self.size) if len(cage.cells) == 2 else {}
        first = cage.cells[0]
        for cell, domain in zip(cage.cells, cage_domains(cage, self.size), strict=True):
            if cell != first and partners and all(len(x) == 1 for x in partners.values()):
                # One digit of the pair decides the other, so the same literals serve both cells.
                literals = {partners[d][0]: literal for d, literal in self._holds[first].items()}
            else:
                literals = {digit: self.model.new_bool_var("") for digit in digits_in(domain)}
                self.model.add_exactly_one(literals.values())
            self._holds[cell] = literals
            if self.has_wide_cages:
                self._values[cell] = self._new_value(literals)

    def _new_value(self, literals: dict[int, IntVar]) -> IntVar:
        value = self.model.new_int_var_from_domain(Domain.from_values([*literals] or [0]), "")
        for digit, literal in literals.items():
            self.model.add(value == digit).only_enforce_if(literal)
            self.model.add(value != digit).only_enforce_if(~literal)
        return value

    def _add_all_different(self, cells: list[Cell]) -> None:
        if self.has_wide_cages:
            self.model.add_all_different([self._values[cell] for cell in cells])
            return
        # This is what CP-SAT expands AllDifferent to. On an ordinary puzzle the expanding takes
        # longer than the search, and would be done again for each solution.
        line = [self._holds[cell] for cell in cells]
        for digit in range(1, self.size + 1):
            self.model.add_exactly_one([cell[digit] for cell in line if digit in cell])

    def _digit_counts(self, cage: Cage) -> Counts:
        """In a large cage only how often each digit occurs matters, so give that a variable."""
        literals = [pair for cell in cage.cells for pair in self._holds[cell].items()]
        if not self.has_wide_cages:
            return literals
        places = by_digit(literals)
        counts = new_counts(self.model, cage, places)
        for digit, count in counts:
            self.model.add(LinearExpr.sum(places[digit]) == count)
        return counts

    def _add_pair(self, cage: Cage) -> None:
        """A digit in one cell needs a partner in the other: for `-`, at the absolute difference."""
        first, second = (self._holds[cell] for cell in cage.cells)
        partners = pair_partners(cage, self.size)
        for here, there in (first, second), (second, first):
            for digit, literal in here.items():
                needed = [there[other] for other in partners[digit]]
                if needed[0] is not literal:
                    self.model.add_bool_or([~literal, *needed])

    def literals(self, grid: Grid) -> list[IntVar]:
        """The literals that are true in `grid`, which must meet every clue."""
        return [digits[grid[row][column]] for (row, column), digits in self._holds.items()]

    def block(self, grid: Grid) -> None:
        """It names cell digits alone, so that selectors cannot make one grid count twice."""
        self.model.add_bool_or([~literal for literal in self.literals(grid)])

    def decode(self, values: Sequence[int]) -> Grid:
        """`values` has each variable's value, by index."""
        digit_at = {
            cell: digit
            for cell, literals in self._holds.items()
            for digit, literal in literals.items()
            if values[literal.index]
        }
        lines = range(self.size)
        return tuple(tuple(digit_at[row, column] for column in lines) for row in lines)
