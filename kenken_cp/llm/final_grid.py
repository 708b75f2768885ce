"""Finding the final grid in free text.

A *run* is numbers with only spaces, commas or bars between them. One of about the right length is a
*row*; rows that follow each other make a *block*; and a block with enough of them is a grid.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from kenken_cp.core.digit_grids import Entries
from kenken_cp.core.digits import Digits
from kenken_cp.llm.markup import ROW_LABEL, without_markup

_NUMBER = r"(?:(?<![\w-])-)?+(?<!\w)(?<!\d\.)\d++(?:\.\d++)?+(?!\w)"
_BLANK = r"(?<![^\s|,&\[])(?:[._?]|null|None)(?![^\s|,&\]])"
_CELL = re.compile(f"{_NUMBER}|{_BLANK}")
_BETWEEN_CELLS = r"""(?:(?:[^\S\n]|[,\uff0c\u3001|│┃║&"'{}~]|and\b){1,200}+|-(?=\d))"""
_FIGURE = re.compile(r"\d")
_WORD = re.compile(r"[^\W_]")
_COLUMNS = re.compile(r"\bcol(?:umn)?s?\b", re.IGNORECASE)
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")
_LONGEST_NUMBER = len("-999.000")
# The characters that may lie between two labelled rows of one grid.
_LONGEST_REMARK = 200
# Long text is read from its end, in stretches that overlap by more than a grid's length.
_STRETCH = 50_000
_CHARACTERS_PER_CELL = 100

_Cells = list[str]


class _Row(NamedTuple):
    cells: _Cells
    paragraph: int
    follows_mention_of_columns: bool


class _Found(NamedTuple):
    grid: Entries
    may_be_columns: bool


def final_grid(text: str, digits: Digits) -> Entries | None:
    """The last grid of this size, with None wherever it lacks one of the digits."""
    overlap = _CHARACTERS_PER_CELL * (len(digits) + 3) ** 2
    step = max(_STRETCH, overlap)
    for end in range(len(text), 0, -step):
        start = max(end - step - overlap, 0)
        if grid := _last_grid(text[start:end], digits):
            # The stretch may have begun within that grid.
            return _last_grid(text[max(start - overlap, 0) : end], digits) if start else grid
    return None


def _last_grid(text: str, digits: Digits) -> Entries | None:
    if not _FIGURE.search(text):
        return None
    found = _grids_from_last(without_markup(text), digits)
    if (last := next(found, None)) is None:
        return None
    # A reply often checks its grid by listing the columns, and that is no new attempt.
    earlier = next(found, None) if last.may_be_columns else None
    if earlier and last.grid == tuple(zip(*earlier.grid, strict=True)):
        return earlier.grid
    return last.grid


def _grids_from_last(text: str, digits: Digits) -> Iterator[_Found]:
    size = len(digits)
    blocks = [block for block in _blocks(text, digits) if len(block) >= size]
    for block in reversed(blocks):
        paragraphs = [list(rows) for _, rows in groupby(block, lambda row: row.paragraph)]
        # A blank line parts two grids, unless the rows are grids only when taken together.
        for rows in [*reversed(paragraphs), block]:
            if square := _square([row.cells for row in rows], size):
                grid = tuple(tuple(_digit(cell, digits) for cell in row) for row in square)
                yield _Found(grid, any(row.follows_mention_of_columns for row in rows))
                break


def _blocks(text: str, digits: Digits) -> Iterator[list[_Row]]:
    block: list[_Row] = []
    end = paragraph = 0
    label: int | None = None
    began_line = False
    for run in _run_pattern(len(digits)).finditer(text):
        if not (rows := _rows_in(_CELL.findall(run[0]), digits)):
            continue
        gap, end = text[end : run.start()], run.end()
        remark, newline, margin = gap.rpartition("\n")
        begins_line = not _WORD.search(margin) and bool(newline or not block)
        after_remark = began_line and begins_line and "\n" not in remark
        previous, label = label, _label_in(gap, label)
        is_next = previous is not None and label == previous + 1 and len(gap) < _LONGEST_REMARK
        if _WORD.search(gap) and not after_remark and not is_next:
            yield block
            block = []
        paragraph += bool(_BLANK_LINE.search(gap))
        mentions_columns = bool(_COLUMNS.search(gap[-_LONGEST_REMARK:]))
        block += [_Row(cells, paragraph, mentions_columns) for cells in rows]
        began_line = begins_line
    yield block


@lru_cache(maxsize=16)
def _run_pattern(size: int) -> re.Pattern[str]:
    """It passes over the single numbers of prose, unless they could be a row without spaces."""
    cell = f"(?:{_CELL.pattern})"
    more = f"{_BETWEEN_CELLS}{cell}"
    return re.compile(rf"(?=[-\d._?nN]){cell}(?:(?:{more})++|(?<=\d{{{size}}}))")


def _label_in(gap: str, previous: int | None) -> int | None:
    """The number of the row that this text leads up to, if it ends in a label."""
    *before, after = ROW_LABEL.split(gap[-_LONGEST_REMARK:])
    if not before or _WORD.search(after):
        return None
    return int(before[-1]) if before[-1] else (previous or 0) + 1


def _rows_in(run: _Cells, digits: Digits) -> list[_Cells]:
    """A row, perhaps with a cell too many or too few; several without spaces; or a whole grid."""
    size = len(digits)
    if digits[0] >= 0 and digits[-1] <= 9:
        if all(len(cell) == size and cell.isdecimal() for cell in run):
            return [list(cell) for cell in run]
        if len(run) == 1 and len(run[0]) == size**2:
            run = list(run[0])
    if len(run) % size**2 == 0:
        return [run[start : start + size] for start in range(0, len(run), size)]
    return [run] if len(run) > 1 and abs(len(run) - size) <= 1 else []


def _square(rows: list[_Cells], size: int) -> list[_Cells] | None:
    """The grid that these rows are meant as. One of the wrong shape has empty cells for it."""
    labelled = rows[-size:]
    if {len(row) for row in labelled} == {size + 1} and _counts_up([row[0] for row in labelled]):
        rows = [row[1:] for row in labelled]
    fitting = [place for place, row in enumerate(rows) if len(row) == size]
    if len(rows) < size or 2 * len(fitting) <= size:
        return None
    if len(fitting) >= size:  # what comes before or after is no part of it
        rows = rows[fitting[0] : fitting[-1] + 1]
    has_heading = len(rows) == size + 1 and _counts_up(rows[0])
    is_whole = has_heading or len(rows) % size == 0
    return [row if is_whole and len(row) == size else [""] * size for row in rows[-size:]]


def _counts_up(cells: Sequence[str]) -> bool:
    return any(cells == [str(first + n) for n in range(len(cells))] for first in (0, 1))


def _digit(cell: str, digits: Digits) -> int | None:
    try:
        number = float(cell) if len(cell) <= _LONGEST_NUMBER else None
    except ValueError:  # a blank
        return None
    return int(number) if number is not None and number in digits else None
