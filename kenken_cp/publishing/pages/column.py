"""Text and figures set from the top down, and broken into pages."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kenken_cp.drawing.clue_fitting import with_clear_division
from kenken_cp.drawing.shapes import BLACK, WHITE, Figure, Group, Ink, Shape
from kenken_cp.drawing.text_style import TextStyle
from kenken_cp.publishing.design import Design

_SMALLEST_TITLE = 10


class _Block(NamedTuple):
    """What no page break may cut. Its `space` is left out at the top of a page."""

    height: float
    shapes: Sequence[Shape]
    space: float
    stays_with_next: bool


class Column:
    """Each method adds something at the foot, and leaves `after` points of space below it."""

    def __init__(self, design: Design, width: float, background: Ink = WHITE) -> None:
        self.design, self.width, self._background = design, width, background
        self._blocks: list[_Block] = []
        self._space = 0.0

    def space(self, height: float) -> None:
        self._space += height

    def add(self, figure: Figure, after: float = 0, stays_with_next: bool = False) -> None:
        """In the middle, if it is narrower than the column."""
        shapes = [figure.at((self.width - figure.width) / 2, 0)]
        self._blocks.append(_Block(figure.height, shapes, self._space, stays_with_next))
        self._space = after

    def text(
        self,
        text: str,
        style: TextStyle,
        after: float = 0,
        *,
        centred: bool = False,
        indent: float = 0,
        beside: Sequence[Shape] = (),
        stays_with_next: bool = False,
    ) -> None:
        """A paragraph, with no line left alone on a page. `beside` goes with its first line."""
        lines = (style.even_lines if centred else style.lines)(text, self.width - indent)
        for number, line in enumerate(lines):
            placed = style.at(indent, style.size, line)
            shapes = [*(() if number else beside), *with_clear_division(placed, self._background)]
            stays = stays_with_next or (number < len(lines) - 1 and number in (0, len(lines) - 2))
            figure = Figure(placed.width if centred else self.width, style.line_height, shapes)
            self.add(figure, stays_with_next=stays)
        self.space(after)

    def prose(self, text: str, style: TextStyle | None = None, centred: bool = False) -> None:
        """Paragraphs, which blank lines divide."""
        style = style or self.design.body
        for paragraph in text.split("\n\n"):
            self.text(paragraph, style, after=0.7 * style.size, centred=centred)

    def subheading(self, text: str) -> None:
        style = self.design.style(self.design.body_size + 3, bold=True)
        self.space(0.6 * style.size)
        self.text(text, style, after=0.4 * style.size, stays_with_next=True)

    def title(
        self, text: str, largest: float, most_height: float, after: float, ink: Ink = BLACK
    ) -> None:
        """In the largest type that fits, and breaks no word if that can be helped."""

        def fits(style: TextStyle) -> bool:
            return len(style.lines(text, self.width)) * style.line_height <= most_height

        sizes = range(round(max(largest, _SMALLEST_TITLE)), _SMALLEST_TITLE - 1, -1)
        styles = [self.design.style(size, bold=True)._replace(ink=ink) for size in sizes]
        fitting = list(filter(fits, styles)) or styles[-1:]
        unbroken = (each for each in fitting if each.widest_word(text) <= self.width)
        self.text(text, next(unbroken, fitting[0]), after, centred=True)

    def figure(self) -> Figure:
        """All of it, however long."""
        return self._stacked(self._blocks)

    def right_of(self, picture: Figure, gap: float) -> Figure:
        """The picture, and all of this beside it with its first line level with the top."""
        words, left = self.figure(), picture.width + gap
        shapes = [*picture.shapes, words.at(left, -2)]
        return Figure(left + words.width, max(picture.height, words.height), shapes)

    def pages(self, height: float) -> list[Figure]:
        pages: list[list[_Block]] = [[]]
        for blocks in self._unbroken(height):
            if pages[-1] and _height([*pages[-1], *blocks]) > height:
                pages.append([])
            pages[-1] += blocks
        return [self._stacked(page).shrunk_to(height) for page in pages]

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
