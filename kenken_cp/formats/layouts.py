"""The cages of a grid without their clues, for the generator to keep."""

import io
from typing import BinaryIO, NamedTuple

from kenken_cp.core.digit_grids import Entries
from kenken_cp.core.digits import Digits
from kenken_cp.core.errors import KenKenError, LimitError, ReadError
from kenken_cp.core.geometry import Cells
from kenken_cp.core.limits import MAX_PUZZLE_BYTES
from kenken_cp.core.puzzle import Cage, Puzzle
from kenken_cp.core.rules import Rules
from kenken_cp.formats.clue_lists import clues_on
from kenken_cp.formats.decoding import Text
from kenken_cp.formats.detection import MOST_TITLES, could_be_title
from kenken_cp.formats.grids import cells_by_key
from kenken_cp.formats.label_grids import ROW, is_row, labels_on, take_grid, take_size
from kenken_cp.formats.legends import entries_on
from kenken_cp.formats.lines import Line, Lines, located, unexpected
from kenken_cp.formats.reading import ReadOptions, cannot_read, read_text
from kenken_cp.formats.stated_rules import NO_RECTANGLES, digits_stated_by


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


def read_layout(stream: BinaryIO, source: str) -> Layout:
    """From a grid of labels, with or without clues, or from one puzzle in any text format."""
    try:
        data = stream.read(MAX_PUZZLE_BYTES + 1)
    except OSError as error:
        raise cannot_read(source, error) from None
    if len(data) > MAX_PUZZLE_BYTES:
        raise LimitError(f"{source}: a layout is past the limit of {MAX_PUZZLE_BYTES >> 20} MiB")
    items = read_text(io.BytesIO(data), source, ReadOptions())
    first = next(items)
    if isinstance(first, Puzzle):
        if second := next(items, None):
            more = ReadError(f"{source}: found more than one puzzle; expected one layout")
            raise second if isinstance(second, KenKenError) else more
        return layout_of(first)
    try:
        rows = _bare_grid(Lines(Text(io.BytesIO(data)), stops_at_json=True))
    except KenKenError as error:
        raise located(error, source) from None
    if rows is None:
        raise first
    cages = cells_by_key(map(labels_on, rows)).values()
    return Layout(len(rows), tuple(map(tuple, cages)))


def _bare_grid(lines: Lines) -> list[Line] | None:
    """The rows of a grid whose legend may lack entries. None if the file is of another kind."""
    if lines.peek() is None and lines.rule_line:
        digits_stated_by(lines.rule_line.text)  # any digits suit a layout, but no other rule does
        lines.rule_line = None
    everything = lines.skip_while(lambda line: True)
    errors = []
    for start, title in enumerate(everything[: MOST_TITLES + 1]):
        lines.index = start
        try:
            return _take_whole_grid(lines)
        except ReadError as error:
            errors.append((lines.index - start, error))
        if not could_be_title(title):
            break
    if errors and all(ROW.fullmatch(line.text) for line in everything) and not lines.at_json:
        raise max(errors, key=lambda failure: failure[0])[1]
    return None


def _take_whole_grid(lines: Lines) -> list[Line]:
    titles = lines.passed()
    rows = take_grid(lines, take_size(lines))
    labels = {label for row in rows for label in labels_on(row)}
    for title in titles:
        is_lost_row = is_row(title, len(rows)) or labels.issuperset(labels_on(title))
        if is_lost_row or len(rows) == 1:
            raise unexpected(title, f"{len(rows)} rows of {len(rows)} labels ({NO_RECTANGLES})")
    lines.skip_while(lambda line: _has_clues(line, len(rows)))
    if lines.peek() or lines.at_json or lines.rule_line:
        expected = f"the layout to end after {len(rows)} rows ({NO_RECTANGLES})"
        raise unexpected(lines.take(expected), expected)
    return rows


def _has_clues(line: Line, size: int) -> bool:
    return not is_row(line, size) and bool(entries_on(line) or clues_on(line))
