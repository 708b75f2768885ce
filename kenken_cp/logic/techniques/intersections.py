"""Box and line: a house has all its places for a digit within another house, or within one cage."""

from collections.abc import Iterator
from functools import lru_cache

from kenken_cp.core.geometry import Geometry
from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.facts import Fact
from kenken_cp.logic.layout import Layout
from kenken_cp.logic.marks import in_cells, present
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques.deduction import Deduction
from kenken_cp.model.masks import indices_in

# The fact, but for its digit; the first house's other cells; and those of the second, or the cage.
_Overlap = tuple[Fact, set[int], list[int]]


def _overlap(fact: Fact, first: tuple[int, ...], second: tuple[int, ...]) -> _Overlap:
    fact = fact._replace(cells=[cell for cell in first if cell in second])
    return fact, {*first} - {*second}, [cell for cell in second if cell not in first]


@lru_cache(maxsize=32)
def _between_houses(geometry: Geometry) -> list[_Overlap]:
    return [
        _overlap(Fact("locked in house", houses=[house], other_houses=[other]), cells, other_cells)
        for house, cells in enumerate(geometry.members)
        for other, other_cells in enumerate(geometry.members)
        if len(cells) == geometry.size and 1 < len({*cells} & {*other_cells}) < len(other_cells)
    ]


@lru_cache(maxsize=256)
def _with_cage(cage: CageView, geometry: Geometry) -> list[_Overlap]:
    houses = geometry.members
    return [
        _overlap(Fact("locked in cage", houses=[house], cages=[cage]), houses[house], cage.cells)
        for house, positions in cage.in_house.items()
        if len(houses[house]) == geometry.size and 1 < len(positions) < len(cage.cells)
    ]


def _overlaps(layout: Layout) -> list[_Overlap]:
    cages = [cage for cage in layout.cages if not cage.model.repeats]
    with_cages = [each for cage in cages for each in _with_cage(cage, layout.geometry)]
    return _between_houses(layout.geometry) + with_cages


def intersections(position: Position) -> Iterator[Deduction]:
    marks = position.marks
    if _overlaps not in position.memo:
        position.memo[_overlaps] = _overlaps(position.layout)
    for fact, own, others in position.memo[_overlaps]:
        locked = position.every
        for cell in own:
            locked &= ~marks[cell]
        at_stake = 0
        for cell in others if locked else ():
            at_stake |= marks[cell]
        for index in indices_in(locked & at_stake):
            found = fact._replace(digits=1 << index, premises=in_cells(own, 1 << index))
            yield Deduction(found, present(in_cells(others, 1 << index), marks), len(fact.cells))
