"""The `labels` format: a grid of cage labels, and before or after it a legend of their clues."""

import re
from collections.abc import Iterable, Iterator
from itertools import count, pairwise, product
from string import ascii_lowercase, ascii_uppercase

from kenken_cp.core.digits import Digits, usual_digits
from kenken_cp.core.errors import ReadError
from kenken_cp.core.geometry import Cell, cell_name, neighbours
from kenken_cp.core.limits import MAX_SIZE
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.parsing.clues import (
    CLUE_EXAMPLE,
    Clue,
    ParsedCage,
    assemble,
    header_size,
    is_digit,
    is_dimensions,
    parse_size,
)
from kenken_cp.formats.parsing.grids import are_numbers, cage_grid, cells_by_key, spaced
from kenken_cp.formats.parsing.lines import DefiniteError, Line, Lines, Reader, quoted, unexpected
from kenken_cp.formats.parsing.stated_rules import NO_RECTANGLES
from kenken_cp.formats.typed import legends
from kenken_cp.formats.typed.label_grids import (
    ROW,
    is_row,
    labels_on,
    take_grid,
    take_size,
    take_size_and_count,
)
from kenken_cp.formats.typed.legends import (
    Legend,
    LegendEntry,
    entries_on,
    starts_clue_list,
    take_clue_list,
)

_ENTRY_EXAMPLE = f"a label and its clue ({CLUE_EXAMPLE})"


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
    titles = lines.passed()
    header = take_size_and_count(lines)
    rows = take_grid(lines, parse_size(header.words[0], header) if header else take_size(lines))
    cells = cells_by_key(map(labels_on, rows))
    digits = options.digits_given() or usual_digits(len(rows))
    labels = {label for label, its in cells.items() if not could_be_given(label, its, digits)}
    is_numbered = all(map(str.isdecimal, cells))
    if header and is_numbered and int(header.words[1]) == len(cells):
        labels = set(cells)
    notes: list[str] = []
    if starts_clue_list(lines.peek(), cells):
        # Nothing in such a legend confirms the labels, so a title must not pass for them.
        if not (is_numbered and len(rows) > 1) and any(_is_no_label(x, len(rows)) for x in labels):
            raise unexpected(rows[0], "labels of one or two letters, above clues that have none")
        in_grid = [label for label in cells if is_numbered or label in labels]
        legend = take_clue_list(lines, in_grid, notes)
    else:
        _refuse_extra_row(lines, rows)
        legend = _take_legend(lines, cells, labels)
        if header and (lacking := labels - legend.keys()):
            raise _no_clue(rows, cells, min(lacking))
    for title in titles:
        could_be_row = len(rows) > 1 and is_row(title, len(rows))
        if could_be_row and _is_made_of(title, legend):
            raise unexpected(title, f"a title, not one more row ({NO_RECTANGLES})")
    puzzle = _puzzle(rows, cells, legend, options, notes)
    if header and int(header.words[1]) not in (puzzle.size, len(puzzle.cages)):
        raise unexpected(header, f"the size and the number of cages, which is {len(puzzle.cages)}")
    return puzzle


def _is_no_label(word: str, size: int) -> bool:
    is_word = len(word) > (2 if size < 27 else 3) and word.isalpha()
    return is_word or size == 1 or (size == 2 and word.isdecimal())


def _take_legend(lines: Lines, cells: dict[str, list[Cell]], labels: set[str]) -> Legend:
    """The legend below a grid. `labels` are those that must have an entry."""
    legend: Legend = {}
    lacking = set(labels)
    while lacking or not legend:
        line = lines.peek()
        if legend and (line is None or _ends_legend(line, legend)):
            break
        line = lines.take(f"the legend, with {_ENTRY_EXAMPLE}")
        lacking.difference_update(add_entries(legend, line, cells))
    # A digit may yet have an entry, which makes it a label. Any other entry here is one too many.
    while line := lines.peek() if len(legend) < len(cells) else lines.peek_without_waiting():
        # Plain numbers after a blank line are the next puzzle's header.
        is_header = is_dimensions(line) or (line.gap and are_numbers(line.words, 2))
        entries = [] if is_header else entries_on(line)
        is_wanted = entries and entries[0].label in cells and entries[0].label not in legend
        if not (is_wanted or (_is_entry(line) and not line.gap)):
            break
        add_entries(legend, lines.take("an entry"), cells)
    return legend


def _read_legend_first(lines: Lines, options: ReadOptions) -> Puzzle:
    titles = lines.passed()
    size = take_size(lines)
    legend: Legend = {}
    first = lines.take(f"the legend, with {_ENTRY_EXAMPLE}")
    if is_dimensions(first):
        raise unexpected(first, _ENTRY_EXAMPLE)
    add_entries(legend, first)
    while (line := lines.peek()) and not _starts_grid(line, legend):
        add_entries(legend, lines.take("an entry"))
    if _are_its_grid(titles, legend):
        raise unexpected(titles[0], "a title")
    rows = take_grid(lines, size)
    line = lines.peek_without_waiting()
    if line and line.gap <= rows[-1].gap and is_row(line, len(rows)) and _is_made_of(line, legend):
        raise unexpected(line, f"the grid to end after {len(rows)} rows ({NO_RECTANGLES})")
    return _puzzle(rows, cells_by_key(map(labels_on, rows)), legend, options)


def _is_made_of(line: Line, legend: Legend) -> bool:
    labels = [label for label in labels_on(line) if label in legend or not label.isdecimal()]
    return bool(labels) and not is_dimensions(line) and all(label in legend for label in labels)


def _are_its_grid(titles: list[Line], legend: Legend) -> bool:
    """Whether the lines passed over above a legend are really a broken grid, which owns it."""
    return sum(_is_made_of(title, legend) for title in titles) > 1


def _starts_grid(line: Line, legend: Legend) -> bool:
    # A row such as `a x 3` is also an entry, but for a label that has one.
    entries = entries_on(line)
    if len(line.text) == 1 and line.text not in legend:
        return False  # a label whose clue is missing
    return bool(ROW.fullmatch(line.text)) and (not entries or entries[0].label in legend)


def _ends_legend(line: Line, legend: Legend) -> bool:
    if not line.gap:
        return False
    is_header = are_numbers(line.words, 2) and line.words[0] in legend
    is_entry = entries_on(line) or re.match(r"\w{1,2}\W", line.text)
    return is_header or not is_entry


def _refuse_extra_row(lines: Lines, rows: list[Line]) -> None:
    line = lines.peek()
    if line is None or entries_on(line) or not is_row(line, len(rows)):
        return
    known = {label for row in (*rows[1:], line) for label in labels_on(row)}
    known.update(map(str, range(1, len(rows) + 1)))
    for ahead in range(1, len(rows) ** 2 + 2):
        if not (below := lines.peek(ahead)) or not (entries := entries_on(below)):
            break
        known.update(entry.label for entry in entries)
    if len(rows) > 2 and known.issuperset(labels_on(rows[0])):
        raise DefiniteError(
            f"line {line.number}: found {len(rows) + 1} rows of {len(rows)} labels; either one row "
            f"is too many, or line {rows[0].number} is a title and needs a # before it "
            f"({NO_RECTANGLES})"
        )
    raise unexpected(line, f"the legend below a {len(rows)}x{len(rows)} grid ({NO_RECTANGLES})")


def add_entries(
    legend: Legend, line: Line, cells: dict[str, list[Cell]] | None = None
) -> list[str]:
    entries = entries_on(line)
    if not entries:
        raise unexpected(line, _ENTRY_EXAMPLE, quoted(legends.entries_and_rest(line)[1]))
    for entry in entries:
        if entry.label in legend:
            earlier = legend[entry.label].line.number
            found = f"a second clue for {quoted(entry.label)}, after that on line {earlier}"
            raise unexpected(line, "one for each label", found)
        if cells is not None and entry.label not in cells:
            raise _not_in_grid(entry)
        legend[entry.label] = entry
    return [entry.label for entry in entries]


def _not_in_grid(entry: LegendEntry) -> ReadError:
    found = f"a clue for {quoted(entry.label)}, which is not in the grid"
    return unexpected(entry.line, "one of the grid's labels (they are case-sensitive)", found)


def _no_clue(rows: list[Line], cells: dict[str, list[Cell]], label: str) -> ReadError:
    first = cells[label][0]
    found = f"the label {quoted(label)} at {cell_name(first)}, which has no clue"
    return unexpected(rows[first[0]], "an entry for it in the legend", found)


def could_be_given(label: str, cells: list[Cell], digits: Digits) -> bool:
    """Equal digits side by side are a cage whose entry is missing, not two givens."""
    if not is_digit(label) or int(label) not in digits:
        return False
    return set(cells).isdisjoint(near for cell in cells for near in neighbours(cell))


def _puzzle(
    rows: list[Line],
    cells: dict[str, list[Cell]],
    legend: Legend,
    options: ReadOptions,
    notes: Iterable[str] = (),
) -> Puzzle:
    digits = options.digits_given() or usual_digits(len(rows))
    entries = legend.values()
    for entry in entries:
        if entry.label not in cells:
            raise _not_in_grid(entry)
    if all(entry.line.text.replace(" ", "").isdecimal() for entry in entries):
        raise unexpected(next(iter(entries)).line, _ENTRY_EXAMPLE)  # rows of another format
    givens = []
    for label, its_cells in cells.items():
        is_given = could_be_given(label, its_cells, digits)
        if label in legend and is_given and len(its_cells) > 1:
            found = f"a clue for {label}, which stands in cells that do not touch"
            raise unexpected(
                legend[label].line, "a letter if it is a cage, no clue if givens", found
            )
        if label in legend:
            continue
        if not is_given:
            raise _no_clue(rows, cells, label)
        givens += [
            ParsedCage(Clue(Op.GIVEN, int(label)), [cell], rows[cell[0]]) for cell in its_cells
        ]
    clues = legends.clues_of(entries, {label for label in legend if len(cells[label]) > 1})
    parsed = [
        ParsedCage(clue, cells[e.label], e.line) for clue, e in zip(clues, entries, strict=True)
    ]
    return assemble(
        len(rows), parsed + sorted(givens, key=lambda given: given.cells[0]), options, notes=notes
    )


def _skip_grid(lines: Lines) -> list[Line]:
    start, first = lines.index, lines.peek()
    width = len(labels_on(first)) if first else 0

    def is_in_grid(line: Line) -> bool:
        taken = lines.index - start
        if (
            legends.resembles(line)
            or taken > min(width + 1, MAX_SIZE)
            or (line.gap and taken >= width)
        ):
            return False
        has_letter = any(map(str.isalpha, line.text))
        return len(labels_on(line)) == width or (has_letter and bool(ROW.fullmatch(line.text)))

    return lines.skip_while(is_in_grid)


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
    upper, lower = labels_on(above), labels_on(below)
    if len(upper) != len(lower):
        return False
    return any(
        label == other and label.isalpha() for label, other in zip(upper, lower, strict=True)
    )


def _skip_size(lines: Lines) -> None:
    if not take_size_and_count(lines) and (line := lines.peek()) and header_size(line):
        lines.index += 1


def _skip_grid_first(lines: Lines) -> int:
    _skip_size(lines)
    rows = _skip_grid(lines)
    if not rows:
        return 0
    if any(_are_linked(*pair) for pair in pairwise(rows)) and starts_clue_list(lines.peek(), {}):
        lines.index += 1
        rest = lines.skip_while(lambda line: not line.gap and re.search(r"\d", line.text))
        return 1 + len(rest) + _typical_lines(rows, [])
    legend = _skip_legend(lines)
    known = {label for row in rows[1:] for label in labels_on(row)}
    known.update(entry.label for line in legend for entry in entries_on(line))
    first = labels_on(rows[0])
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


def _is_entry(line: Line) -> bool:
    """`4^2` and `1/10` could be entries, but are more often titles."""
    return legends.resembles(line) and not re.fullmatch(r"\d+( ?[%^|] ?|/)\d+", line.text)


READERS = (
    Reader(_read_grid_first, _skip_grid_first, lambda line: False),
    Reader(_read_legend_first, _skip_legend_first, _is_entry),
)
