"""Names for the arrays that the stages pass on, and the operations on pixels that they share."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

#: Rows of bytes, grey or RGB.
Pixels = NDArray[Any]
#: Floating-point numbers, or truth values.
Array = NDArray[Any]

#: Only a camera's picture has more noise than this.
GRAINY = 0.3


def box(width: float, height: float) -> Pixels:
    """A kernel of about this size. Its sides are odd, so that it shifts nothing."""
    return np.ones((int(height) | 1, int(width) | 1), np.uint8)


def opened(pixels: Pixels, width: float, height: float) -> Pixels:
    return cv2.morphologyEx(pixels, cv2.MORPH_OPEN, box(width, height))


def closed(pixels: Pixels, width: float, height: float) -> Pixels:
    return cv2.morphologyEx(pixels, cv2.MORPH_CLOSE, box(width, height))


def grey(pixels: Pixels) -> Pixels:
    return cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)


def noise_of(shades: Pixels) -> float:
    """The usual difference between a pixel and its surroundings: 0 in a screenshot."""
    differences = cv2.absdiff(shades, cv2.blur(shades, (5, 5)))[::3, ::3]
    return float(differences[differences <= np.median(differences) + 1].mean())


def is_photo(shades: Pixels) -> bool:
    """A camera leaves grain, or else uneven light. A screenshot has a few flat tones."""
    sample = shades[::16, ::16]
    commonest = np.sort(np.bincount(sample.ravel()))[-3:].sum() / sample.size
    is_uneven = commonest < 0.3 and np.mean(np.diff(sample) == 0) < 0.6
    return bool(is_uneven or noise_of(shades) > GRAINY)


def darkness(shades: Pixels, thickest: float) -> Pixels:
    """Of strokes against the paper nearby: a ratio, which a shadow does not change."""
    paper = closed(cv2.blur(shades, (3, 3)), thickest, thickest)
    ratio = cv2.divide(cv2.subtract(paper, shades), np.maximum(paper, 60), scale=255)
    grain = np.median(ratio[::7, ::7])
    return cv2.subtract(ratio, np.full_like(ratio, grain))


def shrunk(pixels: Pixels, scale: float) -> Pixels:
    """Never enlarged, and never to nothing."""
    if scale >= 1:
        return pixels
    size = [max(1, round(side * scale)) for side in pixels.shape[1::-1]]
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)
