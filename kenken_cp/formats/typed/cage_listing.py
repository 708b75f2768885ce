"""Which layout a list of cages has, and where it ends: under one layout its cells tile a square."""

import re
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
    grid_of,
    has_several,
    is_listed,
    is_only_numbers,
    resembles,
    text_of,
)


class Listing:
    """The cages of one puzzle under one layout. The `header` gives the size, the count or both."""

    def __init__(self, layout: Layout, header: list[Line]) -> None:
        self.layout, self.header = layout, header
        self.stated = [int(word[:9]) for line in header for word in re.findall(r"\d+", line.text)]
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

    @property
    def is_tiny(self) -> bool:
        """The first cages of a larger puzzle may happen to tile so small a grid."""
        return len(self.seen) <= 4

    @property
    def is_hopeless(self) -> bool:
        """Whether it has more faults than a puzzle with some slips would."""
        return self.faults > 2 + len(self.seen) // 8 or len(self.unfit) > 1 + len(self.cages)

    def add(self, line: Line) -> bool:
        """Whether there is still no fault. Once it is hopeless, the rest of the line is left."""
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
            if self.faults and self.is_hopeless:
                break
        return not self.faults

    def _is_next(self, number: int | None) -> bool:
        if number is None:
            return True
        return number > (self.cages[-1].number or 0) if self.cages else number < 2 + self.faults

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
        size, notation = isqrt(len(self.seen)), self.layout.notation
        if not size or size * size != len(self.seen):
            return None
        fills = any(self.seen.issuperset(grid_of(notation, size, start)) for start in (0, 1))
        return size if fills else None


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
        # A cage has two numbers or more. Below a header, the first may have a slip.
        firsts = map(lines.peek, range(start + len(header), start + len(header) + 1 + bool(header)))
        if any(line and re.search(r"\d\D+\d", text_of(line)) for line in firsts):
            yield from (Listing(layout, header) for layout in LAYOUTS)


def whole_listing(lines: Lines) -> Listing | None:
    """The cages of the whole puzzle that starts at the cursor, if one does."""
    tiny = []
    for listing in _listings(lines):
        if found := _up_to_its_end(listing, lines):
            if found.stated or not found.is_tiny:
                return found
            tiny.append(found)
    return max(tiny, key=lambda listing: listing.length, default=None)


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
    if not any(map(is_listed, listing.lines)):
        return False
    if listing.is_tiny and any(not header_size(line) for line in listing.header):
        return not any(map(is_only_numbers, listing.lines))  # rather the rows of a 2x2
    are_givens = len(listing.cages) == len(listing.seen)
    is_legend = are_givens and listing.layout[:2] == (Notation.FLAT, False)
    return not is_legend or "|" in listing.lines[0].text


def _ends(listing: Listing, lines: Lines, goes_on: bool) -> bool:
    """Whether cages that tile a square are a whole puzzle, and not part of a broken one.

    It `goes_on` if the next line has only cells that are new to it.
    """
    line, is_tiny = lines.peek(listing.length), listing.is_tiny
    if line is None:
        return True
    if not is_listed(line):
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
    return (
        is_only_numbers(line) or has_several(line, listing.layout) or bool(below and not below.gap)
    )


def _starts_whole(lines: Lines, start: int) -> bool:
    for listing in _listings(lines, start):
        while (line := lines.peek(start + listing.length)) and listing.add(line):
            if (listing.filled_size or 0) > 2:
                return True
    return False


def broken_listing(lines: Lines) -> Listing | None:
    """What seems to be one puzzle's cages, under the layout that makes the most of them."""
    listings = list(_listings(lines))
    for listing in listings:
        while (line := lines.peek(listing.length)) and _belongs(line, listing, lines):
            if not listing.add(line) and listing.is_hopeless:
                break
    return max((listing for listing in listings if listing.lines), key=_merit, default=None)


def _merit(listing: Listing) -> int:
    return len(listing.seen) - 2 * listing.faults + len(listing.stated)


def _belongs(line: Line, listing: Listing, lines: Lines) -> bool:
    below = lines.peek(listing.length + 1)
    if not is_listed(line):
        if not listing.lines:
            return bool(listing.header and below and resembles(below))
        if line.gap or header_size(line) or listing.filled_size:
            return False
        is_new = listing.cells_on(line) and not listing.overlaps(line)
        return bool(is_new or (below and resembles(below) and not listing.overlaps(below)))
    if not listing.cages:
        return not (listing.lines and line.gap and has_several(line, listing.layout))
    if listing.is_left_by(line):
        return not (listing.filled_size or listing.overlaps(line) or listing.overlaps(below))
    starts_again = listing.cages[0].cells[0] in listing.cells_on(line)
    return not (starts_again and not listing.is_tiny and listing.overlaps(below or line))
