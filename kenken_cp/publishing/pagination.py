"""Sharing pages among grids, so that none is too small to use."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

CAPTION_HEIGHT = 24.0
_GAP = 26.0
_ROW_GAP = 18.0
_LARGEST_CELL = 100.0


class Area(NamedTuple):
    width: float
    height: float


class Arrangement(NamedTuple):
    across: int
    down: int

    @property
    def capacity(self) -> int:
        return self.across * self.down

    def slot(self, area: Area) -> Area:
        """The room for one grid, without its caption."""
        return Area(
            (area.width + _GAP) / self.across - _GAP,
            (area.height + _ROW_GAP) / self.down - _ROW_GAP - CAPTION_HEIGHT,
        )

    def origin(self, area: Area, index: int) -> tuple[float, float]:
        row, column = divmod(index, self.across)
        return column * (area.width + _GAP) / self.across, row * (
            area.height + _ROW_GAP
        ) / self.down

    def cell(self, area: Area, size: int) -> float:
        return min(min(self.slot(area)) / size, _LARGEST_CELL)


class Sheet(NamedTuple):
    """One page's arrangement, and the indices of the grids on it."""

    arrangement: Arrangement
    indices: range


# Most to a page first.
ARRANGEMENTS = {
    arrangement.capacity: arrangement
    for arrangement in map(Arrangement._make, [(3, 4), (2, 3), (2, 2), (1, 2), (1, 1)])
}


def paginate(sizes: Sequence[int], area: Area, most: int, smallest_cell: float) -> Iterator[Sheet]:
    """Keep the order, with `most` grids to a page unless their cells would then be too small."""
    allowed = [arrangement for capacity, arrangement in ARRANGEMENTS.items() if capacity <= most]

    def merit(arrangement: Arrangement) -> tuple[int, bool]:
        """How many of the next grids it takes, and whether none was too large for it."""
        offered = sizes[start : start + arrangement.capacity]
        for count, size in enumerate(offered):
            if arrangement.capacity > 1 and arrangement.cell(area, size) < smallest_cell:
                return count, False
        return len(offered), True

    start = 0
    while start < len(sizes):
        arrangement = max(allowed, key=merit)
        end = start + merit(arrangement)[0]
        yield Sheet(arrangement, range(start, end))
        start = end
