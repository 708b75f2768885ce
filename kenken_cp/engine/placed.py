"""Cages on a board. Each remembers its answers, since the same candidates come up many times."""

from operator import lshift

from kenken_cp.engine.board import BoardLayout
from kenken_cp.model.cage_filter import Filtered
from kenken_cp.model.cages import CageModel
from kenken_cp.runtime.caches import BoundedCache

# Memory that one placed cage may spend on remembering its answers. A board of more than 40x40 is
# too large to be worth remembering, and its thousands of cages would take hundreds of megabytes.
_MEMO_BITS = 400_000
_FEWEST_REMEMBERED = 6
_MOST_SHAPE_ANSWERS = 4096

# The cage's remaining candidates as a board, and the digits that it claims in each group.
_Answer = tuple[int, list[int]]
_DEAD_END: _Answer = 0, []


class _CornerCage:
    """A clue on a shape at the start of a board, shared by all that have it anywhere."""

    def __init__(self, cage: CageModel, layout: BoardLayout) -> None:
        self._filter = cage.filter
        self._shifts = [(cell - cage.cells[0]) * layout.cell_width for cell in cage.cells]
        self._digits = layout.digits
        self.mask = sum([layout.digits << shift for shift in self._shifts])
        self._by_fields: dict[int, _Answer] = {}
        self._by_live: dict[int, _Answer] = {}

    def narrow(self, fields: int) -> _Answer:
        if (answer := self._by_fields.get(fields)) is not None:
            return answer
        if len(self._by_fields) > _MOST_SHAPE_ANSWERS:
            self._by_fields.clear()
            self._by_live.clear()
        digits, fillings = self._digits, self._filter.fillings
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

    def _packed(self, narrowed: Filtered | None) -> _Answer:
        if narrowed is None:
            return _DEAD_END
        masks, claims = narrowed
        return sum(map(lshift, masks, self._shifts)), claims


_CORNER_CAGES: BoundedCache[tuple[object, ...], _CornerCage] = BoundedCache(megabytes=32)


class PlacedCage:
    """`mask` has the fields of its cells."""

    __slots__ = ("_answers", "_house_groups", "_in_corner", "_layout", "_room", "_shift", "mask")

    def __init__(self, cage: CageModel, layout: BoardLayout) -> None:
        kind = cage.clue, cage.placing.shape
        in_corner = _CORNER_CAGES.get(kind)
        if in_corner is None:
            held = (cage.rough_filling_count or 0) * len(cage.cells) * layout.size // 8
            in_corner = _CORNER_CAGES.store(kind, _CornerCage(cage, layout), 1500 + held)
        self._in_corner = in_corner
        self._layout = layout
        self._house_groups = cage.placing.house_groups
        self._shift = cage.cells[0] * layout.cell_width
        self._room = _MEMO_BITS // (layout.size * layout.row_width)
        self._answers: dict[int, int] = {}
        self.mask = in_corner.mask << self._shift

    def leaves_possible(self, inside: int) -> int:
        """From the board's bits inside the cage to all that it leaves on any board, or 0."""
        if (possible := self._answers.get(inside)) is not None:
            return possible
        remaining, claims = self._in_corner.narrow(inside >> self._shift)
        if not remaining:
            return 0
        house_ones, removed = self._layout.house_ones, self.mask
        for house, group in self._house_groups:
            if digits := claims[group]:
                removed |= digits * house_ones[house]
        remaining <<= self._shift
        possible = self._layout.full ^ removed | remaining
        if len(self._answers) > self._room:
            self._answers.clear()
        if self._room >= _FEWEST_REMEMBERED:
            self._answers[inside] = self._answers[remaining] = possible
        return possible
