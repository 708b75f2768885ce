"""What SVG and PDF both know how to paint.

Lengths are points and y runs down. An `Ink` is a grey, from 0 for black to 1 for white, so that a
page prints with one ink. Only a cover has colours, photos and turned groups, and only PDF paints
those.
"""

from collections.abc import Sequence
from typing import NamedTuple

from kenken_cp.drawing.fonts import REGULAR, Font, width_of

Colour = tuple[float, float, float]
Ink = float | Colour

BLACK = 0.0
MUTED = 0.35
FAINT = 0.62
SHADED = 0.88
WHITE = 1.0

# Printers ask for 0.75 pt, and a length is rounded in the file.
PRINTABLE_LINE = 0.76
_DASH_INK = 0.62


class Lettering(NamedTuple):
    """One line, with (x, y) at the left end of its baseline. A `squeeze` under 1 narrows it."""

    x: float
    y: float
    text: str
    size: float
    font: Font = REGULAR
    ink: Ink = BLACK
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
    ink: Ink


class Dot(NamedTuple):
    x: float
    y: float
    radius: float
    ink: Ink = BLACK


class Strokes(NamedTuple):
    """Segments (x1, y1, x2, y2) with square ends, in steps of `unit`.

    With a `dash`, they run right or down, and a dash starts every so many steps. A segment that is
    a whole number of these long has half a dash at each end, so corners are always inked.
    """

    segments: Sequence[tuple[float, float, float, float]]
    thickness: float
    ink: Ink = BLACK
    unit: float = 1
    dash: float = 0

    @property
    def dash_pattern(self) -> tuple[float, float]:
        """The steps of ink and of gap. The square ends take their room from the gap."""
        inked = max(_DASH_INK * self.dash - self.thickness / self.unit, 0.02 * self.dash)
        return inked, self.dash - inked


class Photo(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    jpeg: bytes


class Group(NamedTuple):
    """Shapes, painted in order, whose own origin is at (x, y). `turn` is in degrees clockwise."""

    x: float
    y: float
    shapes: Sequence["Shape"]
    scale: float = 1
    turn: float = 0


Shape = Lettering | Box | Dot | Strokes | Photo | Group


class Figure(NamedTuple):
    """Shapes that reach from the origin to `width` and `height`."""

    width: float
    height: float
    shapes: Sequence[Shape]

    def at(self, x: float, y: float) -> Group:
        return Group(x, y, self.shapes)

    def padded(self, margin: float) -> "Figure":
        return Figure(self.width + 2 * margin, self.height + 2 * margin, [self.at(margin, margin)])

    def shrunk_to(self, height: float) -> "Figure":
        """The last resort for what is too tall for its page."""
        if self.height <= height:
            return self
        scale = height / self.height
        shrunk = Group(self.width * (1 - scale) / 2, 0, self.shapes, scale)
        return Figure(self.width, height, [shrunk])


def faint_rule(y: float, width: float) -> Strokes:
    return Strokes([(0, y, width, y)], PRINTABLE_LINE, FAINT)


def in_rows(figures: Sequence[Figure], across: int, gap: float) -> Figure:
    """Each column is as wide as the widest figure."""
    pitch = max(figure.width for figure in figures) + gap
    shapes, y = [], 0.0
    for start in range(0, len(figures), across):
        row = figures[start : start + across]
        shapes += [figure.at(k * pitch, y) for k, figure in enumerate(row)]
        y += max(figure.height for figure in row) + gap
    return Figure(across * pitch - gap, y - gap, shapes)
