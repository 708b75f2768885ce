"""The `labels` format: a grid of cage labels, and before or after it a legend of their clues."""

import re
from collections.abc import Iterator
from itertools import count, pairwise, product
from string import ascii_lowercase, ascii_uppercase

from kenken_cp.errors import ReadError
from kenken_cp.formats import legends
from kenken_cp.formats.catalogue import Layout, ReadOptions
from kenken_cp.formats.clues import (
    CLUE_EXAMPLE,
    Clue,
    Draft,
    assemble,
    header_size,
    is_dimensions,
    is_index,
    parse_size,
    size_or_title,
)
from kenken_cp.formats.grids import are_numbers, cage_grid, cells_by_key, spaced
from kenken_cp.formats.legends import Entry, entries_on
from kenken_cp.formats.lines import AmbiguousError, Line, Lines, quoted, unexpected
from kenken_cp.limits import MAX_SIZE
from kenken_cp.operators import Op
from kenken_cp.puzzle import Cell, Puzzle, cell_name, neighbours

_ROW = re.compile(r"[\w ,;]+")
_ENTRY_EXAMPLE = f"a label and its clue ({CLUE_EXAMPLE})"

Legend = dict[str, Entry]


def write(puzzle: Puzzle) -> str:
    cages = list(zip(puzzle.cages, _labels(), strict=False))
    width = len(cages[-1][1])
    rows = cage_grid(puzzle, [label.rjust(width) for _, label in cages])
    return spaced(rows) + "\n" + "".join(f"{label}: {cage.clue}\n" for cage, label in cages)


def _labels() -> Iterator[str]:
    yield from ascii_uppercase + ascii_lowercase
    for length in count(2):
        yield from map("".join, product(ascii_uppercase, repeat=length))


def _read_grid_first(lines: Lines, options: ReadOptions) -> Puzzle:
    rows = _take_grid(lines, _take_size(lines))
    cells = cells_by_key(map(_labels_on, rows))
    _refuse_extra_row(lines, rows)
    legend: Legend = {}
    lacking = {label for label, its in cells.items() if not _could_be_given(label, its, len(rows))}
    while lacking or not legend:
        line = lines.peek()
        if legend and (line is None or _ends_legend(line)):
            break
        line = lines.take(f"the legend, with {_ENTRY_EXAMPLE}")
        lacking.difference_update(_add_entries(legend, line, cells))
    # A digit may yet have an entry, which makes it a label. Any other entry here is one too many.
    while line := lines.peek() if len(legend) < len(cells) else lines.peek_without_waiting():
        # Plain numbers after a blank line are the next puzzle's header.
        is_header = is_dimensions(line) or (line.gap and are_numbers(line.words, 2))
        entries = [] if is_header else entries_on(line)
        is_wanted = entries and entries[0].label in cells and entries[0].label not in legend
        if not (is_wanted or (legends.resembles(line) and not line.gap)):
            break
        _add_entries(legend, lines.take("an entry"), cells)
    return _puzzle(rows, cells, legend, options)


def _read_legend_first(lines: Lines, options: ReadOptions) -> Puzzle:
    titles = lines.passed()
    size = _take_size(lines)
    legend: Legend = {}
    first = lines.take(f"the legend, with {_ENTRY_EXAMPLE}")
    if is_dimensions(first):
        raise unexpected(first, _ENTRY_EXAMPLE)
    _add_entries(legend, first)
    while (line := lines.peek()) and not _starts_grid(line, legend):
        _add_entries(legend, lines.take("an entry"))
    if _are_its_grid(titles, legend):
        raise unexpected(titles[0], "a title")
    rows = _take_grid(lines, size)
    line = lines.peek_without_waiting()
    if line and line.gap <= rows[-1].gap and _is_row(line, len(rows)) and _is_made_of(line, legend):
        raise unexpected(line, f"the grid to end after {len(rows)} rows")
    return _puzzle(rows, cells_by_key(map(_labels_on, rows)), legend, options)


def _take_size(lines: Lines) -> int | None:
    line = lines.peek()
    digits = header_size(line) if line else None
    if line is None or digits is None:
        return None
    following = lines.peek(1)
    if len(digits) > 1 and digits == line.text and following and _is_row(following, len(digits)):
        return None  # a packed row of digits
    lines.index += 1
    return parse_size(digits, line)


def _labels_on(line: Line) -> list[str]:
    return line.words if len(line.words) > 1 else list(line.text)


def _is_row(line: Line, size: int) -> bool:
    return bool(_ROW.fullmatch(line.text)) and len(_labels_on(line)) == size


def _is_made_of(line: Line, legend: Legend) -> bool:
    labels = [label for label in _labels_on(line) if label in legend or not label.isdecimal()]
    return bool(labels) and not is_dimensions(line) and all(label in legend for label in labels)


def _are_its_grid(titles: list[Line], legend: Legend) -> bool:
    """Whether the lines passed over above a legend are really a broken grid, which owns it."""
    return sum(_is_made_of(title, legend) for title in titles) > 1


def _starts_grid(line: Line, legend: Legend) -> bool:
    # A row such as `a x 3` is also an entry, but for a label that has one.
    entries = entries_on(line)
    if len(line.text) == 1 and line.text not in legend:
        return False  # a label whose clue is missing
    return bool(_ROW.fullmatch(line.text)) and (not entries or entries[0].label in legend)


def _ends_legend(line: Line) -> bool:
    return line.gap > 0 and not entries_on(line) and not re.match(r"\w{1,2}\W", line.text)


def _take_grid(lines: Lines, size: int | None) -> list[Line]:
    first = lines.peek()
    reason = ""
    if size is None and first:
        size = parse_size(str(len(_labels_on(first))), first)
        reason = f" as on line {first.number}"
    elif first and (above := lines.passed()[-1]).text.isdecimal():
        reason = f", {size_or_title(above)}"
    rows: list[Line] = []
    while len(rows) < (size or 1):
        expected = f"row {len(rows) + 1} of the grid, with {size or 'its'} labels{reason}"
        rows.append(lines.take(expected))
        if not _is_row(rows[-1], size or 1):
            raise unexpected(rows[-1], expected)
    return rows


def _refuse_extra_row(lines: Lines, rows: list[Line]) -> None:
    line = lines.peek()
    if line is None or entries_on(line) or not _is_row(line, len(rows)):
        return
    known = {label for row in (*rows[1:], line) for label in _labels_on(row)}
    known.update(map(str, range(1, len(rows) + 1)))
    for ahead in count(1):
        if not (below := lines.peek(ahead)) or not (entries := entries_on(below)):
            break
        known.update(entry.label for entry in entries)
    if len(rows) > 2 and known.issuperset(_labels_on(rows[0])):
        raise AmbiguousError(
            f"line {line.number}: found {len(rows) + 1} rows of {len(rows)} labels; either one row "
            f"is too many, or line {rows[0].number} is a title and needs a # before it"
        )
    raise unexpected(line, f"the legend after {len(rows)} rows of {len(rows)} labels")


def _add_entries(
    legend: Legend, line: Line, cells: dict[str, list[Cell]] | None = None
) -> list[str]:
    entries = entries_on(line)
    if not entries:
        raise unexpected(line, _ENTRY_EXAMPLE, quoted(legends.unreadable_part(line)))
    for entry in entries:
        if entry.label in legend:
            earlier = legend[entry.label].line.number
            found = f"a second clue for {quoted(entry.label)}, after that on line {earlier}"
            raise unexpected(line, "one for each label", found)
        if cells is not None and entry.label not in cells:
            raise _not_in_grid(entry)
        legend[entry.label] = entry
    return [entry.label for entry in entries]


def _not_in_grid(entry: Entry) -> ReadError:
    found = f"a clue for {quoted(entry.label)}, which is not in the grid"
    return unexpected(entry.line, "one of the grid's labels (they are case-sensitive)", found)


def _could_be_given(label: str, cells: list[Cell], size: int) -> bool:
    """Equal digits side by side are a cage whose entry is missing, not two givens."""
    if not is_index(label) or not 1 <= int(label) <= size:
        return False
    return set(cells).isdisjoint(near for cell in cells for near in neighbours(cell))


def _puzzle(
    rows: list[Line], cells: dict[str, list[Cell]], legend: Legend, options: ReadOptions
) -> Puzzle:
    entries = legend.values()
    for entry in entries:
        if entry.label not in cells:
            raise _not_in_grid(entry)
    if all(entry.line.text.replace(" ", "").isdecimal() for entry in entries):
        raise unexpected(next(iter(entries)).line, _ENTRY_EXAMPLE)  # rows of another format
    givens = []
    for label, its_cells in cells.items():
        could_be_given = _could_be_given(label, its_cells, len(rows))
        if label in legend and could_be_given and len(its_cells) > 1:
            found = f"a clue for {label}, which stands in cells that do not touch"
            raise unexpected(
                legend[label].line, "a letter if it is a cage, no clue if givens", found
            )
        if label in legend:
            continue
        if not could_be_given:
            found = f"the label {quoted(label)} at {cell_name(its_cells[0])}, which has no clue"
            raise unexpected(rows[its_cells[0][0]], "an entry for it in the legend", found)
        givens += [Draft(Clue(Op.GIVEN, int(label)), [cell], rows[cell[0]]) for cell in its_cells]
    clues = legends.clues_of(entries, {label for label in legend if len(cells[label]) > 1})
    drafts = [Draft(clue, cells[e.label], e.line) for clue, e in zip(clues, entries, strict=True)]
    return assemble(
        len(rows), drafts + sorted(givens, key=lambda given: given.cells[0]), options.digits_given()
    )


def _skip_grid(lines: Lines) -> list[Line]:
    start, first = lines.index, lines.peek()
    width = len(_labels_on(first)) if first else 0

    def is_row(line: Line) -> bool:
        taken = lines.index - start
        if (
            legends.resembles(line)
            or taken > min(width + 1, MAX_SIZE)
            or (line.gap and taken >= width)
        ):
            return False
        has_letter = any(map(str.isalpha, line.text))
        return len(_labels_on(line)) == width or (has_letter and bool(_ROW.fullmatch(line.text)))

    return lines.skip_while(is_row)


def _skip_legend(lines: Lines) -> list[Line]:
    def is_entry(line: Line) -> bool:
        if legends.resembles(line) or re.match(
            r"[^\W\d]{1,2} ?[^\w\s,;]|\w \d+ ?[^\w\s]$", line.text
        ):
            return True
        following = lines.peek(1)
        return bool(following and not following.gap and legends.resembles(following))

    return lines.skip_while(is_entry)


def _typical_lines(rows: list[Line], legend: list[Line]) -> int:
    entries = sum(len(entries_on(line)) or 1 for line in legend if legends.resembles(line))
    return entries + sum(_are_linked(above, below) for above, below in pairwise(rows))


def _are_linked(above: Line, below: Line) -> bool:
    """Any prose has rows of words, but in a grid a cage runs from one row into the next."""
    upper, lower = _labels_on(above), _labels_on(below)
    if len(upper) != len(lower):
        return False
    return any(
        label == other and label.isalpha() for label, other in zip(upper, lower, strict=True)
    )


def _skip_size(lines: Lines) -> None:
    line = lines.peek()
    lines.index += bool(line and header_size(line))


def _skip_grid_first(lines: Lines) -> int:
    _skip_size(lines)
    rows = _skip_grid(lines)
    if not rows:
        return 0
    legend = _skip_legend(lines)
    known = {label for row in rows[1:] for label in _labels_on(row)}
    known.update(entry.label for line in legend for entry in entries_on(line))
    first = _labels_on(rows[0])
    if legend and 2 * sum(label in known for label in first) <= len(first) and len(rows) > 2:
        return 0  # the first line is a title
    return _typical_lines(rows, legend)


def _skip_legend_first(lines: Lines) -> int:
    _skip_size(lines)
    first = lines.peek()
    if first is None or not (legends.resembles(first) or re.match(r"\w{1,2} ?[=:]", first.text)):
        return 0
    titles, legend = lines.passed(), _skip_legend(lines)
    if _are_its_grid(titles, {entry.label: entry for line in legend for entry in entries_on(line)}):
        return 0
    return _typical_lines(_skip_grid(lines), legend)


LAYOUTS = (
    Layout(_read_grid_first, _skip_grid_first),
    Layout(_read_legend_first, _skip_legend_first),
)
