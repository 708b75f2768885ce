"""A puzzle as shapes: lines, walls, clues fitted to their cells, and digits."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from kenken_cp.drawing.fonts import DIGIT_HEIGHT, width_of, wrapped
from kenken_cp.drawing.geometry import Geometry, Label, note_marks
from kenken_cp.drawing.shapes import FAINT, SHADED, WHITE, Box, Figure, Lines, Shape, Text
from kenken_cp.puzzle import Cell, Grid, Puzzle, cell_name

_SMALLEST_CLUE = 4.0
_SLIGHT_SHRINKING = 0.8
_LEADING = 0.95
_MOST_LINES = 3
# However long a clue is, it keeps to this share of its cell's height.
_CLUE_BAND = 0.55
_NOTE_SIZE = 8.0


class _Scale(NamedTuple):
    """Walls and clues grow more slowly than cells, so large cells are mostly room to write."""

    cell: float
    wall: float
    margin: float
    clue: float

    @classmethod
    def of(cls, cell: float) -> "_Scale":
        wall = min(0.07 * cell, 1.2 + 0.027 * cell)
        return cls(cell, wall, wall / 2 + 0.045 * cell, min(0.28 * cell, 5 + 0.115 * cell))


class _Fit(NamedTuple):
    size: float
    lines: tuple[str, ...]


def grid_figure(
    puzzle: Puzzle, cell: float, digits: Grid | None = None, shaded: Iterable[Cell] = ()
) -> Figure:
    """The grid with cells `cell` points wide, and under it any clue too long for its cage."""
    geometry, scale, side = Geometry(puzzle), _Scale.of(cell), cell * puzzle.size
    shapes: list[Shape] = [Box(c * cell, r * cell, cell, cell, SHADED) for r, c in shaded]
    shapes += _lines(geometry, scale)
    notes: list[str] = []
    crowded: set[Cell] = set()
    marks = note_marks()
    for label in geometry.labels():
        fit = _fitted(label.text, label.span, scale)
        if fit is None:
            mark = next(marks)
            note = f"{mark} at {cell_name((label.row, label.column))}: {label.text}"
            notes += wrapped(note, _NOTE_SIZE, side)
            fit = _in_lines(mark, 1, 1, scale)
        shapes += _clue(label, fit, scale)
        if len(fit.lines) > 1:
            crowded.update((label.row, label.column + k) for k in range(_cells_taken(fit, scale)))
    for r, row in enumerate(digits or ()):
        for c, digit in enumerate(row):
            size, middle = (0.34, 0.75) if (r, c) in crowded else (0.46, 0.61)
            shapes += [_digit(r, c, digit, puzzle.size, cell, size, middle)] if digit else []
    step = 1.3 * _NOTE_SIZE
    shapes += [Text(0, side + step * k, line, _NOTE_SIZE) for k, line in enumerate(notes, 2)]
    return Figure(side, side + (step * (len(notes) + 1.5) if notes else 0), shapes)


def answer_figure(puzzle: Puzzle, cell: float, solution: Grid) -> Figure:
    """Walls and digits alone, which stay readable in cells too small for clues."""
    digits = [
        _digit(r, c, digit, puzzle.size, cell, 0.55, 0.5)
        for r, row in enumerate(solution)
        for c, digit in enumerate(row)
    ]
    side = cell * puzzle.size
    return Figure(side, side, [*_lines(Geometry(puzzle), _Scale.of(cell)), *digits])


def _lines(geometry: Geometry, scale: _Scale) -> list[Lines]:
    n = geometry.puzzle.size
    thin = [line for k in range(1, n) for line in ((0, k, n, k), (k, 0, k, n))]
    frame = [(0, 0, n, 0), (0, n, n, n), (0, 0, 0, n), (n, 0, n, n)]
    return [
        Lines(thin, scale.wall / 4, FAINT, scale.cell),
        Lines(frame + geometry.inner_walls(), scale.wall, unit=scale.cell),
    ]


@lru_cache(maxsize=4096)
def _fitted(text: str, span: int, scale: _Scale) -> _Fit | None:
    """A clue shrinks a little, then runs on along its cage, then wraps. None if still illegible."""
    in_cell = _in_lines(text, 1, 1, scale)
    if in_cell.size >= _SLIGHT_SHRINKING * scale.clue:
        return in_cell
    fits = [_in_lines(text, span, lines, scale) for lines in range(1, _MOST_LINES + 1)]
    legible = min(_SMALLEST_CLUE, _SLIGHT_SHRINKING * scale.clue)
    # A number in smaller type is easier to read than one that is broken into more lines.
    readable = (fit for fit in fits if fit.size >= max(legible, 0.65 * scale.clue))
    best = next(readable, max(fits, key=lambda fit: fit.size))
    return best if best.size >= max(legible, scale.clue / 2) else None


def _in_lines(text: str, cells: int, line_count: int, scale: _Scale) -> _Fit:
    length = ceil(len(text) / line_count)
    lines = tuple(text[start : start + length] for start in range(0, len(text), length))
    by_width = (cells * scale.cell - 2 * scale.margin) / max(map(width_of, lines))
    height = DIGIT_HEIGHT + _LEADING * (len(lines) - 1)
    by_height = (_CLUE_BAND * scale.cell - scale.margin) / height
    largest = scale.clue if len(lines) == 1 else _SLIGHT_SHRINKING * scale.clue
    return _Fit(min(largest, by_width, by_height), lines)


def _cells_taken(fit: _Fit, scale: _Scale) -> int:
    return ceil((scale.margin + fit.size * max(map(width_of, fit.lines))) / scale.cell)


def _clue(label: Label, fit: _Fit, scale: _Scale) -> Iterator[Shape]:
    x = label.column * scale.cell + scale.margin
    top = label.row * scale.cell + scale.margin
    for number, line in enumerate(fit.lines):
        y = top + fit.size * (DIGIT_HEIGHT + _LEADING * number)
        width = fit.size * width_of(line)
        if scale.margin + width > scale.cell:
            # The thin line between two cells would look like part of a digit.
            yield Box(x, y - 0.85 * fit.size, width, fit.size, WHITE)
        yield Text(x, y, line, fit.size)


@lru_cache(maxsize=8192)
def _digit(
    row: int, column: int, digit: int, largest: int, cell: float, size: float, middle: float
) -> Text:
    """`size` and `middle` are shares of the cell: the font's size, and how far down it sits."""
    points = cell * min(size, 0.62 / width_of(str(largest)))
    y = (row + middle) * cell + points * DIGIT_HEIGHT / 2
    return Text((column + 0.5) * cell, y, str(digit), points).centred()
