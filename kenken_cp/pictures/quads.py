"""Quadrilaterals in a picture, and the perspective that they show."""

import cv2
import numpy as np

from kenken_cp.pictures.pixels import Array, Pixels

#: Four points as (x, y), clockwise from the top left.
Quad = Array


def rectangle(left: float, top: float, right: float, bottom: float) -> Quad:
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32)


def mapped(points: Array, transform: Array) -> Array:
    return cv2.perspectiveTransform(points.reshape(1, -1, 2), transform).reshape(points.shape)


def squared_up(page: Pixels, quad: Quad, onto: Quad, size: tuple[int, int]) -> tuple[Pixels, Array]:
    """A view of this size that brings `quad` `onto` a rectangle, and its transform to the page."""
    to_page = cv2.getPerspectiveTransform(onto, quad)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(page, to_page, size, None, flags, cv2.BORDER_REPLICATE), to_page


def sides(quad: Quad) -> tuple[float, float]:
    """Its mean width and height."""
    top, right, bottom, left = np.linalg.norm(quad - np.roll(quad, -1, axis=0), axis=1)
    return float(top + bottom) / 2, float(left + right) / 2


def area(quad: Quad) -> float:
    return cv2.contourArea(quad)


def overlap(one: Quad, other: Quad) -> bool:
    return shared_area(one, other) > 0.3 * min(area(one), area(other))


def shared_area(one: Quad, other: Quad) -> float:
    # OpenCV's intersection is unreliable when sides coincide, so one is shifted off the other.
    return cv2.intersectConvexConvex(one, other + np.array([0.013, 0.029], np.float32))[0]
