"""What SVG, PNG and PDF all know how to paint.

Lengths are points and y runs down. A `grey` runs from 0 for black to 1 for white: nothing is in
colour, so a page prints with one ink.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kenken_cp.drawing.fonts import REGULAR, Font, width_of

BLACK = 0.0
MUTED = 0.35
FAINT = 0.62
SHADED = 0.88
WHITE = 1.0


class Lettering(NamedTuple):
    """One line, with (x, y) at the left end of its baseline. A `squeeze` under 1 narrows it."""

    x: float
    y: float
    text: str
    size: float
    font: Font = REGULAR
    grey: float = BLACK
    squeeze: float = 1

    @property
    def width(self) -> float:
        return self.squeeze * width_of(self.text, self.size, self.font)

    def centred(self) -> "Lettering":
        """Moved so that its middle is where its left end was."""
        return self._replace(x=self.x - self.width / 2)

    def right_aligned(self) -> "Lettering":
        return self._replace(x=self.x - self.width)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    grey: float


class Dot(NamedTuple):
    x: float
    y: float
    radius: float
    grey: float = BLACK


class Strokes(NamedTuple):
    """Segments (x1, y1, x2, y2) that run right or down, with square ends, in steps of `unit`."""

    segments: Sequence[tuple[float, float, float, float]]
    thickness: float
    grey: float = BLACK
    unit: float = 1

    def boxes(self) -> Iterator[Box]:
        """The ink of each segment."""
        for segment in self.segments:
            x1, y1, x2, y2 = (self.unit * value for value in segment)
            width, height = x2 - x1 + self.thickness, y2 - y1 + self.thickness
            yield Box(x1 - self.thickness / 2, y1 - self.thickness / 2, width, height, self.grey)


class Group(NamedTuple):
    """Shapes, painted in order, whose own origin is at (x, y)."""

    x: float
    y: float
    shapes: Sequence["Shape"]
    scale: float = 1


Shape = Lettering | Box | Dot | Strokes | Group


class Figure(NamedTuple):
    """Shapes that reach from the origin to `width` and `height`."""

    width: float
    height: float
    shapes: Sequence[Shape]
