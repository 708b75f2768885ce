"""The `cages` format: a list of cages, each a clue and its cells."""

import re
from itertools import product
from math import sqrt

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
from kenken_cp.formats.parsing.lines import DefiniteError, Line, Lines, Reader, quoted, unexpected
from kenken_cp.formats.parsing.stated_rules import NO_RECTANGLES
from kenken_cp.formats.typed.cage_lines import (
    LAYOUTS,
    Notation,
    Written,
    cages_on,
    clues_of,
    grid_of,
    has_several,
    is_only_numbers,
    resembles,
    spelled,
)
from kenken_cp.formats.typed.cage_listing import Listing, broken_listing, whole_listing

_EXPECTED = f"a clue ({CLUE_EXAMPLE}) and its cells, such as r1c1 r2c1"
# The rest of a hopeless list is skipped up to here, past the end of any that could be solved.
_LONG_LIST = 5000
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
    if (first := lines.peek()) and (stated := header_size(first)) and stated != first.text:
        parse_size(stated, first)
    whole = whole_listing(lines)
    if not (listing := whole or broken_listing(lines)):
        raise unexpected(lines.take(_EXPECTED), _EXPECTED)
    lines.index += listing.length
    if listing.is_hopeless:
        lines.skip_while(lambda line: resembles(line) and not line.gap and lines.index < _LONG_LIST)
    _refuse_unfit(listing)
    notes: list[str] = []
    size = _size(listing, notes)
    cells = _cells(listing, size, _is_column_first(listing, options, notes))
    is_header = len(listing.cages) == 1 and is_only_numbers(listing.lines[0]) and not listing.header
    if not whole or (is_header and not options.input_format):
        raise unexpected(listing.lines[-1], "the cages of one whole puzzle")
    clues = _clues(listing, size, options)
    parsed = list(map(ParsedCage, clues, cells, [cage.line for cage in listing.cages]))
    solution = _take_solution(lines, size)
    line = lines.peek_without_waiting() if listing.header and not solution else None
    is_cage = line and not line.gap and not is_only_numbers(line) and resembles(line)
    if line and is_cage and listing.cells_on(line) and not has_several(line, listing.layout):
        raise unexpected(lines.take("a cage"), "no more cages, as those above fill the grid")
    return assemble(size, parsed, options, solution=solution, notes=notes)


def _is_column_first(listing: Listing, options: ReadOptions, notes: list[str]) -> bool:
    notation = listing.layout.notation
    if notation is Notation.LETTER:
        notes += [] if options.letter_is else [_LETTER_NOTE]
        return options.letter_is == "column"
    if notation is Notation.PAIR and listing.layout.is_numbered and not options.pairs:
        # People number cages in reading order, which tells whether a cell is (x, y).
        across = [min(cage.cells) for cage in listing.cages]
        down = [min(cell[::-1] for cell in cage.cells) for cage in listing.cages]
        if down == sorted(down) and across != sorted(across):
            notes.append(_COLUMN_NOTE)
            return True
    return notation in (Notation.PAIR, Notation.PACKED) and options.pairs == "column,row"


def _refuse_unfit(listing: Listing) -> None:
    for text, line in listing.unfit[:1]:
        fits = (text not in cages_on(line, layout) for layout in LAYOUTS)
        like_others = f"cells written as in the other cages ({listing.layout.notation})"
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
        raise DefiniteError(
            f"line {first.line.number}: found bare targets that add up to {found!s:.40}; "
            f"expected operators, or sums that add up to {total}"
        )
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


def _cells(listing: Listing, size: int, is_column_first: bool) -> list[list[Cell]]:
    """Those of each cage. Raises unless they cover the grid."""
    notation = listing.layout.notation
    # Counting starts from 0 or from 1. The majority decides, so that a slip is blamed on itself.
    numbers = [number for cell in listing.seen for number in cell[notation is Notation.LETTER :]]
    zeros, tops = numbers.count(0), numbers.count(size**2 if notation is Notation.FLAT else size)
    start = 0 if zeros > tops or (zeros == tops and "|" in listing.lines[0].text) else 1
    ours = [(b, a) if is_column_first else (a, b) for a, b in product(range(size), repeat=2)]
    grid = dict(zip(grid_of(notation, size, start), ours, strict=True))

    def name(cell: Written) -> str:
        usual, own = cell_name(grid[cell]), spelled(cell, notation)
        return usual if usual == own else f"{usual} ({own})"

    owner: dict[Written, Line] = {}
    for cell, line in ((cell, cage.line) for cage in listing.cages for cell in cage.cells):
        if cell not in grid:
            found, first, last = (spelled(each, notation) for each in (cell, min(grid), max(grid)))
            place = f"outside a {size}x{size} grid"
            raise ReadError(
                f"line {line.number} names {found}, {place}; expected {first} to {last}"
            )
        if cell in owner:
            found = f"{name(cell)}, already named on line {owner[cell].number}"
            raise unexpected(line, "each cell once", found)
        owner[cell] = line
    if missing := grid.keys() - owner:
        raise ReadError(
            f"line {listing.cages[-1].line.number}: the cages end here, and "
            f"{name(min(missing))} is in no cage; expected all of a {size}x{size} grid"
        )
    return [[grid[cell] for cell in cage.cells] for cage in listing.cages]


def _opens(above: Line, line: Line) -> bool:
    return resembles(line) or bool(line.gap and header_size(line))


READERS = (Reader(read, resembles, _opens),)
