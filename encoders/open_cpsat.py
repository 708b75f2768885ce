"""`cpsat_model`: the CP-SAT model, for users to build on."""

from dataclasses import dataclass

from ortools.sat.python.cp_model import CpModel, IntVar

from kenken_cp.core.limits import DEFAULT_TIMEOUT, require_solving_size
from kenken_cp.core.puzzle import Puzzle, require_puzzle
from kenken_cp.encoders.cpsat import CpSatEncoding
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import Deadline


@dataclass(frozen=True)
class PuzzleCpModel:
    """`cells[row][column]`, from 0, is the digit in that cell. The first is named r1c1."""

    model: CpModel
    cells: list[list[IntVar]]


def cpsat_model(puzzle: Puzzle, *, timeout: float = DEFAULT_TIMEOUT) -> PuzzleCpModel:
    """A new OR-Tools model with one solution for each of the puzzle's, and no objective or hint.

    `timeout` bounds the building of it.
    """
    require_puzzle(puzzle)
    require_solving_size(puzzle.size)
    deadline = Deadline(timeout)
    model = Model.of(puzzle, deadline)
    encoding = CpSatEncoding(model, deadline, for_users=True)
    rows = model.lines[: model.size]
    return PuzzleCpModel(encoding.cp_model, [[encoding.values[cell] for cell in r] for r in rows])
