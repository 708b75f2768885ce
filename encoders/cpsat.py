"""A model for CP-SAT. Clues become linear constraints in which no number is large."""

from collections.abc import Callable, Sequence

from ortools.sat.python.cp_model import CpModel, Domain, IntVar, LinearExpr

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.geometry import cell_name
from kenken_cp.core.operators import has_linear_forms
from kenken_cp.encoders.cpsat_counts import Counts, add_clue, add_digit_totals, by_digit, new_counts
from kenken_cp.encoders.diagram_clauses import implications
from kenken_cp.model.cages import CageModel
from kenken_cp.model.masks import indices_in
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import NO_DEADLINE, Deadline


class CpSatEncoding:
    """Each cell has a literal for each digit that it may hold, by the digit's index.

    `for_users` also gives each cell an integer variable, in `values` by the cell's number, and lets
    the cells decide every other variable, so that enumerating meets each grid once.
    """

    def __init__(
        self, model: Model, deadline: Deadline = NO_DEADLINE, *, for_users: bool = False
    ) -> None:
        self.cp_model = CpModel()
        self.has_wide_cages = model.has_wide_cages
        self._has_values = for_users or self.has_wide_cages
        self._is_light = model.size <= 9 and not (self._has_values or model.has_sudoku_rules)
        self._digits = model.digits
        self._holds: dict[int, dict[int, IntVar]] = {}
        self.values: dict[int, IntVar] = {}

        # Each cell holds one of the digits that its clue allows.
        for cage in model.cages:
            deadline.check()
            self._add_cells(cage)

        for given in model.givens:
            holds, index = self._holds[given.cells[0]], model.digits.index_of[given.cage.target]
            self.cp_model.add_bool_or([holds[index]] if index in holds else [])

        # No digit repeats in a house: a row, a column, or one that the puzzle lists.
        for house in model.houses:
            self._add_all_different(house)

        # Each cage meets its clue.
        in_all_cages: Counts = []
        for cage in model.cages:
            deadline.check()
            counts = self._digit_counts(cage)
            in_all_cages += counts
            if len(cage.cells) == 2:
                self._add_pair(cage)
            elif len(cage.cells) > 2:
                self._add_longer(cage, counts, for_users)
        if self.has_wide_cages:
            add_digit_totals(self.cp_model, in_all_cages, model.size)

    def _add_cells(self, cage: CageModel) -> None:
        partners = cage.partners if len(cage.cells) == 2 else {}
        first = cage.cells[0]
        for cell, domain in zip(cage.cells, cage.domains, strict=True):
            if cell != first and partners and all(len(x) == 1 for x in partners.values()):
                # One digit of the pair decides the other, so the same literals serve both cells.
                literals = {partners[i][0]: literal for i, literal in self._holds[first].items()}
            else:
                literals = {index: self.cp_model.new_bool_var("") for index in indices_in(domain)}
                self.cp_model.add_exactly_one(literals.values())
            self._holds[cell] = literals
            if self._has_values:
                self.values[cell] = self._new_value(cell, literals)

    def _new_value(self, cell: int, literals: dict[int, IntVar]) -> IntVar:
        digits = {self._digits.values[index]: literal for index, literal in literals.items()}
        name = cell_name(divmod(cell, self._digits.size))
        value = self.cp_model.new_int_var_from_domain(Domain.from_values([*digits] or [0]), name)
        for digit, literal in digits.items():
            self.cp_model.add(value == digit).only_enforce_if(literal)
            self.cp_model.add(value != digit).only_enforce_if(~literal)
        return value

    def _add_all_different(self, cells: Sequence[int]) -> None:
        if self._has_values:
            self.cp_model.add_all_different([self.values[cell] for cell in cells])
            return
        # This is what CP-SAT expands AllDifferent to. On an ordinary puzzle the expanding takes
        # longer than the search, and would be done again for each solution.
        is_full = len(cells) == self._digits.size
        add = self.cp_model.add_exactly_one if is_full else self.cp_model.add_at_most_one
        for places in self._places(cells):
            add(places)

    def _places(self, cells: Sequence[int]) -> list[list[IntVar]]:
        """For each digit's index, its literals in these cells."""
        places: list[list[IntVar]] = [[] for _ in range(self._digits.size)]
        for cell in cells:
            for index, literal in self._holds[cell].items():
                places[index].append(literal)
        return places

    def _digit_counts(self, cage: CageModel) -> Counts:
        """In a wide cage only how often each digit occurs matters, so give that a variable."""
        literals = [pair for cell in cage.cells for pair in self._holds[cell].items()]
        if not self.has_wide_cages:
            return literals
        places = by_digit(literals)
        counts = new_counts(self.cp_model, cage, places)
        for index, count in counts:
            self.cp_model.add(LinearExpr.sum(places[index]) == count)
        return counts

    def _add_pair(self, cage: CageModel) -> None:
        """A digit in one cell needs a partner in the other: for `-`, at the absolute difference."""
        first, second = (self._holds[cell] for cell in cage.cells)
        partners = cage.partners
        # One way round is enough. The other helps a search, but on a small grid it does not pay.
        ways = [(first, second), (second, first)]
        for here, there in ways[:1] if self._is_light else ways:
            for index, literal in here.items():
                needed = [there[other] for other in partners[index]]
                if needed[0] is not literal:
                    self.cp_model.add_bool_or([~literal, *needed])

    def _add_longer(self, cage: CageModel, counts: Counts, for_users: bool) -> None:
        if (sets := cage.sets) is not None:
            self._add_sets(cage, sets)
            return
        if not cage.repeats:
            self._add_all_different(cage.cells)
        if has_linear_forms(cage.cage.op):
            add_clue(self.cp_model, cage, counts, for_enumerating=for_users)
        else:
            self._add_diagram(cage)

    def _add_sets(self, cage: CageModel, sets: Sequence[int]) -> None:
        """One set of digits is chosen. Each digit is in one cell, or else not in that set."""
        chosen = {digits: self.cp_model.new_bool_var("") for digits in sets}
        self.cp_model.add_exactly_one(chosen.values())
        for index, places in enumerate(self._places(cage.cells)):
            lacking = [literal for digits, literal in chosen.items() if not digits >> index & 1]
            self.cp_model.add_exactly_one(places + lacking)

    def _add_diagram(self, cage: CageModel) -> None:
        cells = [self._holds[cell] for cell in cage.cells]
        for cause, needed in implications(
            cage.diagram, cells, lambda: self.cp_model.new_bool_var("")
        ):
            self.cp_model.add_bool_or(needed if cause is None else [~cause, *needed])

    def literals(self, grid: Grid) -> list[IntVar]:
        """The literals that are true in `grid`, which must meet every clue. Each comes once."""
        indices = self._digits.indices_of(grid)
        true = [literals[indices[cell]] for cell, literals in self._holds.items()]
        return list({literal.index: literal for literal in true}.values())

    def block(self, grid: Grid) -> None:
        """It names cell digits alone, so that selectors cannot make one grid count twice."""
        self.cp_model.add_bool_or([~literal for literal in self.literals(grid)])

    def decode(self, is_true: Callable[[IntVar], bool]) -> Grid:
        return self._digits.in_rows(
            next(self._digits.values[i] for i, literal in literals.items() if is_true(literal))
            for _, literals in sorted(self._holds.items())
        )
