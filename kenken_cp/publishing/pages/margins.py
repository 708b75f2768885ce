"""A page's margins, mirrored about the spine, with its running head and number."""

from bisect import bisect_left
from collections.abc import Sequence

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


class Margins:
    """Those of a book of `page_count` pages, or without that those of a loose sheet."""

    def __init__(self, design: Design, page_count: int | None = None) -> None:
        edge = min(max(0.078 * min(design.paper), _NARROWEST), _WIDEST)
        self.inside = self.outside = max(edge, design.least_margin + _FOOT_OVERHANG)
        if page_count is not None:
            self.inside = _LEAST_INSIDE[bisect_left(_THICKNESSES, page_count)] * INCH + _PENCIL_ROOM
        self._design, (width, height) = design, design.paper
        head = self.outside + design.style(_HEAD_SIZE).size
        self._top, bottom = head + 17, head + 6
        # The room between the running head and the page number.
        self.area = Area(width - self.inside - self.outside, height - self._top - bottom)

    def page(self, content: Sequence[Shape], number: int) -> Figure:
        left = self.inside if number % 2 else self.outside
        return Figure(*self._design.paper, [Group(left, self._top, content)])

    def running_head(self, title: str, part: str, number: int) -> list[Shape]:
        """The part's name is on the outside, where one looks for it when leafing through."""
        width = self.area.width
        bold = self._design.style(_HEAD_SIZE, bold=True)
        muted = self._design.style(_HEAD_SIZE, muted=True)
        outer = bold.at(0, -19, bold.shortened(part, 0.55 * width))
        inner = muted.at(0, -19, muted.shortened(title, width - outer.width - 2 * bold.size))
        left, right = (inner, outer) if number % 2 else (outer, inner)
        return [left, right._replace(x=width).right_aligned(), faint_rule(-13, width)]

    def foot(self, text: str, number: int) -> Shape:
        """At the outside corner."""
        style = self._design.style(_HEAD_SIZE + 1)
        width, height = self.area
        placed = style.at(0, height + style.size + 10, style.shortened(text, width))
        return placed._replace(x=width).right_aligned() if number % 2 else placed
