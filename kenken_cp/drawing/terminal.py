"""A puzzle in box-drawing characters, or in ASCII."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from textwrap import wrap
from typing import NamedTuple

from kenken_cp.core.geometry import Cell
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.drawing.geometry import Geometry, Label, written_cells
from kenken_cp.drawing.notes import ENGLISH_NOTES, note_marks, printed

_USUAL_WIDTH = 5
_GREATEST_WIDTH = 7
_BRACKETS = len("[]")
_CLUE_LINE, _FIRST_DIGIT_LINE = 1, 2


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
    digits: Sequence[Sequence[int | None]] | None = None,
    marked: Iterable[Cell] = (),
    ascii_only: bool = False,
    columns: int = sys.maxsize,
    candidates: Mapping[Cell, Sequence[int]] | None = None,
) -> str:
    """The grid with `digits` written in and `marked` cells in brackets.

    An empty cell shows its `candidates`, as `1,3,4`, or `3?` if it has only one. Cells narrow to
    fit `columns`; past that, the grid is cut into strips, one under another. A long clue runs on
    along its cage, or is given in a note under the grid.
    """
    pen = _ASCII if ascii_only else _BOXES
    geometry = Geometry(puzzle)
    labels = geometry.labels()
    if ascii_only:  # where the sign | would look like a wall
        labels = [label._replace(text=label.text.replace("|", "or")) for label in labels]
    longest_digit = max(len(str(digit)) for digit in puzzle.digits)
    least_width = longest_digit + bool(candidates) + _BRACKETS
    across = _cells_across(puzzle.size, columns, least_width)
    wanted_width = _GREATEST_WIDTH if candidates else _width_for(labels)
    width = max(min(wanted_width, (columns - 1) // across - 1), least_width)

    contents = {cell: _listed(each, width) for cell, each in (candidates or {}).items() if each}
    contents |= {cell: [printed(digit)] for cell, digit in written_cells(puzzle, digits)}
    for cell in set(marked):
        contents[cell] = _bracketed(contents.get(cell, [" "]))
    rows = _empty_rows(geometry, pen, width)

    def write(row: int, line: int, column: int, text: str) -> None:
        lines, start = rows[row], column * (width + 1) + 1
        lines[line] = lines[line][:start] + text + lines[line][start + len(text) :]

    for (row, _), content in contents.items():
        rows[row] += rows[row][-1:] * (_FIRST_DIGIT_LINE + len(content) - len(rows[row]))
    for (row, column), content in contents.items():
        for line, text in enumerate(content, _FIRST_DIGIT_LINE):
            write(row, line, column, text.center(width))
    notes, marks = ENGLISH_NOTES.digits_notes(puzzle.digits), note_marks()
    for row, column, span, text in labels:
        if len(text) >= min(span, across - column % across) * (width + 1):
            mark = next(marks)
            notes.append(ENGLISH_NOTES.clue_note(mark, (row, column), text))
            text = mark if len(mark) <= width else mark.strip("()")
        write(row, _CLUE_LINE, column, text)
    lines = [line for row in rows for line in row]
    if across < puzzle.size:
        lines = _in_strips(lines, puzzle.size, across, width + 1)
    return "\n".join(lines + notes).translate(str.maketrans(_BOXES.signs, pen.signs))


def _listed(candidates: Sequence[int], width: int) -> list[str]:
    if len(candidates) == 1:
        return [f"{printed(candidates[0])}?"]
    lines = wrap(" ".join(map(printed, candidates)), width - _BRACKETS)
    return [line.replace(" ", ",") for line in lines]


def _bracketed(lines: list[str]) -> list[str]:
    longest = max(map(len, lines))
    return [f"[{line.ljust(longest)}]" for line in lines]


def _cells_across(size: int, columns: int, least_width: int) -> int:
    """The cells in a row of each of the fewest even strips that fit."""
    most = max((columns - 1) // (least_width + 1), 1)
    return ceil(size / ceil(size / most))


def _in_strips(lines: list[str], size: int, across: int, pitch: int) -> list[str]:
    strips = []
    for first in range(0, size, across):
        last = min(first + across, size)
        strips.append(f"Columns {first + 1} to {last}" if last > first + 1 else f"Column {last}")
        strips += [line[first * pitch : last * pitch + 1] for line in lines]
    return strips


def _width_for(labels: list[Label]) -> int:
    needed = max(len(label.text) // label.span for label in labels)
    return min(max(needed, _USUAL_WIDTH), _GREATEST_WIDTH)


def _empty_rows(geometry: Geometry, pen: _Pen, width: int) -> list[list[str]]:
    """For each row a line of walls, a line for clues and a line for digits; then the last wall."""
    edges = range(geometry.puzzle.size + 1)
    rows = []
    for row in edges:
        strokes = [pen.across[geometry.wall_above(row, column)] * width for column in edges]
        corners = [_corner(geometry, pen, row, column) for column in edges]
        rows.append(["".join(map(str.__add__, corners, strokes)).rstrip()])
        if row < geometry.puzzle.size:
            sides = [pen.down[geometry.wall_left_of(row, column)] for column in edges]
            rows[-1] += [(" " * width).join(sides)] * 2
    return rows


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
