"""A player's entries, as typed."""

import re
from collections.abc import Iterable

from kenken_cp.errors import PuzzleError
from kenken_cp.puzzle import Entries, Puzzle, as_entries, entries_in

_WHAT = "the grid of entries"
_STRAY = re.compile(r"[^0-9._\s/;,|\[\]]")


def entries_of(puzzle: Puzzle, grid: Iterable[Iterable[int | None]] | str | None) -> Entries:
    """A `grid` of None stands for the puzzle's own entries, if it has any."""
    if grid is None:
        return entries_in(puzzle) or ((None,) * puzzle.size,) * puzzle.size
    return as_entries(_parsed(grid, puzzle.size) if isinstance(grid, str) else grid, puzzle.digits)


def stray_character(text: str) -> str | None:
    """The first character that has no place in typed entries."""
    found = _STRAY.search(text)
    return found[0] if found else None


def _parsed(text: str, size: int) -> list[list[int]]:
    if stray := stray_character(text):
        raise PuzzleError(f"{_WHAT} has {stray!r}; expected digits, and . 0 or _ for an empty cell")
    rows = _rows(text, size)
    if len(rows) != size:
        raise PuzzleError(
            f"{_WHAT} must have {size} rows, not {len(rows)}; put / or a new line between rows"
        )
    for number, row in enumerate(rows, 1):
        if len(row) != size:
            raise PuzzleError(f"row {number} of {_WHAT} must have {size} cells, not {len(row)}")
    return rows


def _rows(text: str, size: int) -> list[list[int]]:
    rows = _split(text, r"[\n\r/;\]]", size)
    if len(rows) != 1:
        return rows
    # On one line, commas, bars or spaces part the rows if there are just enough of them.
    for separator in ",", r"\|", r"\s":
        if len(parted := _split(text, separator, size)) == size:
            return parted
    cells = _cells(text, size, size * size)
    return [cells[i : i + size] for i in range(0, size**2, size)] if len(cells) == size**2 else rows


def _split(text: str, separator: str, size: int) -> list[list[int]]:
    return [row for piece in re.split(separator, text) if (row := _cells(piece, size, size))]


def _cells(text: str, size: int, expected: int) -> list[int]:
    """Digits may be packed together, unless that could hide a number of two digits."""
    cells = re.findall(r"[0-9]{1,9}|[._]", text)
    if len(cells) != expected and (size < 10 or re.fullmatch(r"\s*[0-9._]+\s*", text)):
        cells = re.findall(r"[0-9._]", text)
    return [int(cell) if cell.isdigit() else 0 for cell in cells]
