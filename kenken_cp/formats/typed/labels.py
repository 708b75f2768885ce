"""The `labels` format: a grid of cage labels, and before or after it a legend of their clues."""

import re
from collections.abc import Iterator
from itertools import count, product
from string import ascii_lowercase, ascii_uppercase

from kenken_cp.core.digits import usual_digits
from kenken_cp.core.errors import ReadError
from kenken_cp.core.geometry import cell_name
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.parsing.clues import (
    Clue,
    ParsedCage,
    assemble,
    is_clue,
    is_date,
    is_dimensions,
    parse_size,
)
from kenken_cp.formats.parsing.grids import cage_grid, cells_by_key, is_number_row, spaced
from kenken_cp.formats.parsing.lines import Line, Lines, Reader, quoted, unexpected
from kenken_cp.formats.parsing.stated_rules import NO_RECTANGLES
from kenken_cp.formats.typed import label_grids, legends
from kenken_cp.formats.typed.label_grids import ROW, could_be_given, is_row, labels_on, take_grid
from kenken_cp.formats.typed.legends import ENTRY_EXAMPLE, CellsByLabel, Legend, entries_on

_LEGEND = f"the legend, with {ENTRY_EXAMPLE}"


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
    header = label_grids.take_size_and_count(lines)
    stated = parse_size(header.words[0], header) if header else label_grids.take_size(lines)
    rows = take_grid(lines, stated)
    size, cells = len(rows), cells_by_key(map(labels_on, rows))
    digits = options.digits_given() or usual_digits(size)
    labels = [label for label, its in cells.items() if not could_be_given(label, its, digits)]
    is_numbered = all(map(str.isdecimal, cells))
    is_counted = bool(header and is_numbered and int(header.words[1]) == len(cells))
    notes: list[str] = []
    if legends.starts_clue_list(lines.peek(), cells):
        # Nothing in such a legend confirms the labels, so a title must not pass for them.
        if not labels or (not (is_numbered and size > 1) and _has_no_label(labels, size)):
            raise unexpected(rows[0], "labels of one or two letters, above clues that have none")
        legend = legends.take_clue_list(lines, [*cells] if is_numbered else labels, notes)
    else:
        legend = _take_legend(lines, cells, set(cells if is_counted else labels))
    for title in titles:
        if size > 1 and is_row(title, size) and _is_made_of(title, legend):
            doubt = f"either one row is too many, or line {title.number} is a title"
            raise ReadError(
                f"line {rows[-1].number}: found {size + 1} rows of {size} labels; "
                f"{doubt} and needs a # before it ({NO_RECTANGLES})"
            )
    puzzle = _puzzle(rows, cells, legend, options, notes, has_givens=not is_counted)
    if header and int(header.words[1]) not in (size, len(puzzle.cages)):
        raise unexpected(header, f"the size and the number of cages, which is {len(puzzle.cages)}")
    return puzzle


def _has_no_label(words: list[str], size: int) -> bool:
    has_word = any(len(word) > (2 if size < 27 else 3) and word.isalpha() for word in words)
    return has_word or size == 1 or (size == 2 and any(map(str.isdecimal, words)))


def _take_legend(lines: Lines, cells: CellsByLabel, required: set[str]) -> Legend:
    """The legend below a grid. A digit may have an entry though none is `required`."""
    legend: Legend = {}
    legends.add_entries(legend, lines.take(_LEGEND))
    is_numbered = all(map(str.isdecimal, cells))

    def is_heading(line: Line) -> bool:
        """`3 6` may be the next puzzle's header, and `1/10` its title."""
        is_apart = re.fullmatch(r"\d+[ ,;/]+\d+", line.text) and (line.gap or not is_numbered)
        return bool(is_apart or is_dimensions(line)) and legend.keys() >= required

    while line := lines.peek() if len(legend) < len(cells) else lines.peek_without_waiting():
        entries = entries_on(line)
        label = entries[0].label if entries else re.split(r"\W", line.text)[0]
        is_wanted = label in required or (entries and label in cells and not is_heading(line))
        # Any other entry that follows directly is one too many, and gets its error.
        if (label in legend or not is_wanted) and (line.gap or not _is_entry(line)):
            break
        legends.add_entries(legend, lines.take("an entry"))
    return legend


def _read_legend_first(lines: Lines, options: ReadOptions) -> Puzzle:
    titles, size = lines.passed(), label_grids.take_size(lines)
    legend: Legend = {}
    first = lines.peek()
    if first and not _could_start_legend(first, lines):
        raise unexpected(first, ENTRY_EXAMPLE)
    legends.add_entries(legend, lines.take(_LEGEND))
    while (line := lines.peek()) and not _starts_grid(line, legend):
        legends.add_entries(legend, lines.take("an entry"))
    # The lines passed over above a legend may really be a broken grid, which owns it.
    if sum(_is_made_of(title, legend) for title in titles) > 1:
        lines.index = len(titles)
        raise unexpected(titles[0], "a title")
    rows = take_grid(lines, size)
    line = lines.peek_without_waiting()
    if line and line.gap <= rows[-1].gap and is_row(line, len(rows)) and _is_made_of(line, legend):
        raise unexpected(line, f"the grid to end after {len(rows)} rows ({NO_RECTANGLES})")
    return _puzzle(rows, cells_by_key(map(labels_on, rows)), legend, options, [])


def _could_start_legend(first: Line, lines: Lines) -> bool:
    """`3x3` could pass for an entry too, and so could numbers above a row: `3 5`, `1 1 2 3`."""
    if is_dimensions(first) or not entries_on(first):
        return legends.resembles(first)
    if not is_number_row(first) or not (below := lines.peek(1)):
        return True
    return not (_is_grid_row(below) or (is_number_row(below) and len(below.words) > 2))


def _is_made_of(line: Line, legend: Legend) -> bool:
    labels = [label for label in labels_on(line) if label in legend or not label.isdecimal()]
    is_title = is_dimensions(line) or is_date(line)
    return bool(labels) and not is_title and all(label in legend for label in labels)


def _starts_grid(line: Line, legend: Legend) -> bool:
    # A row such as `a x 3` is also an entry, but for a label that has one.
    entries = entries_on(line)
    if len(line.text) == 1 and line.text not in legend:
        return False  # a label whose clue is missing
    return bool(ROW.fullmatch(line.text)) and (not entries or entries[0].label in legend)


def _puzzle(
    rows: list[Line],
    cells: CellsByLabel,
    legend: Legend,
    options: ReadOptions,
    notes: list[str],
    has_givens: bool = True,
) -> Puzzle:
    parsed, givens = legends.cages_of(legend, cells), []
    if all(cage.line.text.replace(" ", "").isdecimal() for cage in parsed):
        raise unexpected(parsed[0].line, ENTRY_EXAMPLE)  # rows of another format
    digits = options.digits_given() or usual_digits(len(rows))
    for label, its in cells.items():
        is_given = could_be_given(label, its, digits)
        if label in legend and is_given and len(its) > 1:
            found = f"a clue for {label}, which stands in cells that do not touch"
            expected = "a letter if it is a cage, no clue if givens"
            raise unexpected(legend[label].line, expected, found)
        if label not in legend and not (is_given and has_givens):
            found = f"the label {quoted(label)} at {cell_name(its[0])}, which has no clue"
            raise unexpected(rows[its[0][0]], "an entry for it in the legend", found)
        if label not in legend:
            givens += [ParsedCage(Clue(Op.GIVEN, int(label)), [c], rows[c[0]]) for c in its]
    givens.sort(key=lambda given: given.cells[0])
    if givens and all(map(str.isdecimal, legend)):
        doubt = "is taken as a given, but the cages are numbered too; is its clue missing?"
        notes.append(f"line {givens[0].line.number}: {givens[0].clue.target} {doubt}")
    return assemble(len(rows), parsed + givens, options, notes=notes)


def _is_entry(line: Line) -> bool:
    """`4^2` and `1/10` could be entries, but are more often titles."""
    return legends.resembles(line) and not re.fullmatch(r"\d+( ?[%^|] ?|/)\d+", line.text)


def _is_grid_row(line: Line) -> bool:
    return bool(ROW.fullmatch(line.text)) and len(line.text) > 2 and not entries_on(line)


def _opens_grid(above: Line, line: Line) -> bool:
    is_header = line.gap > above.gap and "".join(line.words).isdecimal()
    is_end = legends.resembles(above) or (is_clue(above.text) and not above.text.isdecimal())
    return is_end and not _is_grid_row(above) and (is_header or _is_grid_row(line))


def _opens_legend(above: Line, line: Line) -> bool:
    return _is_grid_row(above) and _is_entry(line)


def _is_part(line: Line) -> bool:
    return _is_entry(line) or is_number_row(line)


READERS = (
    Reader(_read_grid_first, _is_part, _opens_grid),
    Reader(_read_legend_first, _is_part, _opens_legend),
)
