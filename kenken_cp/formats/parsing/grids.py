"""What the formats that draw the cages as a grid have in common."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from kenken_cp.core.geometry import Cell, cell_name
from kenken_cp.core.limits import MAX_SIZE
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.parsing.clues import (
    CLUE_EXAMPLE,
    SIGNS,
    ParsedCage,
    is_clue,
    is_index,
    parse_clue,
)
from kenken_cp.formats.parsing.lines import LONG_RUN, Line, Lines, once_per_line, quoted, unexpected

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


def are_numbers(words: Sequence[str], count: int) -> bool:
    return len(words) == count and "".join(words).isdecimal()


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


def numbers_in(rows: Iterable[Line]) -> list[list[int]]:
    return [list(map(int, row.words)) for row in rows]


def clued_cage(
    name: str, cells: list[Cell], clues: Mapping[Cell, str], clue_rows: list[Line], row: Line
) -> ParsedCage:
    """A cage with the clue that stands in one of its cells. `row` is where the cage first is."""
    places = [cell for cell in cells if cell in clues]
    if not places:
        found = f"{name} at {cell_name(cells[0])}, which has no clue"
        raise unexpected(row, "a clue in one of its cells", found)
    line, text = clue_rows[places[-1][0]], clues[places[0]]
    if len(places) > 1:
        found = f"clues at {cell_name(places[0])} and {cell_name(places[-1])}"
        raise unexpected(line, f"one clue for {name}", found)
    if not (clue := parse_clue(text, line)):
        raise unexpected(line, f"a clue ({CLUE_EXAMPLE})", quoted(text))
    return ParsedCage(clue, cells, line)


def words_by_cell(rows: list[Line]) -> dict[Cell, str]:
    return {(r, c): word for r, row in enumerate(rows) for c, word in enumerate(row.words)}


def refuse_extra_row(lines: Lines, size: int) -> None:
    # Up to size 2, a row looks like the next puzzle's header.
    line = lines.peek_without_waiting() if size > 2 else None
    if line and are_numbers(line.words, size):
        raise unexpected(line, f"the puzzle to end after {size} rows of cage numbers")


def skip_after_header(lines: Lines, is_typical: Callable[[Line], bool]) -> int:
    """Move past a broken puzzle that starts with two numbers, and count its typical lines."""
    header = lines.peek()
    if header is None or not are_numbers(header.words, 2):
        return _skip_without_header(lines, is_typical)
    lines.index += 1
    size, count = (min(int(word[:9]), MAX_SIZE**2) for word in header.words)
    size = min(size, MAX_SIZE)
    typical = 1
    for taken in range(min(count, size * size) + 2 * size + 2):
        line, following = lines.peek(), lines.peek(1)
        if line is None or not (_is_numeric(line) or (following and _is_numeric(following))):
            break
        # A row of a 2x2, or a short one of a 3x3, also has two numbers.
        may_be_row = taken < count + size and (size < 3 or (size == 3 and not line.gap))
        if following and not may_be_row and _starts_puzzle(line, following):
            break
        typical += is_typical(line)
        lines.index += 1
    return typical


def _skip_without_header(lines: Lines, is_typical: Callable[[Line], bool]) -> int:
    """With the header missing or mistyped, it takes both clues and a cage grid to count."""
    start, typical, rows = lines.index, 0, 0
    while (line := lines.peek()) and _is_numeric(line) and not are_numbers(line.words, 2):
        if is_typical(line):
            if rows:
                break
            typical += 1
        elif are_numbers(line.words, len(line.words)):
            rows += typical > 1
        elif lines.index > start:
            break
        lines.index += 1
    if rows > 1:
        return typical
    if lines.index - start <= LONG_RUN:
        lines.index = start
    return 0


@once_per_line
def _is_numeric(line: Line) -> bool:
    lists_cells = re.search(r"[^,] \d+,\d", line.text)
    return (
        bool(re.fullmatch(rf"[\d ,;.{SIGNS}]+", line.text) or is_clue(line.text))
        and not lists_cells
    )


def _starts_puzzle(line: Line, following: Line) -> bool:
    if len(line.words) != 2 or not all(map(is_index, line.words)):
        return False
    size, count = map(int, line.words)
    if size <= 2 and not line.gap:
        return False
    return (line.gap > 0 or 0 < count <= size * size) and len(following.words) in (1, 2, size)
