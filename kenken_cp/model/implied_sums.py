"""The rule of 45: what the sums of the cages say of the cells that are left over.

The digits of a band of full houses have a known total. Take away the cages that lie inside it, and
the cells that remain, its *innies*, have a known sum too. So have its *outies*: the cells by which
the other cages that touch it stick out.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, combinations, groupby
from operator import or_

from kenken_cp.core.geometry import Geometry, pieces
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Cage
from kenken_cp.model.cages import CageModel
from kenken_cp.model.masks import DigitSet, bit_positions

# A sum over more cells than this, if their digits may repeat, rules out too little for its cost.
_MOST_LOOSE_CELLS = 5


def implied_sums(cages: Sequence[CageModel], digits: DigitSet, grid: Geometry) -> list[CageModel]:
    sums = {_bits(c.cells): c.cage.target for c in cages if _is_a_sum(c)}
    houses = _house_bits(grid)
    stated = {0, *sums, *houses}
    found = {}
    for cells, total in _left_over(sums, _bands(grid), sum(digits.values)):
        if cells not in stated and cells not in found:
            in_one_house = any(cells & house == cells for house in houses)
            if in_one_house or cells.bit_count() <= _MOST_LOOSE_CELLS:
                places = [divmod(cell, grid.size) for cell in bit_positions(cells)]
                cage = Cage(Op.ADD, total, places)
                found[cells] = CageModel(cage, digits, grid, repeats=not in_one_house)
    return list(found.values())


def _is_a_sum(cage: CageModel) -> bool:
    """One that is out of reach is left out, since a few such could pass the limit on targets."""
    is_in_reach = abs(cage.cage.target) <= len(cage.cells) * cage.digits.magnitude
    return is_in_reach and cage.op in (Op.ADD, Op.GIVEN)


def _left_over(
    sums: dict[int, int], bands: Sequence[tuple[int, int]], house_total: int
) -> Iterator[tuple[int, int]]:
    """The innies and the outies of each band, as bits, with their sums."""
    for band, house_count in bands:
        innies, total = band, house_count * house_total
        crossing = crossing_total = 0
        for cells, target in sums.items():
            if cells & band == cells:
                innies ^= cells
                total -= target
            elif cells & band:
                crossing |= cells
                crossing_total += target
        yield innies, total
        if crossing & band == innies:
            yield crossing ^ innies, crossing_total - total


@lru_cache(maxsize=16)
def _bands(grid: Geometry) -> list[tuple[int, int]]:
    """The cells of each, and its number of houses: runs of lines, and one region or two."""
    bands = []
    bits_of = dict(zip(grid.houses, _house_bits(grid), strict=True))
    full = [house for house in grid.houses if len(house.cells) == grid.size]
    for kind, of_kind in groupby(full, lambda house: house.kind):
        houses = [bits_of[house] for house in of_kind]
        for first in range(len(houses)):
            run = houses[first:] if kind in ("row", "column") else houses[first : first + 1]
            bands += [(cells, count) for count, cells in enumerate(accumulate(run, or_), 1)]
    for one, other in combinations(grid.regions, 2):
        if len([*pieces(one.cells + other.cells)]) == 1:
            bands.append((bits_of[one] | bits_of[other], 2))
    return list(dict.fromkeys(bands))


@lru_cache(maxsize=16)
def _house_bits(grid: Geometry) -> list[int]:
    return list(map(_bits, grid.members))


def _bits(cells: Sequence[int]) -> int:
    return sum([1 << cell for cell in cells])
