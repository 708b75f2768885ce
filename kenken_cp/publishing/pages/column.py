"""Text and figures set from the top down, and broken into pages."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kenken_cp.drawing.clues import with_clear_division
from kenken_cp.drawing.shapes import WHITE, Figure, Group, Ink, Shape
from kenken_cp.publishing.design import TextStyle

_LEADING = 1.42
_HEADING_LEADING = 1.22
_SMALLEST_HEADING = 17


class _Block(NamedTuple):
    """What no page break may cut. Its `space` is left out at the top of a page."""

    height: float
    shapes: Sequence[Shape]
    space: float
    stays_with_next: bool


def line_height(style: TextStyle) -> float:
    return style.size * (_LEADING if style.size < _SMALLEST_HEADING else _HEADING_LEADING)


class Column:
    def __init__(self, width: float, background: Ink = WHITE) -> None:
        self.width = width
        self._background = background
        self._blocks: list[_Block] = []
        self._space = 0.0

    def space(self, height: float) -> None:
        self._space += height

    def add(self, figure: Figure, centred: bool = False, stays_with_next: bool = False) -> None:
        shapes = [Group(centred * (self.width - figure.width) / 2, 0, figure.shapes)]
        self._blocks.append(_Block(figure.height, shapes, self._space, stays_with_next))
        self._space = 0

    def text(
        self,
        text: str,
        style: TextStyle,
        *,
        centred: bool = False,
        indent: float = 0,
        beside: Sequence[Shape] = (),
        stays_with_next: bool = False,
    ) -> None:
        """A paragraph, with no line left alone on a page. `beside` goes with its first line."""
        lines = self._lines(text, style, centred, self.width - indent)
        for number, line in enumerate(lines):
            placed = style.at(indent, style.size, line)
            shapes = [*(() if number else beside), *with_clear_division(placed, self._background)]
            stays = stays_with_next or (number < len(lines) - 1 and number in (0, len(lines) - 2))
            self.add(Figure(placed.width, line_height(style), shapes), centred, stays)

    def prose(self, text: str, style: TextStyle, centred: bool = False) -> None:
        """Paragraphs, which blank lines divide."""
        for paragraph in text.split("\n\n"):
            self.text(paragraph, style, centred=centred)
            self.space(0.7 * style.size)

    @staticmethod
    def _lines(text: str, style: TextStyle, centred: bool, room: float) -> list[str]:
        """Centred lines are made about equally long."""
        lines = style.lines(text, room)
        while centred and len(lines) > 1 and (room := 0.95 * room) > style.widest_word(text):
            if len(narrower := style.lines(text, room)) > len(lines):
                break
            lines = narrower
        return lines

    def figure(self) -> Figure:
        """All of it, however long."""
        return self._stacked(self._blocks)

    def pages(self, height: float) -> list[Figure]:
        pages: list[list[_Block]] = [[]]
        for blocks in self._unbroken(height):
            if pages[-1] and _height([*pages[-1], *blocks]) > height:
                pages.append([])
            pages[-1] += blocks
        return [shrunk_to(self._stacked(page), height) for page in pages]

    def _unbroken(self, height: float) -> Iterator[list[_Block]]:
        """The blocks that stay together. Of more than a page can hold, only the first two do."""
        blocks: list[_Block] = []
        for block in self._blocks:
            blocks.append(block)
            if block.stays_with_next and block is not self._blocks[-1]:
                continue
            together = next((k for k in (len(blocks), 2) if _height(blocks[:k]) <= height), 1)
            yield blocks[:together]
            yield from ([each] for each in blocks[together:])
            blocks = []

    def _stacked(self, blocks: Sequence[_Block]) -> Figure:
        shapes: list[Shape] = []
        y = -blocks[0].space if blocks else 0
        for block in blocks:
            shapes.append(Group(0, y + block.space, block.shapes))
            y += block.space + block.height
        return Figure(self.width, y, shapes)


def _height(blocks: Sequence[_Block]) -> float:
    return sum(block.space + block.height for block in blocks) - blocks[0].space


def shrunk_to(figure: Figure, height: float) -> Figure:
    """The last resort for what is too tall for its page."""
    if figure.height <= height:
        return figure
    scale = height / figure.height
    shrunk = Group(figure.width * (1 - scale) / 2, 0, figure.shapes, scale)
    return Figure(figure.width, height, [shrunk])
