"""A grid's cages, with the clues of all, some or none of them, for the generator to keep."""

import json
from contextlib import suppress
from itertools import product, takewhile
from typing import Any, BinaryIO, NamedTuple

from kenken_cp.core.digit_grids import Entries
from kenken_cp.core.digits import Digits, usual_digits
from kenken_cp.core.errors import KenKenError, LimitError, ReadError
from kenken_cp.core.geometry import Cells
from kenken_cp.core.limits import MAX_PUZZLE_BYTES
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Cage, Puzzle
from kenken_cp.core.rules import Rules, with_rules
from kenken_cp.formats.decoding import DecodedStream, decode
from kenken_cp.formats.headings import MOST_TITLES, Heading, could_be_title
from kenken_cp.formats.json_format import from_record
from kenken_cp.formats.parsing.clues import cage_of
from kenken_cp.formats.parsing.grids import cells_by_key
from kenken_cp.formats.parsing.lines import Line, Lines, located, unexpected
from kenken_cp.formats.parsing.stated_rules import NO_RECTANGLES, doubts_about_title
from kenken_cp.formats.reading import ReadOptions, cannot_read, read_text
from kenken_cp.formats.typed import label_grids, legends
from kenken_cp.formats.typed.label_grids import LAYOUT_ROW, is_row, labels_on

_FREE = "."
_AS_WRITTEN = ReadOptions()


class Layout(NamedTuple):
    """A cell in none of the `cages` is free. `clues` are those of the cages that have one."""

    size: int
    cages: tuple[Cells, ...]
    clues: tuple[Cage, ...] = ()
    digits: Digits | None = None
    houses: tuple[Cells, ...] = ()
    cage_repeats: bool = True
    givens: Entries | None = None
    rules: Rules = ()


def layout_of(puzzle: Puzzle) -> Layout:
    cages = tuple(sorted(cage.cells for cage in puzzle.cages))
    rules = puzzle.houses, puzzle.cage_repeats, puzzle.givens
    return Layout(puzzle.size, cages, puzzle.cages, puzzle.digits, *rules)


def read_layout(stream: BinaryIO | str, source: str, options: ReadOptions = _AS_WRITTEN) -> Layout:
    """From one puzzle in any format, a grid of labels and dots, or JSON with clues left out."""
    try:
        data = stream if isinstance(stream, str) else stream.read(MAX_PUZZLE_BYTES + 1)
    except OSError as error:
        raise cannot_read(source, error) from None
    try:
        if len(data) > MAX_PUZZLE_BYTES:
            raise LimitError(f"a layout is past the limit of {MAX_PUZZLE_BYTES >> 20} MiB")
        text = data if isinstance(data, str) else decode(data)
        items = read_text(text, source, options)
        first = next(items)
        if isinstance(first, Puzzle):
            layout: Layout | None = layout_of(first)
        else:
            layout = _draft(text, options) or _drawn(text, options)
    except KenKenError as error:
        raise located(error, source) from None
    if isinstance(first, Puzzle) and (second := next(items, None)):
        more = ReadError(f"{source}: found more than one puzzle; expected one layout")
        raise second if isinstance(second, KenKenError) else more
    if layout is None:
        assert isinstance(first, KenKenError), "a puzzle is a layout"
        raise first
    return layout


def _draft(text: str, options: ReadOptions) -> Layout | None:
    """From a JSON puzzle whose cages may lack their clues, and need not cover the grid."""
    record: Any = None
    with suppress(ValueError, RecursionError):
        record = json.loads(text)
    if not isinstance(record, dict) or not isinstance(listed := record.get("cages"), list):
        return None
    are_open = [isinstance(cage, dict) and cage.get("target") in (None, "") for cage in listed]
    filled = [
        cage | {"op": "+", "target": 1} if is_open else cage
        for cage, is_open in zip(listed, are_open, strict=True)
    ]
    # It is the rule against repeats that lets a puzzle leave cells in no cage.
    puzzle = from_record(record | {"cages": filled, "cage_repeats": False}, options)
    clues = [cage for cage, is_open in zip(puzzle.cages, are_open, strict=True) if not is_open]
    repeats = record.get("cage_repeats") is not False
    return layout_of(puzzle)._replace(clues=tuple(clues), cage_repeats=repeats)


def _drawn(text: str, options: ReadOptions) -> Layout | None:
    """From a grid whose legend may lack entries. None if the text is of another kind."""
    lines, heading = Lines(DecodedStream(text), stops_at_json=True), Heading(options)
    everything = lines.skip_while(bool)
    while lines.rule_line and len(everything) < 2 and all(map(could_be_title, everything)):
        heading.obey(lines.rule_line)
        lines.rule_line = None
        lines.release(len(everything))
        everything = lines.skip_while(bool)
    # The clues may stand above the grid.
    above = [*takewhile(legends.resembles, everything)]
    lines.release(len(above))
    errors = []
    for start, title in enumerate(everything[len(above) :][: MOST_TITLES + 1]):
        lines.index, heading.titles = start, everything[len(above) :][:start]
        try:
            rows = label_grids.take_grid(lines, label_grids.take_size(lines), LAYOUT_ROW)
            below = _take_clues(lines, rows, heading.titles)
        except ReadError as error:
            if labels_on(title).count(_FREE) > 1 and LAYOUT_ROW.fullmatch(title.text):
                raise
            errors.append((lines.index - start, error))
        else:
            return _with_legend(rows, above + below, heading)
        if not could_be_title(title):
            break
    is_grid = all(LAYOUT_ROW.fullmatch(line.text) for line in everything)
    if errors and is_grid and not above and not lines.at_json:
        raise max(errors, key=lambda failure: failure[0])[1]
    return None


def _take_clues(lines: Lines, rows: list[Line], titles: list[Line]) -> list[Line]:
    """The lines below the grid. Raises if there are more rows, above it or below."""
    size, labels = len(rows), {label for row in rows for label in labels_on(row)}
    for title in titles:
        if size == 1 or is_row(title, size, LAYOUT_ROW) or labels.issuperset(labels_on(title)):
            raise unexpected(title, f"{size} rows of {size} labels ({NO_RECTANGLES})")

    def has_clues(line: Line) -> bool:
        found = legends.entries_on(line) or legends.clues_on(line)
        return bool(found) and not is_row(line, size, LAYOUT_ROW)

    below = lines.skip_while(has_clues)
    if lines.peek() or lines.at_json or lines.rule_line:
        expected = f"the layout to end after {size} rows, or clues such as a=12+ ({NO_RECTANGLES})"
        raise unexpected(lines.take(expected), expected)
    return below


def _with_legend(rows: list[Line], clue_lines: list[Line], heading: Heading) -> Layout:
    size, cells, options = len(rows), cells_by_key(map(labels_on, rows)), heading.options
    cells.pop(_FREE, None)
    digits = options.digits_given() or usual_digits(size)
    for title in [] if options.rules else heading.titles:
        plain = Puzzle(size, [Cage(Op.ADD, 1, product(range(size), repeat=2))], digits=digits)
        if [*doubts_about_title(title.text, plain)] and "=" in title.text:
            raise unexpected(title, "digits=, rules= or a title")
    legend: legends.Legend = {}
    # Clues without labels cannot be matched to cages once one is missing, so they are left out.
    if clue_lines and not legends.starts_clue_list(clue_lines[0], cells):
        for line in clue_lines:
            legends.add_entries(legend, line)
    clued = [cage_of(each, digits[0] < 0) for each in legends.cages_of(legend, cells)]
    if clued and "killer" in options.rule_names:
        partial = Puzzle(size, clued, digits=digits, cage_repeats=False)
        clued = [*with_rules(partial, ("killer",)).cages]
    # Among letters, a digit is a given. Among other numbers, it is a label.
    for label in [*cells] if any(map(str.isalpha, cells)) else ():
        if label not in legend and label_grids.could_be_given(label, cells[label], digits):
            clued += [Cage(Op.GIVEN, int(label), [cell]) for cell in cells.pop(label)]
    cages = tuple(sorted({*map(tuple, cells.values()), *[cage.cells for cage in clued]}))
    return Layout(size, cages, tuple(clued), options.digits_given(), rules=options.rule_names)
