"""All the candidates of a grid as one integer, a *board*. It is private to the pure engine.

Each cell has a field of size + 1 bits: its mask, and a spare bit above that takes carries. One
operation on the integer then acts on every cell at once, and a search needs no copying or undoing.
The board 0 stands for a contradiction.
"""

from collections.abc import Sequence
from functools import lru_cache

from kenken_cp.model.masks import bit_positions


class BoardLayout:
    """The masks and whole-board operations for one size. It knows nothing of cages."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.digits = (1 << size) - 1
        self.cell_width = size + 1
        self.row_width = size * self.cell_width
        across = sum(1 << column * self.cell_width for column in range(size))
        down = sum(1 << row * self.row_width for row in range(size))
        self.ones = across * down
        self.full = self.ones * self.digits
        # Multiplying a set of digits by one of these copies it to every cell of that line.
        self.line_ones = [across << row * self.row_width for row in range(size)] + [
            down << column * self.cell_width for column in range(size)
        ]
        self._directions = [
            (_folds(size, self.cell_width), down * self.digits, across),
            (_folds(size, self.row_width), across * self.digits, down),
        ]
        self._row_shifts = range(0, size * self.row_width, self.row_width)
        self._column_shifts = range(0, self.row_width, self.cell_width)

    def unpack(self, board: int) -> list[int]:
        """Each cell's candidates, by cell number."""
        digits, whole_row = self.digits, (1 << self.row_width) - 1
        rows = [board >> shift & whole_row for shift in self._row_shifts]
        return [row >> shift & digits for row in rows for shift in self._column_shifts]

    def pack(self, candidates: Sequence[int]) -> int:
        board = 0
        for start in reversed(range(0, len(candidates), self.size)):
            row = 0
            for mask in reversed(candidates[start : start + self.size]):
                row = row << self.cell_width | mask
            board = board << self.row_width | row
        return board

    def without_lowest(self, board: int) -> int:
        """Each cell less its lowest candidate: 0 exactly when the board is solved."""
        return board & (board - self.ones)

    def cells_of(self, bits: int) -> int:
        """The whole field of every cell that has one of `bits`."""
        carries = (bits + self.full) >> self.size & self.ones
        return (carries << self.size) - carries

    def place_hidden_singles(self, board: int) -> int:
        """Fix each digit that has one place left in a line; 0 if some digit has none."""
        hidden = 0
        for folds, first_cells, spread in self._directions:
            once, twice = board, 0
            for shift, doubles in folds:
                if doubles:
                    further = once >> shift
                    twice |= twice >> shift | once & further
                else:
                    further = board >> shift
                    twice |= once & further
                once |= further
            if once & first_cells != first_cells:
                return 0
            hidden |= (first_cells ^ twice & first_cells) * spread
        return self.keep_only(board, hidden & board)

    def keep_only(self, board: int, kept: int) -> int:
        """The board, but that each cell with a bit in `kept` has only those."""
        return board ^ board & self.cells_of(kept) | kept

    def digits_among(self, bits: int) -> int:
        """The digits that any cell has, when few cells have any."""
        digits, width = 0, self.cell_width
        while bits:
            shift = (bits.bit_length() - 1) // width * width
            top = bits >> shift
            digits |= top
            bits ^= top << shift
        return digits

    def place_singles(self, board: int, placed: int) -> tuple[int, int]:
        """The board, or 0, and the bits of its placed digits, once no single is left."""
        size, line_ones = self.size, self.line_ones
        while (board := self.place_hidden_singles(board)) and self.cells_of(board) == self.full:
            singles = board & ~self.cells_of(self.without_lowest(board))
            if singles == placed:
                return board, placed
            for bit in bit_positions(singles ^ placed):
                cell, index = divmod(bit, self.cell_width)
                board &= ~((line_ones[cell // size] ^ line_ones[size + cell % size]) << index)
            placed = singles
        return 0, placed


def _folds(size: int, stride: int) -> list[tuple[int, bool]]:
    """Steps that merge `size` fields into the first: each doubles the span covered, or adds one."""
    steps = []
    span = 1
    for bit in bin(size)[3:]:
        steps.append((span * stride, True))
        span *= 2
        if bit == "1":
            steps.append((span * stride, False))
            span += 1
    return steps


@lru_cache(maxsize=16)
def layout_of(size: int) -> BoardLayout:
    return BoardLayout(size)
