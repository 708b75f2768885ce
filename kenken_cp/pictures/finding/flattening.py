"""A lattice cut out of its page, with square cells and straight lines."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

from kenken_cp.pictures.finding.lattices import Lattice
from kenken_cp.pictures.pixels import Array, Pixels, grey, shrunk
from kenken_cp.pictures.quads import Quad, mapped, rectangle, sides

#: The side of a cell in a flat grid, and the margin around the grid, in pixels.
CELL = 120
MARGIN = 30
_ROUGH_CELL = 60
_PREVIEW_SIDE = 720


class FlatGrid(NamedTuple):
    pixels: Pixels
    size: int
    #: In the page.
    corners: Quad
    is_curled: bool

    def turned(self, quarters: int) -> "FlatGrid":
        """Anticlockwise."""
        pixels = np.ascontiguousarray(np.rot90(self.pixels, quarters))
        return self._replace(pixels=pixels, corners=np.roll(self.corners, -quarters, axis=0))

    def preview(self) -> bytes:
        inside = self.pixels[MARGIN:-MARGIN, MARGIN:-MARGIN]
        small = shrunk(inside, max(_PREVIEW_SIDE, 60 * self.size) / len(inside))
        return cv2.imencode(".jpg", small[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()


def flattened(page: Pixels, lattice: Lattice) -> FlatGrid:
    """The lattice's perspective is undone, and then the curl that its inner lines still show."""
    size, corners = lattice.size, lattice.corners
    cell = min(sides(corners)) / size
    left, top = np.maximum(corners.min(axis=0) - cell, 0).astype(int)
    right, bottom = (corners.max(axis=0) + cell).astype(int)
    crop = page[top:bottom, left:right]
    source = shrunk(crop, 1.3 * CELL / cell)
    scale = np.divide(source.shape[1::-1], crop.shape[1::-1])
    perspective = cv2.getPerspectiveTransform(rectangle(0, 0, size, size), corners)
    to_page = lattice.curl or partial(mapped, transform=perspective)

    def to_source(places: Array) -> Array:
        return np.asarray((to_page(places) - (left, top) + 0.5) * scale - 0.5, np.float32)

    warp = _Warp(to_source, size, is_curled=lattice.curl is not None)
    lines = cv2.GaussianBlur(grey(source), (0, 0), max(0.3, cell * scale[0] / _ROUGH_CELL / 2))
    for _ in range(3):
        warp.straighten(warp.view(lines, _ROUGH_CELL, cv2.INTER_LINEAR))
    fitted = (warp.sources(rectangle(0, 0, size, size)) + 0.5) / scale - 0.5 + (left, top)
    pixels = warp.view(source, CELL, cv2.INTER_CUBIC)
    return FlatGrid(pixels, size, fitted.astype(np.float32), lattice.curl is not None)


class _Warp:
    """From a place in the grid, counted in cells, to a pixel: a smooth shift, then the lattice."""

    def __init__(self, to_source: Callable[[Array], Array], size: int, is_curled: bool) -> None:
        self._to_source, self._size, self._is_curled = to_source, size, is_curled
        self._shifts = np.zeros((2, self._terms(np.zeros(1), np.zeros(1)).shape[-1]))

    def _terms(self, along: Array, across: Array) -> Array:
        """A line may bend along its length. With few lines, their spacing must be taken as even."""
        u, v = 2 * along / self._size - 1, 2 * across / self._size - 1
        terms = [np.ones_like(u), u, v, u * v, u * u]
        if self._size >= 6:
            terms += [v * v, u * u * v, u**3]
        if self._is_curled:
            # Each line has its own place and slope, and neighbouring lines ripple together.
            for line in range(self._size + 1):
                own = np.maximum(1 - np.abs(across.clip(0, self._size) - line), 0)
                ripple = np.maximum(1 - np.abs(along.clip(0, self._size) - line), 0)
                terms += [own, 0.5 * own * u, 0.2 * ripple, 0.2 * ripple * v]
        return np.stack(terms, axis=-1)

    def sources(self, places: Array) -> Array:
        x, y = places[..., 0], places[..., 1]
        moved = x + self._terms(y, x) @ self._shifts[0], y + self._terms(x, y) @ self._shifts[1]
        return self._to_source(np.stack(moved, axis=-1).astype(np.float32))

    def view(self, source: Pixels, cell: int, interpolation: int) -> Pixels:
        # The map is smooth, so it is worked out at every fifth pixel, and one more on each side.
        step, margin = 5, cell * MARGIN // CELL
        count = (self._size * cell + 2 * margin) // step + 2
        places = ((np.arange(count) - 0.5) * step - margin) / cell
        coarse = self.sources(np.stack(np.meshgrid(places, places), axis=-1))
        fine = cv2.resize(coarse, None, fx=step, fy=step)[step:-step, step:-step]
        return cv2.remap(
            source, fine[..., 0], fine[..., 1], interpolation, None, cv2.BORDER_REPLICATE
        )

    def straighten(self, view: Pixels) -> None:
        places = np.meshgrid(np.arange(self._size) + 0.5, np.arange(self._size + 1))
        along, across = (each.ravel() for each in places)
        # A frame may be thicker or further in than other lines, so only its slope and bend count.
        terms = np.column_stack([self._terms(along, across), across == 0, across == self._size])
        terms[:, -2:] *= not self._is_curled
        for axis, lines in enumerate([view.T, view]):
            offsets, strengths = _line_offsets(lines, self._size, self._is_curled)
            self._shifts[axis] += _robust_fit(terms, offsets.ravel(), strengths.ravel())[:-2]


def _line_offsets(view: Pixels, size: int, is_curled: bool) -> tuple[Array, Array]:
    """How far below its place each horizontal edge of a cell lies, and how clear it is."""
    cell, margin, reach = _ROUGH_CELL, _ROUGH_CELL * MARGIN // CELL, 14
    rows = margin + cell * np.arange(size + 1)[:, None] + np.arange(-reach, reach)
    strips = view[rows, margin:-margin].reshape(size + 1, 2 * reach, size, cell).astype(np.float32)
    along = strips[..., cell // 5 : -cell // 8]
    # A solid line shows in both the light and the dark tones along an edge. Dashes and writing
    # beside it show in only one.
    slopes = np.abs(np.diff(np.percentile(along, [15, 85], axis=3), axis=2)).min(axis=0)
    if is_curled:  # each line may then move alone, and must not be drawn to a neighbour
        slopes *= np.hanning(2 * reach + 3)[2:-2, None] ** 2
    slopes = np.maximum(slopes - 0.25 * slopes.max(axis=1, keepdims=True), 0)
    total = slopes.sum(axis=1) + 1e-6
    middles = (slopes * np.arange(1 - reach, reach)[:, None]).sum(axis=1) / total
    return middles / cell, np.minimum(total / np.percentile(total, 70), 1) ** 0.5


def _robust_fit(terms: Array, values: Array, trust: Array) -> Array:
    """Least squares that loses faith in outliers, and leaves at 0 what nothing determines."""
    weights, fit = trust, np.zeros(terms.shape[1])
    for tolerance in 0.05, 0.03, 0.015, 0.01, 0.01:
        weighted = terms.T * weights
        fit = np.linalg.solve(weighted @ terms + 0.01 * np.eye(len(fit)), weighted @ values)
        weights = trust / (1 + ((values - terms @ fit) / tolerance) ** 2)
    return fit
