"""Random regions for a jigsaw."""

from random import Random

from kenken_cp.core.geometry import Cells, boxes_of, geometry, neighbours, piece_count

# More would make the regions so tangled that few grids fit them, and those are slow to find.
_TRADES = 25
_TRIES_PER_TRADE = 40


def random_regions(size: int, rng: Random) -> tuple[Cells, ...]:
    """From the boxes, or the rows, by trading cells between neighbours that stay connected."""
    start = boxes_of(size) or [house.cells for house in geometry(size).houses[:size]]
    regions = [set(cells) for cells in start]
    trades = _TRADES
    for _ in range(_TRADES * _TRIES_PER_TRADE):
        first, second = rng.sample(regions, 2)
        given, taken = (
            [cell for cell in sorted(own) if not other.isdisjoint(neighbours(cell))]
            for own, other in [(first, second), (second, first)]
        )
        if not given:
            continue
        traded = {rng.choice(given), rng.choice(taken)}
        if all(piece_count(region ^ traded) == 1 for region in (first, second)):
            first ^= traded
            second ^= traded
            if not (trades := trades - 1):
                break
    return tuple(sorted(tuple(sorted(region)) for region in regions))
