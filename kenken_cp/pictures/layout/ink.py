"""A flat grid's ink, whatever its colours and its lighting, parted into lines and writing."""

from functools import reduce
from typing import NamedTuple

import cv2
import numpy as np

from kenken_cp.pictures.finding.flattening import CELL, MARGIN, FlatGrid
from kenken_cp.pictures.pixels import GRAINY, Array, Pixels, box, darkness, grey, noise_of, opened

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
    is_photo: bool
    #: Whether a line is drawn along the falling diagonal, and along the rising one.
    diagonals: tuple[bool, ...]

    def turned(self, quarters: int) -> "Ink":
        drawn, reverse, writing = (np.rot90(each, quarters).copy() for each in self[:3])
        return Ink(drawn, reverse, writing, self.is_photo, self.diagonals[:: (-1) ** quarters])


def by_cell(pixels: Array) -> Array:
    """A view of a flat grid's map, indexed by row, column, y and x."""
    inside = pixels[MARGIN:-MARGIN, MARGIN:-MARGIN]
    size = len(inside) // CELL
    return inside.reshape(size, CELL, size, CELL, *pixels.shape[2:]).swapaxes(1, 2)


def by_edge(pixels: Array, reach: int) -> Array:
    """Its inner edges, horizontal and then vertical, indexed by edge, across it, and along it."""
    rows = np.arange(MARGIN + CELL, len(pixels) - CELL, CELL)[:, None] + np.arange(-reach, reach)
    lines = np.concatenate([each[rows, MARGIN:-MARGIN] for each in (pixels, pixels.T)])
    edges = lines.reshape(len(lines), 2 * reach, -1, CELL).swapaxes(1, 2)
    return edges.reshape(-1, 2 * reach, CELL)


def ink_of(grid: FlatGrid) -> Ink:
    shades = grey(grid.pixels)
    is_light_writing, inverted_cells = _polarity(shades)
    if is_light_writing:
        shades = 255 - shades
    is_soft = grid.is_curled or noise_of(shades) > GRAINY
    if is_soft:
        shades = cv2.GaussianBlur(shades, (0, 0), 1.0)
    # Out of focus, a clue and the walls beside it run together into one thick stroke.
    thickest = _THICKEST * CELL * (2 if is_soft else 1)
    drawn, reverse = darkness(shades, thickest), darkness(255 - shades, _THICKEST * CELL)
    falling, rising = _diagonal_line(drawn), _diagonal_line(drawn[::-1])[::-1]
    writing = cv2.subtract(_without_lines(drawn, is_soft), np.maximum(falling, rising))
    if inverted_cells.any():
        inverted = _without_lines(reverse, is_soft)
        by_cell(writing)[inverted_cells] = by_cell(inverted)[inverted_cells]
    return Ink(drawn, reverse, writing, is_soft, (bool(falling.any()), bool(rising.any())))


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


def _without_lines(drawn: Pixels, is_soft: bool) -> Pixels:
    place = (np.arange(len(drawn)) - MARGIN) % CELL
    is_far = np.minimum(place, CELL - place) > _WALL_REACH * CELL
    if is_soft:
        across, down = _soft_lines(drawn), cv2.transpose(_soft_lines(cv2.transpose(drawn)))
    else:
        across = cv2.dilate(opened(drawn, 0.5 * CELL, 1), box(3, 3))
        down = cv2.dilate(opened(drawn, 1, 0.5 * CELL), box(3, 3))
    across[is_far] = 0
    down[:, is_far] = 0
    # Where soft lines meet, each darkens the other.
    return cv2.subtract(drawn, cv2.add(across, down) if is_soft else np.maximum(across, down))


def _diagonal_line(drawn: Pixels) -> Pixels:
    """The ink of a line from the top left corner to the bottom right, if there is one."""
    rows = np.arange(MARGIN, len(drawn) - MARGIN)[:, None]
    band = rows, rows + np.arange(-MARGIN, MARGIN)
    # It must show beyond the entries too, which may all slant alike. Clues hide its other end.
    parts = (drawn[band].reshape(-1, CELL, 2 * MARGIN)[:, start:106] for start in (45, 96))
    profile = np.minimum(*(np.percentile(each, 40, axis=(0, 1)) for each in parts))
    line: Pixels = np.zeros_like(drawn)
    if profile[MARGIN - 8 : MARGIN + 8].max() > 15 + 3 * np.median(profile):
        line[band] = cv2.dilate(np.minimum(1.2 * profile, 255)[None], box(5, 1))
    return line


def _soft_lines(drawn: Pixels) -> Pixels:
    """Those that run across. The side of one lies under the clue, which may look like a line too.

    So a line is only what is mirrored on its other side, or is longer than any clue.
    """
    lines = opened(cv2.blur(drawn, (9, 1)), 0.6 * CELL, 1)
    rows = np.arange(len(drawn))
    nearest = MARGIN + CELL * np.round((rows - MARGIN) / CELL).astype(int)
    mirrored = cv2.dilate(lines, box(CELL / 4, 7))[(2 * nearest - rows).clip(0, len(drawn) - 1)]
    sure: Pixels = np.maximum(mirrored, opened(lines, 1.1 * CELL, 1))
    return cv2.convertScaleAbs(cv2.min(lines, sure), alpha=1.1)


def strokes(ink: Ink) -> Pixels:
    """1 where there is writing, down to the faintest that could be meant."""
    inset = CELL // 12
    inside = by_cell(ink.writing)[..., inset:-inset, inset:-inset]
    anywhere, at_top = (
        np.percentile(each.max(axis=(2, 3)), 85) for each in (inside, inside[:, :, : CELL // 5])
    )
    # Clues may be far fainter than entries.
    floor = max(14, 0.25 * np.clip(at_top, anywhere / 3, anywhere))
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
