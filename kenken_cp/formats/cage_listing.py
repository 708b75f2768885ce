"""Where one puzzle's cages end in the `cages` format, which has no mark for it."""

from collections.abc import Iterator
from itertools import count
from math import isqrt

from kenken_cp.core.limits import MAX_SIZE
from kenken_cp.formats.cage_lines import Listed, Notation, listed_on, pieces_of, resembles
from kenken_cp.formats.clues import header_size
from kenken_cp.formats.lines import Line, Lines

# Looking ahead reads a whole puzzle, so doing it at every line would take quadratic time.
_MOST_LOOKAHEADS = 4
_MOST_FAULTS = 250

# A cell as the file counts it.
Written = tuple[int, ...]


class Listing:
    """The cages of one puzzle, gathered line by line."""

    def __init__(self) -> None:
        self.cages: list[Listed] = []
        self.notation: Notation | None = None
        self.unreadable: list[Line] = []
        self.cell_count = 0
        self._seen: set[Written] = set()
        self._different: set[tuple[Written, ...]] = set()
        self._highest = 0
        self._outside_any_grid = 0
        self._lookaheads = 0

    def cells_of(self, cage: Listed) -> list[Written]:
        if cage.notation is None and self.notation is Notation.PAIR:
            return [cage.cells[0] + cage.cells[1]]
        return cage.cells

    def add(self, cages: list[Listed]) -> None:
        if self.notation is None:
            self.notation = next((cage.notation for cage in cages if cage.notation), None)
            if self.notation is Notation.PAIR:
                cages, self.cages = self.cages + cages, []
                self.cell_count, self._seen, self._highest = 0, set(), 0
        self.cages += cages
        self._different.update(tuple(cage.cells) for cage in cages)
        cells = [cell for cage in cages for cell in self.cells_of(cage)]
        self.cell_count += len(cells)
        self._seen.update(cells)
        highest = max(map(max, cells))
        self._highest = max(self._highest, highest)
        self._outside_any_grid += highest > (MAX_SIZE if len(cells[0]) == 2 else MAX_SIZE**2)

    def settle_notation(self) -> Notation:
        if self.notation is None:
            # Every cage is a lone `1,7`. Flat cells would all differ, where pairs have N numbers.
            are_pairs = len(self._seen) ** 2 <= len(self.cages)
            self.notation = Notation.PAIR if are_pairs else Notation.FLAT
            self.cell_count = len(self.cages) if are_pairs else self.cell_count
        return self.notation

    @property
    def filled_size(self) -> int | None:
        """The size of the grid that the cages so far fill, if there is one."""
        size = isqrt(self.cell_count)
        top = self.cell_count if self.notation in (Notation.FLAT, None) else size
        fills = size * size == self.cell_count == len(self._seen) and self._highest <= top
        return size if fills else None

    @property
    def is_hopeless(self) -> bool:
        """Whether it has more faults than one puzzle with slips would."""
        repeated = len(self.cages) - len(self._different)
        faults = len(self.unreadable) + repeated + self._outside_any_grid
        return faults > _MOST_FAULTS or len(self._seen) > MAX_SIZE**2 + _MOST_FAULTS

    def repeats(self, cages: list[Listed]) -> list[Written]:
        return [cell for cage in cages for cell in self.cells_of(cage) if cell in self._seen]

    def _grows_whole(self, lines: Lines) -> bool:
        """Whether the cages ahead make these up to a larger grid."""
        grown = Listing()
        grown.add(self.cages)
        return _whole_puzzle_follows(lines, grown)

    def ends_before(self, cages: list[Listed], size: int | None, lines: Lines) -> bool:
        """Whether these cages, which share a line, start another puzzle."""
        if not self.cages:
            return False
        line, previous, filled = cages[0].line, self.cages[-1].line, self.filled_size
        has_one_line = previous is self.cages[0].line
        is_set_apart = line.gap > (0 if has_one_line else previous.gap)
        repeats = self.repeats(cages)
        if len(cages) > 1 and 2 * len(repeats) >= len(self._seen) > 1:
            return True
        if filled and (filled > 2 or is_set_apart):
            # Cages come in any order, so a larger puzzle may start with cells that this one lacks.
            is_doubtful = not repeats
        else:
            is_doubtful = len(self.cages) > 1 and self.cells_of(self.cages[0])[0] in repeats
        if is_doubtful and self._lookaheads < _MOST_LOOKAHEADS:
            self._lookaheads += 1
            if _whole_puzzle_follows(lines) and (repeats or not self._grows_whole(lines)):
                return True
        if filled and not repeats:
            is_header = is_set_apart and filled > 2 and cages[0].is_plain_numbers
            return is_header or not cages[0].fits(self.notation or Notation.FLAT)
        if filled is None or size not in (None, filled):
            if not is_set_apart or has_one_line:
                return False
            # If this listing lacks just the cage that the next one starts with, the second tells.
            following = None if repeats else lines.peek(1)
            second = listed_on(following) if following and following.gap < line.gap else None
            return bool(repeats or (self.repeats(second or []) and not _starts_whole(lines)))
        if _is_one_too_many(cages, lines):
            return False
        # The first cages of a larger puzzle may happen to fill a tiny grid, and then have a slip.
        return is_set_apart or filled > 2 or (filled == 2 and min(self._seen) in repeats)


def _is_one_too_many(cages: list[Listed], lines: Lines) -> bool:
    """Whether these cages, directly below a whole puzzle, are a last one that starts nothing."""
    if len(cages) > 1 or cages[0].line.gap or cages[0].is_plain_numbers:
        return False
    alone = Listing()
    alone.add(cages)
    following = lines.peek(1)
    return not (alone.filled_size or (following and not following.gap and listed_on(following)))


def _cages_ahead(lines: Lines, start: int) -> Iterator[list[Listed]]:
    for ahead in count(start):
        if not (line := lines.peek(ahead)) or not (cages := listed_on(line)):
            return
        yield cages


def _whole_puzzle_follows(lines: Lines, listing: Listing | None = None, start: int = 0) -> bool:
    """Whether the cages from `start` lines ahead fill a grid, alone or added to `listing`."""
    listing = listing or Listing()
    with lines.near_only():
        for cages in _cages_ahead(lines, start):
            if listing.repeats(cages) and (listing.notation or cages[0].notation is Notation.FLAT):
                return False
            listing.add(cages)
            if (listing.filled_size or 0) > 2:
                return True
            if listing.is_hopeless:
                break
    return False


def gather(lines: Lines, size: int | None) -> Listing:
    listing = Listing()
    while not (size and listing.filled_size == size) and (line := lines.peek()):
        if cages := listed_on(line):
            if listing.ends_before(cages, size, lines):
                break
            listing.add(cages)
        elif not _is_broken_cage(lines, line, listing, size):
            break
        else:
            listing.unreadable.append(line)
            if len(pieces_of(line)) > 1 and not listing.cages:
                lines.index += 1
                break  # a whole puzzle on one line
        lines.index += 1
        if listing.is_hopeless:
            break
    return listing


def _is_broken_cage(lines: Lines, line: Line, listing: Listing, size: int | None) -> bool:
    filled = None if size else listing.filled_size
    if filled and filled > 2:
        return len(pieces_of(line)) == 1 and not line.gap and resembles(line)
    if resembles(line):
        return True
    if not listing.cages or line.gap:
        return False
    # A given such as `2 1` could be another format's header, so the first other cage tells.
    cages = next((c for c in _cages_ahead(lines, 1) if not c[0].is_plain_numbers), None)
    if filled == 2 or header_size(line):  # it may well be the next puzzle's title or size
        return bool(cages and not listing.repeats(cages) and not _starts_whole(lines))
    return bool(cages)


def _starts_whole(lines: Lines) -> bool:
    """Whether a whole puzzle starts just below the next line."""
    return _whole_puzzle_follows(lines, start=1)
