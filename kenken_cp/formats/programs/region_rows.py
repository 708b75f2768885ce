"""The `region-rows` format: a cell names its cage, as `r2`, and one has the clue: `r2.36*`."""

import re

from kenken_cp.core.geometry import cell_name
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.parsing.clues import ParsedCage, assemble, parse_clue, parse_size
from kenken_cp.formats.parsing.grids import cells_by_key
from kenken_cp.formats.parsing.lines import Line, Lines, Reader, quoted, unexpected

_CELL = re.compile(r"([A-Za-z]{1,2}\d{1,5})(?:\.(\S+))?")
_CLUED = re.compile(r"[A-Za-z]{1,2}\d+\.\d+\D?[ ,;]+[A-Za-z]{1,2}\d")


def _read(lines: Lines, options: ReadOptions) -> Puzzle:
    first = lines.peek()
    size = parse_size(str(len(first.words)), first) if first and _is_row(first) else 0
    rows: list[Line] = []
    while len(rows) < (size or 1):
        expected = (
            f"row {len(rows) + 1} of the grid, with {size or 'its'} cells such as r1 or r1.3+"
        )
        rows.append(line := lines.take(expected))
        if len(line.words) != size or not all(map(_CELL.fullmatch, line.words)):
            raise unexpected(line, expected)
    if (below := lines.peek_without_waiting()) and not below.gap and _continues(below, rows[0]):
        raise unexpected(below, f"the grid to end after {size} rows")
    grid = [[word.partition(".") for word in row.words] for row in rows]
    parsed = []
    for name, cells in cells_by_key([name for name, _, _ in row] for row in grid).items():
        clued = [(grid[r][c][2], rows[r]) for r, c in cells if grid[r][c][2]]
        if len(clued) != 1:
            found = f"{len(clued)} clues for {name} at {cell_name(cells[0])}"
            raise unexpected(clued[-1][1] if clued else rows[cells[0][0]], "one", found)
        text, line = clued[0]
        if not (clue := parse_clue(text, line)):
            raise unexpected(line, "a clue such as 3+ after the dot", quoted(text))
        parsed.append(ParsedCage(clue, cells, line))
    return assemble(size, parsed, options)


def _is_row(line: Line) -> bool:
    return _CLUED.search(line.text, 0, 10_000) is not None


def _continues(line: Line, first: Line) -> bool:
    """Whether it is a further row, and not the first of the next puzzle."""
    starts_again = line.text.startswith(first.text.partition(".")[0] + ".")
    return _CELL.fullmatch(line.words[0]) is not None and len(line.words) > 1 and not starts_again


def _skip(lines: Lines) -> int:
    first = lines.take("a row")
    if not _is_row(first):
        return 0
    return 2 + 2 * len(lines.skip_while(lambda line: not line.gap and _continues(line, first)))


READERS = (Reader(_read, _skip, _is_row),)
