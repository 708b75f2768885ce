"""*Bands*: one full house, or up to three neighbouring rows or columns; and what is in doubt there.

An argument from a band's total needs nearly all of its parts to be known, which is rare. So each
cage counts its doubtful parts once for all bands, a byte for each, and one sum of those integers
tells which bands are worth working out.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from kenken_cp.core.geometry import Geometry
from kenken_cp.logic.cage_view import CageState, CageView
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques.cage_parts import Measure, Part, cut, tally_of
from kenken_cp.model.masks import DigitSet, indices_in

MOST_LINES = 3


@lru_cache(maxsize=32)
def bands_of(geometry: Geometry) -> list[range]:
    """Each is the indices of its houses, and goes by its own index here."""
    size = geometry.size
    runs = [
        range(first + start, first + start + width)
        for width in range(1, MOST_LINES + 1)
        for first in (0, size)
        for start in range(size - width + 1)
    ]
    others = enumerate(geometry.members[2 * size :], 2 * size)
    return runs + [range(house, house + 1) for house, cells in others if len(cells) == size]


@lru_cache(maxsize=32)
def _bands_through(geometry: Geometry) -> list[list[int]]:
    """By cell."""
    bands = list(enumerate(bands_of(geometry)))
    by_house = [[i for i, band in bands if house in band] for house in range(len(geometry.houses))]
    return [[i for house in houses for i in by_house[house]] for houses in geometry.houses_of]


@lru_cache(maxsize=8192)
def _positions_by_band(cells: tuple[int, ...], geometry: Geometry) -> dict[int, tuple[int, ...]]:
    inside: dict[int, tuple[int, ...]] = {}
    through = _bands_through(geometry)
    for position, cell in enumerate(cells):
        for band in through[cell]:
            inside[band] = (*inside.get(band, ()), position)
    return inside


def parts_in(
    band: int, cages: Iterable[CageView], measure: Measure, geometry: Geometry
) -> Iterator[Part]:
    """Of cages that all touch the band."""
    for cage in cages:
        yield from cut(cage, _positions_by_band(cage.cells, geometry)[band], measure)


def bands_in_doubt(position: Position, measure: Measure, widths: range, most: int) -> list[int]:
    """Those in which from one to `most` parts have several values. For propagated marks."""
    doubts, geometry = 0, position.layout.geometry
    key = measure, widths.start, widths.stop
    for cage, state in position.states.items():
        own = state.memo.get(key)
        if own is None:
            position.deadline.check()
            own = state.memo[key] = _doubts(cage, state, measure, geometry, widths)
        doubts += own
    counts = doubts.to_bytes(len(bands_of(geometry)), "little")
    return [band for band, count in enumerate(counts) if 0 < count <= most]


def _doubts(
    cage: CageView, state: CageState, measure: Measure, geometry: Geometry, widths: range
) -> int:
    if not any(varying := tuple([_varies(measure, cage.digits, mask) for mask in state.masks])):
        return 0
    is_clued, is_large = cage.op is measure.op, cage.fillings is None
    doubts, undecided = _plain_doubts(cage.cells, geometry, widths, varying, is_clued, is_large)
    live = state.live
    for positions, bands in undecided:
        for _, fillings in tally_of(cage, positions, measure):
            if giving := fillings & live:
                doubts += bands * (giving != live)
                break
    return doubts


@lru_cache(maxsize=8192)
def _plain_doubts(
    cells: tuple[int, ...],
    geometry: Geometry,
    widths: range,
    varying: tuple[bool, ...],
    is_clued: bool,
    is_large: bool,
) -> tuple[int, list[tuple[tuple[int, ...], int]]]:
    """What follows from the cells whose value varies, and whether the clue is their total.

    Two cells that vary may make up for each other. Such parts come second, with their bands.
    """
    doubts, undecided, in_all = 0, [], sum(varying)
    for positions, bands in _bands_by_positions(cells, geometry, widths):
        inside = sum([varying[position] for position in positions])
        if is_large:
            doubts += 0 if is_clued and len(positions) == len(cells) else inside * bands
        elif not inside or (is_clued and inside == in_all):
            continue
        elif inside == 1 or (is_clued and inside == in_all - 1):
            doubts += bands
        else:
            undecided.append((positions, bands))
    return doubts, undecided


@lru_cache(maxsize=8192)
def _bands_by_positions(
    cells: tuple[int, ...], geometry: Geometry, widths: range
) -> list[tuple[tuple[int, ...], int]]:
    """Each way that bands cut the cells, with a 1 in the byte of each band that cuts them so."""
    ones: dict[tuple[int, ...], int] = {}
    for band, positions in _positions_by_band(cells, geometry).items():
        if len(bands_of(geometry)[band]) in widths:
            ones[positions] = ones.get(positions, 0) | 1 << 8 * band
    return list(ones.items())


@lru_cache(maxsize=4096)
def _varies(measure: Measure, digits: DigitSet, mask: int) -> bool:
    weights = measure.weights(digits)
    return len({weights[index] for index in indices_in(mask)}) > 1
