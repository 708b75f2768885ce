"""A puzzle in box-drawing characters, or in ASCII."""

import sys
from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple

from kenken_cp.drawing.geometry import Geometry, Label, note_marks
from kenken_cp.puzzle import Cell, Puzzle, cell_name

_USUAL_WIDTH = 5
_GREATEST_WIDTH = 7


class _Pen(NamedTuple):
    """Strokes are indexed by "is a wall"; corners by walls going up 8, down 4, left 2, right 1."""

    across: str
    down: str
    corners: str
    signs: str


# Inside a cage there are only dots: in many fonts a light line is too like a heavy one.
_BOXES = _Pen(" ━", " ┃", "·╺╸━╻┏┓┳╹┗┛┻┃┣┫╋", "×÷−")
_ASCII = _Pen(" -", " |", ".+++++++++++++++", "x/-")
# Where a plain run of wall passes a boundary between cells, a tick points into the cage.
_TICKS = {"━": "━┷┯┿", "┃": "┃┨┠╂"}

SPECIAL_CHARACTERS = "".join([*_BOXES, *_TICKS.values()])


def draw_grid(
    puzzle: Puzzle,
    digits: Sequence[Sequence[int]] | None = None,
    marked: Iterable[Cell] = (),
    ascii_only: bool = False,
    columns: int = sys.maxsize,
) -> str:
    """The grid with `digits` written in (0 for empty) and `marked` cells in brackets.

    Cells narrow to fit `columns`; past that, the grid is cut into strips, one under another. A long
    clue runs on along its cage, or is given in a note under the grid.
    """
    pen = _ASCII if ascii_only else _BOXES
    geometry = Geometry(puzzle)
    labels = geometry.labels()
    across = _cells_across(puzzle.size, columns)
    width = max(_cell_width(labels, across, columns), _least_width(puzzle.size))
    lines = _empty_grid(geometry, pen, width)

    def write(line: int, column: int, text: str) -> None:
        start = column * (width + 1) + 1
        lines[line] = lines[line][:start] + text + lines[line][start + len(text) :]

    notes, marks = [], note_marks()
    for row, column, span, text in labels:
        if len(text) >= min(span, across - column % across) * (width + 1):
            mark = next(marks)
            notes.append(f"{mark} at {cell_name((row, column))}: {text}")
            text = mark if len(mark) <= width else mark.strip("()")
        write(3 * row + 1, column, text)
    marked = set(marked)
    for row in range(puzzle.size):
        for column in range(puzzle.size):
            entry = str(digits[row][column] or "") if digits else ""
            entry = f"[{entry:1}]" if (row, column) in marked else entry
            write(3 * row + 2, column, entry.center(width))
    if across < puzzle.size:
        lines = _in_strips(lines, puzzle.size, across, width + 1)
    return "\n".join(lines + notes).translate(str.maketrans(_BOXES.signs, pen.signs))


def _least_width(size: int) -> int:
    return len(f"[{size}]")


def _cells_across(size: int, columns: int) -> int:
    """The cells in a row of each of the fewest even strips that fit."""
    most = max((columns - 1) // (_least_width(size) + 1), 1)
    return ceil(size / ceil(size / most))


def _in_strips(lines: list[str], size: int, across: int, pitch: int) -> list[str]:
    strips = []
    for first in range(0, size, across):
        last = min(first + across, size)
        strips.append(f"Columns {first + 1} to {last}" if last > first + 1 else f"Column {last}")
        strips += [line[first * pitch : last * pitch + 1] for line in lines]
    return strips


def _cell_width(labels: list[Label], across: int, columns: int) -> int:
    needed = max(len(label.text) // label.span for label in labels)
    wanted = min(max(needed, _USUAL_WIDTH), _GREATEST_WIDTH)
    return min(wanted, (columns - 1) // across - 1)


def _empty_grid(geometry: Geometry, pen: _Pen, width: int) -> list[str]:
    """A line of walls, a line for clues and a line for digits, for each row."""
    edges = range(geometry.puzzle.size + 1)
    lines = []
    for row in edges:
        strokes = [pen.across[geometry.wall_above(row, column)] * width for column in edges]
        corners = [_corner(geometry, pen, row, column) for column in edges]
        lines.append("".join(map(str.__add__, corners, strokes)).rstrip())
        if row < geometry.puzzle.size:
            sides = [pen.down[geometry.wall_left_of(row, column)] for column in edges]
            lines += [(" " * width).join(sides)] * 2
    return lines


def _corner(geometry: Geometry, pen: _Pen, row: int, column: int) -> str:
    """The character at the top left of a cell."""
    corner = pen.corners[
        8 * geometry.wall_left_of(row - 1, column)
        + 4 * geometry.wall_left_of(row, column)
        + 2 * geometry.wall_above(row, column - 1)
        + geometry.wall_above(row, column)
    ]
    if corner not in _TICKS:
        return corner
    position = row if corner == "━" else column
    return _TICKS[corner][(position > 0) + 2 * (position < geometry.puzzle.size)]
