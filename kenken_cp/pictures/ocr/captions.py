"""What the lines under a grid say of its rules, such as "Digits: 0 to 5"."""

import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple

import cv2
import numpy as np

from kenken_cp.core.digits import Digits, as_digits
from kenken_cp.core.errors import PuzzleError
from kenken_cp.drawing.grid_notes import ENGLISH_NOTES
from kenken_cp.language.catalogue import LANGUAGES, language_of
from kenken_cp.pictures.finding.flattening import FlatGrid
from kenken_cp.pictures.ocr.recogniser import plain_text
from kenken_cp.pictures.pixels import Pixels, closed, grey, opened
from kenken_cp.pictures.quads import rectangle, squared_up

_WIDTH = 1000
_HEIGHT = 330
_OVERHANG = 10
_MOST_LINES = 4
_NUMBER = r"-?\d{1,3}"
# In any language: a word and a colon, and then two ends with a word between them, or a list.
_RUN = re.compile(
    rf"[^\W\d]:[^\d-]{{0,4}}({_NUMBER})(?:[^\W\d_]|\.|t/m){{1,4}}({_NUMBER})(?![\d,])"
)
_LIST = re.compile(rf"[^\W\d]:({_NUMBER}(?:[,.]{_NUMBER})+)")


class Caption(NamedTuple):
    digits: Digits | None = None
    cage_repeats: bool = True
    #: Whether it tells of houses that letters mark, which are not read.
    has_lettered_houses: bool = False


def caption_of(page: Pixels, grid: FlatGrid) -> Caption:
    lines = [_plain(plain_text(line)) for line in _lines_under(page, grid)]
    digits = (_digits_in(text, grid.size) for text in [*lines, "".join(lines)])
    return Caption(
        next(filter(None, digits), None),
        not _says(lines, "sudoku.no_repeats", ENGLISH_NOTES.no_repeats),
        _says(lines, "sudoku.letters", ENGLISH_NOTES.letters),
    )


def _plain(text: str) -> str:
    bare = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.sub("[−–—一]", "-", "".join("".join(bare).split()))


def _says(lines: list[str], key: str, english: str) -> bool:
    sentences = (_plain(language_of(code).unfilled(key, english)) for code in LANGUAGES)
    return bool(lines) and any(each.rstrip(".") in "".join(lines) for each in sentences)


def _digits_in(text: str, size: int) -> Digits | None:
    with suppress(PuzzleError):
        if listed := _LIST.search(text):
            return as_digits(listed[1].replace(".", ","), size)
        if ends := _RUN.search(text):
            return as_digits(f"{ends[1]}..{ends[2]}", size)
    return None


def _lines_under(page: Pixels, grid: FlatGrid) -> list[Pixels]:
    """The first, and those that follow closely on it."""
    square = rectangle(_OVERHANG, -_WIDTH, _OVERHANG + _WIDTH, 0)
    strip = grey(squared_up(page, grid.corners, square, (_WIDTH + 2 * _OVERHANG, _HEIGHT))[0])
    ink = cv2.subtract(closed(strip, 21, 21), strip)
    ink = cv2.subtract(ink, cv2.dilate(opened(ink, 120, 1), np.ones((5, 5), np.uint8)))
    words = closed((ink > max(30, ink.max() / 3)).astype(np.uint8), 61, 1)
    boxes = cv2.connectedComponentsWithStats(words)[2][1:, :4].tolist()
    lines, reach = [], _HEIGHT / 2
    for x, y, width, height in sorted(boxes, key=lambda box: box[1] + box[0] / 20):
        if width > 1.5 * height > 12 and y < reach and x < _WIDTH / 2:
            pad = max(3, height // 6)
            line = ink[max(0, y - pad) : y + height + pad, max(0, x - pad) : x + width + pad]
            lines.append(cv2.convertScaleAbs(line, alpha=255 / line.max()))
            reach = y + 2 * height
    return lines[:_MOST_LINES]
