"""A puzzle as shapes: lines, walls, clues, digits, and notes underneath."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from kenken_cp.core.digit_grids import Entries, Grid
from kenken_cp.core.digits import Digits
from kenken_cp.core.geometry import Cell
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.drawing.clues import Scale, clue_shapes, fitted, on_one_line
from kenken_cp.drawing.fonts import DIGIT_HEIGHT, REGULAR, Font, width_of, wrapped
from kenken_cp.drawing.geometry import Geometry, written_cells
from kenken_cp.drawing.notes import ENGLISH_NOTES, NoteWording, note_marks, printed
from kenken_cp.drawing.shapes import FAINT, SHADED, WHITE, Box, Figure, Lettering, Shape, Strokes

_NOTE_SIZE = 9.5
_NOTE_LEADING = 1.3
# As shares of a cell: the widest that a digit may be, and the type size in an answer.
_DIGIT_WIDTH = 0.68
_ANSWER_SIZE = 0.62


class GridStyle(NamedTuple):
    """The font and the wording are the notes'. Large print sets a `smallest_type`, in points."""

    smallest_type: float = 0
    font: Font = REGULAR
    wording: NoteWording = ENGLISH_NOTES


PLAIN = GridStyle()


def grid_figure(
    puzzle: Puzzle,
    cell: float,
    entries: Entries | None = None,
    shaded: Collection[Cell] = (),
    style: GridStyle = PLAIN,
) -> Figure:
    """The grid with cells `cell` points wide, and its notes."""
    geometry, scale = Geometry(puzzle), Scale.of(cell, style.smallest_type)
    shapes: list[Shape] = [Box(c * cell, r * cell, cell, cell, SHADED) for r, c in shaded]
    shapes += _lines(geometry, scale)
    notes = style.wording.digits_notes(puzzle.digits)
    crowded: set[Cell] = set()
    marks = note_marks()
    for label in geometry.labels():
        row, column = corner = label.row, label.column
        fit = fitted(label.text, label.span, scale)
        if fit is None:
            mark = next(marks)
            notes.append(style.wording.clue_note(mark, corner, label.text))
            fit = on_one_line(mark, 1, scale)
        shapes += clue_shapes(label, fit, scale, SHADED if corner in shaded else WHITE)
        if len(fit.lines) > 1:
            crowded.update((row, column + k) for k in range(fit.cells_taken(scale)))
    # Under a large clue, digits sit lower.
    usual_middle = max(0.61, 0.35 + scale.clue / cell)
    for place, digit in written_cells(puzzle, entries):
        share, middle = (0.34, 0.76) if place in crowded else (0.46, usual_middle)
        size = cell * _digit_share(puzzle.digits, share)
        shapes.append(_digit(place, digit, cell, size, middle))
    side = cell * puzzle.size
    note_lines = list(_note_lines(notes, side, style))
    bottom = max((line.y + 0.3 * line.size for line in note_lines), default=side)
    return Figure(side, bottom, [*shapes, *note_lines])


def answer_figure(puzzle: Puzzle, cell: float, solution: Grid) -> Figure:
    """Walls and digits alone, which stay readable in cells too small for clues."""
    size = cell * _digit_share(puzzle.digits, _ANSWER_SIZE)
    written = written_cells(puzzle, solution)
    digits = [_digit(place, digit, cell, size, 0.5) for place, digit in written]
    side = cell * puzzle.size
    return Figure(side, side, [*_lines(Geometry(puzzle), Scale.of(cell)), *digits])


def answer_cell(digits: Digits, type_size: float) -> float:
    """How wide an answer's cells must be for its digits to have this size."""
    return type_size / _digit_share(digits, _ANSWER_SIZE)


def _lines(geometry: Geometry, scale: Scale) -> list[Strokes]:
    n = geometry.puzzle.size
    thin = [line for k in range(1, n) for line in ((0, k, n, k), (k, 0, k, n))]
    frame = [(0, 0, n, 0), (0, n, n, n), (0, 0, 0, n), (n, 0, n, n)]
    return [
        Strokes(thin, scale.wall / 4, FAINT, scale.cell),
        Strokes(frame + geometry.inner_walls(), scale.wall, unit=scale.cell),
    ]


def _note_lines(notes: list[str], side: float, style: GridStyle) -> Iterator[Lettering]:
    size = max(_NOTE_SIZE, style.smallest_type)
    lines = [line for note in notes for line in wrapped(note, size, side, style.font)]
    for number, line in enumerate(lines, 1):
        yield Lettering(0, side + 3 + _NOTE_LEADING * size * number, line, size, style.font)


@lru_cache(maxsize=256)
def _digit_share(digits: Digits, wanted: float) -> float:
    """The type size as a share of the cell: `wanted`, unless the longest digit is then too wide."""
    widest = max(width_of(printed(digit)) for digit in (digits[0], digits[-1]))
    return min(wanted, _DIGIT_WIDTH / widest)


@lru_cache(maxsize=8192)
def _digit(place: Cell, digit: int, cell: float, size: float, middle: float) -> Lettering:
    """`middle` is how far down its cell the digit sits, as a share of the cell."""
    y = (place[0] + middle) * cell + size * DIGIT_HEIGHT / 2
    return Lettering((place[1] + 0.5) * cell, y, printed(digit), size).centred()
