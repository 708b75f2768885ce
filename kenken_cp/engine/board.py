"""All the candidates of a grid as one integer, a *board*. It is private to the pure engine.

Each cell has a field of size + 1 bits: its mask, and a spare bit above that takes carries. One
operation on the integer then acts on every cell at once, and a search needs no copying or undoing.
The board 0 stands for a contradiction.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from kenken_cp.core.geometry import Geometry
from kenken_cp.model.masks import bit_positions

# Steps that merge a house's fields into its first: a shift, and whether it doubles the span covered
# or adds one field.
_Folds = list[tuple[int, bool]]


class BoardLayout:
    """The masks and whole-board operations for one set of houses. It knows nothing of cages."""

    def __init__(self, geometry: Geometry) -> None:
        self.size = size = geometry.size
        self.digits = (1 << size) - 1
        self.cell_width = size + 1
        self.row_width = size * self.cell_width
        self.ones = self._ones_in(range(size**2))
        self.full = self.ones * self.digits
        # Multiplying a set of digits by one of these copies it to every cell of that house.
        self.house_ones = list(map(self._ones_in, geometry.members))
        self._houses_of = geometry.houses_of
        self._families = [
            (self._folds(offsets), self._ones_in(firsts) * self.digits, self._ones_in(offsets))
            for offsets, firsts in _families(geometry)
        ]
        self._row_shifts = range(0, size * self.row_width, self.row_width)
        self._column_shifts = range(0, self.row_width, self.cell_width)

    def _ones_in(self, cells: Sequence[int]) -> int:
        return sum(1 << cell * self.cell_width for cell in cells)

    def _folds(self, offsets: Sequence[int]) -> _Folds:
        """Evenly spaced cells, as a line's are, take far fewer steps than there are cells."""
        shifts = [offset * self.cell_width for offset in offsets]
        if len({after - before for before, after in pairwise(offsets)}) > 1:
            return [(shift, False) for shift in shifts[1:]]
        steps, span = [], 1
        for bit in bin(self.size)[3:]:
            steps.append((shifts[span], True))
            span *= 2
            if bit == "1":
                steps.append((shifts[span], False))
                span += 1
        return steps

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
        """Fix each digit that has one place left in a full house; 0 if some digit has none."""
        hidden = 0
        for folds, first_cells, spread in self._families:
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
        while (board := self.place_hidden_singles(board)) and self.cells_of(board) == self.full:
            singles = board & ~self.cells_of(self.without_lowest(board))
            if singles == placed:
                return board, placed
            for bit in bit_positions(singles ^ placed):
                cell, index = divmod(bit, self.cell_width)
                seeing = 0
                for house in self._houses_of[cell]:
                    seeing |= self.house_ones[house]
                board &= ~(seeing << index) | 1 << bit
            placed = singles
        return 0, placed


def _families(geometry: Geometry) -> list[tuple[tuple[int, ...], list[int]]]:
    """Full houses of one shape that do not overlap, which one fold serves: the rows, or the boxes.

    Each is the offsets of a house's cells from its first, and the first cells.
    """
    families: dict[tuple[int, ...], list[tuple[list[int], set[int]]]] = {}
    for cells in geometry.members:
        if len(cells) == geometry.size:
            alike = families.setdefault(tuple([cell - cells[0] for cell in cells]), [])
            if not alike or not alike[-1][1].isdisjoint(cells):
                alike.append(([], set()))
            firsts, covered = alike[-1]
            firsts.append(cells[0])
            covered.update(cells)
    return [(offsets, firsts) for offsets, alike in families.items() for firsts, _ in alike]


layout_of = lru_cache(maxsize=16)(BoardLayout)
