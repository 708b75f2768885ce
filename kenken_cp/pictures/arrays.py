"""Names for the arrays that the stages pass on, and the few operations that they share."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

#: Rows of bytes, grey or RGB.
Pixels = NDArray[Any]
#: Floating-point numbers, or truth values.
Array = NDArray[Any]
#: Four points as (x, y), clockwise from the top left.
Quad = NDArray[Any]


def box(width: float, height: float) -> Pixels:
    """A kernel of about this size. Its sides are odd, so that it shifts nothing."""
    return np.ones((int(height) | 1, int(width) | 1), np.uint8)


def opened(pixels: Pixels, width: float, height: float) -> Pixels:
    return cv2.morphologyEx(pixels, cv2.MORPH_OPEN, box(width, height))


def closed(pixels: Pixels, width: float, height: float) -> Pixels:
    return cv2.morphologyEx(pixels, cv2.MORPH_CLOSE, box(width, height))


def grey(pixels: Pixels) -> Pixels:
    return cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)


def shrunk(pixels: Pixels, scale: float) -> Pixels:
    """Never enlarged, and never to nothing."""
    if scale >= 1:
        return pixels
    size = [max(1, round(side * scale)) for side in pixels.shape[1::-1]]
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)


def rectangle(left: float, top: float, right: float, bottom: float) -> Quad:
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32)


def mapped(points: Array, transform: Array) -> Array:
    return cv2.perspectiveTransform(points.reshape(1, -1, 2), transform).reshape(points.shape)


def sides(quad: Quad) -> tuple[float, float]:
    """Its mean width and height."""
    top, right, bottom, left = np.linalg.norm(quad - np.roll(quad, -1, axis=0), axis=1)
    return float(top + bottom) / 2, float(left + right) / 2


def area(quad: Quad) -> float:
    return cv2.contourArea(quad)


def shared_area(one: Quad, other: Quad) -> float:
    # OpenCV's intersection is unreliable when sides coincide, so one is shifted off the other.
    return cv2.intersectConvexConvex(one, other + np.array([0.013, 0.029], np.float32))[0]
