"""*Bands*: runs of one to three neighbouring rows, or columns, and how much is in doubt in each.

An argument from a band's total needs nearly all of its shares to be known, which is rare. So each
cage counts its doubtful shares once for all bands, in the fields of one integer, and the sum of
those integers tells which bands are worth a closer look.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from struct import Struct

from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.position import Position
from kenken_cp.logic.shares import Measure, Share, cut
from kenken_cp.model.masks import DigitSet, indices_in

MOST_LINES = 3

# What a share adds to its band's count. A band has fewer than 256 cells.
_POSSIBLE, _SURE = 1, 256
_COUNT_BITS = 16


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


def promising_bands(position: Position, measure: Measure, widths: range, most: int) -> list[int]:
    """The bands in which some shares may be in doubt, and no more than `most` surely are.

    The marks must be propagated.
    """
    doubts, size = 0, position.size
    for cage, state in position.states.items():
        own = state.memo.get(measure)
        if own is None:
            varying = tuple([_varies(measure, cage.digits, mask) for mask in state.masks])
            is_clued, is_large = cage.cage.op is measure.op, cage.fillings is None
            own = state.memo[measure] = _doubts(cage.cells, size, varying, is_clued, is_large)
        doubts += own
    counts = _count_format(size).unpack(doubts.to_bytes(_count_format(size).size, "little"))
    too_many = (most + 1) * _SURE
    return [band for band in _of_widths(size, widths) if 0 < counts[band] < too_many]


@cache
def _count_format(size: int) -> Struct:
    return Struct(f"<{len(bands_of(size))}H")


@cache
def _of_widths(size: int, widths: range) -> list[int]:
    return [index for index, band in enumerate(bands_of(size)) if len(band) in widths]


@lru_cache(maxsize=8192)
def _doubts(
    cells: tuple[int, ...], size: int, varying: tuple[bool, ...], is_clued: bool, is_large: bool
) -> int:
    """A cage's counts, given the cells whose value varies, and whether its clue is their total."""
    doubts, in_all = 0, sum(varying)
    for band, positions in _positions_by_band(cells, size).items() if in_all else ():
        inside = sum([varying[position] for position in positions])
        if is_large:
            count = 0 if is_clued and len(positions) == len(cells) else inside * _SURE
        elif not inside or (is_clued and inside == in_all):
            count = 0
        else:
            # Two cells that vary may make up for each other.
            count = _SURE if inside == 1 or (is_clued and inside == in_all - 1) else _POSSIBLE
        doubts += count << _COUNT_BITS * band
    return doubts


@lru_cache(maxsize=4096)
def _varies(measure: Measure, digits: DigitSet, mask: int) -> bool:
    weights = measure.weights(digits)
    return len({weights[index] for index in indices_in(mask)}) > 1
