"""A book's title page."""

from collections.abc import Sequence
from typing import NamedTuple

from kenken_cp.drawing.fonts import BOLD, width_of, wrapped
from kenken_cp.drawing.grid import grid_figure
from kenken_cp.drawing.shapes import FAINT, MUTED, Box, Group, Lines, Shape, Text
from kenken_cp.publishing.pagination import Area
from kenken_cp.puzzle import Puzzle

_LEADING = 1.22
_TITLE_SIZES = range(40, 9, -2)
_CONTENTS_LINE = 19.0


class Chapter(NamedTuple):
    name: str
    detail: str
    page: int


def cover_shapes(
    title: str, subtitle: str, picture: Puzzle, chapters: Sequence[Chapter], area: Area
) -> list[Shape]:
    side = 0.36 * area.height
    figure = grid_figure(picture, side / picture.size)
    return [
        *_title(title, area.width, bottom=0.23 * area.height),
        Box(area.width / 2 - 30, 0.26 * area.height, 60, 3, 0),
        Text(area.width / 2, 0.31 * area.height, subtitle, 13, grey=MUTED).centred(),
        Group((area.width - side) / 2, 0.37 * area.height, figure.shapes, side / figure.height),
        Group(area.width / 2 - 150, 0.79 * area.height, _contents(chapters, 300)),
    ]


def _title(title: str, width: float, bottom: float) -> list[Text]:
    """In the largest type that fits above `bottom`, and breaks no word if that can be helped."""
    fitting = [
        size
        for size in _TITLE_SIZES
        if len(wrapped(title, size, width, font=BOLD)) * size * _LEADING <= bottom
    ] or [_TITLE_SIZES[-1]]
    longest_word = max(width_of(word, font=BOLD) for word in title.split())
    size = next((size for size in fitting if size * longest_word <= width), fitting[0])
    lines = wrapped(title, size, width, font=BOLD)
    return [
        Text(width / 2, bottom - below * size * _LEADING, line, size, font=BOLD).centred()
        for below, line in zip(range(len(lines) - 1, -1, -1), lines, strict=True)
    ]


def _contents(chapters: Sequence[Chapter], width: float) -> list[Shape]:
    shapes: list[Shape] = []
    for index, (name, detail, page) in enumerate(chapters):
        y = index * _CONTENTS_LINE
        shapes += [
            Text(0, y, name, 10, font=BOLD),
            Text(0.34 * width, y, detail, 10, grey=MUTED),
            Text(width, y, str(page), 10).right_aligned(),
            Lines([(0, y + 6, width, y + 6)], 0.4, FAINT),
        ]
    return shapes
