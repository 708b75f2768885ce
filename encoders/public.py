"""`cnf` and `cpsat_model`, for users to build on. Each imports only its own solver."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.digits import digits_in_words
from kenken_cp.core.errors import PuzzleError
from kenken_cp.core.geometry import cell_name
from kenken_cp.core.limits import DEFAULT_TIMEOUT, MOST_WRITTEN_CLAUSES, require_solving_size, whole
from kenken_cp.core.puzzle import Puzzle, require_puzzle
from kenken_cp.core.quoting import short_repr
from kenken_cp.encoders.cnf import Cnf, encode
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import Deadline

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, IntVar


class PuzzleCnf:
    """`formula` is a python-sat CNF. Variables above `formula.nv` are free for other uses."""

    def __init__(self, encoded: Cnf) -> None:
        from pysat.formula import CNF

        self._encoded = encoded
        self.formula = CNF()
        self.formula.clauses = list(map(list, encoded.clauses))
        self.formula.nv = encoded.variable_count

    def variable(self, row: int, column: int, digit: int) -> int:
        """True when that cell, counted from 0, holds that digit."""
        cell = whole(row, "a row"), whole(column, "a column")
        digit, digits = whole(digit, "a digit"), self._encoded.digits
        if not all(0 <= place < digits.size for place in cell):
            raise PuzzleError(
                f"rows and columns go from 0 to {digits.size - 1}, not {short_repr(cell)}"
            )
        if digit not in digits.index_of:
            raise PuzzleError(
                f"the digits are {digits_in_words(digits.values)}, not {short_repr(digit)}"
            )
        return self._encoded.variable(*cell, digit)

    def decode(self, model: Iterable[int]) -> Grid:
        """The grid in a solver's model. Only the true literals are needed, in any order."""
        if not isinstance(model, Iterable):
            raise PuzzleError(f"a model must be a list of literals, not {short_repr(model)}")
        true = {whole(literal, "a literal") for literal in model}
        digits, found = self._encoded.digits, []
        for cell in product(range(digits.size), range(digits.size)):
            held = [d for d in digits.values if self._encoded.variable(*cell, d) in true]
            if len(held) != 1:
                raise PuzzleError(f"the model gives {cell_name(cell)} {len(held)} digits, not one")
            found += held
        return digits.in_rows(found)


def cnf(puzzle: Puzzle, *, timeout: float = DEFAULT_TIMEOUT) -> PuzzleCnf:
    """A new formula with one model for each of the puzzle's solutions.

    `timeout` bounds the building of it.
    """
    model, deadline = _model_of(puzzle, timeout)
    return PuzzleCnf(encode(model, deadline, countable=True, most_clauses=MOST_WRITTEN_CLAUSES))


@dataclass(frozen=True)
class PuzzleCpModel:
    """`cells[row][column]`, from 0, is the digit in that cell. The first is named r1c1."""

    model: "CpModel"
    cells: "list[list[IntVar]]"


def cpsat_model(puzzle: Puzzle, *, timeout: float = DEFAULT_TIMEOUT) -> PuzzleCpModel:
    """A new OR-Tools model with one solution for each of the puzzle's, and no objective or hint.

    `timeout` bounds the building of it.
    """
    from kenken_cp.encoders.cpsat import CpSatEncoding

    model, deadline = _model_of(puzzle, timeout)
    encoding = CpSatEncoding(model, deadline, for_users=True)
    rows = model.houses[: model.size]
    return PuzzleCpModel(encoding.cp_model, [[encoding.values[cell] for cell in r] for r in rows])


def _model_of(puzzle: Puzzle, timeout: float) -> tuple[Model, Deadline]:
    require_puzzle(puzzle)
    require_solving_size(puzzle.size)
    deadline = Deadline(timeout)
    return Model.of(puzzle, deadline), deadline
