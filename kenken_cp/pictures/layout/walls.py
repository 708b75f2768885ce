"""Which edges between cells are walls, and so which cells make each cage.

Styles differ too much for any one measure of an edge, or any one threshold. So several of each are
tried, and the choice is the one that leaves a clue at the start of every cage and nowhere else.
"""

import math
from collections.abc import Collection, Iterator, Set
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from kenken_cp.core.geometry import Cell, boxes_of, geometry
from kenken_cp.pictures.finding.flattening import CELL, FlatGrid
from kenken_cp.pictures.layout.blots import Writing
from kenken_cp.pictures.layout.ink import Ink, by_cell, by_edge
from kenken_cp.pictures.pixels import Array, Pixels

Cages = tuple[tuple[Cell, ...], ...]
Edge = tuple[Cell, Cell]

_REACH = round(0.15 * CELL)
_THRESHOLDS_TRIED = 7
_MOST_JOININGS = 100
_RIVAL = 1.5
_MOST_RIVALS = 3


class Partition(NamedTuple):
    cages: Cages
    #: For each cage, the cell where its clue is, or should be.
    clue_cells: tuple[Cell, ...]
    #: The clue cells of the cages whose shapes are a guess.
    guessed: frozenset[Cell] = frozenset()


class Walls:
    """One measure of the edges, cut at one threshold."""

    def __init__(
        self,
        strengths: dict[Edge, float],
        threshold: float,
        likeness: Array,
        undrawn: Set[Cell] = frozenset(),
    ) -> None:
        self._strengths, self._threshold, self._likeness = strengths, threshold, likeness
        self._open = [edge for edge, strength in strengths.items() if strength < threshold]
        self.cages = _joined(len(likeness), self._open)
        #: The cages that other measures and thresholds make, where those do nearly as well.
        self.rivals: list[Cages] = []
        self._clue_cells = tuple(self._clue_cell(cage) for cage in self.cages)
        owner = {cell: cage for cage in self.cages for cell in cage}
        self._loose = [
            (one, other)
            for (one, other), strength in strengths.items()
            if strength >= threshold and owner[one] is owner[other]
        ]
        self._clueless = [cell for cell in self._clue_cells if not likeness[cell]]
        self._strays = [
            cell for cell in owner if likeness[cell] == 1 and cell not in self._clue_cells
        ]
        self._suspect = {*self._clueless, *self._strays, *(cell for cell, _ in self._loose)}
        misplaced = sum(
            self._misplacement(cage, cell)
            for cage, cell in zip(self.cages, self._clue_cells, strict=True)
        )
        # Cells with no dashes may be in no cage: they need no clue, and belong to no neighbour.
        bare = [undrawn >= {*cage} for cage in self.cages if not undrawn.isdisjoint(cage)]
        excused, annexed = 0.8 * bare.count(True), bare.count(False)
        amiss = len(self._loose) / 2 + misplaced - excused
        #: What is plainly amiss: 0 for a grid that is read well.
        self.faults = len(self._clueless) + len(self._strays) + amiss
        in_clue_cells = sum(likeness[cell] for cell in self._clue_cells)
        unexplained = len(self.cages) - 2 * in_clue_cells + likeness.sum()
        below = max(strengths[edge] for edge in self._open)
        above = min(strength for strength in strengths.values() if strength >= threshold)
        clarity = (above - below) / (above + below)
        self.cost = float(unexplained + amiss + annexed - 0.5 * clarity)

    def _clue_cell(self, cage: tuple[Cell, ...]) -> Cell:
        return max(cage, key=lambda cell: self._likeness[cell] - self._misplacement(cage, cell))

    @staticmethod
    def _misplacement(cage: tuple[Cell, ...], cell: Cell) -> float:
        """A few apps put the clue in a cage's first column, and not in its first row."""
        if cell == cage[0]:
            return 0
        return 0.2 if cell == min(cage, key=lambda cell: cell[::-1]) else 0.8

    def partitions(self, obscured: Collection[Cell] = ()) -> list[Partition]:
        """The cages as drawn, and then others that go better with the clues.

        The walls of an `obscured` cell cannot be seen, so it may belong to any neighbour's cage.
        """
        found = [self.cages]
        if self._suspect:
            clues = {*self._clue_cells, *self._strays} - {*self._clueless}
            weakest_first = sorted(self._strengths, key=self._strengths.__getitem__)
            grown = _joined(len(self._likeness), weakest_first, apart=clues)
            firsts = clues.intersection(cage[0] for cage in self.cages) | {*self._strays}
            joined = (
                cages
                for cages in self._with_clueless_joined(clues)
                if len(cages) == len(clues) and firsts.issubset(cage[0] for cage in cages)
            )
            found += [grown, *joined]
        found += self.rivals[:_MOST_RIVALS]
        partitions = [self._partition(cages) for cages in dict.fromkeys(found)]
        if len(obscured) == 1:
            shut = {edge: math.inf for edge in self._strengths if set(edge) & set(obscured)}
            if any(edge not in shut for edge in self._open):
                walled = Walls(self._strengths | shut, self._threshold, self._likeness)
                others = (each.cages for each in walled.partitions())
                partitions += [self._partition(cages) for cages in others if cages not in found]
        return partitions

    def _with_clueless_joined(self, clues: set[Cell]) -> Iterator[Cages]:
        """An outline around the selected cell looks like four walls, any of which may be false."""
        choices = []
        for cage in self.cages:
            if clues.isdisjoint(cage):
                border = [
                    edge for edge in self._strengths if (edge[0] in cage) != (edge[1] in cage)
                ]
                choices.append(sorted(border, key=self._strengths.__getitem__))
        if len(choices) <= 3:
            every = (
                _joined(len(self._likeness), [*self._open, *edges]) for edges in product(*choices)
            )
            yield from islice(dict.fromkeys(every), _MOST_JOININGS)

    def _partition(self, cages: Cages) -> Partition:
        clue_cells = tuple(self._clue_cell(cage) for cage in cages)
        guessed = frozenset(
            cell
            for cage, cell in zip(cages, clue_cells, strict=True)
            if cage not in self.cages or not self._suspect.isdisjoint(cage)
        )
        return Partition(cages, clue_cells, guessed)


def walls_of(grid: FlatGrid, writing: Writing, likeness: Array) -> Walls | None:
    """None if all the edges look alike."""
    edges = _edges(grid.size)
    tried = (
        Walls(dict(zip(edges, measure.tolist(), strict=True)), threshold, likeness, writing.undrawn)
        for measure in _measures(grid, writing.ink, writing.inset)
        for threshold in _thresholds(measure)
    )
    ranked = sorted(tried, key=lambda walls: walls.cost)
    if not ranked:
        return None
    ranked[0].rivals = [*dict.fromkeys(w.cages for w in ranked if w.cost < ranked[0].cost + _RIVAL)]
    return ranked[0]


def regions_of(grid: FlatGrid, ink: Ink, cages: Cages) -> Cages:
    """A sudoku's boxes or jigsaw pieces, if heavy lines or shading show them beside the cages."""
    size, edges = grid.size, _edges(grid.size)
    boxes, lines = boxes_of(size), [house.cells for house in geometry(size).houses]
    is_border, is_wall = (_between(each, edges) for each in (boxes, cages))
    on_line = (_strips(each, 7) for each in (ink.drawn, ink.reverse))
    solid = [np.percentile(each, 30, axis=2).sum(axis=1) for each in on_line]
    for measure in *solid, _changes_of_fill(grid):
        found = [
            _joined(size, [e for e, weight in zip(edges, measure, strict=True) if weight < cut])
            for cut in _thresholds(measure)
        ]
        # Boxes are known beforehand, so a few of their lines may be unclear.
        others = (measure[~is_border], 85), (measure[is_wall & ~is_border], 50)
        usual = max(np.percentile(values, share) for values, share in others if len(values))
        if boxes and np.percentile(measure[is_border], 15) > 1.15 * usual + 5:
            found.insert(0, boxes)
        for regions in found:
            # Regions that are all rows, or all columns, are only the stripes of a table.
            is_new = not any(
                {*regions} == {*other} for other in (cages, lines[:size], lines[size:])
            )
            if is_new and all(len(each) == size for each in regions):
                return regions
    return ()


def _between(groups: Cages, edges: list[Edge]) -> Array:
    owner = {cell: group for group in groups for cell in group}
    return np.array([owner.get(one) != owner.get(other) for one, other in edges])


def _edges(size: int) -> list[Edge]:
    across = [((r - 1, c), (r, c)) for r in range(1, size) for c in range(size)]
    return across + [((r, c - 1), (r, c)) for c in range(1, size) for r in range(size)]


def _measures(grid: FlatGrid, ink: Ink, inset: float) -> Iterator[Array]:
    """Each has a number for every horizontal edge, and then for every vertical one."""
    if inset:
        depth = round(inset * CELL)
        across = _strips(ink.drawn, depth + 3).mean(axis=2)
        before, after = across[:, :6].sum(axis=1), across[:, -6:].sum(axis=1)
        yield np.minimum(before, after)
        yield np.maximum(before, after)  # a cell in no cage has no dashes on its side
    drawn = _strips(ink.drawn)
    # Writing beside an edge comes and goes along it, and a solid line does not.
    solid = np.percentile(drawn, 30, axis=2)
    yield solid.sum(axis=1)
    yield solid.max(axis=1)
    # Outlines, solid or dashed, are drawn inside both cages.
    mean = drawn.mean(axis=2)
    yield np.minimum(mean[:, : _REACH - 3].sum(axis=1), mean[:, _REACH + 3 :].sum(axis=1))
    yield np.percentile(_strips(ink.reverse), 30, axis=2).sum(axis=1)
    yield _changes_of_fill(grid)


def _changes_of_fill(grid: FlatGrid) -> Array:
    fills = np.median(by_cell(grid.pixels)[:, :, ::8, ::8], axis=(2, 3))
    changes = [np.abs(np.diff(each, axis=0)).sum(axis=2) for each in (fills, fills.swapaxes(0, 1))]
    return np.concatenate(changes).ravel()


def _strips(ink: Pixels, reach: int = _REACH) -> Array:
    """Indexed by edge, then across it, then along its middle."""
    return by_edge(ink, reach)[..., CELL // 4 : -CELL // 5 : 2].astype(np.float32)


def _thresholds(measure: Array) -> list[float]:
    """In the widest gaps between its values. Roots keep the strongest from having them all."""
    roots = np.sqrt(np.sort(measure))
    gaps = np.diff(roots)
    share = np.arange(1, len(roots)) / len(roots)
    widest = np.argsort(-gaps * (share * (1 - share)))[:_THRESHOLDS_TRIED]
    return [float(roots[k] + gaps[k] / 2) ** 2 for k in widest if gaps[k] > 0.01]


def _joined(size: int, edges: list[Edge], apart: set[Cell] | None = None) -> Cages:
    """The groups that these edges make, taken in order, but never joining two cells of `apart`."""
    group = {(row, column): [(row, column)] for row in range(size) for column in range(size)}
    for one, other in edges:
        kept, joining = group[one], group[other]
        if kept is joining or (apart and apart.intersection(kept) and apart.intersection(joining)):
            continue
        kept += joining
        group.update(dict.fromkeys(joining, kept))
    distinct = {id(cells): cells for cells in group.values()}
    return tuple(tuple(sorted(cells)) for cells in distinct.values())
