"""The `cages` format: a list of cages, each a clue and its cells."""

import re
from math import sqrt
from typing import NamedTuple

from kenken_cp.core.advice import Advice, AdvisedWarning
from kenken_cp.core.digits import usual_digits
from kenken_cp.core.errors import ReadError
from kenken_cp.core.geometry import Cell, cell_name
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
    parse_size,
    size_or_title,
)
from kenken_cp.formats.parsing.lines import Line, Lines, Reader, quoted, unexpected
from kenken_cp.formats.parsing.stated_rules import NO_RECTANGLES
from kenken_cp.formats.typed.cage_lines import (
    LAYOUTS,
    Notation,
    Written,
    cages_on,
    clues_of,
    is_only_numbers,
    pieces_of,
    resembles,
    spelled,
)
from kenken_cp.formats.typed.cage_listing import Listing, broken_listing, whole_listing

_EXPECTED = f"a clue ({CLUE_EXAMPLE}) and its cells, such as r1c1 r2c1"
_LETTER_NOTE = AdvisedWarning(
    "in cells such as A1 the letter is taken as the row",
    Advice("take it as the column", "letter_is", "column"),
)
_COLUMN_NOTE = AdvisedWarning(
    "a pair is taken as column and row, since that numbers the cages in reading order",
    Advice("take the row first", "pairs", "row,column"),
)


def write(puzzle: Puzzle) -> str:
    lines = [f"size={puzzle.size}"]
    for cage in puzzle.cages:
        clue = f"{cage.target}=" if cage.op is Op.GIVEN else cage.clue
        lines.append(" ".join([clue, *map(cell_name, cage.cells)]))
    return "\n".join(lines) + "\n"


def read(lines: Lines, options: ReadOptions) -> Puzzle:
    if (first := lines.peek()) and (size := header_size(first)) and size != first.text:
        parse_size(size, first)
    whole = whole_listing(lines)
    listing = whole or broken_listing(lines)
    if listing is None:
        raise unexpected(lines.take(_EXPECTED), _EXPECTED)
    lines.index += listing.length
    _refuse_unfit(listing)
    notes: list[str] = []
    numbering = _numbering(listing, _size(listing, notes), options)
    cells = _cells(listing, numbering)
    if options.pairs is None and _is_numbered_down_columns(listing, cells):
        cells = _cells(listing, numbering._replace(column_first=True))
        notes.append(_COLUMN_NOTE)
    is_header = len(listing.cages) == 1 and is_only_numbers(listing.lines[0]) and not listing.header
    if not whole or (is_header and not options.input_format):
        raise unexpected(listing.lines[-1], "the cages of one whole puzzle")
    if listing.layout.notation is Notation.LETTER and options.letter_is is None:
        notes.append(_LETTER_NOTE)
    clues = _clues(listing, numbering.size, options)
    parsed = list(map(ParsedCage, clues, cells, [cage.line for cage in listing.cages]))
    solution = _take_solution(lines, numbering.size)
    line = lines.peek_without_waiting() if listing.header and not solution else None
    is_cage = line and not line.gap and not is_only_numbers(line) and resembles(line)
    if (
        line
        and is_cage
        and listing.cells_on(line)
        and len(pieces_of(line, listing.layout.divider)) == 1
    ):
        raise unexpected(line, "no more cages, as those above fill the grid")
    return assemble(numbering.size, parsed, options, solution=solution, notes=notes)


def _is_numbered_down_columns(listing: Listing, cells: list[list[Cell]]) -> bool:
    """People number cages in reading order, so such a list most likely has (x, y) for a cell."""
    if not listing.layout.is_numbered or listing.layout.notation is not Notation.PAIR:
        return False
    across, down = list(map(min, cells)), [min(cell[::-1] for cell in its) for its in cells]
    return down == sorted(down) and across != sorted(across)


def _refuse_unfit(listing: Listing) -> None:
    for text, line in listing.unfit[:1]:
        divider, notation = listing.layout.divider, listing.layout.notation
        fits = (text not in cages_on(line, each._replace(divider=divider)) for each in LAYOUTS)
        like_others = f"cells written as in the other cages ({notation.value})"
        raise unexpected(
            line, like_others if listing.cages and any(fits) else _EXPECTED, quoted(text)
        )
    if listing.layout.notation is not Notation.FLAT and not listing.faults:
        height, width = (len(set(axis)) for axis in zip(*listing.seen, strict=True))
        if 1 < height != width > 1 and height * width == len(listing.seen):
            found = f"cages that fill a {height}x{width} grid"
            raise unexpected(listing.lines[-1], f"a square, as {NO_RECTANGLES}", found)


def _size(listing: Listing, notes: list[str]) -> int:
    """From the header, or from `# 6` above the cages, unless they show that it is a comment."""
    first, filled, count = listing.lines[0], listing.filled_size, len(listing.cages)
    size = filled or round(sqrt(sum(len(cage.cells) for cage in listing.cages)))
    if listing.header:
        header = listing.header[0]
        if header.text[0].isalpha() or size in listing.stated:
            size = size if size in listing.stated else listing.stated[0]
        elif not filled and listing.stated[0] < count - 1:
            size = listing.stated[0]
        if filled == size and (wrong := {*listing.stated} - {size, count}):
            found = f"{count} cages that fill a {size}x{size} grid"
            expected = f"{min(wrong)} as their number or as {size_or_title(header)}"
            raise unexpected(listing.lines[-1], expected, found)
    elif filled in (1, 2) and first.comment_number is None:
        notes.append(f"the cages fill only a {size}x{size} grid; has the list been cut short?")
    elif (comment := first.comment_number) not in (None, size):
        if filled:
            notes.append(
                f"'# {comment}' above line {first.number} is taken as a comment, not as the size, "
                f"since the cages fill a {size}x{size} grid"
            )
        elif comment and 2 * comment**2 > len(listing.seen):
            size = comment
    return parse_size(str(size), first)


def _clues(listing: Listing, size: int, options: ReadOptions) -> list[Clue]:
    """Rows of numbers with no operator are sums, if they add up as sums must."""
    clues = clues_of(listing.cages)
    several = [place for place, cage in enumerate(listing.cages) if len(cage.cells) > 1]
    if not several or any(clues[place].op for place in several):
        return clues
    first = listing.cages[several[0]]
    if not (re.fullmatch(r"\d+([ ,;]+)\d+(\1\d+)+", first.text) or ":" in first.text):
        return clues  # the cells stand apart from a bare number, which hides its operator
    if size < 3:  # any few rows of numbers may happen to tile so small a grid
        raise unexpected(first.line, _EXPECTED)
    total = size * sum(options.digits_given() or usual_digits(size))
    if (found := sum(clue.target for clue in clues)) != total:
        expected = f"operators, or sums that add up to {total}"
        raise unexpected(first.line, expected, f"bare targets that add up to {found!s:.40}")
    return [clue._replace(op=Op.ADD) for clue in clues]


def _take_solution(lines: Lines, size: int) -> list[list[int]] | None:
    """A Latin square below the cages."""
    rows: list[list[int]] = []
    line = lines.peek_without_waiting() if size > 2 else None
    if has_title := bool(line and re.fullmatch(r"(?i)(solution|answer):?", line.text)):
        line = lines.peek(1)
    while line and len(line.words) == len(set(line.words)) == size:
        if not all(map(is_digit, line.words)):
            break
        rows.append(list(map(int, line.words)))
        line = lines.peek(has_title + len(rows)) if len(rows) < size else None
    if len(rows) < size or any({*each} != {*rows[0]} for each in (*rows, *zip(*rows, strict=True))):
        return None
    lines.index += has_title + size
    return rows


class _Numbering(NamedTuple):
    """How a file counts its cells: `starts` has the first value of each number of a cell."""

    notation: Notation
    size: int
    starts: tuple[int, ...]
    column_first: bool

    def cell(self, written: Written) -> Cell:
        if self.notation is Notation.FLAT:
            return divmod(written[0] - self.starts[0], self.size)
        first, second = written[0] - self.starts[0], written[1] - self.starts[1]
        return (second, first) if self.column_first else (first, second)

    def spelled(self, cell: Cell) -> str:
        numbers = cell[::-1] if self.column_first else cell
        flat = (cell[0] * self.size + cell[1],)
        offsets = flat if self.notation is Notation.FLAT else numbers
        return spelled(tuple(map(sum, zip(offsets, self.starts, strict=True))), self.notation)

    def name(self, cell: Cell) -> str:
        ours, theirs = cell_name(cell), self.spelled(cell)
        return ours if ours == theirs else f"{ours} ({theirs})"


def _numbering(listing: Listing, size: int, options: ReadOptions) -> _Numbering:
    notation = listing.layout.notation
    is_lettered = notation is Notation.LETTER
    # Counting starts from 0 or from 1. The majority decides, so that a slip is blamed on itself.
    numbers = [number for cell in listing.seen for number in cell[is_lettered:]]
    zeros, tops = numbers.count(0), numbers.count(size**2 if notation is Notation.FLAT else size)
    start = 0 if zeros > tops or (zeros == tops and "|" in listing.lines[0].text) else 1
    starts = {Notation.FLAT: (start,), Notation.LETTER: (1, start)}.get(notation, (start, start))
    are_pairs = notation in (Notation.PAIR, Notation.PACKED)
    column_first = (is_lettered and options.letter_is == "column") or (
        are_pairs and options.pairs == "column,row"
    )
    return _Numbering(notation, size, starts, column_first)


def _cells(listing: Listing, numbering: _Numbering) -> list[list[Cell]]:
    """Those of each cage. Raises unless they cover the grid."""
    size = numbering.size
    owner: dict[Cell, Line] = {}
    found_cells = []
    for cage in listing.cages:
        line, cells = cage.line, []
        for written in cage.cells:
            row, column = cell = numbering.cell(written)
            if not (0 <= row < size and 0 <= column < size):
                first, last = numbering.spelled((0, 0)), numbering.spelled((size - 1, size - 1))
                raise ReadError(
                    f"line {line.number} names {spelled(written, numbering.notation)}, "
                    f"outside a {size}x{size} grid; expected {first} to {last}"
                )
            if cell in owner:
                found = f"{numbering.name(cell)}, already named on line {owner[cell].number}"
                raise unexpected(line, "each cell once", found)
            owner[cell] = line
            cells.append(cell)
        found_cells.append(cells)
    if len(owner) < size * size:
        missing = next((r, c) for r in range(size) for c in range(size) if (r, c) not in owner)
        raise ReadError(
            f"line {listing.cages[-1].line.number}: the cages end here, and "
            f"{numbering.name(missing)} is in no cage; expected all of a {size}x{size} grid"
        )
    return found_cells


def _skip(lines: Lines) -> int:
    listing = broken_listing(lines)
    if listing is None:
        return 0
    lines.index += listing.length
    is_hopeless = listing.faults > 2 + len(listing.seen) // 8
    rest = lines.skip_while(lambda line: resembles(line) and not line.gap) if is_hopeless else []
    if listing.header and (line := lines.peek()) and not line.gap and resembles(line):
        lines.index += 1  # one cage too many
    # Rows of numbers are typical of other formats too, so they count only if they fit.
    plain = sum(is_only_numbers(cage.line) for cage in listing.cages) - 2 * listing.faults
    marked = [line for line in (*listing.lines, *rest) if not is_only_numbers(line)]
    count = sum(len(pieces_of(line, ";")) for line in marked if resembles(line))
    return max(count - listing.faults // 2, min(count, 1)) + max(plain, 0) // 2


READERS = (Reader(read, _skip, resembles),)
