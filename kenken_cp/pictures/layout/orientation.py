"""A lattice as a grid of cages, the right way up. Nothing has been read yet."""

from itertools import compress
from typing import NamedTuple

import numpy as np

from kenken_cp.core.geometry import Cell, diagonals_of
from kenken_cp.pictures.finding.flattening import FlatGrid, flattened
from kenken_cp.pictures.finding.lattices import Lattice
from kenken_cp.pictures.layout.blots import Writing
from kenken_cp.pictures.layout.ink import ink_of, unusually_filled
from kenken_cp.pictures.layout.walls import Cages, Partition, Walls, regions_of, walls_of
from kenken_cp.pictures.pixels import Pixels, grey


class Layout(NamedTuple):
    """`writing` and `walls` were found with the clues at the top left of their cells.

    A spreadsheet has them at the bottom right. Then `is_inverted`: the rest is the other way up.
    """

    grid: FlatGrid
    writing: Writing
    walls: Walls
    #: How far the picture was turned, anticlockwise.
    quarters: int
    is_inverted: bool = False

    @property
    def fault_rate(self) -> float:
        """Faults to a cage. Clues are seldom set anywhere but on the left."""
        faults = self.walls.faults + 0.5 * (not self.writing.starts_on_the_left())
        return faults / len(self.walls.cages)

    def inverted(self) -> "Layout":
        return self._replace(grid=self.grid.turned(2), is_inverted=True)

    def place(self, cell: Cell) -> Cell:
        """From a cell of `writing` to that of `grid`, or back."""
        last = self.grid.size - 1
        return (last - cell[0], last - cell[1]) if self.is_inverted else cell

    def partitions(self) -> list[Partition]:
        filled = np.argwhere(unusually_filled(grey(self.grid.pixels))).tolist()
        obscured = [self.place((row, column)) for row, column in filled]
        return [
            Partition(
                self._placed(cages),
                tuple(map(self.place, cells)),
                frozenset(map(self.place, guessed)),
            )
            for cages, cells, guessed in self.walls.partitions(obscured)
        ]

    def without_uncaged(self, partition: Partition) -> Partition:
        kept = [not self.writing.undrawn >= {*map(self.place, cage)} for cage in partition.cages]
        cages, clue_cells, guessed = partition
        return Partition((*compress(cages, kept),), (*compress(clue_cells, kept),), guessed)

    def regions(self) -> Cages:
        ink = self.writing.ink.turned(2 * self.is_inverted)
        return regions_of(self.grid, ink, self._placed(self.walls.cages))

    def diagonals(self) -> Cages:
        return tuple(compress(diagonals_of(self.grid.size), self.writing.ink.diagonals))

    def _placed(self, cages: Cages) -> Cages:
        return tuple(tuple(sorted(map(self.place, cage))) for cage in cages)


def layout_of(page: Pixels, lattice: Lattice) -> Layout | None:
    """None if it has no cages with clues, whichever way up it is held."""
    grid = flattened(page, lattice)
    ink = ink_of(grid)
    layouts = []
    for quarters in range(4):
        turned_grid, writing = grid.turned(quarters), Writing(ink.turned(quarters))
        likeness = writing.clue_likeness()
        if (likeness == 1).sum() >= 3 and (walls := walls_of(turned_grid, writing, likeness)):
            layouts.append(Layout(turned_grid, writing, walls, quarters))
            if not layouts[-1].fault_rate:
                break
    return min(layouts, key=lambda layout: layout.fault_rate, default=None)
