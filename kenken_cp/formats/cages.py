"""The `cages` format: a list of cages, each a clue and its cells."""

from collections import Counter
from math import sqrt
from typing import NamedTuple

from kenken_cp.core.advice import Advice, AdvisedWarning
from kenken_cp.core.errors import ReadError
from kenken_cp.core.geometry import Cell, cell_name
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.cage_lines import (
    Notation,
    cages_and_rest,
    listed_on,
    pieces_of,
    resembles,
    spelled,
)
from kenken_cp.formats.cage_listing import Listing, Written, gather
from kenken_cp.formats.catalogue import Reader, ReadOptions
from kenken_cp.formats.clues import (
    CLUE_EXAMPLE,
    ParsedCage,
    assemble,
    header_size,
    parse_clue,
    parse_size,
    size_or_title,
)
from kenken_cp.formats.lines import Line, Lines, quoted, unexpected
from kenken_cp.formats.stated_rules import NO_RECTANGLES

_EXPECTED = f"a clue ({CLUE_EXAMPLE}) and its cells, such as r1c1 r2c1"
_LETTER_NOTE = AdvisedWarning(
    "in cells such as A1 the letter is taken as the row",
    Advice("take it as the column", "letter_is", "column"),
)


def write(puzzle: Puzzle) -> str:
    lines = [f"size={puzzle.size}"]
    for cage in puzzle.cages:
        clue = f"{cage.target}=" if cage.op is Op.GIVEN else cage.clue
        lines.append(" ".join([clue, *map(cell_name, cage.cells)]))
    return "\n".join(lines) + "\n"


def _read(lines: Lines, options: ReadOptions) -> Puzzle:
    first = lines.peek()
    declared = None
    if first and (digits := header_size(first)):
        declared = parse_size(digits, lines.take("the size"))
    listing = gather(lines, declared)
    if listing.unreadable:
        line = listing.unreadable[0]
        raise unexpected(line, _EXPECTED, quoted(cages_and_rest(line)[1] or line.text))
    if not listing.cages:
        raise unexpected(lines.take(_EXPECTED), _EXPECTED)
    if first and declared:
        filled = listing.filled_size or 0
        if filled > 2 and filled != declared and first.text.isdecimal():
            found = f"cages that fill a {filled}x{filled} grid"
            expected = f"{declared}x{declared}, {size_or_title(first)}"
            raise unexpected(listing.cages[-1].line, expected, found)
        _refuse_extra_cage(lines, listing, declared)
    elif len(listing.cages) == 1 and listing.cages[0].is_plain_numbers and not options.input_format:
        raise unexpected(listing.cages[0].line, "more cages")  # more likely another format's header
    notation = listing.settle_notation()
    _refuse_rectangle(listing)
    size, notes = (declared, []) if declared else _undeclared_size(listing)
    if notation is Notation.LETTER and options.letter_is is None:
        notes.append(_LETTER_NOTE)
    parsed = _parsed_cages(listing, _numbering(listing, size, options))
    return assemble(size, parsed, options.digits_given(), notes=notes)


def _refuse_extra_cage(lines: Lines, listing: Listing, size: int) -> None:
    line = lines.peek_without_waiting()
    cages = listed_on(line) if line and not line.gap else None
    if not (line and cages and listing.filled_size == size):
        return
    if (
        len(cages) == 1
        and cages[0].fits(listing.settle_notation())
        and not cages[0].is_plain_numbers
    ):
        raise unexpected(line, f"no more cages, as those above fill the {size}x{size} grid")


def _refuse_rectangle(listing: Listing) -> None:
    if listing.notation is Notation.FLAT:
        return
    cells = {cell for cage in listing.cages for cell in listing.cells_of(cage)}
    height, width = len({cell[0] for cell in cells}), len({cell[-1] for cell in cells})
    if 1 < height != width > 1 and height * width == len(cells) == listing.cell_count:
        found = f"cages that fill a {height}x{width} grid"
        raise unexpected(listing.cages[-1].line, f"a square, as {NO_RECTANGLES}", found)


def _undeclared_size(listing: Listing) -> tuple[int, list[str]]:
    """`# 6` above the cages is their size, unless they show that it is only a comment."""
    line = listing.cages[0].line
    size, comment, notes = round(sqrt(listing.cell_count)), line.comment_number, []
    if comment is not None and comment != size:
        if listing.filled_size:
            notes.append(
                f"'# {comment}' above line {line.number} is taken as a comment, not as the size, "
                f"since the cages fill a {size}x{size} grid"
            )
        elif 2 * comment**2 > listing.cell_count:
            size = comment
    return parse_size(str(size), line), notes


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
    notation = listing.settle_notation()
    votes = Counter(cage.notation for cage in listing.cages if cage.notation)
    usual = max(votes, key=votes.__getitem__, default=notation)
    for cage in listing.cages:
        if not cage.fits(usual):
            raise unexpected(cage.line, f"cells written as in the other cages ({usual.value})")
    cells = [cell for cage in listing.cages for cell in listing.cells_of(cage)]
    # Counting starts from 0 or from 1. The majority decides, so that a slip is blamed on itself.
    numbers = [n for cell in cells for n in (cell[1:] if notation is Notation.LETTER else cell)]
    zeros, tops = numbers.count(0), numbers.count(size**2 if notation is Notation.FLAT else size)
    start = 0 if zeros > tops or (zeros == tops and listing.cages[0].has_bar) else 1
    starts = {Notation.FLAT: (start,), Notation.LETTER: (1, start)}.get(notation, (start, start))
    column_first = notation is Notation.LETTER and options.letter_is == "column"
    return _Numbering(notation, size, starts, column_first)


def _parsed_cages(listing: Listing, numbering: _Numbering) -> list[ParsedCage]:
    size = numbering.size
    owner: dict[Cell, Line] = {}
    parsed = []
    for cage in listing.cages:
        line, cells = cage.line, []
        for written in listing.cells_of(cage):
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
        clue = parse_clue(cage.clue, line)
        assert clue is not None, "a cage is listed only with a clue"
        parsed.append(ParsedCage(clue, cells, line))
    if len(owner) < size * size:
        missing = next((r, c) for r in range(size) for c in range(size) if (r, c) not in owner)
        raise ReadError(
            f"line {listing.cages[-1].line.number}: the cages end here, and "
            f"{numbering.name(missing)} is in no cage; expected all of a {size}x{size} grid"
        )
    return parsed


def _skip(lines: Lines) -> int:
    first = lines.peek()
    digits = header_size(first) if first else None
    lines.index += bool(digits)
    listing = gather(lines, int(digits[:9]) if digits else None)
    if digits and (line := lines.peek()) and not line.gap and resembles(line):
        lines.index += 1  # one cage too many
    # Two plain numbers are typical of other formats too, so they count for less.
    plain = sum(cage.is_plain_numbers for cage in listing.cages)
    broken = sum(len(pieces_of(line)) for line in listing.unreadable if resembles(line))
    return len(listing.cages) - plain + plain // 4 + broken


READERS = (Reader(_read, _skip),)
