"""Pages of puzzles or of answers, each grid under its caption."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from math import inf
from typing import NamedTuple

from kenken_cp.core.advice import Advice
from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import OptionError
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.drawing.grid import GridStyle, answer_cell, answer_figure, clues_fit, grid_figure
from kenken_cp.drawing.paper import Area
from kenken_cp.drawing.shapes import Figure, Group, Shape
from kenken_cp.publishing.design import Design, TextStyle
from kenken_cp.publishing.pages.column import shrunk_to
from kenken_cp.publishing.pages.pagination import Arrangement, paginate

# A page's content is drawn only when its turn comes, so a long book is never all in memory.
Content = Callable[[], Sequence[Shape]]


class _Cells(NamedTuple):
    """Widths in points: room for pencil marks, just enough to read clues, and the very least."""

    roomy: float
    tight: float
    least: float


_USUAL_CELLS = _Cells(30, 16, 0)
_LARGE_PRINT_CELLS = _Cells(48, 40, 32)
_LARGEST_CELL = 100.0
_LARGEST_ANSWER_CELL = 40.0
_SMALLEST_ANSWER_TYPE = 8.0


class Captioned(NamedTuple):
    """A puzzle, or its answer if `solution` is given. A long `detail` is left out."""

    caption: str
    puzzle: Puzzle
    solution: Grid | None = None
    detail: str = ""


class GridPages:
    def __init__(self, design: Design, area: Area) -> None:
        self._design, self._area = design, area
        self._cells = _LARGE_PRINT_CELLS if design.large_print else _USUAL_CELLS

    def of_puzzles(self, grids: Sequence[Captioned], per_page: int | None) -> list[Content]:
        """`per_page` to a page, or fewer if their cells would be too small. By default, roomy."""
        most = per_page or min(2 * len(grids) - 1, 4)  # one or two alone still fill their page
        capacities = [each for each in (6, 4, 2, 1) if each <= most]
        cell = self._cells.tight if per_page else self._cells.roomy
        needs = [self._needs(grid, self._legible(grid.puzzle, cell)) for grid in grids]
        return self._pages(grids, needs, capacities)

    def of_answers(self, grids: Sequence[Captioned], capacities: Iterable[int]) -> list[Content]:
        """The most to a page, of `capacities`, that can be read."""
        type_size = max(_SMALLEST_ANSWER_TYPE, self._design.smallest_type)
        needs = [self._needs(grid, answer_cell(grid.puzzle.digits, type_size)) for grid in grids]
        return self._pages(grids, needs, sorted({*capacities, 1}, reverse=True))

    def one_page(self, grids: Sequence[Captioned], capacity: int) -> list[Shape]:
        return self._shapes(grids, self._arrangement(capacity), {})

    def has_room(self, size: int, count: int, roomy: bool) -> bool:
        """Whether `count` puzzles of this size can share a page."""
        side = size * (self._cells.roomy if roomy else self._cells.tight)
        return self._arrangement(count).holds(Area(side, side + self._caption_height))

    def can_share(self, puzzles: Iterable[Puzzle], count: int) -> bool:
        """Whether any `count` of these can be read on one page."""
        cell, arrangement = self._cells.least or self._cells.tight, self._arrangement(count)
        return all(arrangement.holds(self._needs(Captioned("", each), cell)) for each in puzzles)

    def require_room(self, size: int) -> None:
        """Large print cannot shrink, so some grids do not fit even alone."""
        side = size * self._cells.least
        if side > min(self._area.width, self._area.height - self._caption_height):
            raise _too_large(size)

    def _caption_style(self, is_answer: bool = False) -> TextStyle:
        return self._design.style(9 if is_answer else 11, bold=True)

    @property
    def _caption_height(self) -> float:
        return self._caption_style().size + 8

    def _arrangement(self, capacity: int) -> Arrangement:
        return Arrangement.best(capacity, self._area, self._caption_height)

    def _legible(self, puzzle: Puzzle, cell: float) -> float:
        """A bound book's clues cannot shrink far, so long ones ask for larger cells."""
        style = self._design.grid_style
        if self._design.is_bound and not self._design.large_print:
            while cell < self._cells.roomy and not clues_fit(puzzle, cell, style):
                cell += 2
        return cell

    def _has_tall_notes(self, puzzle: Puzzle, cell: float) -> bool:
        design = self._design
        return design.large_print or (
            design.is_bound and not clues_fit(puzzle, cell, design.grid_style)
        )

    def _needs(self, grid: Captioned, cell: float) -> Area:
        side = height = cell * grid.puzzle.size
        if grid.solution is None and self._has_tall_notes(grid.puzzle, cell):
            height = grid_figure(grid.puzzle, cell, style=self._design.grid_style).height
        caption_width = self._caption_style(grid.solution is not None).width(grid.caption)
        return Area(max(side, caption_width), height + self._caption_height)

    def _pages(
        self, grids: Sequence[Captioned], needs: Sequence[Area], capacities: Iterable[int]
    ) -> list[Content]:
        pages = list(paginate(needs, [self._arrangement(capacity) for capacity in capacities]))
        # A page with fewer grids has room for larger ones, but those of one size should match.
        offered = defaultdict(list)
        for arrangement, part in pages:
            side = min(arrangement.slot.width, arrangement.slot.height - self._caption_height)
            for grid, needed in zip(grids[part], needs[part], strict=True):
                offered[grid.puzzle.size].append((side, needed.width))
        sides = {
            size: max(min(side for side, _ in pairs), max(needed for _, needed in pairs))
            for size, pairs in offered.items()
        }
        return [partial(self._shapes, grids[part], each, sides) for each, part in pages]

    def _shapes(
        self, grids: Sequence[Captioned], arrangement: Arrangement, sides: Mapping[int, float]
    ) -> list[Shape]:
        slot = arrangement.slot
        figures = [
            self._with_caption(grid, slot, sides.get(grid.puzzle.size, inf)) for grid in grids
        ]
        down = 0.4 * (slot.height - max(figure.height for figure in figures))
        shapes: list[Shape] = []
        for index, figure in enumerate(figures):
            x, y = arrangement.origin(index)
            shapes.append(Group(x + (slot.width - figure.width) / 2, y + down, figure.shapes))
        return shapes

    def _with_caption(self, grid: Captioned, slot: Area, side: float) -> Figure:
        figure = self._figure(grid, Area(min(slot.width, side), slot.height - self._caption_height))
        bold = self._caption_style(grid.solution is not None)
        baseline = self._caption_height - 8
        caption = bold.at(0, baseline, bold.shortened(grid.caption, slot.width))
        detail = self._design.style(9, muted=True).at(figure.width, baseline, grid.detail)
        shapes: list[Shape] = [Group(0, self._caption_height, figure.shapes), caption]
        if grid.detail and caption.width + bold.size + detail.width <= figure.width:
            shapes.append(detail.right_aligned())
        width = max(figure.width, caption.width)
        return Figure(width, self._caption_height + figure.height, shapes)

    def _figure(self, grid: Captioned, room: Area) -> Figure:
        puzzle, style = grid.puzzle, self._design.grid_style
        cell = min(min(room) / puzzle.size, _LARGEST_CELL)
        if grid.solution is not None:
            needed = answer_cell(puzzle.digits, self._design.smallest_type)
            if cell < needed:
                raise _too_large(puzzle.size)
            cell = min(cell, max(_LARGEST_ANSWER_CELL, needed))
            return answer_figure(puzzle, cell, grid.solution, style)
        if figure := _within(
            puzzle, cell, room.height, style, self._cells.least or self._cells.tight
        ):
            return figure
        if self._design.large_print:
            raise _too_large(puzzle.size)
        # Where a bound book cannot keep to its smallest type, it is printed and warned of.
        style = style._replace(smallest_type=0)
        figure = _within(puzzle, cell, room.height, style, cell / 2)
        return figure or shrunk_to(grid_figure(puzzle, cell / 2, style=style), room.height)


def _within(
    puzzle: Puzzle, cell: float, height: float, style: GridStyle, smallest: float
) -> Figure | None:
    """Notes take their room from the grid, and a smaller grid may need more notes."""
    while cell >= smallest:
        figure = grid_figure(puzzle, cell, style=style)
        if figure.height <= height + 0.01:
            return figure
        cell -= max((figure.height - height) / puzzle.size, 0.25)
    return None


def _too_large(size: int) -> OptionError:
    return OptionError(
        f"a {size}x{size} grid and its clues do not fit the page in large print",
        advice=(Advice("print on larger paper", "paper"),),
    )
