"""A cage in which no digit repeats, known by the sets of digits that meet its clue.

Nine cells that add up to 45 have one set, but 362,880 fillings.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import combinations
from math import comb
from operator import and_, or_

from kenken_cp.core.operators import Op, results
from kenken_cp.model.masks import DigitSet, is_open

# Enough for any cage of a 16x16 grid.
_MOST_TRIED_SETS = 20_000


def sets_meeting(op: Op, target: int, cell_count: int, digits: DigitSet) -> tuple[int, ...] | None:
    """The sets as masks, or None if there are too many to try."""
    if comb(digits.size, cell_count) > _MOST_TRIED_SETS:
        return None
    return _sets_by_target(op, cell_count, digits).get(target, ())


@lru_cache(maxsize=64)
def _sets_by_target(op: Op, cell_count: int, digits: DigitSet) -> dict[int, tuple[int, ...]]:
    by_target: dict[int, list[int]] = defaultdict(list)
    each_mask = map(sum, combinations([1 << index for index in range(digits.size)], cell_count))
    for mask, chosen in zip(each_mask, combinations(digits.values, cell_count), strict=True):
        for target in results(op, chosen):
            by_target[target].append(mask)
    return {target: tuple(masks) for target, masks in by_target.items()}


def live_sets(sets: Sequence[int], candidates: Sequence[int]) -> list[int]:
    """Those with a candidate of every cell, and whose every digit is a candidate of some cell."""
    absent = ~reduce(or_, candidates)
    live = [each for each in sets if not each & absent]
    for mask in candidates:
        live = [each for each in live if each & mask]
    return live


def narrow_by_sets(sets: Sequence[int], candidates: list[int]) -> tuple[list[int], int] | None:
    """The candidates that remain, and the digits that the cage must hold. None at a dead end."""
    while sets := live_sets(sets, candidates):
        allowed, needed = reduce(or_, sets), reduce(and_, sets)
        once = twice = placed = 0
        for mask in candidates:
            twice |= once & mask
            once |= mask
            if not is_open(mask):
                if placed & mask:
                    return None
                placed |= mask
        narrowed = []
        for mask in candidates:
            if is_open(hidden := mask & needed & ~twice):
                return None
            narrowed.append(hidden or (mask & allowed & ~placed if is_open(mask) else mask))
        if narrowed == candidates:
            return narrowed, needed
        candidates = narrowed
    return None
