"""A puzzle as a binary CSP.

There is a variable per cell, whose values are digits, and a variable per cage, whose values are its
fillings. Two cells in a house differ, and a cage agrees with each of its cells.

A value is one bit and a set of values is an integer, so `&` intersects. Digits and fillings
are numbered as in the model.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import factorial

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import LimitError
from kenken_cp.core.limits import MOST_LISTED_CELLS, MOST_LISTED_FILLINGS
from kenken_cp.core.puzzle import cage_name
from kenken_cp.model.cages import CageModel
from kenken_cp.model.fillings import Fillings, orders_of
from kenken_cp.model.masks import indices_in
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import Deadline

# Enough for any cage of a 9x9 killer.
_MOST_ORDERS = factorial(9)

# Each variable's value, or 0 while it has none.
Assignment = list[int]
# Some neighbours of a variable, and the values that they may take.
Support = tuple[Sequence[int], int]


@dataclass
class Counts:
    """The work that a search has done. docs/study.md defines each count."""

    assignments: int = 0
    conflicts: int = 0
    backtracks: int = 0


@dataclass(frozen=True, slots=True)
class CellVariable:
    """`peers` share a house with the cell. `holding[index]` are the fillings with it here."""

    peers: list[int]
    cage: int
    holding: list[int]

    def supports(self, digits: int) -> list[Support]:
        """What the neighbours may take, if this variable is to take one of these values."""
        fillings = 0
        for index in indices_in(digits):
            fillings |= self.holding[index]
        if digits.bit_count() > 1:
            # Whichever digit a peer takes, this cell has another.
            return [((self.cage,), fillings)]
        return [((self.cage,), fillings), (self.peers, ~digits)]

    def allowances(self, assignment: Assignment) -> list[int]:
        """For each assigned neighbour, the values of this variable that agree with it."""
        allowed = [~digit for peer in self.peers if (digit := assignment[peer])]
        if filling := assignment[self.cage]:
            allowed.append(sum([1 << d for d, held in enumerate(self.holding) if held & filling]))
        return allowed


@dataclass(frozen=True, slots=True)
class CageVariable:
    """Its methods mean what a cell's do."""

    cells: list[int]
    fillings: Fillings

    def supports(self, fillings: int) -> list[Support]:
        digits = self.fillings.masks(fillings)
        return [((cell,), held) for cell, held in zip(self.cells, digits, strict=True)]

    def allowances(self, assignment: Assignment) -> list[int]:
        return [
            holding[digit.bit_length() - 1]
            for cell, holding in zip(self.cells, self.fillings.holding, strict=True)
            if (digit := assignment[cell])
        ]


class Csp:
    """Variables are numbered cage by cage in reading order: a cage, then each of its cells."""

    def __init__(self, model: Model, deadline: Deadline) -> None:
        self._digits = model.digits
        listed = sorted(_listed_cages(model, deadline), key=lambda pair: pair[0].cells)
        # Each cell's variable, by the cell's number.
        self._of_cell = of_cell = [0] * model.size**2
        first = 0
        for cage, _ in listed:
            for number, cell in enumerate(cage.cells, first + 1):
                of_cell[cell] = number
            first += 1 + len(cage.cells)

        self.variables: list[CellVariable | CageVariable] = []
        self.domains: list[int] = []
        houses_of = model.geometry.houses_of
        given = {each.cells[0]: each.domains[0] for each in model.givens}
        for cage, fillings in listed:
            number = len(self.variables)
            self.variables.append(CageVariable([of_cell[cell] for cell in cage.cells], fillings))
            self.domains.append(_each_once(cage, fillings, deadline))
            for cell, holding in zip(cage.cells, fillings.holding, strict=True):
                seen = dict.fromkeys(x for house in houses_of[cell] for x in model.houses[house])
                peers = [of_cell[other] for other in seen if other != cell]
                self.variables.append(CellVariable(peers, number, holding))
                self.domains.append(given.get(cell, model.digits.every))

    def consistent(self, variable: int, values: int, assignment: Assignment) -> int:
        """Those of `values` that agree with every assigned neighbour."""
        for allowed in self.variables[variable].allowances(assignment):
            values &= allowed
        return values

    def to_grid(self, assignment: Assignment) -> Grid:
        return self._digits.grid_of([assignment[variable] for variable in self._of_cell])

    def to_assignment(self, solution: Grid | None) -> Assignment:
        assignment = [0] * len(self.variables)
        if solution is None:
            return assignment
        for variable, mask in zip(self._of_cell, self._digits.masks_of(solution), strict=True):
            assignment[variable] = mask
        return [
            value or self.consistent(variable, self.domains[variable], assignment)
            for variable, value in enumerate(assignment)
        ]


def each_value(values: int) -> Iterator[int]:
    while values:
        value = values & -values
        yield value
        values ^= value


def _listed_cages(model: Model, deadline: Deadline) -> Iterator[tuple[CageModel, Fillings]]:
    for index, cage in enumerate(model.cages):
        deadline.check()
        fillings, cell_count = cage.fillings, len(cage.cells)
        sets = cage.sets if fillings is None else None
        if sets is not None and len(sets) * factorial(cell_count) <= _MOST_ORDERS:
            fillings = Fillings(orders_of(tuple(map(indices_in, sets)), cell_count, model.size))
        if fillings is None:
            raise LimitError(
                f"{cage_name(index, cage.cage)} has too many fillings for a textbook search "
                f"to list (the limits are {MOST_LISTED_CELLS} cells and {MOST_LISTED_FILLINGS:,} "
                "fillings); the backends auto, cpsat and sat can take it"
            )
        yield cage, fillings


def _each_once(cage: CageModel, fillings: Fillings, deadline: Deadline) -> int:
    """The cage's fillings, keeping one bit of any that meets the clue in several ways."""
    forms = cage.forms
    if forms is None or cage.fillings is None or (len(forms) == 1 and forms[0].held is None):
        return fillings.every

    def distinct(alike: int, position: int) -> int:
        """`alike` are fillings with the same digits before `position`."""
        if position == len(cage.cells) or not alike & (alike - 1):
            return alike & -alike
        deadline.check()
        groups = [group for held in fillings.holding[position] if (group := alike & held)]
        return sum([distinct(group, position + 1) for group in groups])

    return distinct(fillings.every, 0)
