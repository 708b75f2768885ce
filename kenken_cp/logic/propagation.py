"""The one propagation that the solver, the generator and the human techniques share.

It applies three rules until none of them removes anything: a cage keeps only the digits of its live
fillings; a digit that a cage must put in a line leaves the rest of that line (which covers naked
singles); and a digit with one place left in a line goes there.
"""

from collections.abc import Iterable

from kenken_cp.caches import BoundedCache
from kenken_cp.deadline import NO_DEADLINE, Deadline
from kenken_cp.fillings import shape_of
from kenken_cp.logic.board import Layout, layout_of
from kenken_cp.logic.cage_filter import CageFilter, Claim
from kenken_cp.puzzle import Cage, Cell, Op

# Memory that one placed cage may spend on remembering its answers. One large board fills it.
_MEMO_BITS = 400_000
_MOST_SHAPE_ANSWERS = 4096
# Up to this size a whole round takes microseconds, so the clock is read once a round.
_QUICK_SIZE = 12


class _Shape(dict[int, tuple[int, list[Claim]]]):
    """Maps a cage's candidates, as a board with the cage in the corner, to what remains of them.

    Shared by all the puzzles that have this clue on this shape.
    """

    def __init__(self, op: Op | None, target: int, shape: tuple[Cell, ...], layout: Layout) -> None:
        self.filter = CageFilter(op, target, shape, layout.size)
        self.shifts = [row * layout.row_width + column * layout.cell_width for row, column in shape]
        self.digits = layout.digits
        self.mask = sum([self.digits << shift for shift in self.shifts])

    def __missing__(self, fields: int) -> tuple[int, list[Claim]]:
        digits = self.digits
        narrowed = self.filter.narrow([fields >> shift & digits for shift in self.shifts])
        remaining = 0
        claims: list[Claim] = []
        if narrowed is not None:
            masks, claims = narrowed
            for mask, shift in zip(masks, self.shifts, strict=True):
                remaining |= mask << shift
        if len(self) > _MOST_SHAPE_ANSWERS:
            self.clear()
        _SHAPES.charge(450 + fields.bit_length() // 4)
        self[fields] = self[remaining] = answer = remaining, claims
        return answer


_SHAPES: BoundedCache[tuple[object, ...], _Shape] = BoundedCache(megabytes=32)


class PlacedCage(dict[int, int]):
    """Maps the board's bits inside one cage to a mask of all that the cage leaves possible."""

    __slots__ = ("_column", "_layout", "_room", "_row", "_shape", "_shift", "cage", "mask")

    def __init__(self, cage: Cage, layout: Layout, has_no_clue: bool = False) -> None:
        shape = shape_of(cage.cells)
        op = None if has_no_clue else cage.op
        key = (op, cage.target, shape, layout.size)
        known = _SHAPES.get(key)
        if known is None:
            known = _Shape(op, cage.target, shape, layout)
            fillings = known.filter.fillings
            held = fillings.every.bit_length() * len(shape) * layout.size // 8 if fillings else 0
            _SHAPES.store(key, known, 1500 + held)
        self.cage = cage
        self._shape = known
        self._layout = layout
        self._row = cage.cells[0][0]
        self._column = cage.cells[0][1] - shape[0][1]
        self._shift = self._row * layout.row_width + self._column * layout.cell_width
        self._room = _MEMO_BITS // (layout.size * layout.row_width)
        self.mask = known.mask << self._shift

    @property
    def filter(self) -> CageFilter:
        return self._shape.filter

    def __missing__(self, inside: int) -> int:
        remaining, claims = self._shape[inside >> self._shift]
        if not remaining:
            return 0
        layout = self._layout
        removed = self.mask
        for line, digits in claims:
            offset = self._row if line < layout.size else self._column
            removed |= digits * layout.line_ones[line + offset]
        remaining <<= self._shift
        possible = layout.full ^ removed | remaining
        if len(self) > self._room:
            self.clear()
        self[inside] = self[remaining] = possible
        return possible


class Propagator:
    """Propagation over cages that cover the grid. `failed` is the cage that last met a dead end."""

    def __init__(self, size: int, cages: Iterable[Cage], deadline: Deadline = NO_DEADLINE) -> None:
        self.layout = layout_of(size)
        self.deadline = deadline
        self.failed: PlacedCage | None = None
        self.cages: list[PlacedCage] = []
        self.replace_cages(cages)

    def replace_cages(self, cages: Iterable[Cage]) -> None:
        """Cages that stay keep the answers that they remember, so a small change is cheap."""
        kept = {id(placed.cage): placed for placed in self.cages}
        self.cages = []
        for cage in cages:
            placed = kept.get(id(cage))
            if placed is None:
                self.deadline.check()
                placed = PlacedCage(cage, self.layout)
            self.cages.append(placed)

    def drop_clue(self, cage: Cage) -> None:
        """Leave the cage's cells to their rows and columns alone."""
        self.cages = [placed for placed in self.cages if placed.cage is not cage]
        self.cages += [PlacedCage(Cage(Op.GIVEN, 0, [c]), self.layout, True) for c in cage.cells]

    def start(self) -> int:
        """The board that the clues alone lead to."""
        return self.run(self.layout.full, self.layout.full)

    def run(self, board: int, changed: int) -> int:
        """Propagate to a fixed point, or to 0. `changed` has a bit in each cell to look at."""
        check_clock = self.deadline.check
        slow = self.layout.size > _QUICK_SIZE
        while changed:
            check_clock()
            before = board
            for cage in self.cages:
                if changed & cage.mask:
                    board &= cage[board & cage.mask]
                    if not board:
                        self.failed = cage
                        return 0
                    if slow:
                        check_clock()
            board = self.layout.place_hidden_singles(board)
            if not board:
                self.failed = None
                return 0
            changed = before ^ board
        return board
