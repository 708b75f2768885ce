"""Puzzles on their own, outside a book: as SVG text or PDF bytes."""

from collections.abc import Sequence
from math import ceil, sqrt

from kenken_cp.drawing.digits import solution_of
from kenken_cp.drawing.grid import grid_figure
from kenken_cp.drawing.pdf import MARGIN, Page, paper_size, pdf_bytes
from kenken_cp.drawing.shapes import Figure, Group, Shape, Text
from kenken_cp.drawing.svg import svg_text
from kenken_cp.errors import OptionError
from kenken_cp.limits import DEFAULT_TIMEOUT
from kenken_cp.puzzle import Grid, Puzzle

_SVG_CELL = 48.0
_SVG_MARGIN = 8.0
_CAPTION_HEIGHT = 24.0
_SMALLEST_CELL = 16.0
_LARGEST_CELL = 100.0
# PDF viewers refuse a longer page.
_LONGEST_PAGE = 14_400.0

# A puzzle, and the digits to write in it.
Filled = tuple[Puzzle, Grid | None]


def render_svg(puzzle: Puzzle, *, solution: bool = False, timeout: float = DEFAULT_TIMEOUT) -> str:
    """The puzzle as an SVG document, with a player's entries if it holds any.

    With `solution`, the stored solution is drawn if it is right, and otherwise one is searched for.
    That raises PuzzleError if there is none, and GaveUpError if `timeout` seconds pass first.
    """
    if not isinstance(solution, bool):
        raise OptionError(f"solution must be True or False, not {solution!r:.40}")
    return sheet_svg([(puzzle, solution_of(puzzle, timeout) if solution else puzzle.grid)])


def sheet_svg(grids: Sequence[Filled]) -> str:
    """One picture. Several puzzles are numbered and set out in rows."""
    figures = [_figure(grids, index, _SVG_CELL) for index in range(len(grids))]
    across = ceil(sqrt(len(figures)))
    gap = 3 * _SVG_MARGIN
    step = max(figure.width for figure in figures) + gap
    shapes: list[Shape] = []
    y = _SVG_MARGIN
    for start in range(0, len(figures), across):
        row = figures[start : start + across]
        shapes += [Group(_SVG_MARGIN + k * step, y, figure.shapes) for k, figure in enumerate(row)]
        y += max(figure.height for figure in row) + gap
    sheet = Figure(across * step - gap + 2 * _SVG_MARGIN, y - gap + _SVG_MARGIN, shapes)
    return svg_text(sheet, _description(grids))


def sheets_pdf(grids: Sequence[Filled], paper: str = "a4") -> bytes:
    """A page for each puzzle. A page grows, keeping its shape, where the paper is too small."""
    width, height = paper_size(paper)
    pages = (_page(grids, index, width, height) for index in range(len(grids)))
    return pdf_bytes(pages, _description(grids))


def _page(grids: Sequence[Filled], index: int, width: float, height: float) -> Page:
    across, down = width - 2 * MARGIN, height - 2 * MARGIN
    cell = min(max(across / grids[index][0].size, _SMALLEST_CELL), _LARGEST_CELL)
    figure = _figure(grids, index, cell)
    needed = max(1, figure.width / across, figure.height / down)
    growth = min(needed, _LONGEST_PAGE / height)
    scale = growth / needed
    placed = Group(
        (growth * width - scale * figure.width) / 2, growth * MARGIN, figure.shapes, scale
    )
    return Page(Figure(growth * width, growth * height, [placed]))


def _figure(grids: Sequence[Filled], index: int, cell: float) -> Figure:
    puzzle, digits = grids[index]
    figure = grid_figure(puzzle, cell, digits)
    if len(grids) == 1:
        return figure
    caption = Text(0, _CAPTION_HEIGHT - 10, f"Puzzle {index + 1}", 12, bold=True)
    shapes: list[Shape] = [caption, Group(0, _CAPTION_HEIGHT, figure.shapes)]
    return Figure(max(figure.width, caption.width), figure.height + _CAPTION_HEIGHT, shapes)


def _description(grids: Sequence[Filled]) -> str:
    size = grids[0][0].size
    return f"{size}×{size} puzzle" if len(grids) == 1 else f"{len(grids)} puzzles"
