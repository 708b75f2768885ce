"""The grid of the `labels` format, and the line of its size."""

import re

from kenken_cp.core.digits import Digits
from kenken_cp.core.geometry import Cell, neighbours
from kenken_cp.formats.parsing.clues import (
    header_size,
    is_digit,
    is_index,
    parse_size,
    size_or_title,
)
from kenken_cp.formats.parsing.grids import are_numbers
from kenken_cp.formats.parsing.lines import Line, Lines, once_per_line, unexpected
from kenken_cp.formats.parsing.stated_rules import NO_RECTANGLES

ROW = re.compile(r"(?:[\w ,;]++|(?<!\w)-(?=\d))++")
LAYOUT_ROW = re.compile(r"(?:[\w ,;.]++|(?<!\w)-(?=\d))++")


def take_size_and_count(lines: Lines) -> Line | None:
    """A first line such as `3 5`, unless it is the first row of a 2x2."""
    line = lines.peek()
    if line is None or len(line.words) != 2 or not all(map(is_index, line.words)):
        return None
    size = int(line.words[0])
    rows = [lines.peek(ahead) for ahead in ((1, 2) if size == 2 else (1,))]
    if size < 2 or not all(row and is_row(row, size) for row in rows):
        return None
    if size == 2 and not all(row and are_numbers(row, 2) for row in rows):
        return None
    return lines.take("the size")


def take_size(lines: Lines) -> int | None:
    line = lines.peek()
    digits = header_size(line) if line else None
    if line is None or digits is None:
        return None
    following = lines.peek(1)
    if len(digits) > 1 and digits == line.text and following and is_row(following, len(digits)):
        return None  # a packed row of digits
    lines.index += 1
    return parse_size(digits, line)


@once_per_line
def labels_on(line: Line) -> list[str]:
    return line.words if len(line.words) > 1 else list(line.text)


def is_row(line: Line, size: int, row: re.Pattern[str] = ROW) -> bool:
    return bool(row.fullmatch(line.text)) and len(labels_on(line)) == size


def could_be_given(label: str, cells: list[Cell], digits: Digits) -> bool:
    """Equal digits side by side are a cage whose entry is missing, not two givens."""
    if not is_digit(label) or int(label) not in digits:
        return False
    return set(cells).isdisjoint(near for cell in cells for near in neighbours(cell))


def take_grid(lines: Lines, size: int | None, row: re.Pattern[str] = ROW) -> list[Line]:
    first, is_guessed = lines.peek(), size is None
    reason, why_short = "", NO_RECTANGLES
    if size is None and first:
        size = parse_size(str(len(labels_on(first))), first)
        reason = f" as on line {first.number}"
        for title in lines.passed()[-1:]:
            if is_row(title, size - 1, row) or is_row(title, size + 1, row):
                why_short = f"is line {title.number} its first row, of the wrong length?"
    elif first and (above := lines.passed()[-1]).text.isdecimal():
        reason = f", {size_or_title(above)}"
    rows: list[Line] = []
    while len(rows) < (size or 1):
        expected = f"row {len(rows) + 1} of the grid, with {size or 'its'} labels{reason}"
        line = lines.peek()
        if line is None or not is_row(line, size or 1, row):
            has_ended = len(rows) > 1 and (line is None or not row.fullmatch(line.text))
            expected += f" ({why_short})" * has_ended
            line = lines.take(expected)
            if is_guessed and len(rows) == 1 and row.fullmatch(line.text):
                count, below = len(labels_on(line)), lines.peek()
                if below and is_row(below, count, row):  # two rows against one
                    raise unexpected(rows[0], f"a row of {count} labels as on line {line.number}")
            raise unexpected(line, expected)
        rows.append(lines.take(expected))
    return rows
