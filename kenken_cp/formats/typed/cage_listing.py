"""Which layout a list of cages has, and where it ends: under one layout its cells tile a square."""

from collections.abc import Iterator
from math import isqrt

from kenken_cp.core.limits import MAX_SIZE
from kenken_cp.formats.parsing.clues import header_size, is_index
from kenken_cp.formats.parsing.lines import Line, Lines
from kenken_cp.formats.typed.cage_lines import (
    LAYOUTS,
    Layout,
    Listed,
    Notation,
    Written,
    cages_on,
    could_list_cages,
    is_only_numbers,
    pieces_of,
    resembles,
    text_of,
)


class Listing:
    """The cages of one puzzle under one layout. The `header` gives the size, the count or both."""

    def __init__(self, layout: Layout, header: list[Line]) -> None:
        self.layout, self.header = layout, header
        self.stated = [int(word[:9]) for line in header for word in _numbers_on(line)]
        self.lines: list[Line] = []
        self.cages: list[Listed] = []
        self.unfit: list[tuple[str, Line]] = []
        self.seen: set[Written] = set()
        self.faults = 0
        side = min(max(self.stated, default=MAX_SIZE), MAX_SIZE)
        self._highest = side * side if layout.notation is Notation.FLAT else side

    @property
    def length(self) -> int:
        return len(self.header) + len(self.lines)

    def add(self, line: Line, most_faults: int = 0) -> bool:
        """False, with the line perhaps added in part, once there are too many faults."""
        self.lines.append(line)
        for cage in cages_on(line, self.layout):
            if isinstance(cage, str) or not self._is_next(cage.number):
                self.unfit.append((cage if isinstance(cage, str) else cage.text, line))
                self.faults += 1
            else:
                expected = len(self.seen) + len(cage.cells)
                self.seen.update(cage.cells)
                self.cages.append(cage)
                self.faults += (
                    len(self.seen) < expected or max(map(max, cage.cells)) > self._highest
                )
            if self.faults > most_faults:
                return False
        return True

    def _is_next(self, number: int | None) -> bool:
        if number is None:
            return True
        return number > (self.cages[-1].number or 0) if self.cages else number < 2

    def first(self, count: int) -> "Listing":
        shorter = Listing(self.layout, self.header)
        for line in self.lines[:count]:
            shorter.add(line)
        return shorter

    def cells_on(self, line: Line) -> list[Written]:
        """Those of the line's first cage."""
        cage = next(cages_on(line, self.layout))
        return [] if isinstance(cage, str) else cage.cells

    def overlaps(self, line: Line | None) -> bool:
        return line is not None and not self.seen.isdisjoint(self.cells_on(line))

    def is_left_by(self, line: Line) -> bool:
        """Whether the line is set further apart than the last one was."""
        return line.gap > (self.lines[-1].gap if len(self.lines) > 1 else 0)

    @property
    def filled_size(self) -> int | None:
        """The size of the grid that the cells tile, counting from 0 or from 1, if there is one."""
        size = isqrt(len(self.seen))
        if not size or size * size != len(self.seen):
            return None
        side = size * size if self.layout.notation is Notation.FLAT else size
        ranges = [(min(axis), max(axis)) for axis in zip(*self.seen, strict=True)]
        if self.layout.notation is Notation.LETTER and ranges[0] == (1, side):
            del ranges[0]
        return size if set(ranges) in ({(0, side - 1)}, {(1, side)}) else None


def _numbers_on(header: Line) -> list[str]:
    return [size] if (size := header_size(header)) else header.words


def _headers(lines: Lines, start: int = 0) -> list[list[Line]]:
    """One or two lone numbers are a header. A line of two may be one, or a given."""
    header: list[Line] = []
    while len(header) < 2 and (line := lines.peek(start + len(header))):
        if not header_size(line) or text_of(line) != line.text:
            is_pair = not header and len(line.words) == 2 and all(map(is_index, line.words))
            return [[], [line]] if is_pair else [header]
        header.append(line)
    return [header]


def _listings(lines: Lines, start: int = 0) -> Iterator[Listing]:
    """An empty listing for each layout that is worth trying."""
    for header in _headers(lines, start):
        first = lines.peek(start + len(header))
        if first is None or not (header or could_list_cages(first)):
            continue
        for divider in ";", "", ",":
            if divider == "" and not any(";" in line.text for line in lines.arrived()):
                continue
            if divider != "," or len(pieces_of(first, divider)) > 2:
                yield from (Listing(each._replace(divider=divider), header) for each in LAYOUTS)


def whole_listing(lines: Lines) -> Listing | None:
    """The cages of the whole puzzle that starts at the cursor, if one does."""
    tiny = None
    for listing in _listings(lines):
        if found := _up_to_its_end(listing, lines):
            if len(found.seen) > 4 or found.stated:
                return found
            # The first cages of a larger puzzle may tile a tiny grid under the wrong layout.
            tiny = tiny if tiny and tiny.length >= found.length else found
    return tiny


def _up_to_its_end(listing: Listing, lines: Lines) -> Listing | None:
    """The cages up to the last line that completes a square, before one that does not fit."""
    count = 0
    while (line := lines.peek(listing.length)) and listing.add(line):
        if size := listing.filled_size:
            if size in listing.stated:
                return listing if _is_credible(listing) else None
            count = len(listing.lines)
    if not count:
        return None
    goes_on = len(listing.lines) - bool(listing.faults) > count
    whole = listing.first(count) if len(listing.lines) > count else listing
    agrees = all(number == len(whole.cages) for number in whole.stated)
    return whole if agrees and _is_credible(whole) and _ends(whole, lines, goes_on) else None


def _is_credible(listing: Listing) -> bool:
    """A date, or the legend `1: 3+` of a numbered grid, could tile a square too."""
    if not any(resembles(line) or is_only_numbers(line) for line in listing.lines):
        return False
    is_legend = listing.layout[:2] == (Notation.FLAT, False) and len(listing.cages) == len(
        listing.seen
    )
    return not is_legend or "|" in listing.lines[0].text


def _ends(listing: Listing, lines: Lines, goes_on: bool) -> bool:
    """Whether cages that tile a square are a whole puzzle, and not part of a broken one.

    It `goes_on` if the next line has only cells that are new to it.
    """
    line, is_tiny = lines.peek(listing.length), len(listing.seen) <= 4
    if line is None:
        return True
    if not (resembles(line) or is_only_numbers(line)):
        below = lines.peek(listing.length + 1) if is_tiny and not line.gap else None
        is_slip = below and resembles(below) and listing.cells_on(below)
        return not is_slip or listing.overlaps(below) or _starts_whole(lines, listing.length + 1)
    if listing.is_left_by(line):
        return not (is_tiny and goes_on) or _starts_whole(lines, listing.length)
    if len(listing.cages) == 1:
        return False  # the line may have been doubled
    if len(listing.lines) > 2 and listing.lines[-1].gap > max(listing.lines[-2].gap, line.gap):
        return not listing.overlaps(line)  # the last cage may be the next puzzle's first
    if listing.cages[0].cells[0] in listing.cells_on(line):
        return True
    if goes_on or (is_tiny and not is_only_numbers(line)):
        return _starts_whole(lines, listing.length)
    below = lines.peek(listing.length + 1)
    return is_only_numbers(line) or len(pieces_of(line, ";")) > 1 or bool(below and not below.gap)


def _starts_whole(lines: Lines, start: int) -> bool:
    with lines.near_only():
        for listing in _listings(lines, start):
            while (line := lines.peek(start + listing.length)) and listing.add(line):
                if (listing.filled_size or 0) > 2:
                    return True
    return False


def broken_listing(lines: Lines) -> Listing | None:
    """What seems to be one puzzle's cages, under the layout that makes the most of them."""
    best, first = None, lines.peek()
    if first is None or broken_listing in first.parses:
        kept: Listing | None = first.parses[broken_listing] if first else None
        return kept
    with lines.near_only():
        for listing in _listings(lines):
            while (line := lines.peek(listing.length)) and _belongs(line, listing, lines):
                if not listing.add(line, most_faults=2 + len(listing.seen) // 8):
                    break
                if len(listing.unfit) > 1 + len(listing.cages):
                    break
            if listing.lines and (best is None or _merit(listing) > _merit(best)):
                best = listing
    first.parses[broken_listing] = best
    return best


def _merit(listing: Listing) -> int:
    return len(listing.seen) - 2 * listing.faults + len(listing.stated)


def _belongs(line: Line, listing: Listing, lines: Lines) -> bool:
    below = lines.peek(listing.length + 1)
    if not (resembles(line) or is_only_numbers(line)):
        if not listing.lines:
            return bool(listing.header and below and resembles(below))
        if line.gap or header_size(line) or listing.filled_size:
            return False
        is_new = listing.cells_on(line) and not listing.overlaps(line)
        return bool(is_new or (below and resembles(below) and not listing.overlaps(below)))
    if not listing.cages:
        return not (listing.lines and line.gap and len(pieces_of(line, ";")) > 1)
    if listing.is_left_by(line):
        return not (listing.filled_size or listing.overlaps(line) or listing.overlaps(below))
    starts_again = listing.cages[0].cells[0] in listing.cells_on(line)
    return not (starts_again and len(listing.seen) > 4 and listing.overlaps(below or line))
