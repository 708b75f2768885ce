"""Cutting cells into regions that a turn or a reflection of the grid maps onto each other."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from random import Random

from kenken_cp.core.geometry import Cell
from kenken_cp.generation.parts.cutting import Region, adjacency, size_deck

# From a row, a column and the last row's number to where the cell goes.
SYMMETRIES: dict[str, Callable[[int, int, int], Cell]] = {
    "half-turn": lambda row, column, last: (last - row, last - column),
    "quarter-turn": lambda row, column, last: (column, last - row),
    "mirror": lambda row, column, last: (row, last - column),
    "diagonal": lambda row, column, last: (column, row),
}


class Symmetry:
    """One of the symmetries on a grid of one size. `order` steps bring every cell back."""

    def __init__(self, name: str, size: int) -> None:
        self.size = size
        moved = [SYMMETRIES[name](*divmod(cell, size), size - 1) for cell in range(size * size)]
        step = [row * size + column for row, column in moved]
        self._maps = [list(range(size * size))]
        while (further := [step[cell] for cell in self._maps[-1]]) != self._maps[0]:
            self._maps.append(further)
        self.order = len(self._maps)

    def orbit(self, cell: int) -> list[int]:
        """The cell, and the others that it is mapped to."""
        return list(dict.fromkeys([each[cell] for each in self._maps]))

    def images(self, cells: Iterable[int]) -> list[frozenset[int]]:
        """The cells, and the other sets that they are mapped to."""
        return list(dict.fromkeys([frozenset([each[c] for c in cells]) for each in self._maps]))

    def closed(self, cells: frozenset[int]) -> frozenset[int]:
        """The cells joined with each image that they overlap: the least cage that can hold them."""
        while overlapping := [image for image in self.images(cells)[1:] if image & cells]:
            cells = cells.union(*overlapping)
        return cells

    def keeps(self, regions: Iterable[Region]) -> bool:
        cages = set(map(frozenset, regions))
        return all(cages.issuperset(self.images(cage)) for cage in cages)

    def forced_singles(self, largest: int) -> int:
        """How many cells that stay in place are in no symmetric cage of 2 to `largest` cells."""
        return sum(
            all(len(self.closed(frozenset([cell, other]))) > largest for other in beside)
            for cell, beside in enumerate(adjacency(self.size))
            if self._maps[-1][cell] == cell
        )


symmetry_of = lru_cache(maxsize=8)(Symmetry)


class SymmetricCut:
    """Starts from single cells, which must be symmetric as a set, and joins them two at a time."""

    def __init__(self, cells: Sequence[int], symmetry: Symmetry, largest: int, rng: Random) -> None:
        self._symmetry, self._largest, self._rng = symmetry, largest, rng
        self._beside = adjacency(symmetry.size)
        self._region_of = {cell: frozenset([cell]) for cell in sorted(cells)}
        self._count = len(cells)

    def freely(self) -> list[Region]:
        """Regions of newspaper sizes. A cell left over joins a neighbour that has room."""
        region_of, deck = self._region_of, size_deck(self._largest)
        free = set(region_of)
        for seed in self._shuffled(region_of):
            if seed not in free:
                continue
            wanted = self._rng.choice(deck)
            while len(region_of[seed]) < wanted:
                edge = [cell for cell in self._edge(seed) if cell in free]
                if not any(self._join(seed, cell) for cell in edge):
                    break
            if len(region_of[seed]) == 1 < wanted:
                self._join_smallest_neighbour(seed)
            free.difference_update(*self._symmetry.images(region_of[seed]))
        return self._regions()

    def exactly(self, count: int) -> list[Region] | None:
        """`count` regions, the smallest joined first; None if the joins do not come to that."""
        while (before := self._count) > count:
            seeds = self._shuffled([region[0] for region in self._regions()])
            lengths = {seed: len(self._region_of[seed]) for seed in seeds}
            for seed in sorted(seeds, key=lengths.__getitem__):
                if self._count > count and len(self._region_of[seed]) == lengths[seed]:
                    self._join_smallest_neighbour(seed, count)
            if self._count == before:
                return None
        return self._regions() if self._count == count else None

    def _regions(self) -> list[Region]:
        return [sorted(region) for region in dict.fromkeys(self._region_of.values())]

    def _shuffled(self, cells: Iterable[int]) -> list[int]:
        return sorted(cells, key=lambda _: self._rng.random())

    def _edge(self, seed: int) -> list[int]:
        region = self._region_of[seed]
        near = [other for cell in sorted(region) for other in self._beside[cell]]
        return self._shuffled([c for c in near if c in self._region_of and c not in region])

    def _join_smallest_neighbour(self, seed: int, fewest: int = 0) -> None:
        for cell in sorted(self._edge(seed), key=lambda cell: len(self._region_of[cell])):
            if self._join(seed, cell, fewest):
                return

    def _join(self, first: int, second: int, fewest: int = 0) -> bool:
        """Join two cells' regions, and their images, unless that makes too large or too few."""
        region_of = self._region_of
        joined = self._symmetry.closed(region_of[first] | region_of[second])
        if len(joined) > self._largest:
            return False
        images = self._symmetry.images(joined)
        count = self._count + len(images) * (1 - len({region_of[cell] for cell in joined}))
        if count < fewest:
            return False
        self._count = count
        for image in images:
            region_of.update(dict.fromkeys(image, image))
        return True
