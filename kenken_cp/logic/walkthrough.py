"""What the ladder says about a unique puzzle: its whole solve, or the next digit of a player's."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from kenken_cp.engine.choice import engine_for
from kenken_cp.logic.deduction import Move
from kenken_cp.logic.ladder import moves_from
from kenken_cp.logic.levels import EASY
from kenken_cp.logic.position import Position
from kenken_cp.logic.steps import Step, told
from kenken_cp.logic.trimming import trimmed
from kenken_cp.logic.wording import listed
from kenken_cp.model.model import Model
from kenken_cp.puzzle import Cell, Entries, Grid, Puzzle, cell_name
from kenken_cp.runtime.deadline import Deadline

_MOST_CAGES_NAMED = 3


class Walkthrough:
    """The moves that finish a puzzle. They are put into words only if `steps` is asked for."""

    def __init__(self, puzzle: Puzzle, solution: Grid, deadline: Deadline) -> None:
        self._start = _empty_position(puzzle, solution, deadline)
        self._moves = trimmed(list(moves_from(self._start.copy())), self._start)
        techniques = sorted([move.technique for move in self._moves], key=lambda t: t.weight)
        self.level = techniques[-1].level
        self.techniques = dict(Counter(technique.name for technique in techniques))
        self.score = _weight_of(self._moves)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return tuple([step for step, _ in told(self._moves, self._start)])


def _weight_of(moves: Sequence[Move]) -> int:
    return sum([technique.weight + _weight_of(deduction.chain) for technique, deduction in moves])


class NextDigit(NamedTuple):
    """The steps to one more digit. The other fields point to the hardest, and give no digit."""

    cells: tuple[Cell, ...]
    technique: str
    nudge: str
    steps: tuple[Step, ...]


def next_digit(puzzle: Puzzle, solution: Grid, entries: Entries, deadline: Deadline) -> NextDigit:
    """The entries must be right, and leave a cell empty."""
    start = _empty_position(puzzle, solution, deadline)
    for cell, digit in enumerate(digit for row in entries for digit in row):
        if digit is not None:
            start.place(cell, start.digits.index_of[digit])
    moves = []
    for move in moves_from(start.copy()):
        moves.append(move)
        if move.deduction.placed:
            break
    moves = trimmed(moves, start)
    steps, nudges = zip(*told(moves, start), strict=True)
    key = max(range(len(moves)), key=lambda index: (moves[index].technique.weight, index))
    row, column, _ = steps[-1].placed[0]
    nudge = _groundwork(steps[:key], steps[key], start) + nudges[key]
    if key < len(steps) - 1:
        nudge += f" That leads to a digit in {cell_name((row, column))}."
    cells = tuple(sorted({*steps[key].cells, (row, column)}))
    return NextDigit(cells, steps[key].technique, nudge, steps)


def _groundwork(steps: Sequence[Step], key: Step, start: Position) -> str:
    """What to do before the nudge for the key step makes sense."""
    cages = sorted({cage for step in steps for cage in step.cages}.difference(key.cages))
    if len(cages) > _MOST_CAGES_NAMED or any(step.level != EASY for step in steps):
        return "First pencil in the candidates. "
    if not cages:
        return ""
    return f"First see what {listed(start.cages[index].name for index in cages)} can hold. "


def _empty_position(puzzle: Puzzle, solution: Grid, deadline: Deadline) -> Position:
    model = Model.of(puzzle, deadline)
    return Position(engine_for(model, deadline), model.digits.indices_of(solution))
