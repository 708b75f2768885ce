"""Box and line: a house has all its places for a digit within another house, or within one cage."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from kenken_cp.core.geometry import Geometry
from kenken_cp.logic.layout import Layout
from kenken_cp.logic.levels import MEDIUM
from kenken_cp.logic.marks import Candidates, in_cells, present
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques.deduction import Deduction, Technique
from kenken_cp.model.masks import indices_in

# The shared cells, the first house's other cells, and those of the second house or the cage.
_Overlap = tuple[tuple[int, ...], tuple[int, ...], tuple[int, ...]]


@dataclass(eq=False, slots=True)
class Intersection(Deduction):
    """The house has its digit in the `cells`. They are in the `other` house or, if None, a cage."""

    house: int
    digit: int
    cells: tuple[int, ...]
    other: int | None

    def premises(self, layout: Layout) -> Candidates:
        return {cell: self.digit for cell in layout.houses[self.house] if cell not in self.cells}


@lru_cache(maxsize=8192)
def _overlap(first: tuple[int, ...], second: tuple[int, ...]) -> _Overlap:
    shared = tuple([cell for cell in first if cell in second])
    beside = [tuple([cell for cell in cells if cell not in shared]) for cells in (first, second)]
    return shared, beside[0], beside[1]


@lru_cache(maxsize=32)
def _between_houses(geometry: Geometry) -> list[tuple[int, int | None, _Overlap]]:
    return [
        (house, other, _overlap(cells, other_cells))
        for house, cells in enumerate(geometry.members)
        for other, other_cells in enumerate(geometry.members)
        if len(cells) == geometry.size and 1 < len({*cells} & {*other_cells}) < len(other_cells)
    ]


def _overlaps(layout: Layout) -> list[tuple[int, int | None, _Overlap]]:
    return _between_houses(layout.geometry) + [
        (house, None, _overlap(layout.houses[house], cage.cells))
        for cage in layout.cages
        for house, positions in cage.in_house.items()
        if not cage.model.repeats and layout.is_full(house) and 1 < len(positions) < len(cage.cells)
    ]


def _intersections(position: Position) -> Iterator[Deduction]:
    marks = position.marks
    if _overlaps not in position.memo:
        position.memo[_overlaps] = _overlaps(position.layout)
    for house, other, (shared, own, others) in position.memo[_overlaps]:
        locked = position.every
        for cell in own:
            locked &= ~marks[cell]
        at_stake = 0
        for cell in others if locked else ():
            at_stake |= marks[cell]
        for index in indices_in(locked & at_stake):
            removed = present(in_cells(others, 1 << index), marks)
            yield Intersection(removed, len(shared), house, 1 << index, shared, other)


BOX_AND_LINE = Technique("box and line", MEDIUM, 9, _intersections)
