"""The one propagation that the solver, the generator and the human techniques share.

It applies three rules until none of them removes anything: a cage keeps only the digits of its live
fillings; a digit that a cage must put in a line leaves the rest of that line (which covers naked
singles); and a digit with one place left in a line goes there.
"""

from collections.abc import Collection, Iterable
from operator import lshift

from kenken_cp.engine.board import Layout, layout_of
from kenken_cp.model.cage_filter import CageFilter, Narrowed
from kenken_cp.model.fillings import shape_of
from kenken_cp.operators import Op
from kenken_cp.puzzle import Cage, Cell
from kenken_cp.runtime.caches import BoundedCache
from kenken_cp.runtime.deadline import NO_DEADLINE, Deadline

# Memory that one placed cage may spend on remembering its answers. One large board fills it.
_MEMO_BITS = 400_000
_MOST_SHAPE_ANSWERS = 4096
# Up to this size a whole round takes microseconds, so the clock is read once a round.
_QUICK_SIZE = 12

# Three boards: the cage's remaining candidates, its claims on rows in their first cells, and its
# claims on columns in theirs.
_Answer = tuple[int, int, int]
_DEAD_END = 0, 0, 0


class _Shape(dict[int, _Answer]):
    """Maps a cage's candidates, as a board with the cage in the corner, to what remains of them.

    Shared by all the puzzles that have this clue on this shape.
    """

    def __init__(self, op: Op | None, target: int, shape: tuple[Cell, ...], layout: Layout) -> None:
        self.filter = CageFilter(op, target, shape, layout.size)
        self.shifts = [row * layout.row_width + column * layout.cell_width for row, column in shape]
        self._layout = layout
        self.mask = sum([layout.digits << shift for shift in self.shifts])
        self._by_live: dict[int, _Answer] = {}

    def __missing__(self, fields: int) -> _Answer:
        if len(self) > _MOST_SHAPE_ANSWERS:
            self.clear()
            self._by_live.clear()
        digits, fillings = self._layout.digits, self.filter.fillings
        candidates = [fields >> shift & digits for shift in self.shifts]
        if fillings is None:
            answer = self._packed(self.filter.narrow(candidates))
        elif not (live := fillings.live(candidates)):
            answer = _DEAD_END
        elif live in self._by_live:  # many sets of candidates leave the same fillings
            answer = self._by_live[live]
        else:
            answer = self._by_live[live] = self._packed(self.filter.narrow_to(live, candidates))
            _SHAPES.charge(250 + (2 * fields.bit_length() + live.bit_length()) // 8)
        _SHAPES.charge(100 + fields.bit_length() // 8)
        self[fields] = answer
        return answer

    def _packed(self, narrowed: Narrowed | None) -> _Answer:
        if narrowed is None:
            return _DEAD_END
        masks, claims = narrowed
        layout = self._layout
        on_rows = on_columns = 0
        for line, digits in claims:
            if line < layout.size:
                on_rows |= digits << line * layout.row_width
            else:
                on_columns |= digits << (line - layout.size) * layout.cell_width
        return sum(map(lshift, masks, self.shifts)), on_rows, on_columns


_SHAPES: BoundedCache[tuple[object, ...], _Shape] = BoundedCache(megabytes=32)


class PlacedCage(dict[int, int]):
    """Maps the board's bits inside one cage to a mask of all that the cage leaves possible."""

    __slots__ = ("_across", "_down", "_layout", "_room", "_shape", "_shift", "cage", "mask")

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
        self._down = cage.cells[0][0] * layout.row_width
        self._across = (cage.cells[0][1] - shape[0][1]) * layout.cell_width
        self._shift = self._down + self._across
        self._room = _MEMO_BITS // (layout.size * layout.row_width)
        self.mask = known.mask << self._shift

    @property
    def filter(self) -> CageFilter:
        return self._shape.filter

    def __missing__(self, inside: int) -> int:
        remaining, on_rows, on_columns = self._shape[inside >> self._shift]
        if not remaining:
            return 0
        layout = self._layout
        removed = self.mask
        if on_rows:
            removed |= on_rows * layout.line_ones[0] << self._down
        if on_columns:
            removed |= on_columns * layout.line_ones[layout.size] << self._across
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

    def without_clues(self, dropped: Collection[Cage]) -> "Propagator":
        """A copy that leaves the cells of those cages to their rows and columns alone."""
        copy = Propagator(self.layout.size, [], self.deadline)
        first_cells = {cage.cells[0] for cage in dropped}
        copy.cages = [placed for placed in self.cages if placed.cage.cells[0] not in first_cells]
        copy.cages += [
            PlacedCage(Cage(Op.GIVEN, 0, [cell]), self.layout, has_no_clue=True)
            for cage in dropped
            for cell in cage.cells
        ]
        return copy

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
