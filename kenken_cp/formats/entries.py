"""A player's entries and pencil marks, as typed."""

import re
from collections.abc import Iterable, Sequence, Sized

from kenken_cp.core.digit_grids import Entries, PencilMarks, as_entries, as_marks
from kenken_cp.core.digits import FULL_WIDTH, Digits
from kenken_cp.core.errors import PuzzleError
from kenken_cp.core.puzzle import Puzzle, entries_in, given_digits

GivenEntries = Iterable[Iterable[int | None]] | str | None
GivenMarks = Iterable[Iterable[Iterable[int]]] | str | None

NO_MARKS = "none"

_ENTRIES, _MARKS = "the grid of entries", "the grid of marks"
_STRAY = re.compile(r"[^-0-9._\s/;,|\[\]]|-(?![0-9])")
_NUMBER, _FIGURE = "-?[0-9]{1,9}", "-?[0-9]"

_Row = list[int | None]


def entries_of(puzzle: Puzzle, grid: GivenEntries) -> Entries:
    """A `grid` of None stands for the puzzle's own entries, if it has any. Givens are filled in."""
    if grid is None:
        grid = entries_in(puzzle) or ((None,) * puzzle.size,) * puzzle.size
    elif isinstance(grid, str):
        grid = _rows(_checked(grid, _ENTRIES), puzzle.digits)
        _require_square(grid, puzzle.size, _ENTRIES)
    givens = given_digits(puzzle)
    return tuple(
        tuple(givens.get((r, c)) if digit is None else digit for c, digit in enumerate(row))
        for r, row in enumerate(as_entries(grid, puzzle.digits))
    )


def marks_of(puzzle: Puzzle, marks: GivenMarks) -> PencilMarks | None:
    """`marks` of None stand for the puzzle's own, if it has any."""
    if marks is None:
        return puzzle.marks
    if isinstance(marks, str):
        if marks.strip() in (NO_MARKS, ""):
            return (((),) * puzzle.size,) * puzzle.size
        rows = [row.split() for row in re.split(r"[\n\r/;]", _checked(marks, _MARKS))]
        rows = [row for row in rows if row]
        _require_square(rows, puzzle.size, _MARKS)
        marks = [[_pencilled(cell, puzzle.digits) for cell in row] for row in rows]
    return as_marks(marks, puzzle.digits)


def marks_text(marks: PencilMarks) -> str:
    """As `marks_of` reads them."""
    are_short = all(abs(digit) < 10 for row in marks for cell in row for digit in cell)
    comma = "" if are_short else ","
    return "/".join(" ".join(comma.join(map(str, cell)) or "." for cell in row) for row in marks)


def stray_character(text: str) -> str | None:
    """The first character that has no place in typed entries or marks."""
    found = _STRAY.search(_plain(text))
    return found[0] if found else None


def _plain(text: str) -> str:
    return text.translate(FULL_WIDTH).replace("−", "-").replace("null", ".").replace("None", ".")


def _checked(text: str, what: str) -> str:
    if stray := stray_character(text):
        raise PuzzleError(f"{what} has {stray!r}; expected digits, and . or _ for an empty cell")
    return _plain(text)


def _require_square(rows: Sequence[Sized], size: int, what: str) -> None:
    if len(rows) != size:
        raise PuzzleError(
            f"{what} must have {size} rows, not {len(rows)}; put / or a new line between rows"
        )
    for number, row in enumerate(rows, 1):
        if len(row) != size:
            raise PuzzleError(f"row {number} of {what} must have {size} cells, not {len(row)}")


def _rows(text: str, digits: Digits) -> list[_Row]:
    size = len(digits)
    rows = _split(text, r"[\n\r/;\]]", digits)
    if len(rows) != 1:
        return rows
    # On one line, commas, bars or spaces part the rows if there are just enough of them.
    for separator in ",", r"\|", r"\s":
        if len(parted := _split(text, separator, digits)) == size:
            return parted
    cells = _cells(text, digits, size * size)
    return [cells[i : i + size] for i in range(0, size**2, size)] if len(cells) == size**2 else rows


def _split(text: str, separator: str, digits: Digits) -> list[_Row]:
    rows = [_cells(piece, digits, len(digits)) for piece in re.split(separator, text)]
    return [row for row in rows if row]


def _cells(text: str, digits: Digits, expected: int) -> _Row:
    """Digits may be packed together, unless that could hide a number of two figures."""
    cells = re.findall(rf"{_NUMBER}|[._]", text)
    if len(cells) != expected and (_are_short(digits) or re.fullmatch(r"\s*[-0-9._]+\s*", text)):
        cells = re.findall(rf"{_FIGURE}|[._]", text)
    return [None if cell in "._" else int(cell) for cell in cells]


def _pencilled(cell: str, digits: Digits) -> list[int]:
    return list(map(int, re.findall(_FIGURE if _are_short(digits) else _NUMBER, cell)))


def _are_short(digits: Digits) -> bool:
    return digits[0] > -10 and digits[-1] < 10
