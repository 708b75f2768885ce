"""The digits that a line under a grid says it takes, such as "Digits: 0 to 5"."""

import re

import cv2
import numpy as np

from kenken_cp.core.digits import Digits, as_digits
from kenken_cp.core.errors import PuzzleError
from kenken_cp.pictures.arrays import Pixels, closed, grey, opened, rectangle
from kenken_cp.pictures.finding.flattening import FlatGrid
from kenken_cp.pictures.ocr.recogniser import plain_text

_WIDTH = 1000
_HEIGHT = 160
_OVERHANG = 10
_NUMBER = r"-?\d{1,3}"
# In any language: a word and a colon, and then two ends with a word between them, or a list.
_RUN = re.compile(rf"[^\W\d]:[^\d-]{{0,4}}({_NUMBER})[^\d,-]{{1,4}}({_NUMBER})(?![\d,])")
_LIST = re.compile(rf"[^\W\d]:({_NUMBER}(?:[,.]{_NUMBER})+)")


def captioned_digits(page: Pixels, grid: FlatGrid) -> Digits | None:
    line = _first_line_under(page, grid)
    text = "" if line is None else plain_text(line)
    text = re.sub("[−–—]", "-", "".join(text.split()).replace("\uff1a", ":").replace("\uff0c", ","))
    try:
        if listed := _LIST.search(text):
            return as_digits(listed[1].replace(".", ","), grid.size)
        ends = _RUN.search(text)
        return as_digits(f"{ends[1]}..{ends[2]}", grid.size) if ends else None
    except PuzzleError:
        return None


def _first_line_under(page: Pixels, grid: FlatGrid) -> Pixels | None:
    square = rectangle(_OVERHANG, -_WIDTH, _OVERHANG + _WIDTH, 0)
    to_strip = cv2.getPerspectiveTransform(grid.corners, square)
    strip = grey(
        cv2.warpPerspective(page, to_strip, (_WIDTH, _HEIGHT), borderMode=cv2.BORDER_REPLICATE)
    )
    ink = cv2.subtract(closed(strip, 21, 21), strip)
    ink = cv2.subtract(ink, cv2.dilate(opened(ink, 80, 1), np.ones((5, 5), np.uint8)))
    words = closed((ink > max(30, ink.max() / 3)).astype(np.uint8), 41, 1)
    boxes = cv2.connectedComponentsWithStats(words)[2][1:, :4].tolist()
    lines = [(y, x, width, height) for x, y, width, height in boxes if width > 3 * height > 24]
    if not lines:
        return None
    y, x, width, height = min(lines, key=lambda line: line[0] + line[1])
    line = ink[max(0, y - 3) : y + height + 3, max(0, x - 3) : x + width + 3]
    return cv2.convertScaleAbs(line, alpha=255 / line.max())
