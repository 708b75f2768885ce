"""The rule of 45: an *area* of full houses has a known sum, and so have the sum cages inside it.

Its *innies* are the cells that those cages leave over, and its *outies* the cells that stick out of
the cages that cover it. The sum of either is known, so they make a *hidden cage*.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from kenken_cp.core.geometry import Geometry, pieces
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Cage
from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.facts import Fact
from kenken_cp.logic.layout import Layout, runs_of_lines
from kenken_cp.logic.marks import Candidates, Marks, in_cells, mask_of
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques.deduction import Deduction, FlexibleDeduction
from kenken_cp.model.cages import CageModel
from kenken_cp.model.masks import DigitSet, indices_in, is_open

_MOST_LINES = 5
_MOST_REGIONS = 3

# The kind, "innies" or "outies"; the houses; the cages that leave them over; and their sum.
_Leftover = tuple[str, tuple[int, ...], list[CageView], int]


@dataclass(eq=False, slots=True)
class HiddenCage(FlexibleDeduction):
    """Those of the innies or outies that are not `known` make the `hidden` cage."""

    known: tuple[int, ...]
    hidden: CageView

    def removes(self, marks: Marks) -> Candidates:
        is_known = not any(is_open(marks[cell]) for cell in self.known)
        return self.hidden.unsupported(marks) if is_known else {}


@lru_cache(maxsize=32)
def _areas(geometry: Geometry) -> list[tuple[tuple[int, ...], int]]:
    """Their houses and cells, the smallest first: single houses, and runs of lines or regions."""
    size, members = geometry.size, geometry.members
    areas: list[tuple[int, ...]] = [(h,) for h, cells in enumerate(members) if len(cells) == size]
    for width in range(2, min(_MOST_LINES, size - 1) + 1):
        areas += runs_of_lines(size, width)
    regions = [house for house, each in enumerate(geometry.houses) if each in geometry.regions]
    for count in range(2, _MOST_REGIONS + 1):
        for houses in combinations(regions, count):
            if len([*pieces(cell for h in houses for cell in geometry.houses[h].cells)]) == 1:
                areas.append(houses)
    areas.sort(key=len)
    return [(houses, mask_of(cell for h in houses for cell in members[h])) for houses in areas]


def _leftovers(layout: Layout) -> dict[int, _Leftover]:
    """By their cells, a bit for each."""
    sums = [(cage, mask_of(cage.cells)) for cage in layout.cages if cage.op in (Op.ADD, Op.GIVEN)]
    found: dict[int, _Leftover] = {}
    for houses, area in _areas(layout.geometry):
        inside, across = [], []
        innies, covered = area, 0
        total, excess = len(houses) * sum(layout.digits.values), 0
        for cage, cells in sums:
            if cells & area == cells:
                inside.append(cage)
                innies ^= cells
                total -= cage.target
            elif cells & area:
                across.append(cage)
                covered |= cells
                excess += cage.target
        if inside:
            found.setdefault(innies, ("innies", houses, inside, total))
        if covered & area == innies:
            found.setdefault(covered ^ innies, ("outies", houses, inside + across, excess - total))
    return found


@lru_cache(maxsize=8192)
def _hidden_cage(
    cells: int, total: int, masks: tuple[int, ...], digits: DigitSet, geometry: Geometry
) -> tuple[tuple[int, ...], CageView, Candidates]:
    """The known cells, the others as a cage, and what that removes. Drafts share most of these."""
    marks = dict(zip(indices_in(cells), masks, strict=True))
    known = tuple([cell for cell, mask in marks.items() if not is_open(mask)])
    total -= sum([digits.values[marks.pop(cell).bit_length() - 1] for cell in known])
    cage = _cage_on(tuple(marks), total, digits, geometry)
    narrowed = cage.model.narrow([*marks.values()])
    kept = zip(marks.items(), narrowed[0] if narrowed else [0] * len(marks), strict=True)
    return known, cage, {cell: mask ^ left for (cell, mask), left in kept if mask != left}


@lru_cache(maxsize=4096)
def _cage_on(cells: tuple[int, ...], total: int, digits: DigitSet, geometry: Geometry) -> CageView:
    """A digit may repeat in it, wherever the houses allow."""
    places = [divmod(cell, digits.size) for cell in cells]
    return CageView(CageModel(Cage(Op.ADD, total, places), digits, geometry))


def hidden_cages(position: Position, most_houses: int, most_cells: int) -> Iterator[Deduction]:
    marks, memo, layout = position.marks, position.memo, position.layout
    if _leftovers not in memo:
        memo[_leftovers] = _leftovers(layout)
    all_open = sum([1 << cell for cell, mask in enumerate(marks) if mask & mask - 1])
    position.deadline.check()
    for cells, (kind, houses, cages, total) in memo[_leftovers].items():
        if len(houses) > most_houses:
            return
        if 0 < (cells & all_open).bit_count() <= most_cells:
            masks = tuple(map(marks.__getitem__, indices_in(cells)))
            known, cage, removed = _hidden_cage(cells, total, masks, layout.digits, layout.geometry)
            if removed:
                effort = len(cages) + len(known) + 8 * len(cage.cells)
                premises = in_cells(indices_in(cells), position.every)
                fact = Fact(kind, houses=houses, cages=cages, premises=premises)
                yield HiddenCage(fact, removed, effort, known, cage)
