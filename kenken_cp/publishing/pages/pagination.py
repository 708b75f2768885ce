"""Sharing pages among grids, so that none is too small to use."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from math import ceil
from typing import NamedTuple

from kenken_cp.drawing.paper import Area

_COLUMN_GAP = 22.0
_ROW_GAP = 14.0


class Arrangement(NamedTuple):
    """Equal slots for `capacity` grids, in rows of `across`."""

    capacity: int
    across: int
    slot: Area

    @classmethod
    def best(cls, capacity: int, area: Area, caption_height: float) -> "Arrangement":
        """The one that has room for the largest squares."""

        def in_rows_of(across: int) -> Arrangement:
            width = (area.width + _COLUMN_GAP) / across - _COLUMN_GAP
            height = (area.height + _ROW_GAP) / ceil(capacity / across) - _ROW_GAP
            return cls(capacity, across, Area(width, height))

        return max(
            map(in_rows_of, range(1, capacity + 1)),
            key=lambda each: min(each.slot.width, each.slot.height - caption_height),
        )

    def origin(self, index: int) -> tuple[float, float]:
        row, column = divmod(index, self.across)
        return column * (self.slot.width + _COLUMN_GAP), row * (self.slot.height + _ROW_GAP)

    def holds(self, needed: Area) -> bool:
        return needed.width <= self.slot.width and needed.height <= self.slot.height


def paginate(
    needs: Sequence[Area], arrangements: Sequence[Arrangement]
) -> Iterator[tuple[Arrangement, slice]]:
    """Each page's arrangement and its grids, in order and as many as have the room they need.

    Of `arrangements` that do equally well, the first is used. One for a single grid takes any.
    """

    def taken(arrangement: Arrangement) -> int:
        offered = needs[start : start + arrangement.capacity]
        return 1 if arrangement.capacity == 1 else len([*takewhile(arrangement.holds, offered)])

    start = 0
    while start < len(needs):
        arrangement = max(arrangements, key=taken)
        end = start + taken(arrangement)
        yield arrangement, slice(start, end)
        start = end
