"""Pages of puzzles or of answers, each grid under its caption and none too small to use."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import takewhile
from math import ceil, inf
from typing import NamedTuple

from kenken_cp.core.advice import Advice
from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import OptionError
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.drawing.grid import GridStyle, answer_cell, answer_figure, clues_fit, grid_figure
from kenken_cp.drawing.paper import Area
from kenken_cp.drawing.shapes import Figure, Shape
from kenken_cp.drawing.text_style import TextStyle
from kenken_cp.publishing.design import Design

# A page of grids is drawn only when its turn comes, so a long book is never all in memory.
DrawPage = Callable[[], list[Shape]]

# Widths of a cell in points: room for pencil marks, just enough to read clues, and the very least.
_USUAL_CELLS, _LARGE_PRINT_CELLS = (30, 16, 16), (48, 40, 32)
_LARGEST_CELL = 100.0
_LARGEST_ANSWER_CELL = 40.0
_SMALLEST_ANSWER_TYPE = 8.0
_COLUMN_GAP, _ROW_GAP = 22.0, 14.0


class Captioned(NamedTuple):
    """A puzzle, or its answer if `solution` is given. A long `detail` is left out."""

    caption: str
    puzzle: Puzzle
    solution: Grid | None = None
    detail: str = ""


class _Arrangement(NamedTuple):
    """`capacity` grids in rows of `across`. Each has a `slot` under its caption."""

    capacity: int
    across: int
    slot: Area

    def holds(self, needed: Area) -> bool:
        return needed.width <= self.slot.width and needed.height <= self.slot.height

    def count_taken(self, needs: Sequence[Area]) -> int:
        """How many of these grids it takes, from the first. A page for one grid takes any."""
        if self.capacity == 1:
            return 1
        return len(list(takewhile(self.holds, needs[: self.capacity])))


class GridPages:
    def __init__(self, design: Design, area: Area) -> None:
        self._design, self._area = design, area
        cells = _LARGE_PRINT_CELLS if design.large_print else _USUAL_CELLS
        self._roomy_cell, self._tight_cell, self._least_cell = cells
        self._caption_height = design.style(11).size + 8

    def of_puzzles(self, grids: Sequence[Captioned], per_page: int | None) -> list[DrawPage]:
        """`per_page` to a page, or fewer if their cells would be too small. By default, roomy."""
        most = per_page or min(2 * len(grids) - 1, 4)  # one or two alone still fill their page
        cell = self._tight_cell if per_page else self._roomy_cell
        needs = [self._needs(grid, self._legible(grid.puzzle, cell)) for grid in grids]
        return self._pages(grids, needs, [each for each in (6, 4, 2, 1) if each <= most])

    def of_answers(self, grids: Sequence[Captioned], capacities: Iterable[int]) -> list[DrawPage]:
        """The most to a page, of `capacities`, that can be read."""
        type_size = max(_SMALLEST_ANSWER_TYPE, self._design.smallest_type)
        needs = [self._needs(grid, answer_cell(grid.puzzle.digits, type_size)) for grid in grids]
        return self._pages(grids, needs, sorted({*capacities, 1}, reverse=True))

    def one_page(self, grids: Sequence[Captioned], capacity: int) -> list[Shape]:
        return self._shapes(grids, self._arrangement(capacity), {})

    def most_to_a_page(self, size: int, counts: Iterable[int], roomy: bool) -> int:
        """The largest of `counts` for which puzzles of this size can share a page, or else 1."""
        side = size * (self._roomy_cell if roomy else self._tight_cell)
        return max((k for k in counts if side <= min(self._arrangement(k).slot)), default=1)

    def can_share(self, puzzles: Iterable[Puzzle], count: int) -> bool:
        """Whether any `count` of these can be read on one page."""
        needs = (self._needs(Captioned("", puzzle), self._least_cell) for puzzle in puzzles)
        return all(map(self._arrangement(count).holds, needs))

    def require_room(self, size: int) -> None:
        """Large print cannot shrink, so some grids do not fit even alone."""
        if self._design.large_print and size * self._least_cell > min(self._arrangement(1).slot):
            raise _too_large(size)

    def _caption_style(self, grid: Captioned) -> TextStyle:
        return self._design.style(11 if grid.solution is None else 9, bold=True)

    def _arrangement(self, capacity: int) -> _Arrangement:
        """The one that has room for the largest squares."""

        def in_rows_of(across: int) -> _Arrangement:
            width = (self._area.width + _COLUMN_GAP) / across - _COLUMN_GAP
            height = (self._area.height + _ROW_GAP) / ceil(capacity / across) - _ROW_GAP
            return _Arrangement(capacity, across, Area(width, height - self._caption_height))

        return max(map(in_rows_of, range(1, capacity + 1)), key=lambda each: min(each.slot))

    def _has_long_clues(self, puzzle: Puzzle, cell: float) -> bool:
        """A bound book's clues cannot shrink far, so some may have to go under the grid."""
        return self._design.is_bound and not clues_fit(puzzle, cell, self._design.grid_style)

    def _legible(self, puzzle: Puzzle, cell: float) -> float:
        if not self._design.large_print:
            while cell < self._roomy_cell and self._has_long_clues(puzzle, cell):
                cell += 2
        return cell

    def _needs(self, grid: Captioned, cell: float) -> Area:
        puzzle, design = grid.puzzle, self._design
        side = height = cell * puzzle.size
        if grid.solution is None and (design.large_print or self._has_long_clues(puzzle, cell)):
            height = grid_figure(puzzle, cell, style=design.grid_style).height
        return Area(max(side, self._caption_style(grid).width(grid.caption)), height)

    def _pages(
        self, grids: Sequence[Captioned], needs: Sequence[Area], capacities: Sequence[int]
    ) -> list[DrawPage]:
        """Each page has the first of the `capacities` that takes as many grids as any."""
        arrangements = list(map(self._arrangement, capacities))
        pages, start = [], 0
        offered, needed = defaultdict(list), defaultdict(list)
        while start < len(grids):
            waiting = needs[start : start + max(capacities)]
            arrangement = max(arrangements, key=lambda each: each.count_taken(waiting))
            taken = grids[start : start + arrangement.count_taken(waiting)]
            for grid, need in zip(taken, waiting, strict=False):
                offered[grid.puzzle.size].append(min(arrangement.slot))
                needed[grid.puzzle.size].append(need.width)
            pages.append((taken, arrangement))
            start += len(taken)
        # A page with fewer grids has room for larger ones, but those of one size should match.
        sides = {size: max(min(offered[size]), *needed[size]) for size in offered}
        return [partial(self._shapes, taken, arrangement, sides) for taken, arrangement in pages]

    def _shapes(
        self, grids: Sequence[Captioned], arrangement: _Arrangement, sides: Mapping[int, float]
    ) -> list[Shape]:
        slot, height = arrangement.slot, arrangement.slot.height + self._caption_height
        figures = [self._captioned(grid, slot, sides.get(grid.puzzle.size, inf)) for grid in grids]
        down = 0.4 * (height - max(figure.height for figure in figures))
        shapes: list[Shape] = []
        for index, figure in enumerate(figures):
            row, column = divmod(index, arrangement.across)
            x, y = column * (slot.width + _COLUMN_GAP), row * (height + _ROW_GAP)
            shapes.append(figure.at(x + (slot.width - figure.width) / 2, y + down))
        return shapes

    def _captioned(self, grid: Captioned, slot: Area, side: float) -> Figure:
        figure = self._figure(grid, Area(min(slot.width, side), slot.height))
        bold, baseline = self._caption_style(grid), self._caption_height - 8
        caption = bold.at(0, baseline, bold.shortened(grid.caption, slot.width))
        detail = self._design.style(9, muted=True).at(figure.width, baseline, grid.detail)
        shapes: list[Shape] = [figure.at(0, self._caption_height), caption]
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
        if figure := _within(puzzle, cell, room.height, style, self._least_cell):
            return figure
        if self._design.large_print:
            raise _too_large(puzzle.size)
        # Where a bound book cannot keep to its smallest type, it is printed and warned of.
        style = style._replace(smallest_type=0)
        figure = _within(puzzle, cell, room.height, style, cell / 2)
        return figure or grid_figure(puzzle, cell / 2, style=style).shrunk_to(room.height)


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
