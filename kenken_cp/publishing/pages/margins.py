"""A page's margins, mirrored about the spine, with its running head and number."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from kenken_cp.drawing.paper import INCH, Area
from kenken_cp.drawing.shapes import Figure, Group, Shape, faint_rule
from kenken_cp.publishing.design import Design

# What print-on-demand services ask of the inside margin, in inches, up to so many pages.
_THICKNESSES = (150, 300, 500, 700)
_LEAST_INSIDE = (0.375, 0.5, 0.625, 0.75, 0.875)
# Beyond that least, so that a pencil can reach the cells beside the spine.
_PENCIL_ROOM = 0.3 * INCH
_NARROWEST, _WIDEST = 26.0, 42.0
_HEAD_SIZE = 8.5
# The page number hangs a little into the margin.
_FOOT_OVERHANG = 6.0


class Margins(NamedTuple):
    design: Design
    inside: float
    outside: float

    @classmethod
    def of_book(cls, design: Design, page_count: int) -> "Margins":
        least = _LEAST_INSIDE[bisect_left(_THICKNESSES, page_count)] * INCH
        return cls.of_sheet(design)._replace(inside=least + _PENCIL_ROOM)

    @classmethod
    def of_sheet(cls, design: Design) -> "Margins":
        edge = min(max(0.078 * min(design.paper), _NARROWEST), _WIDEST)
        edge = max(edge, design.least_margin and design.least_margin + _FOOT_OVERHANG)
        return cls(design, edge, edge)

    @property
    def area(self) -> Area:
        """The room between the running head and the page number."""
        width, height = self.design.paper
        bottom = self._top - 11
        return Area(width - self.inside - self.outside, height - self._top - bottom)

    @property
    def _top(self) -> float:
        return self.outside + self.design.style(_HEAD_SIZE).size + 17

    def page(self, content: Sequence[Shape], number: int) -> Figure:
        left = self.inside if number % 2 else self.outside
        return Figure(*self.design.paper, [Group(left, self._top, content)])

    def running_head(self, title: str, part: str, number: int) -> list[Shape]:
        """The part's name is on the outside, where one looks for it when leafing through."""
        width = self.area.width
        bold = self.design.style(_HEAD_SIZE, bold=True)
        muted = self.design.style(_HEAD_SIZE, muted=True)
        outer = bold.at(0, -19, bold.shortened(part, 0.55 * width))
        inner = muted.at(0, -19, muted.shortened(title, width - outer.width - 2 * bold.size))
        left, right = (inner, outer) if number % 2 else (outer, inner)
        return [left, right._replace(x=width).right_aligned(), faint_rule(-13, width)]

    def foot(self, text: str, number: int) -> Shape:
        """At the outside corner."""
        style = self.design.style(_HEAD_SIZE + 1)
        width, height = self.area
        placed = style.at(0, height + style.size + 10, style.shortened(text, width))
        return placed._replace(x=width).right_aligned() if number % 2 else placed
