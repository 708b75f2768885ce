"""Fitting a clue into its cage."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from kenken_cp.drawing.fonts import DIGIT_HEIGHT, width_of
from kenken_cp.drawing.outline import Label
from kenken_cp.drawing.shapes import PRINTABLE_LINE, WHITE, Box, Dot, Ink, Lettering, Shape, Strokes

_SMALLEST_CLUE = 4.0
_SLIGHT_SHRINKING = 0.8
_MOST_SQUEEZING = 0.68
_LEADING = 1.02
_MOST_LINES = 3
# Above the digits, for the upper dot of ÷, as a share of the type size.
_HEADROOM = 0.05
# However long a clue is, it keeps to this share of its cell's height.
_CLUE_BAND = 0.56


class Scale(NamedTuple):
    """Walls and clues grow more slowly than cells, so large cells are mostly room to write."""

    cell: float
    wall: float
    thin_line: float
    margin: float
    clue: float
    smallest_type: float

    @classmethod
    def of(cls, cell: float, smallest_type: float = 0, thinnest_line: float = 0) -> "Scale":
        wall = max(min(0.07 * cell, 1.2 + 0.027 * cell), 2 * thinnest_line)
        clue = max(min(0.29 * cell, 6 + 0.115 * cell), smallest_type)
        thin_line = max(wall / 4, thinnest_line)
        return cls(cell, wall, thin_line, wall / 2 + 0.045 * cell, clue, smallest_type)


class Fit(NamedTuple):
    size: float
    lines: tuple[str, ...]
    squeeze: float = 1

    def cells_taken(self, scale: Scale) -> int:
        width = self.squeeze * self.size * max(map(width_of, self.lines))
        return ceil((scale.margin + width) / scale.cell)


@lru_cache(maxsize=4096)
def fitted(text: str, span: int, scale: Scale) -> Fit | None:
    """A clue shrinks a little, then runs on along its cage, then wraps. None if still illegible.

    Where that would take it under the smallest type, it narrows instead.
    """
    in_cell = on_one_line(text, 1, scale)
    if in_cell.size * in_cell.squeeze >= _SLIGHT_SHRINKING * scale.clue:
        return in_cell
    fits = [_in_lines(text, span, lines, scale) for lines in range(1, _MOST_LINES + 1)]
    legible = max(min(_SMALLEST_CLUE, _SLIGHT_SHRINKING * scale.clue), scale.smallest_type)
    # A number in smaller type is easier to read than one that is broken into more lines.
    readable = (fit for fit in fits if fit.size >= max(legible, 0.6 * scale.clue))
    best = next(readable, max(fits, key=lambda fit: fit.size))
    if best.size >= max(legible, scale.clue / 2):
        return best
    narrowed = on_one_line(text, span, scale)
    return narrowed if scale.smallest_type and narrowed.squeeze >= _MOST_SQUEEZING else None


def on_one_line(text: str, cells: int, scale: Scale) -> Fit:
    fit = _in_lines(text, cells, 1, scale)
    size = max(fit.size, scale.smallest_type)
    room = cells * scale.cell - 2 * scale.margin
    return Fit(size, fit.lines, min(1, round(room / (size * width_of(text)), 6)))


def _in_lines(text: str, cells: int, line_count: int, scale: Scale) -> Fit:
    length = ceil(len(text) / line_count)
    lines = tuple(text[start : start + length] for start in range(0, len(text), length))
    by_width = (cells * scale.cell - 2 * scale.margin) / max(map(width_of, lines))
    height = _HEADROOM + DIGIT_HEIGHT + _LEADING * (len(lines) - 1)
    by_height = (_CLUE_BAND * scale.cell - scale.margin) / height
    largest = scale.clue if len(lines) == 1 else _SLIGHT_SHRINKING * scale.clue
    return Fit(min(largest, by_width, by_height), lines)


def clue_room(label: Label, fit: Fit, scale: Scale, background: Ink) -> Box:
    """What a clue clears of the dashed line around its cage."""
    width = scale.margin + fit.squeeze * fit.size * (max(map(width_of, fit.lines)) + 0.08)
    height = scale.margin + fit.size * (_LEADING * len(fit.lines) - 0.05)
    return Box(label.column * scale.cell, label.row * scale.cell, width, height, background)


def clue_shapes(label: Label, fit: Fit, scale: Scale, background: Ink) -> Iterator[Shape]:
    x = label.column * scale.cell + scale.margin
    top = label.row * scale.cell + scale.margin + _HEADROOM * fit.size
    for number, line in enumerate(fit.lines):
        y = top + fit.size * (DIGIT_HEIGHT + _LEADING * number)
        text = Lettering(x, y, line, fit.size, squeeze=fit.squeeze)
        if scale.margin + text.width > scale.cell:
            # The thin line between two cells would look like part of a digit.
            yield Box(x, y - 0.8 * fit.size, text.width, fit.size, background)
        yield from with_clear_division(text, background)


def with_clear_division(text: Lettering, background: Ink = WHITE) -> Iterator[Shape]:
    """The text, with each ÷ painted over by one whose dots are larger and further from the bar.

    In small type a font's own ÷ blurs into a +. It stays underneath, to be searched and copied.
    """
    yield text
    em = text.size
    for index in (index for index, character in enumerate(text.text) if character == "÷"):
        left = text.x + text._replace(text=text.text[:index]).width
        width = text._replace(text="÷").width
        x, y = left + width / 2, text.y - em * DIGIT_HEIGHT / 2
        yield Box(x - 0.45 * width, text.y - 0.72 * em, 0.9 * width, 0.8 * em, background)
        bar = max(0.08 * em, min(0.11 * em, PRINTABLE_LINE))
        yield Strokes([(x - 0.33 * width, y, x + 0.33 * width, y)], bar, text.ink)
        yield from (Dot(x, y + side * 0.32 * em, 0.105 * em, text.ink) for side in (-1, 1))
