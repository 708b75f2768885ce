"""A puzzle as shapes: lines, walls, clues, digits, and notes underneath."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from kenken_cp.core.digit_grids import Entries, Grid
from kenken_cp.core.digits import Digits
from kenken_cp.core.geometry import Cell
from kenken_cp.core.puzzle import Puzzle, given_digits
from kenken_cp.drawing.clue_fitting import (
    Scale,
    clue_room,
    clue_shapes,
    fitted,
    on_one_line,
    with_clear_division,
)
from kenken_cp.drawing.fonts import BOLD, DIGIT_HEIGHT, REGULAR, Font, width_of
from kenken_cp.drawing.grid_notes import ENGLISH_NOTES, NoteWording, note_marks, printed
from kenken_cp.drawing.outline import STEPS_PER_CELL, Outline, written_cells
from kenken_cp.drawing.shapes import (
    BLACK,
    FAINT,
    MUTED,
    SHADED,
    WHITE,
    Box,
    Figure,
    Ink,
    Lettering,
    Shape,
    Strokes,
)
from kenken_cp.drawing.text_style import TextStyle

_NOTE_LEADING = 1.3
# As shares of a cell: the widest that a digit may be, and the type size where there are no clues.
_DIGIT_WIDTH = 0.68
_ANSWER_SIZE = 0.62
_DIAGONAL_GREY = 0.72


class GridStyle(NamedTuple):
    """The font and the wording are the notes'. The least sizes are in points."""

    smallest_type: float = 0
    thinnest_line: float = 0
    font: Font = REGULAR
    wording: NoteWording = ENGLISH_NOTES
    note_size: float = 9.5


PLAIN = GridStyle()


def grid_figure(
    puzzle: Puzzle,
    cell: float,
    entries: Entries | None = None,
    shaded: Collection[Cell] | Mapping[Cell, Ink] = (),
    style: GridStyle = PLAIN,
    rules: Sequence[str] = (),
) -> Figure:
    """The grid with cells `cell` points wide. `shaded` may give each cell's ink.

    Under it come its notes, and then any `rules`.
    """
    outline, scale = Outline(puzzle), Scale.of(cell, style.smallest_type, style.thinnest_line)
    if not shaded and len(outline.letters) < puzzle.size**2:
        shaded = list(outline.letters)
    tints = shaded if isinstance(shaded, Mapping) else dict.fromkeys(shaded, SHADED)
    under: list[Shape] = [Box(c * cell, r * cell, cell, cell, ink) for (r, c), ink in tints.items()]
    under += [*_diagonals(outline, scale), *_dashes(outline, scale)]
    over: list[Shape] = []
    notes, marks = outline.notes(style.wording), note_marks()
    crowded: set[Cell] = set()
    for label in outline.labels():
        row, column = corner = label.row, label.column
        fit = fitted(label.text, label.span, scale)
        if fit is None:
            mark = next(marks)
            notes.append(style.wording.clue_note(mark, corner, label.text))
            fit = on_one_line(mark, 1, scale)
        background = tints.get(corner, WHITE)
        if outline.is_dashed or outline.diagonals:
            under.append(clue_room(label, fit, scale, background))
        over += clue_shapes(label, fit, scale, background)
        if len(fit.lines) > 1:
            crowded.update((row, column + k) for k in range(fit.cells_taken(scale)))
    over += (_letters(place, names, scale) for place, names in outline.letters.items())
    # Under a large clue, digits sit lower, but clear of the cell's foot and any dashes there.
    lowered = min(max(0.61, 0.35 + scale.clue / cell), 0.67)
    usual = (0.46, lowered) if puzzle.cages else (0.56, 0.5)
    givens = given_digits(puzzle)
    for place, digit in written_cells(puzzle, entries).items():
        share, middle = (0.34, 0.76) if place in crowded else usual
        size = cell * _digit_share(puzzle.digits, share)
        over.append(_digit(place, digit, cell, size, middle, place in givens))
    side = cell * puzzle.size
    notes = [note for note in notes if note not in rules]
    note_lines = list(_note_lines([*notes, *rules], side, style))
    bottom = max((line.y + 0.3 * line.size for line in note_lines), default=side)
    over += (shape for line in note_lines for shape in with_clear_division(line))
    return Figure(side, bottom, [*under, *_lines(outline, scale), *over])


def answer_figure(puzzle: Puzzle, cell: float, solution: Grid, style: GridStyle = PLAIN) -> Figure:
    """Walls and digits alone, which stay readable in cells too small for clues."""
    outline, scale = Outline(puzzle), Scale.of(cell, thinnest_line=style.thinnest_line)
    size, givens = cell * _digit_share(puzzle.digits, _ANSWER_SIZE), given_digits(puzzle)
    written = written_cells(puzzle, solution).items()
    digits = [_digit(place, digit, cell, size, 0.5, place in givens) for place, digit in written]
    side = cell * puzzle.size
    return Figure(side, side, [*_diagonals(outline, scale), *_lines(outline, scale), *digits])


def answer_cell(digits: Digits, type_size: float) -> float:
    """How wide an answer's cells must be for its digits to have this size."""
    return type_size / _digit_share(digits, _ANSWER_SIZE)


def clues_fit(puzzle: Puzzle, cell: float, style: GridStyle) -> bool:
    """Whether no clue would have to go under the grid."""
    scale = Scale.of(cell, style.smallest_type, style.thinnest_line)
    return all(fitted(label.text, label.span, scale) for label in Outline(puzzle).labels())


def _lines(outline: Outline, scale: Scale) -> list[Strokes]:
    n = outline.puzzle.size
    thin = [line for k in range(1, n) for line in ((0, k, n, k), (k, 0, k, n))]
    frame = [(0, 0, n, 0), (0, n, n, n), (0, 0, 0, n), (n, 0, n, n)]
    return [
        Strokes(thin, scale.thin_line, FAINT, scale.cell),
        Strokes(frame + outline.walls.between_cells(), scale.wall, unit=scale.cell),
    ]


def _dashes(outline: Outline, scale: Scale) -> Iterator[Strokes]:
    if segments := outline.dashes():
        step = scale.cell / STEPS_PER_CELL
        # Dashes as close as one to a step would run together in a small cell.
        yield Strokes(
            segments, scale.thin_line, BLACK, step, 1 if step > 4 * scale.thin_line else 2
        )


def _diagonals(outline: Outline, scale: Scale) -> Iterator[Strokes]:
    n = outline.puzzle.size
    for house in outline.diagonals:
        segment = (0, 0, n, n) if house.number == 1 else (0, n, n, 0)
        yield Strokes([segment], 0.6 * scale.wall, _DIAGONAL_GREY, scale.cell)


def _letters(place: Cell, names: Sequence[str], scale: Scale) -> Lettering:
    """At the lower right of the cell, narrowed if they are many."""
    size, inset = max(0.17 * scale.cell, scale.smallest_type), 0.14 * scale.cell
    x, y = (place[1] + 1) * scale.cell - inset, (place[0] + 1) * scale.cell - inset
    text = Lettering(x, y, " ".join(names), size, ink=MUTED)
    return text._replace(squeeze=min(1, (scale.cell - 2 * inset) / text.width)).right_aligned()


def _note_lines(notes: Iterable[str], side: float, style: GridStyle) -> Iterator[Lettering]:
    small = TextStyle(max(style.note_size, style.smallest_type), style.font)
    for number, line in enumerate((line for note in notes for line in small.lines(note, side)), 1):
        yield small.at(0, side + 3 + _NOTE_LEADING * small.size * number, line)


@lru_cache(maxsize=256)
def _digit_share(digits: Digits, wanted: float) -> float:
    """The type size as a share of the cell: `wanted`, unless the longest digit is then too wide."""
    widest = max(width_of(printed(digit)) for digit in (digits[0], digits[-1]))
    return min(wanted, _DIGIT_WIDTH / widest)


@lru_cache(maxsize=8192)
def _digit(
    place: Cell, digit: int, cell: float, size: float, middle: float, is_given: bool
) -> Lettering:
    """`middle` is how far down its cell the digit sits, as a share of the cell."""
    x, y = (place[1] + 0.5) * cell, (place[0] + middle) * cell + size * DIGIT_HEIGHT / 2
    return Lettering(x, y, printed(digit), size, BOLD if is_given else REGULAR).centred()
