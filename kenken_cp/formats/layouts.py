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
from kenken_cp.core.rules import Rules
from kenken_cp.formats.decoding import DecodedStream, decode
from kenken_cp.formats.detection import MOST_TITLES, could_be_title
from kenken_cp.formats.json_format import from_record
from kenken_cp.formats.parsing.clues import ParsedCage, cage_of
from kenken_cp.formats.parsing.grids import cells_by_key
from kenken_cp.formats.parsing.lines import Line, Lines, located, unexpected
from kenken_cp.formats.parsing.stated_rules import NO_RECTANGLES, doubts_about_title, obeying
from kenken_cp.formats.reading import ReadOptions, cannot_read, read_text
from kenken_cp.formats.typed.label_grids import LAYOUT_ROW, is_row, labels_on, take_grid, take_size
from kenken_cp.formats.typed.labels import add_entries, could_be_given
from kenken_cp.formats.typed.legends import (
    Legend,
    clues_of,
    clues_on,
    entries_on,
    resembles,
    starts_clue_list,
)

_FREE = "."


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


def read_layout(stream: BinaryIO | str, source: str) -> Layout:
    """From one puzzle in any format, a grid of labels and dots, or JSON with clues left out."""
    try:
        data = stream if isinstance(stream, str) else stream.read(MAX_PUZZLE_BYTES + 1)
    except OSError as error:
        raise cannot_read(source, error) from None
    try:
        if len(data) > MAX_PUZZLE_BYTES:
            raise LimitError(f"a layout is past the limit of {MAX_PUZZLE_BYTES >> 20} MiB")
        text = data if isinstance(data, str) else decode(data)
        items = read_text(text, source, ReadOptions())
        first = next(items)
        layout = layout_of(first) if isinstance(first, Puzzle) else _draft(text) or _drawn(text)
    except KenKenError as error:
        raise located(error, source) from None
    if isinstance(first, Puzzle) and (second := next(items, None)):
        more = ReadError(f"{source}: found more than one puzzle; expected one layout")
        raise second if isinstance(second, KenKenError) else more
    if layout is None:
        assert isinstance(first, KenKenError), "a puzzle is a layout"
        raise first
    return layout


def _draft(text: str) -> Layout | None:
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
    puzzle = from_record(record | {"cages": filled, "cage_repeats": False})
    clues = [cage for cage, is_open in zip(puzzle.cages, are_open, strict=True) if not is_open]
    repeats = record.get("cage_repeats") is not False
    return layout_of(puzzle)._replace(clues=tuple(clues), cage_repeats=repeats)


def _drawn(text: str) -> Layout | None:
    """From a grid whose legend may lack entries. None if the text is of another kind."""
    lines, options = Lines(DecodedStream(text), stops_at_json=True), ReadOptions()
    everything = lines.skip_while(lambda line: True)
    for _ in "digits", "rules":
        if lines.rule_line and len(everything) < 2 and all(map(could_be_title, everything)):
            options, lines.rule_line = obeying(lines.rule_line.text, options), None
            lines.release(len(everything))
            everything = lines.skip_while(lambda line: True)
    # The clues may stand above the grid.
    above = [*takewhile(resembles, everything)]
    lines.release(len(above))
    everything, errors = everything[len(above) :], []
    for start, title in enumerate(everything[: MOST_TITLES + 1]):
        lines.index = start
        try:
            rows = _take_whole_grid(lines)
        except ReadError as error:
            if _has_free_cells(title):
                raise
            errors.append((lines.index - start, error))
        else:
            legend = above + everything[lines.index :]
            return _with_legend(rows, everything[:start], legend, options)
        if not could_be_title(title):
            break
    if (
        errors
        and not above
        and all(LAYOUT_ROW.fullmatch(line.text) for line in everything)
        and not lines.at_json
    ):
        raise max(errors, key=lambda failure: failure[0])[1]
    return None


def _has_free_cells(line: Line) -> bool:
    return labels_on(line).count(_FREE) > 1 and LAYOUT_ROW.fullmatch(line.text) is not None


def _take_whole_grid(lines: Lines) -> list[Line]:
    titles = lines.passed()
    rows = take_grid(lines, take_size(lines), LAYOUT_ROW)
    size, labels = len(rows), {label for row in rows for label in labels_on(row)}
    for title in titles:
        if size == 1 or is_row(title, size, LAYOUT_ROW) or labels.issuperset(labels_on(title)):
            raise unexpected(title, f"{size} rows of {size} labels ({NO_RECTANGLES})")
    end = lines.index
    lines.skip_while(lambda line: _has_clues(line, size))
    if lines.peek() or lines.at_json or lines.rule_line:
        expected = f"the layout to end after {size} rows, or clues such as a=12+ ({NO_RECTANGLES})"
        raise unexpected(lines.take(expected), expected)
    lines.index = end
    return rows


def _has_clues(line: Line, size: int) -> bool:
    return bool(entries_on(line) or clues_on(line)) and not is_row(line, size, LAYOUT_ROW)


def _with_legend(
    rows: list[Line], titles: list[Line], below: list[Line], options: ReadOptions
) -> Layout:
    size, cells = len(rows), cells_by_key(map(labels_on, rows))
    cells.pop(_FREE, None)
    digits = options.digits_given() or usual_digits(size)
    if titles and not options.rules:
        plain = Puzzle(size, [Cage(Op.ADD, 1, product(range(size), repeat=2))], digits=digits)
        for title in titles:
            if [*doubts_about_title(title.text, plain)] and "=" in title.text:
                raise unexpected(title, "digits=, rules= or a title")
    legend: Legend = {}
    # Clues without labels cannot be matched to cages once one is missing, so they are left out.
    for line in [] if starts_clue_list(next(iter(below), None), cells) else below:
        add_entries(legend, line, cells)
    entries = legend.values()
    clues = clues_of(entries, {label for label in legend if len(cells[label]) > 1})
    if "killer" in options.rule_names:
        clues = [clue._replace(op=clue.op or Op.ADD) for clue in clues]
    clued = [
        cage_of(ParsedCage(clue, cells[entry.label], entry.line), digits[0] < 0)
        for clue, entry in zip(clues, entries, strict=True)
    ]
    # Among letters, a digit is a given. Among other numbers, it is a label.
    has_letters = any(map(str.isalpha, cells))
    for label in [label for label in cells if has_letters and label not in legend]:
        if could_be_given(label, cells[label], digits):
            clued += [Cage(Op.GIVEN, int(label), [cell]) for cell in cells.pop(label)]
    cages = sorted({*map(tuple, cells.values()), *[cage.cells for cage in clued]})
    return Layout(
        size, tuple(cages), tuple(clued), options.digits_given(), rules=options.rule_names
    )
