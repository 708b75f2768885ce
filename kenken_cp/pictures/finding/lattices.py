"""Finding N by N evenly spaced lines in a page."""

import math
from collections.abc import Callable, Iterator
from functools import reduce
from itertools import islice
from typing import NamedTuple

import cv2
import numpy as np

from kenken_cp.pictures.finding.answer_keys import is_answer
from kenken_cp.pictures.finding.curl import curl_in
from kenken_cp.pictures.finding.outlines import regions
from kenken_cp.pictures.pixels import Array, Pixels, box, grey, is_photo, noise_of, opened, shrunk
from kenken_cp.pictures.quads import (
    Quad,
    area,
    mapped,
    overlap,
    rectangle,
    shared_area,
    sides,
    squared_up,
)
from kenken_cp.pictures.readings import SIZES
from kenken_cp.runtime.deadline import Deadline

_PAGE_SIDE = 1500
_REGION_SIDE = 900
_MARGIN = 12
_SMALLEST_CELL = 14
# Cells may be this much wider than high, or the reverse: a terminal's are far from square.
_MOST_STRETCH = 1.6
_MOST_LINES = 50
_MOST_FRAMES = 150
# How far from its even place a line may lie, as a share of a cell.
_LEEWAY = 0.12
# Some styles draw only the walls, which cover about this much of a line.
_FULL_COVER = 0.55
_LEAST_SCORE = 0.45
_SMALLEST_CURLED = 200
_MOST_CURLS = 8
# With so much freedom, lines of text can be fitted too, though less well.
_LEAST_CURLED_SCORE = 0.9


class Lattice(NamedTuple):
    corners: Quad
    size: int
    #: Up to 1, for lines where this size has them and nowhere else.
    score: float
    #: From places in the grid, counted in cells, to the page. None if the corners say it all.
    curl: Callable[[Array], Array] | None = None
    is_answer: bool = False

    @property
    def cell(self) -> float:
        return math.sqrt(area(self.corners)) / self.size


def lattices(page: Pixels, deadline: Deadline) -> list[Lattice]:
    """The likeliest first. Many overlap: a grid's parts are lattices too."""
    scale = min(1, _PAGE_SIDE / max(page.shape))
    small = shrunk(grey(page), scale)
    if min(small.shape) < SIZES[0] * _SMALLEST_CELL:
        return []
    noise, is_photographed = noise_of(small), is_photo(small)
    tight, loose = regions(small, noise, is_photographed)
    # Cages that only their colours tell apart may be equally light.
    is_coloured = not is_photographed and (np.ptp(page[::16, ::16], axis=2) > 30).mean() > 0.05
    found = _flat(shrunk(page, scale) if is_coloured else small, tight, loose, noise, deadline)
    # It may also be a scan of a bound page, if nothing flat was convincing.
    if is_photographed or all(each.score < 0.9 and not each.is_answer for each in found):
        curled = _curled(small, sorted(tight + loose, key=area, reverse=True), scale, deadline)
        found += [one for one in curled if not any(_outdoes(each, one, scale) for each in found)]
    distinct: list[Lattice] = []
    for each in sorted(found, key=_merit, reverse=True):
        if not any(_are_alike(each, other) for other in distinct):
            distinct.append(each)
    return [each._replace(corners=(each.corners + 0.5) / scale - 0.5) for each in distinct]


def _flat(
    page: Pixels, tight: list[Quad], loose: list[Quad], noise: float, deadline: Deadline
) -> list[Lattice]:
    whole = rectangle(0, 0, page.shape[1] - 1, page.shape[0] - 1)
    found: list[Lattice] = []
    alone: list[Lattice] = []
    for index, region in enumerate([*tight, *loose, whole]):
        deadline.check()
        apart = _apart(alone)
        is_known = sum(shared_area(region, each) for each in apart) > 0.7 * area(region)
        if region is not whole and (is_known or any(_is_part(region, each) for each in found)):
            continue
        inside = _lattices_in(page, region, noise, region is whole, apart)
        found += inside
        for each in inside if index < len(tight) else ():
            is_clear = (each.score > 0.75 or each.is_answer) and _fills(each.corners, region)
            if is_clear and not any(overlap(each.corners, other.corners) for other in alone):
                alone.append(each)
    return found


def _fills(corners: Quad, region: Quad) -> bool:
    return area(corners) > 0.9 * area(region)


def _apart(alone: list[Lattice]) -> list[Quad]:
    """Where a page has several grids, each with a frame of its own and paper between them.

    Their lines may well run in step, but no lattice across them is a grid. The gaps between a
    sudoku's boxes are narrower.
    """
    grown = [
        each.corners + (each.corners - each.corners.mean(axis=0)) * 0.16 / each.size
        for each in alone
    ]
    apart = [one for one in grown if sum(shared_area(one, other) > 0 for other in grown) == 1]
    return apart if len(apart) > 1 else []


def _curled(page: Pixels, outlines: list[Quad], scale: float, deadline: Deadline) -> list[Lattice]:
    found: list[Lattice] = []
    untried = (
        region
        for region in outlines
        if min(sides(region)) > max(max(sides(region)) / _MOST_STRETCH, _SMALLEST_CURLED)
        if not any(
            each.score > 0.97 and shared_area(region, each.corners) > 0.7 * area(region)
            for each in found
        )
    )
    for region in islice(untried, _MOST_CURLS):
        deadline.check()
        if (curl := curl_in(page, region, scale)) and curl.score > _LEAST_CURLED_SCORE:
            corners = (curl.to_page(rectangle(0, 0, curl.size, curl.size)) + 0.5) * scale - 0.5
            found.append(Lattice(corners, *curl))
    return found


def _merit(lattice: Lattice) -> float:
    """Large, regular and square: a lattice across two grids that nearly touch is not square.

    Of two that are alike, the one that follows the curl of the paper is the better.
    """
    short, long = sorted(sides(lattice.corners))
    return (short * lattice.score) ** 2 * short / long * (1.2 if lattice.curl else 1)


def _is_part(quad: Quad, lattice: Lattice) -> bool:
    """Whether it lies inside a convincing lattice, and is short by more than a row and a column."""
    is_small = area(quad) < area(lattice.corners) * (1 - 1.5 / lattice.size) ** 2
    return (
        is_small and lattice.score > 0.9 and shared_area(quad, lattice.corners) > 0.9 * area(quad)
    )


def _outdoes(flat: Lattice, curled: Lattice, scale: float) -> bool:
    """Whether a flat lattice has more of the same grid, or all of it with no curl to follow."""
    if flat.size != curled.size:
        has_same_cells = curled.cell < 1.1 * flat.cell
        is_around = shared_area(flat.corners, curled.corners) > 0.9 * area(curled.corners)
        return flat.size > curled.size and flat.score > 0.75 and has_same_cells and is_around
    assert curled.curl
    places = np.indices((flat.size + 1,) * 2, np.float32).T.reshape(-1, 2)
    to_page = cv2.getPerspectiveTransform(rectangle(0, 0, flat.size, flat.size), flat.corners)
    gaps = np.abs(curled.curl(places) * scale - mapped(places, to_page)).max(axis=1)
    return flat.score > 0.95 and bool(np.percentile(gaps, 90) < 0.05 * flat.cell)


def _are_alike(one: Lattice, other: Lattice) -> bool:
    return one.size == other.size and np.abs(one.corners - other.corners).max() < 0.15 * one.cell


def _lattices_in(
    page: Pixels, region: Quad, noise: float, is_framed: bool, taken: list[Quad]
) -> list[Lattice]:
    """`is_framed` takes the region's border for a line: a tight crop may cut off a grid's frame."""
    scale = min(1, _REGION_SIDE / max(sides(region)))
    width, height = (round(side * scale) for side in sides(region))
    inner = rectangle(_MARGIN, _MARGIN, _MARGIN + width, _MARGIN + height)
    view, to_page = squared_up(page, region, inner, (width + 2 * _MARGIN, height + 2 * _MARGIN))
    rows = _Lines(view, noise, is_framed)
    columns = _Lines(cv2.transpose(view), noise, is_framed)
    found: list[Lattice] = []
    for left, right, top, bottom, sizes in islice(_frames(rows, columns), _MOST_FRAMES):
        corners = mapped(rectangle(left, top, right, bottom), to_page)
        is_taken = any(overlap(corners, each) for each in taken)
        if is_taken or any(_is_part(corners, each) for each in found):
            continue
        across, down = rows.cover(left, right), columns.cover(top, bottom)
        score, size = max(
            (min(_score(across, top, bottom, size), _score(down, left, right, size)), size)
            for size in sizes
        )
        xs, ys = np.linspace(left, right, size + 1), np.linspace(top, bottom, size + 1)
        score -= 0.4 * max(rows.bareness(xs, ys), columns.bareness(ys, xs))
        if score > 0.6 and _fills(corners, region) and is_answer(page, corners, size):
            return [Lattice(corners, size, score, is_answer=True)]
        if score >= _LEAST_SCORE:
            found.append(Lattice(corners, size, score))
    return found


class _Lines:
    """The horizontal lines of a view: edges of either polarity that run on for a while."""

    def __init__(self, view: Pixels, noise: float, is_framed: bool) -> None:
        side = min(view.shape[:2])
        slope = cv2.Sobel(cv2.blur(view, (3, 1)), cv2.CV_16S, 0, 1)
        if slope.ndim == 3:
            slope = reduce(lambda a, b: np.where(np.abs(a) > np.abs(b), a, b), cv2.split(slope))
        least, length = 16 + 8 * noise, max(9, side / 45)
        rising, falling = (
            opened((sign * slope > least).astype(np.uint8), length, 1) for sign in (1, -1)
        )
        edges: Pixels = rising | falling
        if is_framed:
            edges[[_MARGIN, -_MARGIN]] = 1
        # Paper curls, and a region's corners are rough.
        slack = max(3, side / 110)
        edges = cv2.dilate(edges, box(1, slack))
        self._sums = np.cumsum(edges, axis=1, dtype=np.int16)
        lengths = cv2.GaussianBlur(self._sums[:, -1:].astype(np.float32), (0, 0), slack / 2)
        is_peak = (lengths == cv2.dilate(lengths, box(1, slack))) & (lengths > 2 * length)
        peaks = np.flatnonzero(is_peak[1:] & ~is_peak[:-1]) + 1
        self.places = np.sort(peaks[np.argsort(-lengths[peaks, 0])[:_MOST_LINES]])

    def cover(self, left: int, right: int) -> Array:
        """For each row, the share of this stretch that is on a line."""
        share: Array = (self._sums[:, right] - self._sums[:, left]) / (right - left)
        return share

    def bareness(self, xs: Array, ys: Array) -> float:
        """Up to 1 if no inner line crosses the first or last column: a margin taken for cells."""
        reach = _LEEWAY * (ys[1] - ys[0]) * np.linspace(-1, 1, 9)
        rows = (ys[1:-1, None] + reach).round().astype(int)
        covers = [self.cover(int(xs[k]), int(xs[k + 1]))[rows].max(axis=1) for k in (0, -2)]
        return max(0, 1 - min(float((cover > 0.75).mean()) for cover in covers) / 0.3)

    def spans(self, lefts: Array, rights: Array) -> Array:
        """For each of `places` and each stretch, whether the line runs along most of it."""
        sums = self._sums[self.places]
        runs_along: Array = sums[:, rights] - sums[:, lefts] > 0.55 * (rights - lefts)
        return runs_along

    def pairs(self) -> tuple[Array, Array, Array]:
        """The indices of two `places` with evenly spaced lines between, and for which sizes."""
        first, last = np.triu_indices(len(self.places), 1)
        start, length = self.places[first], self.places[last] - self.places[first]
        distance = np.abs(np.arange(len(self._sums))[:, None] - self.places).min(1, initial=9999)
        fits = np.zeros((len(first), len(SIZES)), bool)
        for index, size in enumerate(SIZES):
            cell = length[:, None] / size
            even = (start[:, None] + cell * np.arange(1, size)).round().astype(int)
            missing = (distance[even] > _LEEWAY * cell + 1).sum(axis=1)
            fits[:, index] = (missing <= size // 4) & (cell[:, 0] >= _SMALLEST_CELL)
        kept = fits.any(axis=1)
        return first[kept], last[kept], fits[kept]


def _frames(rows: _Lines, columns: _Lines) -> Iterator[tuple[int, int, int, int, list[int]]]:
    """Rectangles with four drawn sides, the largest first, and the sizes that each may have."""
    (top, bottom, row_fits), (left, right, column_fits) = rows.pairs(), columns.pairs()
    x, y = columns.places, rows.places
    across, down = rows.spans(x[left], x[right]), columns.spans(y[top], y[bottom])
    widths, heights = x[right] - x[left], (y[bottom] - y[top])[:, None]
    is_frame = across[top] & across[bottom] & (down[left] & down[right]).T
    is_frame &= (widths < _MOST_STRETCH * heights) & (heights < _MOST_STRETCH * widths)
    pairs = np.argwhere(is_frame)
    pairs = pairs[(row_fits[pairs[:, 0]] & column_fits[pairs[:, 1]]).any(axis=1)]
    for i, j in pairs[np.argsort(-heights[pairs[:, 0], 0] * widths[pairs[:, 1]])]:
        sizes = [SIZES[k] for k in np.flatnonzero(row_fits[i] & column_fits[j])]
        yield x[left[j]], x[right[j]], y[top[i]], y[bottom[i]], sizes


def _score(cover: Array, start: int, end: int, size: int) -> float:
    cell = (end - start) / size

    def most(middles: Array, reach: float) -> Array:
        rows = start + cell * (middles[:, None] + np.linspace(-reach, reach, 25))
        highest: Array = cover[rows.round().astype(int)].max(axis=1)
        return highest

    on = np.minimum(most(np.arange(1, size), _LEEWAY) / _FULL_COVER, 1)
    between = most(np.arange(size) + 0.5, 0.22)
    # Writing covers a little of a row, and a line nearly all of it.
    return float(on.mean() - (between**2).mean())
