"""A grid on paper that is not flat: its lines are curves, and its cells narrow towards the fold.

The slope of the ink shows how the lines bend, whatever the grid's size. Once they are straight,
they can be counted.
"""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from kenken_cp.pictures.pixels import Array, Pixels, box, darkness, opened
from kenken_cp.pictures.quads import Quad, mapped, rectangle, squared_up
from kenken_cp.pictures.readings import SIZES

_SIDE = 600
_MARGIN = 36
_BLOCK = 12
_LEEWAY = 0.1
# How much the spacing may change from one side of the grid to the other, and in the middle.
_TILTS = np.linspace(-0.24, 0.24, 17)
_BULGES = np.linspace(-0.3, 0.3, 9)


class Curl(NamedTuple):
    size: int
    score: float
    #: From places in the grid, as (x, y) counted in cells, to pixels of the page.
    to_page: Callable[[Array], Array]


def curl_in(page: Pixels, region: Quad, scale: float) -> Curl | None:
    """The grid of dark lines that fills this region of a grey page, shrunk by `scale`."""
    square = rectangle(_MARGIN, _MARGIN, _SIDE - _MARGIN, _SIDE - _MARGIN)
    view, perspective = squared_up(page, region, square, (_SIDE, _SIDE))
    ink = darkness(view, _SIDE / 25).astype(np.float32)
    start: Array = np.indices(ink.shape, np.float32)
    y, x = start
    straight: Array = ink
    for _ in range(4):
        x, y = x + _drift(straight.T).T, y + _drift(straight)
        straight = cv2.remap(ink, x, y, cv2.INTER_LINEAR)
    columns, rows = _spacings(straight.T), _spacings(straight)
    sizes = columns.keys() & rows.keys()
    if not sizes:
        return None
    # Part of a grid is as regular as the whole, so size counts for a little.
    size = max(sizes, key=lambda size: min(columns[size][0], rows[size][0]) + 0.1 * np.log(size))
    (across, lefts), (down, tops) = columns[size], rows[size]
    if not (_reach_both_ends(straight, lefts, tops) and _reach_both_ends(straight.T, tops, lefts)):
        return None
    sources = np.dstack([x, y])

    def to_page(places: Array) -> Array:
        xs, ys = _between(lefts, places[..., 0]), _between(tops, places[..., 1])
        nearest = np.stack([xs, ys], axis=-1).round().clip(0, _SIDE - 1).astype(int)
        shifts = sources[nearest[..., 1], nearest[..., 0]] - nearest
        in_view = (np.stack([xs, ys], axis=-1) + shifts).astype(np.float32)
        return (mapped(in_view, perspective) + 0.5) / scale - 0.5

    return Curl(size, min(across, down), to_page)


def _reach_both_ends(ink: Array, xs: Array, ys: Array) -> bool:
    """Whether inner lines cross the first and last columns, as they would not a page's margins."""
    cell = np.diff(xs).min()
    lines = opened(cv2.dilate(ink, box(1, 3)), 0.7 * cell, 1)
    middles = ((xs[[0, -2]] + xs[[1, -1]]) / 2).astype(int)
    crossings = cv2.dilate(lines, box(1, 0.25 * cell))[ys[1:-1].astype(int)][:, middles]
    return bool(((crossings > 0.08 * lines.max()).mean(axis=0) > 0.3).all())


def _between(lines: Array, places: Array) -> Array:
    """The spacing of the outermost cells goes on beyond the frame."""
    padded = np.pad(lines, 1, "reflect", reflect_type="odd")
    found: Array = np.interp(places, np.arange(-1, len(lines) + 1), padded)
    return found


def _drift(ink: Array) -> Array:
    """At each pixel, how far the lines that run across have fallen from their mean height."""
    smooth = cv2.GaussianBlur(ink, (0, 0), 2.5, sigmaY=1.5)
    dx, dy = cv2.Sobel(smooth, -1, 1, 0), cv2.Sobel(smooth, -1, 0, 1)
    dy[np.abs(dx) > 0.45 * np.abs(dy)] = 0
    blocks = (_SIDE // _BLOCK,) * 2
    rise, weight = (
        cv2.GaussianBlur(cv2.resize(each, blocks, None, 0, 0, cv2.INTER_AREA), (0, 0), 1, sigmaY=4)
        for each in (-dx * dy, dy * dy)
    )
    fall = np.cumsum(cv2.resize(rise / (weight + 0.1 * weight.mean() + 1e-6), ink.shape), axis=1)
    drift: Array = fall - fall.mean(axis=1, keepdims=True)
    return drift


def _spacings(ink: Array) -> dict[int, tuple[float, Array]]:
    """For each size, how well the lines that run across fit it, and where they then are."""
    lines = opened(cv2.dilate(ink, box(1, 3)), _SIDE / 25, 1)[:, _MARGIN:-_MARGIN]
    # A thin line is far fainter than a wall, and has to count nearly as much.
    cover = np.minimum(lines / (0.25 * np.percentile(lines[::2, ::4], 97) + 1), 1).mean(axis=1)
    cover = np.maximum(cover - np.median(cover), 0) / (1.001 - np.median(cover))
    strength = cv2.GaussianBlur(lines.mean(axis=1), (0, 0), 1.5).ravel()
    peaks = np.flatnonzero((strength == _highest(strength, 6)) & (cover > 0.7))
    found: dict[int, tuple[float, Array]] = {}
    firsts, lasts = peaks[peaks < _SIDE / 4][:3], peaks[peaks > 3 * _SIDE / 4][-3:]
    for first, last, size in product(firsts, lasts, SIZES):
        cell, even = (last - first) / size, np.linspace(0, 1, 2 * size + 1)
        bends = _TILTS[:, None, None] + _BULGES[:, None] * (1 - 2 * even)
        places = first + (last - first) * (even + bends * even * (1 - even)).reshape(-1, len(even))
        at = places.round().astype(int)
        near = _highest(cover, _LEEWAY * cell)
        on = np.minimum(near[at[:, 2:-1:2]] / 0.55, 1).mean(axis=1)
        scores = on - (_highest(cover, 0.2 * cell)[at[:, 1::2]] ** 2).mean(axis=1)
        best = np.argmax(scores + 0.3 * strength[at[:, ::2]].mean(axis=1) / strength.max())
        if scores[best] > found.get(size, (0,))[0]:
            found[size] = float(scores[best]), places[best, ::2]
    return found


def _highest(values: Array, reach: float) -> Array:
    return cv2.dilate(values[None], box(2 * reach + 1, 1)).ravel()
