"""What the formats that draw the cages as a grid have in common."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from kenken_cp.core.geometry import Cell, cell_name
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.parsing.clues import (
    CLUE_EXAMPLE,
    ParsedCage,
    is_clue,
    is_date,
    is_index,
    parse_clue,
)
from kenken_cp.formats.parsing.lines import Line, Lines, quoted, unexpected

Key = TypeVar("Key")


def cells_by_key(rows: Iterable[Iterable[Key]]) -> dict[Key, list[Cell]]:
    """The cells that hold each key, in the order of their first cells."""
    cells: dict[Key, list[Cell]] = {}
    for r, row in enumerate(rows):
        for c, key in enumerate(row):
            cells.setdefault(key, []).append((r, c))
    return cells


def cage_grid(puzzle: Puzzle, keys: Iterable[Key]) -> list[list[Key]]:
    """For each cell, the key of its cage."""
    key_at = {
        cell: key for cage, key in zip(puzzle.cages, keys, strict=False) for cell in cage.cells
    }
    return [[key_at[r, c] for c in range(puzzle.size)] for r in range(puzzle.size)]


def spaced(rows: Iterable[Iterable[object]]) -> str:
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def in_rows(flat: Sequence[Key], size: int) -> list[Sequence[Key]]:
    return [flat[start : start + size] for start in range(0, len(flat), size)]


def are_numbers(line: Line, count: int) -> bool:
    return len(line.words) == count and "".join(line.words).isdecimal()


def is_number_row(line: Line) -> bool:
    return len(line.words) > 1 and "".join(line.words).isdecimal()


def opens_with_two_numbers(above: Line, line: Line) -> bool:
    """The rows of a 2x2 have two numbers too, but they follow a clue or each other."""
    is_row = is_clue(" ".join(above.words)) or (are_numbers(above, 2) and not line.gap)
    return are_numbers(line, 2) and not is_row


def take_rows(
    lines: Lines,
    size: int,
    block: str,
    what: str = "numbers",
    fits: Callable[[str], object] = is_index,
    width: int | None = None,
) -> list[Line]:
    """The lines of a block of words, which is square unless it has a `width`."""
    rows = []
    for number in range(1, size + 1):
        expected = f"row {number} of {block}, with {width or size} {what}"
        rows.append(line := lines.take(expected))
        if len(line.words) != (width or size) or not all(map(fits, line.words)):
            raise unexpected(line, expected)
    return rows


def take_cage_numbers(lines: Lines, size: int) -> list[Line]:
    rows = take_rows(lines, size, "the cage grid")
    # Up to size 2, a row looks like the next puzzle's header.
    line = lines.peek_without_waiting() if size > 2 else None
    if line and are_numbers(line, size) and not is_date(line):
        raise unexpected(
            lines.take("a row"), f"the puzzle to end after {size} rows of cage numbers"
        )
    return rows


def numbers_in(rows: Iterable[Line]) -> list[list[int]]:
    return [list(map(int, row.words)) for row in rows]


def words_by_cell(rows: list[Line]) -> dict[Cell, str]:
    return {(r, c): word for r, row in enumerate(rows) for c, word in enumerate(row.words)}


def clued_cage(
    name: str, cells: list[Cell], clues: Mapping[Cell, str], clue_rows: list[Line], rows: list[Line]
) -> ParsedCage:
    """A cage with the clue that stands in one of its cells. `rows` are where the cage is drawn."""
    places = [cell for cell in cells if cell in clues]
    if not places:
        found = f"{name} at {cell_name(cells[0])}, which has no clue"
        raise unexpected(rows[cells[0][0]], "a clue in one of its cells", found)
    line, text = clue_rows[places[-1][0]], clues[places[0]]
    if len(places) > 1:
        found = f"clues at {cell_name(places[0])} and {cell_name(places[-1])}"
        raise unexpected(line, f"one clue for {name}", found)
    if not (clue := parse_clue(text, line)):
        raise unexpected(line, f"a clue ({CLUE_EXAMPLE})", quoted(text))
    return ParsedCage(clue, cells, line)
