"""Trying every reader at a place, and finding the end and the error of a puzzle that none reads."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise, starmap

from kenken_cp.core.errors import KenKenError, LimitError
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.headings import MOST_TITLES, could_be_title, is_prose, is_size, readers_of
from kenken_cp.formats.parsing.grids import is_number_row
from kenken_cp.formats.parsing.lines import MOST_FAULTS, Line, Lines, Reader, TooLongError

# These may start with a line that looks like a title, and a lone number above them is their size.
_UNMARKED = ("cages", "labels")
# In the search for the next puzzle each try counts as a fault, and so does much text.
_LINES_PER_FAULT, _CHARACTERS_PER_FAULT = 10, 200
# If a reader fails after more lines than this, they are not searched again one by one.
_LONG_RUN = 20


@dataclass
class Attempt:
    """What a reader made of the lines from `start`. It took those before `stop`."""

    format: str
    reader: Reader
    start: int
    stop: int
    result: Puzzle | KenKenError
    # How many lines of a broken puzzle look like parts of this format.
    parts: int = 0

    @property
    def reach(self) -> int:
        return self.stop - self.start

    def has_other_order(self, name: str, reader: Reader) -> bool:
        """Whether `reader` is of the same format, but takes its parts in another order."""
        return name == self.format and reader is not self.reader


def attempts_below(titles: list[Line], lines: Lines, options: ReadOptions) -> Iterator[Attempt]:
    """Each reader in turn: below the titles, and at those that may be its own first lines."""
    odd = next((title for title in titles if not could_be_title(title)), None)
    for name, reader in readers_of(options.formats):
        # Only a header or a grid shows for sure where a puzzle's own parts begin.
        if odd and name not in ("text", "labels") and reader.is_part(odd):
            continue
        own_titles = len(titles) if name in _UNMARKED else name == "five-blocks"
        first = max(len(titles) - own_titles, titles.index(odd) + 1 if odd else 0)
        for start in range(first, len(titles) + 1):
            if not (start and name in _UNMARKED and is_size(titles[start - 1])):
                yield _attempt(name, reader, lines, start, options)


def _attempt(name: str, reader: Reader, lines: Lines, start: int, options: ReadOptions) -> Attempt:
    lines.index = start
    try:
        result: Puzzle | KenKenError = reader.read(lines, options)
    except TooLongError:
        raise
    except KenKenError as error:
        result = error.with_traceback(None)
    stop, lines.index = lines.index, 0
    return Attempt(name, reader, start, stop, result)


def furthest(failures: Iterable[Attempt], titles: list[Line]) -> list[Attempt]:
    """One for each format. A wrong guess at where the titles end fails early, at a sound line."""

    def is_likely(failure: Attempt) -> bool:
        """A puzzle does not start with prose, or below what may be the rows of its grid."""
        rows = [title for title in titles[: failure.start] if not is_prose(title)]
        return len(rows) < 2 and not any(map(is_prose, titles[failure.start :][:1]))

    by_format = groupby(filter(is_likely, failures), lambda failure: failure.format)
    return [
        max([*its][::-1], key=lambda each: (isinstance(each.result, LimitError), each.reach))
        for _, its in by_format
    ]


def best_fit(failures: list[Attempt]) -> Attempt | None:
    """Lines that look like its parts say more than lines that a lenient reader has taken."""
    fitting = (failure for failure in failures if failure.parts or failure.reach > 3)
    return max(fitting, key=lambda failure: 3 * failure.parts + failure.reach, default=None)


def pass_broken(failures: list[Attempt], lines: Lines, options: ReadOptions) -> int:
    """Move on to the next puzzle's titles, and give the number of faults that this counts as.

    The puzzle starts where a line looks like the first of the format that fits best so far, or
    where a whole one can be read. The failures count their parts on the way.
    """
    place, titles, next_try, faults, above = 0, 0, 1, 1, None
    while (line := lines.peek(titles)) and faults < MOST_FAULTS:
        for failure in failures:
            failure.parts += place >= failure.start and bool(failure.reader.is_part(line))
        best = best_fit(failures)
        if best and above and place >= best.stop and best.reader.opens(above, line):
            return faults
        # A list of cages finds its own end. Other readers take the line that does not fit.
        is_past = place >= max(next_try, best.stop - (best.format != "cages") if best else 0)
        is_title = is_past and is_prose(line) and could_be_title(line)
        if above and is_past and not (is_title or _continues(best, place, above, line)):
            # The legend of a broken puzzle must not be paired with the next puzzle's grid.
            attempts = [
                _attempt(name, reader, lines, titles, options)
                for name, reader in readers_of(options.formats)
                if not (best and best.has_other_order(name, reader))
            ]
            if any(_has_puzzle(attempt, lines) for attempt in attempts):
                return faults
            reach = max((attempt.reach for attempt in attempts), default=0)
            next_try = place + (reach - 1 if reach > _LONG_RUN else 1)
            faults += 1 + len(line.text) // _CHARACTERS_PER_FAULT
        kept = min(titles + 1, MOST_TITLES) if is_title else 0
        lines.release(titles + 1 - kept)
        place, titles, above = place + 1, kept, line
        faults += place % _LINES_PER_FAULT == 0
    lines.release(0 if lines.rule_line or lines.at_json else titles)
    return faults


def _continues(broken: Attempt | None, place: int, above: Line, line: Line) -> bool:
    """Whether a line starts no puzzle, as it follows the size or is only more of the same."""
    if broken is None:
        return is_size(above) or line.text == above.text
    if place <= broken.stop:
        return place == broken.start + 1 and is_size(above)
    are_parts = broken.reader.is_part(above) and broken.reader.is_part(line)
    are_alike = are_parts and is_number_row(above) == is_number_row(line)
    return line.gap <= above.gap and bool(are_alike or line.text == above.text)


def _has_puzzle(attempt: Attempt, lines: Lines) -> bool:
    """The last lines of a broken puzzle may pass for a tiny one, or for the top of the next."""
    if not isinstance(puzzle := attempt.result, Puzzle):
        return False
    if attempt.format in _UNMARKED:
        return puzzle.size > 2
    its = filter(None, map(lines.peek, range(attempt.start, attempt.stop)))
    return not any(starmap(attempt.reader.opens, pairwise(its)))
