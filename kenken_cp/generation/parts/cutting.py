"""Cutting cells into connected regions. Cells are numbers here: row * size + column."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import product
from random import Random

from kenken_cp.core.geometry import neighbours

Region = list[int]

# How often a cage of 1, 2, 3 and 4 cells is aimed at. Some come out smaller for lack of room.
_NEWSPAPER_SIZES = (4, 50, 33, 13)
# If regions grew strictly in turn, some uneven splits could never come out.
_CHANCE_TO_REST = 0.1


@lru_cache(maxsize=4)
def adjacency(size: int) -> list[tuple[int, ...]]:
    return [
        tuple(r * size + c for r, c in neighbours(cell) if 0 <= r < size and 0 <= c < size)
        for cell in product(range(size), range(size))
    ]


@lru_cache(maxsize=8)
def size_deck(largest: int) -> list[int]:
    """The sizes to aim at, each as often as it should be drawn."""
    deck = [n for n, count in enumerate(_NEWSPAPER_SIZES[:largest], 1) for _ in range(count)]
    # Whoever allows larger cages wants to see some.
    larger = range(len(_NEWSPAPER_SIZES) + 1, largest + 1)
    return deck + [larger[i * i * len(larger) // 169] for i in range(13) if larger]


def cut_freely(cells: Sequence[int], size: int, largest: int, rng: Random) -> list[Region]:
    """Regions of newspaper sizes. A cell left over joins a neighbour that has room."""
    beside, deck, random = adjacency(size), size_deck(largest), rng.random
    free = set(cells)
    region_of: dict[int, Region] = {}
    regions = []
    for seed in sorted(cells, key=lambda _: random()):
        if seed not in free:
            continue
        free.remove(seed)
        region, wanted = [seed], deck[int(random() * len(deck))]
        edge: list[int] = []
        while len(region) < wanted:
            edge += beside[region[-1]]
            if not (edge := [cell for cell in edge if cell in free]):
                break
            region.append(edge[int(random() * len(edge))])
            free.remove(region[-1])
        hosts = (
            [region_of[n] for n in beside[seed] if n in region_of]
            if len(region) == 1 < wanted
            else []
        )
        if hosts and len(host := min(hosts, key=len)) < largest:
            host.append(seed)
            region_of[seed] = host
        else:
            regions.append(region)
            region_of.update(dict.fromkeys(region, region))
    return regions


def cut_exactly(
    cells: Sequence[int], size: int, count: int, largest: int, rng: Random
) -> list[Region] | None:
    """`count` regions that grow in turn from random seeds; None if they cannot reach every cell."""
    beside = adjacency(size)
    regions = [[seed] for seed in rng.sample(cells, count)]
    free = set(cells).difference(region[0] for region in regions)
    growing = [(region, list(beside[region[0]])) for region in regions]
    while growing:
        for region, edge in growing:
            if rng.random() < _CHANCE_TO_REST:
                continue
            while edge and len(region) < largest:
                index = rng.randrange(len(edge))
                edge[index], edge[-1] = edge[-1], edge[index]
                if (cell := edge.pop()) in free:
                    free.remove(cell)
                    region.append(cell)
                    edge += beside[cell]
                    break
        growing = [(region, edge) for region, edge in growing if edge and len(region) < largest]
    return None if free else regions


def cut_along_a_snake(size: int, lengths: Iterable[int]) -> list[Region]:
    """Regions of just these lengths, on a path that winds through the rows. It never fails."""
    path = (
        row * size + (size - 1 - step if row % 2 else step)
        for row in range(size)
        for step in range(size)
    )
    return [[next(path) for _ in range(length)] for length in lengths]


def cut_into_pairs(size: int, may_pair: Callable[[int, int], bool], rng: Random) -> list[Region]:
    """As many pairs as there can be, and single cells: a random largest matching."""
    partners = [
        [other for other in rng.sample(beside, len(beside)) if may_pair(cell, other)]
        for cell, beside in enumerate(adjacency(size))
    ]
    mate: dict[int, int] = {}
    white = [cell for cell in range(size * size) if sum(divmod(cell, size)) % 2]
    for start in rng.sample(white, len(white)):
        black, reached_from = _path_to_unpaired(start, partners, mate)
        while black is not None:
            cell = reached_from[black]
            displaced = mate.get(cell)
            mate[cell], mate[black] = black, cell
            black = displaced
    return [
        [cell, mate[cell]] if cell in mate else [cell]
        for cell in range(size * size)
        if mate.get(cell, cell) >= cell
    ]


def _path_to_unpaired(
    start: int, partners: list[list[int]], mate: dict[int, int]
) -> tuple[int | None, dict[int, int]]:
    queue = [start]
    reached_from: dict[int, int] = {}
    for cell in queue:
        for black in partners[cell]:
            if black not in reached_from:
                reached_from[black] = cell
                if black not in mate:
                    return black, reached_from
                queue.append(mate[black])
    return None, reached_from
