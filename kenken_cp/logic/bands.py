"""*Bands*: runs of one to three neighbouring rows, or columns, and how much is in doubt in each.

An argument from a band's total needs nearly all of its shares to be known, which is rare. So each
cage counts its doubtful shares once for all bands, a byte for each, and one sum of those integers
tells which bands are worth a closer look.
"""

from collections.abc import Sequence
from functools import cache

from kenken_cp.logic.cage_view import CageState, CageView
from kenken_cp.logic.marks import Marks
from kenken_cp.logic.shares import Measure, Share, cut
from kenken_cp.model.masks import is_open
from kenken_cp.runtime.deadline import Deadline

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


def positions_by_band(cage: CageView) -> dict[int, tuple[int, ...]]:
    inside: dict[int, tuple[int, ...]] | None = cage.memo.get(positions_by_band)
    if inside is None:
        inside, through = {}, _bands_through(cage.size)
        for line, positions in sorted(cage.in_line.items()):
            for band in through[line]:
                inside[band] = inside.get(band, ()) + positions
        cage.memo[positions_by_band] = inside
    return inside


def doubts_by_band(
    cages: Sequence[CageView], marks: Marks, measure: Measure, deadline: Deadline
) -> bytes:
    """For each band, the number of its shares that have more than one value."""
    doubts = 0
    for cage in cages:
        state = cage.under(marks)
        own = state.memo.get(measure)
        if own is None:
            deadline.check()
            own = state.memo[measure] = _doubts(cage, state, marks, measure)
        doubts += own
    return doubts.to_bytes(len(bands_of(cages[0].size)), "little")


def _doubts(cage: CageView, state: CageState, marks: Marks, measure: Measure) -> int:
    if not any(map(is_open, state.masks)):
        return 0
    doubts = 0
    for positions, bands in _bands_by_positions(cage):
        for share in cut(cage, positions, measure):
            if _is_in_doubt(share, state, marks):
                doubts += bands
    return doubts


def _bands_by_positions(cage: CageView) -> list[tuple[tuple[int, ...], int]]:
    """Each way that bands cut the cage, with a 1 in the byte of each band that cuts it so."""
    cuts: list[tuple[tuple[int, ...], int]] | None = cage.memo.get(_bands_by_positions)
    if cuts is None:
        ones: dict[tuple[int, ...], int] = {}
        for band, positions in positions_by_band(cage).items():
            ones[positions] = ones.get(positions, 0) | 1 << 8 * band
        cuts = cage.memo[_bands_by_positions] = list(ones.items())
    return cuts


def _is_in_doubt(share: Share, state: CageState, marks: Marks) -> bool:
    return len(share.values(marks)) > 1
