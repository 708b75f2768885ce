"""How far the techniques of a level get, with no steps recorded: the generator's fast path."""

from collections.abc import Iterable
from functools import cached_property

from kenken_cp.engine.board import Layout
from kenken_cp.engine.propagation import Propagator
from kenken_cp.logic.deduction import remove_from
from kenken_cp.logic.levels import EASY, EXTREME, LEVELS
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques import BEYOND_PROPAGATION
from kenken_cp.logic.techniques.clashes import CAGE_CLASH
from kenken_cp.logic.techniques.subsets import NAKED_SUBSET
from kenken_cp.model.fillings import bit_positions
from kenken_cp.puzzle import Cage, Puzzle
from kenken_cp.runtime.deadline import NO_DEADLINE, Deadline

# Any order reaches the same board. These two remove the most for the time that they take.
_PRODUCTIVE_FIRST = tuple(dict.fromkeys([NAKED_SUBSET, CAGE_CLASH, *BEYOND_PROPAGATION]))


def closure(
    size: int,
    cages: Iterable[Cage],
    level: str,
    deadline: Deadline = NO_DEADLINE,
    board: int | None = None,
) -> int:
    """The board that the techniques up to `level` reach, from `board` or an empty grid.

    Every solution on the first board is on the last. No trial is made, so extreme is as expert.
    """
    return Closures(Propagator(size, cages, deadline)).at(level, board)


def level_of(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> str:
    """The lowest level whose techniques finish a puzzle that is known to be unique."""
    closures = Closures(Propagator(puzzle.size, puzzle.cages, deadline))
    board = None
    for level in LEVELS[:-1]:
        board = closures.at(level, board)
        if not closures.layout.without_lowest(board):
            return level
    return EXTREME


class Closures:
    """Closures of the same cages. A later one is spared what an earlier one looked at."""

    def __init__(self, propagator: Propagator) -> None:
        self._propagator = propagator
        self.layout = propagator.layout

    @cached_property
    def _position(self) -> Position:
        return Position(self._propagator)

    def at(self, level: str, board: int | None = None) -> int:
        layout = self.layout
        if board is None:
            board = layout.full
        if level == EASY:
            return self._easy(board)
        allowed = LEVELS[: LEVELS.index(level) + 1]
        techniques = [technique for technique in _PRODUCTIVE_FIRST if technique.level in allowed]
        board = self._propagator.run(board, layout.full)
        while board and layout.without_lowest(board):
            marks = layout.unpack(board)
            self._position.set_marks(marks.copy())
            for technique in techniques:
                if deductions := list(technique.find(self._position)):
                    break
            else:
                break
            for deduction in deductions:
                remove_from(marks, deduction.removed)
            narrower = layout.pack(marks)
            board = self._propagator.run(narrower, board ^ narrower) if all(marks) else 0
        return board

    def _easy(self, board: int) -> int:
        """Singles and cage digits, a whole board at a time."""
        layout, cages = self.layout, self._propagator.cages
        check_clock = self._propagator.deadline.check
        # Asking a cage about its last answer, and not the wider board, finds more in its memory.
        supported = [cage.mask for cage in cages]
        ones = layout.full // layout.digits
        placed = seen = 0
        while True:
            board, placed = _place_singles(board, placed, layout)
            if board in (0, seen):
                return board
            changed, seen = board ^ seen, board
            unplaced = layout.full ^ layout.cells_of(placed)
            for index, cage in enumerate(cages):
                if changed & (mask := cage.mask):
                    check_clock()
                    supported[index] = kept = cage[board & supported[index]] & mask
                    if not kept:
                        return 0
                    if empty := mask & unplaced:
                        used = _digits_among(kept & empty, layout)
                        board &= ~empty | used * (empty >> 1 & ones)


def _digits_among(bits: int, layout: Layout) -> int:
    """The digits that any cell has, when few cells have any."""
    digits, width = 0, layout.cell_width
    while bits:
        shift = (bits.bit_length() - 1) // width * width
        top = bits >> shift
        digits |= top
        bits ^= top << shift
    return digits


def _place_singles(board: int, placed: int, layout: Layout) -> tuple[int, int]:
    """The board, or 0, and the bits of its placed digits, once no single is left."""
    size, line_ones = layout.size, layout.line_ones
    while (board := layout.place_hidden_singles(board)) and layout.cells_of(board) == layout.full:
        singles = board & ~layout.cells_of(layout.without_lowest(board))
        if singles == placed:
            return board, placed
        for bit in bit_positions(singles ^ placed):
            cell, digit = divmod(bit, layout.cell_width)
            board &= ~((line_ones[cell // size] ^ line_ones[size + cell % size]) << digit)
        placed = singles
    return 0, placed
