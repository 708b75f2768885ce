"""A puzzle in box-drawing characters, or in ASCII."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from math import ceil
from textwrap import wrap
from typing import NamedTuple

from kenken_cp.core.geometry import Cell, House
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.drawing.grid_notes import ENGLISH_NOTES, note_marks, printed
from kenken_cp.drawing.outline import (
    STEPS_PER_CELL,
    Borders,
    Label,
    Outline,
    Segment,
    written_cells,
)

_USUAL_WIDTH = 5
_GREATEST_WIDTH = 7
_BRACKETS = len("[]")
_CLUE_LINE, _FIRST_DIGIT_LINE = 1, 2
_UP, _DOWN, _LEFT, _RIGHT = 8, 4, 2, 1
_DIAGONAL_NOTE = "No digit repeats along a diagonal whose cells are marked {}."


class _Pen(NamedTuple):
    """`walls` and `dashes` are indexed by the sum of the directions in which the line goes on."""

    walls: str
    dashes: str
    signs: str


# Inside a cage there are only dots: in many fonts a light line is too like a heavy one.
_BOXES = _Pen("·╺╸━╻┏┓┳╹┗┛┻┃┣┫╋", "   ╌ ╭╮  ╰╯ ╎", "×÷−")
_ASCII = _Pen(".+++++++++++++++", "   . ..  :: :", "x/-")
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
    outline = Outline(puzzle)
    labels = outline.labels()
    if ascii_only:  # where the sign | would look like a wall
        labels = [label._replace(text=label.text.replace("|", "or")) for label in labels]
    # Dashed cages take a character on each side of a cell.
    inset = int(outline.is_dashed and outline.has_cages)
    house_marks = _house_marks(outline)
    longest_digit = max(len(str(digit)) for digit in puzzle.digits)
    least_width = max(
        [longest_digit + bool(candidates) + _BRACKETS, *map(len, house_marks.values())]
    )
    across = _cells_across(puzzle.size, columns, least_width + 2 * inset)
    wanted_width = _GREATEST_WIDTH if candidates else _width_for(labels)
    width = max(min(wanted_width, (columns - 1) // across - 1 - 2 * inset), least_width)
    pitch = width + 1 + 2 * inset

    contents = {cell: _listed(each, width) for cell, each in (candidates or {}).items() if each}
    contents |= {cell: [printed(digit)] for cell, digit in written_cells(puzzle, digits).items()}
    for cell in set(marked):
        contents[cell] = _bracketed(contents.get(cell, [" "]))
    depths = [1] * puzzle.size
    for (row, _), content in contents.items():
        depths[row] = max(depths[row], len(content))
    other_lines = _FIRST_DIGIT_LINE + bool(inset or house_marks)
    tops = list(accumulate((other_lines + depth for depth in depths), initial=0))
    canvas = _lined(outline, _ASCII if ascii_only else _BOXES, pitch, tops)

    def write(y: int, column: int, text: str, indent: int = 0) -> None:
        start = column * pitch + 1 + inset + indent
        canvas[y][start : start + len(text)] = text

    for (row, column), content in contents.items():
        for y, text in enumerate(content, tops[row] + _FIRST_DIGIT_LINE):
            write(y, column, text.center(width))
    for (row, column), text in house_marks.items():
        write(tops[row + 1] - 1, column, text, width - len(text))
    notes, marks = outline.notes(ENGLISH_NOTES), note_marks()
    if outline.diagonals:
        notes.append(_DIAGONAL_NOTE.format(" or ".join(map(_slash, outline.diagonals))))
    for row, column, span, text in labels:
        if len(text) >= min(span, across - column % across) * pitch - 2 * inset:
            mark = next(marks)
            notes.append(ENGLISH_NOTES.clue_note(mark, (row, column), text))
            text = mark if len(mark) <= width else mark.strip("()")
        write(tops[row] + _CLUE_LINE, column, text)
    lines = list(map("".join, canvas))
    if across < puzzle.size:
        lines = _in_strips(lines, puzzle.size, across, pitch)
    drawing = "\n".join(lines + notes)
    return drawing.translate(str.maketrans(_BOXES.signs, _ASCII.signs)) if ascii_only else drawing


def _house_marks(outline: Outline) -> dict[Cell, str]:
    marks = {cell: " ".join(names) for cell, names in outline.letters.items()}
    for diagonal in outline.diagonals:
        for cell in diagonal.cells:
            marks[cell] = marks.get(cell, "") + _slash(diagonal)
    return marks


def _slash(diagonal: House) -> str:
    return "\\" if diagonal.number == 1 else "/"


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
    needed = max((len(label.text) // label.span for label in labels), default=0)
    return min(max(needed, _USUAL_WIDTH), _GREATEST_WIDTH)


def _lined(outline: Outline, pen: _Pen, pitch: int, tops: list[int]) -> list[list[str]]:
    """The characters of the empty grid. Each row of cells starts at its line of `tops`."""
    lefts = range(0, pitch * len(tops), pitch)
    canvas = [[" "] * (lefts[-1] + 1) for _ in range(tops[-1] + 1)]
    for (x, y), directions in _dashed_places(outline.dashes(), lefts, tops).items():
        canvas[y][x] = pen.dashes[directions]
    across, down = "━┃" if pen is _BOXES else "-|"
    for row, y in enumerate(tops):
        for column, x in enumerate(lefts):
            if outline.walls.above(row, column):
                canvas[y][x : x + pitch] = across * pitch
            if outline.walls.left_of(row, column):
                for line in canvas[y : tops[row + 1]]:
                    line[x] = down
            canvas[y][x] = _corner(outline.walls, pen, row, column, len(tops) - 1)
    return canvas


def _dashed_places(
    dashes: list[Segment], lefts: Sequence[int], tops: Sequence[int]
) -> dict[tuple[int, int], int]:
    """The directions in which the dashes leave each character. A step is one character."""

    def place(steps: int, edges: Sequence[int]) -> int:
        nearest = round(steps / STEPS_PER_CELL)
        return edges[nearest] + steps - STEPS_PER_CELL * nearest

    places: dict[tuple[int, int], int] = defaultdict(int)
    for segment in dashes:
        x1, y1, x2, y2 = map(place, segment, (lefts, tops, lefts, tops))
        for x in range(x1, x2):
            places[x, y1] |= _RIGHT
            places[x + 1, y1] |= _LEFT
        for y in range(y1, y2):
            places[x1, y] |= _DOWN
            places[x1, y + 1] |= _UP
    return places


def _corner(walls: Borders, pen: _Pen, row: int, column: int, size: int) -> str:
    """The character at the top left of a cell."""
    corner = pen.walls[
        _UP * walls.left_of(row - 1, column)
        + _DOWN * walls.left_of(row, column)
        + _LEFT * walls.above(row, column - 1)
        + _RIGHT * walls.above(row, column)
    ]
    if corner not in _TICKS:
        return corner
    position = row if corner == "━" else column
    return _TICKS[corner][(position > 0) + 2 * (position < size)]
