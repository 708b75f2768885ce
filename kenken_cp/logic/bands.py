"""*Bands*: runs of one to three neighbouring rows, or columns, and how much is in doubt in each.

An argument from a band's total needs nearly all of its shares to be known, which is rare. So each
cage counts its doubtful shares once for all bands, a byte for each, and one sum of those integers
tells which bands are worth working out.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from kenken_cp.logic.cage_view import CageState, CageView
from kenken_cp.logic.position import Position
from kenken_cp.logic.shares import Measure, Share, cut, tally_of
from kenken_cp.model.masks import DigitSet, indices_in

MOST_LINES = 3


@cache
def bands_of(size: int) -> list[range]:
    """The narrowest first. A band goes by its index here."""
    return [
        range(first + start, first + start + width)
        for width in range(1, MOST_LINES + 1)
        for first in (0, size)
        for start in range(size - width + 1)
    ]


@cache
def _bands_through(size: int) -> list[list[int]]:
    bands = bands_of(size)
    return [[i for i, band in enumerate(bands) if line in band] for line in range(2 * size)]


@lru_cache(maxsize=8192)
def _positions_by_band(cells: tuple[int, ...], size: int) -> dict[int, tuple[int, ...]]:
    inside: dict[int, tuple[int, ...]] = {}
    through = _bands_through(size)
    for position, cell in enumerate(cells):
        for band in through[cell // size] + through[size + cell % size]:
            inside[band] = (*inside.get(band, ()), position)
    return inside


def shares_in(band: int, cages: Iterable[CageView], measure: Measure) -> Iterator[Share]:
    """Of cages that all touch the band."""
    for cage in cages:
        yield from cut(cage, _positions_by_band(cage.cells, cage.size)[band], measure)


def bands_in_doubt(position: Position, measure: Measure, widths: range, most: int) -> list[int]:
    """Those in which from one to `most` shares have several values. For propagated marks."""
    doubts, size = 0, position.size
    for cage, state in position.states.items():
        own = state.memo.get(measure)
        if own is None:
            position.deadline.check()
            own = state.memo[measure] = _doubts(cage, state, measure)
        doubts += own
    counts = doubts.to_bytes(len(bands_of(size)), "little")
    return [band for band in _of_widths(size, widths) if 0 < counts[band] <= most]


@cache
def _of_widths(size: int, widths: range) -> list[int]:
    return [index for index, band in enumerate(bands_of(size)) if len(band) in widths]


def _doubts(cage: CageView, state: CageState, measure: Measure) -> int:
    varying = tuple([_varies(measure, cage.digits, mask) for mask in state.masks])
    is_clued, is_large = cage.cage.op is measure.op, cage.fillings is None
    doubts, undecided = _plain_doubts(cage.cells, cage.size, varying, is_clued, is_large)
    live = state.live
    for positions, bands in undecided:
        for _, fillings in tally_of(cage, positions, measure):
            if giving := fillings & live:
                doubts += bands * (giving != live)
                break
    return doubts


@lru_cache(maxsize=8192)
def _plain_doubts(
    cells: tuple[int, ...], size: int, varying: tuple[bool, ...], is_clued: bool, is_large: bool
) -> tuple[int, list[tuple[tuple[int, ...], int]]]:
    """What follows from the cells whose value varies, and whether the clue is their total.

    Two cells that vary may make up for each other. Such shares come second, with their bands.
    """
    doubts, undecided, in_all = 0, [], sum(varying)
    for positions, bands in _bands_by_positions(cells, size) if in_all else ():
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
def _bands_by_positions(cells: tuple[int, ...], size: int) -> list[tuple[tuple[int, ...], int]]:
    """Each way that bands cut the cells, with a 1 in the byte of each band that cuts them so."""
    ones: dict[tuple[int, ...], int] = {}
    for band, positions in _positions_by_band(cells, size).items():
        ones[positions] = ones.get(positions, 0) | 1 << 8 * band
    return list(ones.items())


@lru_cache(maxsize=4096)
def _varies(measure: Measure, digits: DigitSet, mask: int) -> bool:
    weights = measure.weights(digits)
    return len({weights[index] for index in indices_in(mask)}) > 1
