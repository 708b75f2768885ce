"""Quadrilaterals that may hold a grid. Each need only have the grid's perspective, not its size."""

from collections.abc import Iterator

import cv2
import numpy as np

from kenken_cp.pictures.pixels import Pixels, box, closed, darkness
from kenken_cp.pictures.quads import Quad, area, rectangle, sides

_SHORTEST_SIDE = 70
_SMALLEST_CELL = 9
_MOST_REGIONS = 40


def regions(page: Pixels, noise: float, is_photo: bool) -> tuple[list[Quad], list[Quad]]:
    """In a grey page: those around connected ink, and those that bridge gaps. The largest first."""
    smooth = cv2.GaussianBlur(page, (3, 3), 0)
    strength = cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, box(3, 3))
    faint, strong = ((strength > least + 3 * noise).astype(np.uint8) for least in (8, 30))
    gap = max(page.shape) / 70
    # In a dim photo, the edge of a shadow is as strong as a line's. It is not ink, though.
    ink = darkness(smooth, 2 * gap)
    inked = (ink > max(20, 0.4 * np.percentile(ink[::3, ::3], 99))).astype(np.uint8)
    tight = _distinct([faint, strong, inked], is_photo, [])
    bridged = [closed(each, gap, gap) for each in (strong, _cells(faint))]
    return tight, _distinct(bridged, is_photo, tight)


def _distinct(masks: list[Pixels], is_photo: bool, known: list[Quad]) -> list[Quad]:
    found: list[Quad] = []
    for outline in sorted((quad for mask in masks for quad in _outlines(mask)), key=area)[::-1]:
        quad = outline if is_photo else _squared(outline)
        if all(np.abs(quad - other).max() > 0.015 * max(sides(quad)) for other in known + found):
            found.append(quad)
            if len(found) == _MOST_REGIONS:
                break
    return found


def _squared(quad: Quad) -> Quad:
    """A screenshot has no perspective: an upright box only seems to, where something touches it."""
    upright = rectangle(*quad.min(axis=0), *quad.max(axis=0))
    is_upright = np.abs(quad - np.roll(quad, 1, axis=0)).min(axis=1) < 1.5
    return upright if is_upright.sum() >= 2 and area(quad) > 0.9 * area(upright) else quad


def _cells(edges: Pixels) -> Pixels:
    """The compact blank areas. Together they outline a grid even when other print touches it."""
    mask = np.zeros_like(edges)
    for contour in cv2.findContours(1 - edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        # The outer border of a blank area runs anticlockwise, which makes this positive.
        if (inside := -cv2.contourArea(contour, oriented=True)) > _SMALLEST_CELL**2:
            short, long = sorted(cv2.minAreaRect(contour)[1])
            if inside > 0.45 * short * long and long < min(5 * short, 0.6 * min(edges.shape)):
                cv2.drawContours(mask, [contour], 0, [1], cv2.FILLED)
    return mask


def _outlines(mask: Pixels) -> Iterator[Quad]:
    for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        # An outer border runs anticlockwise. A hole is a cell, or has its own outlines inside.
        if cv2.contourArea(contour, oriented=True) > -(_SHORTEST_SIDE**2):
            continue
        hull = cv2.convexHull(contour).astype(np.float32)
        if len(hull) < 4:
            continue
        quad = cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float32)
        if len(quad) == 4 and cv2.contourArea(hull) > 0.8 * area(quad):
            quad = _clockwise(quad)
            if min(sides(quad)) >= _SHORTEST_SIDE:
                yield quad


def _clockwise(quad: Quad) -> Quad:
    x, y = (quad - quad.mean(axis=0)).T
    turning = quad[np.argsort(np.arctan2(y, x))]
    return np.roll(turning, -turning.sum(axis=1).argmin(), axis=0)
