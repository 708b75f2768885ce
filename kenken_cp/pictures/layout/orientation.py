"""A lattice as a grid of cages, the right way up. Nothing has been read yet."""

from typing import NamedTuple

import numpy as np

from kenken_cp.pictures.arrays import Pixels, grey
from kenken_cp.pictures.finding.flattening import FlatGrid, flattened
from kenken_cp.pictures.finding.lattices import Lattice
from kenken_cp.pictures.layout.blots import Writing
from kenken_cp.pictures.layout.ink import ink_of, unusually_filled
from kenken_cp.pictures.layout.walls import Partition, Walls, walls_of


class Layout(NamedTuple):
    grid: FlatGrid
    writing: Writing
    walls: Walls

    @property
    def fault_rate(self) -> float:
        """Faults to a cage. Clues are seldom set anywhere but on the left."""
        faults = self.walls.faults + 0.5 * (not self.writing.starts_on_the_left())
        return faults / len(self.walls.cages)

    def partitions(self) -> list[Partition]:
        obscured = np.argwhere(unusually_filled(grey(self.grid.pixels))).tolist()
        return self.walls.partitions([(row, column) for row, column in obscured])


def layout_of(page: Pixels, lattice: Lattice) -> Layout | None:
    """None if it has no cages with clues, whichever way up it is held."""
    grid = flattened(page, lattice)
    ink = ink_of(grid)
    layouts = []
    for quarters in range(4):
        turned_grid, turned_ink = grid.turned(quarters), ink.turned(quarters)
        writing = Writing(turned_ink)
        likeness = writing.clue_likeness()
        if (likeness == 1).sum() >= 3 and (walls := walls_of(turned_grid, turned_ink, likeness)):
            layouts.append(Layout(turned_grid, writing, walls))
            if not layouts[-1].fault_rate:
                break
    return min(layouts, key=lambda layout: layout.fault_rate, default=None)
