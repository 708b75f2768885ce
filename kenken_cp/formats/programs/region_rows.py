"""The `region-rows` format: a cell names its cage, as `r2`, and one has the clue: `r2.36*`."""

import re

from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.parsing.clues import assemble, parse_size
from kenken_cp.formats.parsing.grids import cells_by_key, clued_cage, take_rows, words_by_cell
from kenken_cp.formats.parsing.lines import Line, Lines, Reader, unexpected

_CELL = re.compile(r"([A-Za-z]{1,2}\d{1,5})(?:\.(\S+))?")
_CELLS = "cells such as r1 or r1.3+"
_CLUED = re.compile(r"[A-Za-z]{1,2}\d+\.\d+\D?[ ,;]+[A-Za-z]{1,2}\d")


def _read(lines: Lines, options: ReadOptions) -> Puzzle:
    first = lines.peek()
    if first is None or not _is_row(first):
        raise unexpected(lines.take(_CELLS), f"a row of {_CELLS}")
    size = parse_size(str(len(first.words)), first)
    rows = take_rows(lines, size, "the grid", _CELLS, _CELL.fullmatch)
    if (below := lines.peek_without_waiting()) and not below.gap and _continues(below, rows[0]):
        raise unexpected(below, f"the grid to end after {size} rows")
    clues = {c: word.partition(".")[2] for c, word in words_by_cell(rows).items() if "." in word}
    names = ([word.partition(".")[0] for word in row.words] for row in rows)
    parsed = [
        clued_cage(name, cells, clues, rows, rows) for name, cells in cells_by_key(names).items()
    ]
    return assemble(size, parsed, options)


def _is_row(line: Line) -> bool:
    return _CLUED.search(line.text, 0, 10_000) is not None


def _continues(line: Line, first: Line) -> bool:
    """Whether it is a further row, and not the first of the next puzzle."""
    starts_again = line.text.startswith(first.text.partition(".")[0] + ".")
    return _CELL.fullmatch(line.words[0]) is not None and len(line.words) > 1 and not starts_again


def _opens(above: Line, line: Line) -> bool:
    return _is_row(line) and (line.gap > 0 or re.match(r"\D+[01]\.", line.text) is not None)


READERS = (Reader(_read, _is_row, _opens),)
