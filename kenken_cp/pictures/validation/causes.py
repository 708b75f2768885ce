"""Why a grid could not be read, in words that tell how to take a better picture."""

import numpy as np

from kenken_cp.pictures.finding.flattening import CELL, MARGIN, FlatGrid
from kenken_cp.pictures.layout.ink import by_edge
from kenken_cp.pictures.pixels import Pixels, darkness, grey
from kenken_cp.pictures.quads import sides

# In pixels of the picture. A clue is about a fifth as high as its cell.
_SMALLEST_CELL = 36
# How far the side of a line takes to fade, as a share of a cell.
_WIDEST_EDGE = 0.04


def cause_of_failure(page: Pixels, grid: FlatGrid) -> str | None:
    shades, cell = grey(grid.pixels), min(sides(grid.corners)) / grid.size
    if cell < _SMALLEST_CELL:
        return f"the grid is too small, at {cell:.0f} pixels to a cell"
    ink = darkness(shades if np.median(shades) > shades.mean() else 255 - shades, CELL / 3)
    room = np.minimum(grid.corners, page.shape[1::-1] - grid.corners).min()
    if room < 1.2 * cell and any(_runs_on(np.rot90(ink, k), grid.size) for k in range(4)):
        return "the grid is cut off, so show all four of its sides"
    if _edge_width(ink) > _WIDEST_EDGE * CELL:
        return "the picture is too blurred"
    return None


def _runs_on(ink: Pixels, size: int) -> bool:
    """Whether the lines that run down go on above the top of the grid."""
    columns = MARGIN + CELL * np.arange(size + 1)[:, None] + np.arange(-8, 8)
    outside, inside = (
        np.median(ink[rows], axis=0)[columns].max(axis=1)
        for rows in (np.s_[5 : MARGIN // 2], np.s_[MARGIN : MARGIN + CELL])
    )
    return bool((outside > max(0.5 * np.percentile(inside, 20), 12)).mean() > 0.6)


def _edge_width(ink: Pixels) -> float:
    """Of the darker half of the lines between cells: their depth over their steepest slope."""
    profiles = by_edge(ink, 20)[..., 70:100].mean(axis=2)
    depths, slopes = profiles.max(axis=1), np.abs(np.diff(profiles, axis=1)).max(axis=1)
    return float(np.median((depths / (slopes + 1e-6))[depths >= np.median(depths)]))
