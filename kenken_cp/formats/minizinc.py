"""The `minizinc` format, which is only written: a model for any solver that MiniZinc drives."""

from kenken_cp.core.limits import require_solving_size
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.encoders.minizinc import encode
from kenken_cp.runtime.deadline import NO_DEADLINE, Deadline


def write(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> str:
    require_solving_size(puzzle.size)
    return encode(puzzle, deadline)
