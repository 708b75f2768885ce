"""The dashed outlines of cages, told from the writing that stands in line with them."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from kenken_cp.core.geometry import Cell
from kenken_cp.pictures.finding.flattening import CELL, MARGIN
from kenken_cp.pictures.pixels import Array, Pixels


class Dashes(NamedTuple):
    """Lengths are in cells."""

    #: How far they run from the lines of the grid.
    inset: float
    length: float
    thickness: float
    #: Those that an outline passes through.
    cells: set[Cell]

    def zone(self, side: int) -> Pixels:
        """1 along the lines of a flat grid, and along the dashes."""
        depth = _depths(np.arange(side) + 0.5)
        bands = (np.abs(depth - self.inset) < 0.04) | (depth < 0.04)
        return (bands | bands[:, None]).astype(np.uint8)

    def are_unlike(self, boxes: Array, middles: Array) -> Array:
        """For each blot, whether it is of a clue: a 1 is longer than a dash, a ÷'s dot thicker."""
        widths, heights = boxes[:, 2:4].T / CELL
        is_near = np.abs((middles - MARGIN) / CELL % 1 - 0.145) < 0.105
        is_one = is_near.all(axis=1) & (heights > max(1.4 * self.length, 0.09))
        # A small dot may fill as little of its box as a corner does, but fills it evenly.
        is_even = np.abs(boxes[:, :2] + (boxes[:, 2:4] - 1) / 2 - middles).sum(axis=1) < 0.6
        is_solid = boxes[:, 4] > np.where(is_even, 0.58, 0.7) * boxes[:, 2] * boxes[:, 3]
        is_thick = np.minimum(widths, heights) > max(1.5 * self.thickness, 0.03)
        return np.asarray(is_one | (is_near[:, 1] & is_solid & is_thick))


def dashes_among(boxes: Array, middles: Array, size: int) -> Dashes | None:
    """From OpenCV's statistics of blots, if many are thin and at one distance from the lines."""
    thicknesses, lengths = np.sort(boxes[:, 2:4] / CELL, axis=1).T
    depths = _depths(middles).min(axis=1)
    is_dash = (thicknesses < 0.06) & (lengths > 0.015) & (depths > 0.035) & (depths < 0.2)
    # The letters of a newspaper's text, just outside the frame, are thin blots in line too.
    is_dash &= ((middles > MARGIN) & (middles < MARGIN + size * CELL)).all(axis=1)
    if is_dash.sum() <= 4 * size**2:
        return None
    inset, length, thickness = np.median(np.c_[depths, lengths, thicknesses][is_dash], axis=0)
    is_in_line = is_dash & (np.abs(depths - inset) < 0.035)
    places = ((middles[is_in_line] - MARGIN) // CELL).astype(int).tolist()
    counts = Counter((row, column) for column, row in places)
    cells = {cell for cell, count in counts.items() if count > 2}
    are_outlines = is_in_line.sum() > 0.7 * is_dash.sum() and len(cells) > size**2 / 3
    return Dashes(float(inset), length, thickness, cells) if are_outlines else None


def _depths(pixels: Array) -> Array:
    """How far these places of a flat grid are from its nearest line."""
    return np.asarray(0.5 - np.abs((pixels - MARGIN) / CELL % 1 - 0.5))
