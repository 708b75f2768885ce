"""Puzzles on their own, outside a book: all on one sheet, each on a page, or cropped."""

from collections.abc import Sequence
from math import ceil, sqrt
from typing import NamedTuple

from kenken_cp.core.digit_grids import Entries
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.drawing.clue_fitting import Scale
from kenken_cp.drawing.fonts import BOLD
from kenken_cp.drawing.grid import GridStyle, grid_figure
from kenken_cp.drawing.paper import Area
from kenken_cp.drawing.shapes import Figure, Group, Lettering, Shape, in_rows

_SHEET_CELL = 48.0
_SHEET_MARGIN = 8.0
_PAGE_MARGIN = 42.0
_CAPTION_HEIGHT = 24.0
_SMALLEST_CELL = 16.0
_LARGEST_CELL = 100.0
_MOST_SHRINKING = 0.55
# On small paper the notes shrink, so that a line of them is at least this many ems long.
_SHORTEST_NOTE_LINE = 28
# PDF viewers refuse a longer page.
_LONGEST_PAGE = 14_400.0


class Filled(NamedTuple):
    """A puzzle, the digits to write in it, a caption to go above it and rules to go below."""

    puzzle: Puzzle
    entries: Entries | None = None
    caption: str = ""
    rules: Sequence[str] = ()


def sheet_figure(grids: Sequence[Filled], style: GridStyle) -> Figure:
    """One picture, with the grids set out in rows."""
    figures = [_figure(grid, _SHEET_CELL, style) for grid in grids]
    return in_rows(figures, ceil(sqrt(len(figures))), 3 * _SHEET_MARGIN).padded(_SHEET_MARGIN)


def page_figure(grid: Filled, paper: Area, style: GridStyle) -> Figure:
    """The page grows, keeping its shape, where the paper is too small."""
    margin = min(_PAGE_MARGIN, 0.1 * min(paper))
    across, down = (side - 2 * margin for side in paper)
    cell = min(max(min(across, down) / grid.puzzle.size, _SMALLEST_CELL), _LARGEST_CELL)
    note_size = min(style.note_size, across / _SHORTEST_NOTE_LINE)
    figure = _figure(grid, cell, style._replace(note_size=note_size))
    needed = max(1, figure.width / across, figure.height / down)
    # To make room for its caption and notes, a grid shrinks somewhat before its page grows.
    enough = max(1, cell * grid.puzzle.size / min(across, down), _MOST_SHRINKING * needed)
    growth = min(enough, _LONGEST_PAGE / max(paper))
    scale = growth / needed
    left = (growth * paper.width - scale * figure.width) / 2
    placed = Group(left, growth * margin, figure.shapes, scale)
    return Figure(growth * paper.width, growth * paper.height, [placed])


def cropped_figure(grid: Filled, width: float, style: GridStyle) -> Figure:
    """The grid and its notes, `width` across to the outer edges of its frame."""
    size, cell = grid.puzzle.size, width / grid.puzzle.size
    for _ in range(4):  # the frame's thickness depends a little on the cell
        cell = (width - Scale.of(cell).wall) / size
    figure = grid_figure(grid.puzzle, cell, grid.entries, style=style)
    return figure.padded((width - size * cell) / 2)._replace(width=width)


def _figure(grid: Filled, cell: float, style: GridStyle) -> Figure:
    figure = grid_figure(grid.puzzle, cell, grid.entries, style=style, rules=grid.rules)
    if not grid.caption:
        return figure
    caption = Lettering(0, _CAPTION_HEIGHT - 10, grid.caption, 12, BOLD)
    shapes: list[Shape] = [caption, figure.at(0, _CAPTION_HEIGHT)]
    return Figure(max(figure.width, caption.width), figure.height + _CAPTION_HEIGHT, shapes)
