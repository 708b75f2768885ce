"""A flat grid's ink, whatever its colours and its lighting, parted into lines and writing."""

from functools import reduce
from typing import NamedTuple

import cv2
import numpy as np

from kenken_cp.pictures.arrays import Array, Pixels, box, closed, grey, opened
from kenken_cp.pictures.finding.flattening import CELL, MARGIN, FlatGrid

# Shares of a cell: no stroke is this thick, and no wall reaches further than this into a cell.
_THICKEST = 0.22
_WALL_REACH = 0.16


class Ink(NamedTuple):
    """Maps the size of the flat grid, from 0 for bare paper to 255."""

    #: All that stands out from the paper in the way that the writing does, lines included.
    drawn: Pixels
    #: All that stands out the other way, such as light gaps between dark tiles.
    reverse: Pixels
    writing: Pixels

    def turned(self, quarters: int) -> "Ink":
        return Ink(*(np.ascontiguousarray(np.rot90(each, quarters)) for each in self))


def by_cell(pixels: Array) -> Array:
    """A view of a flat grid's map, indexed by row, column, y and x."""
    inside = pixels[MARGIN:-MARGIN, MARGIN:-MARGIN]
    size = len(inside) // CELL
    return inside.reshape(size, CELL, size, CELL, *pixels.shape[2:]).swapaxes(1, 2)


def ink_of(grid: FlatGrid) -> Ink:
    shades = grey(grid.pixels)
    is_light_writing, inverted_cells = _polarity(shades)
    if is_light_writing:
        shades = 255 - shades
    drawn, reverse = _darkness(shades), _darkness(255 - shades)
    writing = _without_lines(drawn)
    if inverted_cells.any():
        by_cell(writing)[inverted_cells] = by_cell(_without_lines(reverse))[inverted_cells]
    return Ink(drawn, reverse, writing)


def _polarity(shades: Pixels) -> tuple[bool, Array]:
    """Whether the writing is lighter than its paper, and the cells where it is the other way."""
    step, inset = 3, CELL // 24
    paper = cv2.medianBlur(np.ascontiguousarray(shades[::step, ::step]), 15)
    paper = cv2.resize(paper, shades.shape)
    contrast = by_cell(shades)[..., ::2, ::2].astype(np.float32) - by_cell(paper)[..., ::2, ::2]
    # Cubes keep the sign, and make a few strong strokes outweigh any amount of noise.
    cubes = contrast * contrast * contrast
    inner = cubes[..., inset:-inset, inset:-inset].mean(axis=(2, 3))
    # Lines are nearly always drawn as the writing is, so they have a small say.
    is_light = bool(np.cbrt(inner + 0.1 * cubes.mean(axis=(2, 3))).sum() > 0)
    against = -inner if is_light else inner
    return is_light, (against > 300) & unusually_filled(shades)


def unusually_filled(shades: Pixels) -> Array:
    """The cells that are far lighter or darker than those around them, as a selected one may be."""
    tones = np.median(by_cell(shades)[..., ::6, ::6], axis=(2, 3)).astype(np.uint8)
    around = cv2.medianBlur(np.pad(tones, 2, "reflect"), 5)[2:-2, 2:-2]
    return cv2.absdiff(tones, around) > 60


def _darkness(shades: Pixels) -> Pixels:
    """Against the paper nearby, as a ratio, which a shadow or a highlight does not change."""
    paper = closed(cv2.blur(shades, (3, 3)), _THICKEST * CELL, _THICKEST * CELL)
    darkness = cv2.divide(cv2.subtract(paper, shades), np.maximum(paper, 60), scale=255)
    grain = np.median(darkness[::7, ::7])
    return cv2.subtract(darkness, np.full_like(darkness, grain))


def _without_lines(drawn: Pixels) -> Pixels:
    place = (np.arange(len(drawn)) - MARGIN) % CELL
    is_far = np.minimum(place, CELL - place) > _WALL_REACH * CELL
    across = cv2.dilate(opened(drawn, 0.5 * CELL, 1), box(3, 3))
    down = cv2.dilate(opened(drawn, 1, 0.5 * CELL), box(3, 3))
    across[is_far] = 0
    down[:, is_far] = 0
    return cv2.subtract(drawn, np.maximum(across, down))


def strokes(ink: Ink) -> Pixels:
    """1 where there is writing, down to the faintest that could be meant."""
    inset = CELL // 12
    peaks = by_cell(ink.writing)[..., inset:-inset, inset:-inset].max(axis=(2, 3))
    floor = max(14, 0.25 * np.percentile(peaks, 85))
    nearby = cv2.dilate(ink.writing, box(CELL / 8, CELL / 8))
    return ((ink.writing > floor) & (ink.writing > nearby // 5 * 2)).astype(np.uint8)


def wall_zone(ink: Ink, written: Pixels) -> Pixels:
    """1 where walls leave scraps that are not straight lines: dashes, and rounded corners.

    Walls look the same from every corner of a cell, and writing does not, so the zone is what has
    ink in all four mirror images.
    """
    level = 0.4 * np.percentile(ink.drawn[::3, ::3], 98)
    share = by_cell((written > 0) | (ink.drawn > level)).mean(axis=(0, 1), dtype=np.float32)
    share = cv2.dilate(share, box(3, 3))
    mirrors = [share, share[::-1], share[:, ::-1], share[::-1, ::-1]]
    common = reduce(np.minimum, mirrors)
    depth = np.minimum(np.arange(CELL), np.arange(CELL)[::-1]) / CELL
    corners = (common > 0.04) & (depth + depth[:, None] < 2 * _WALL_REACH)
    middle = np.s_[CELL // 4 : -CELL // 4]
    along = [
        np.minimum(means, means[::-1]) for means in (share[middle].mean(0), share.T[middle].mean(0))
    ]
    bands = ((np.minimum(*along) > 0.15) & (depth < _WALL_REACH)) | (depth < 0.03)
    zone = cv2.dilate((corners | bands | bands[:, None]).astype(np.uint8), box(3, 3))
    whole = np.ones_like(written)
    by_cell(whole)[:] = zone
    return whole
