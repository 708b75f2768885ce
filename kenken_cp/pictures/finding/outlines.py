"""Quadrilaterals that may hold a grid. Each need only have the grid's perspective, not its size."""

from collections.abc import Iterator

import cv2
import numpy as np

from kenken_cp.pictures.arrays import Pixels, Quad, area, box, closed, sides

_SHORTEST_SIDE = 70
_SMALLEST_CELL = 9
_MOST_REGIONS = 60


def regions(page: Pixels, noise: float) -> list[Quad]:
    """In a grey page, the largest first."""
    smooth = cv2.GaussianBlur(page, (3, 3), 0)
    strength = cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, box(3, 3))
    faint, strong = ((strength > least + 3 * noise).astype(np.uint8) for least in (8, 30))
    gap = max(page.shape) / 70
    masks = faint, strong, closed(strong, gap, gap), closed(_cells(faint), gap, gap)
    found: list[Quad] = []
    for quad in sorted((quad for mask in masks for quad in _outlines(mask)), key=area)[::-1]:
        if all(np.abs(quad - other).max() > 0.015 * max(sides(quad)) for other in found):
            found.append(quad)
            if len(found) == _MOST_REGIONS:
                break
    return found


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
