"""Cages on a board. Each remembers its answers, since the same candidates come up many times."""

from operator import lshift

from kenken_cp.engine.board import BoardLayout
from kenken_cp.model.cage_filter import Narrowed
from kenken_cp.model.cages import CageKind, CageModel
from kenken_cp.runtime.caches import BoundedCache

# Memory that one placed cage may spend on remembering its answers. One large board fills it.
_MEMO_BITS = 400_000
_MOST_SHAPE_ANSWERS = 4096

# Three boards: the cage's remaining candidates, its claims on rows in their first cells, and its
# claims on columns in theirs.
_Answer = tuple[int, int, int]
_DEAD_END = 0, 0, 0


class _CornerCage:
    """A clue on a shape in the board's corner, shared by all the puzzles that have it anywhere."""

    def __init__(self, cage: CageModel, layout: BoardLayout) -> None:
        self._filter = cage.filter
        self._shifts = [r * layout.row_width + c * layout.cell_width for r, c in cage.shape]
        self._layout = layout
        self.mask = sum([layout.digits << shift for shift in self._shifts])
        self._by_fields: dict[int, _Answer] = {}
        self._by_live: dict[int, _Answer] = {}

    def narrow(self, fields: int) -> _Answer:
        if (answer := self._by_fields.get(fields)) is not None:
            return answer
        if len(self._by_fields) > _MOST_SHAPE_ANSWERS:
            self._by_fields.clear()
            self._by_live.clear()
        digits, fillings = self._layout.digits, self._filter.fillings
        candidates = [fields >> shift & digits for shift in self._shifts]
        if fillings is None:
            answer = self._packed(self._filter.narrow(candidates))
        elif not (live := fillings.live(candidates)):
            answer = _DEAD_END
        elif live in self._by_live:  # many sets of candidates leave the same fillings
            answer = self._by_live[live]
        else:
            answer = self._by_live[live] = self._packed(self._filter.narrow_to(live, candidates))
            _CORNER_CAGES.charge(250 + (2 * fields.bit_length() + live.bit_length()) // 8)
        _CORNER_CAGES.charge(100 + fields.bit_length() // 8)
        self._by_fields[fields] = answer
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
        return sum(map(lshift, masks, self._shifts)), on_rows, on_columns


_CORNER_CAGES: BoundedCache[CageKind, _CornerCage] = BoundedCache(megabytes=32)


class PlacedCage:
    """`mask` has the fields of its cells."""

    __slots__ = ("_across", "_answers", "_down", "_in_corner", "_layout", "_room", "_shift", "mask")

    def __init__(self, cage: CageModel, layout: BoardLayout) -> None:
        in_corner = _CORNER_CAGES.get(cage.kind)
        if in_corner is None:
            held = (cage.rough_filling_count or 0) * len(cage.cells) * layout.size // 8
            in_corner = _CORNER_CAGES.store(cage.kind, _CornerCage(cage, layout), 1500 + held)
        self._in_corner = in_corner
        self._layout = layout
        self._down = cage.corner[0] * layout.row_width
        self._across = cage.corner[1] * layout.cell_width
        self._shift = self._down + self._across
        self._room = _MEMO_BITS // (layout.size * layout.row_width)
        self._answers: dict[int, int] = {}
        self.mask = in_corner.mask << self._shift

    def leaves_possible(self, inside: int) -> int:
        """From the board's bits inside the cage to all that it leaves on any board, or 0."""
        if (possible := self._answers.get(inside)) is not None:
            return possible
        remaining, on_rows, on_columns = self._in_corner.narrow(inside >> self._shift)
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
        if len(self._answers) > self._room:
            self._answers.clear()
        self._answers[inside] = self._answers[remaining] = possible
        return possible
