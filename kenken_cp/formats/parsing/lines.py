"""The lines that hold something, tidied, with a cursor that can go back to a puzzle's start."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, NamedTuple, TypeVar
from urllib.parse import unquote

from kenken_cp.core.digits import FULL_WIDTH
from kenken_cp.core.errors import KenKenError, LimitError, ReadError
from kenken_cp.core.limits import MAX_PUZZLE_BYTES, MAX_SIZE
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.decoding import CHUNK, DecodedStream
from kenken_cp.formats.parsing.stated_rules import is_rule_line

# A clue for each cell and two grids, with room for headers and titles.
_MOST_LINES = MAX_SIZE**2 + 4 * MAX_SIZE
# A cage for each cell, as wordy as `+ 12 (10, 10); `, with room to spare.
_MOST_WORDS = 8 * MAX_SIZE**2
# The mark of a format is looked for no further along a line.
_LONGEST_LINK = 128 * 1024
MOST_FAULTS = 500
# Faults in much text cost more, so fewer are allowed: a broken puzzle or two of any usual size.
_FEW_FAULTS, _MANY_CHARACTERS, _MANY_LINES = 3, 256 * 1024, 10_000

_PLAIN_SIGNS = FULL_WIDTH | str.maketrans(
    {
        **dict.fromkeys("\u00d7\u00b7\u2715\u2716\u2217\u22c5\u2219", "*"),
        **dict.fromkeys("\u00f7\u2215\u2044\u2797", "/"),
        **dict.fromkeys("\u2212\u2013\u2014\u2010\u2011\u2012\u2796", "-"),
        **dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060", ""),
        "\u2795": "+",
        # In Windows-1252, a times sign and a no-break space happen to be this letter in UTF-8.
        "\u05e0": "* ",
    }
)
# In a link or a Keen seed, a # is followed by the puzzle.
_LINK_CODE = r"[vV]\d++\.\w++\.(?:[a-zA-Z]{1,2}\d|0\.)"
_COMMENT = re.compile(rf"(?<![^ ,;])#(?!{_LINK_CODE})|(?<!html)#(?!\d|(?<=/#)[vV]\d|{_LINK_CODE})")
# JSON is an object, or an array of them. Other brackets hold lists of cages, as programs have them.
_SPACE = r"(?:\s|#.*+)*+"
_OBJECT = rf"\{{(?!{_SPACE}[\d(\[\\]|[\w ]++\}})"
_JSON_START = re.compile(
    rf"[ \t\xa0\ufeff,]*+(?={_OBJECT}|(?:\[{_SPACE})++(?:{_OBJECT}|\]|\Z)|(?:\[{_SPACE}){{9}})"
)
_ONLY_OPENS = re.compile(rf"(?:[\[{{]{_SPACE}){{1,8}}\Z")
# What lies between the parts of a puzzle: a ruled line, brackets, or a percent sign.
_DIVIDER = re.compile(r"([-=*~`])\1{2,}|[\[\](){}%][\[\](){}%.,; ]*")
# Lines that hold nothing are passed in one step, as there may be millions.
_BLANK = r'(?:[^\S\n]|[",;\x1a\ufeff\u200b])*+'
_EMPTY_LINES = re.compile(
    rf"(?:\n++|{_BLANK}(?:#(?!{_LINK_CODE}).*+|(?:([-=*~`])\1{{2,}}+|[\]()}}%]++){_BLANK})?\n)++"
)
_LAST_NUMBER_COMMENT = re.compile(rf"(?s:.*)(?m:^){_BLANK}#{_BLANK}(\d{{1,19}}){_BLANK}\n")

Parsed = TypeVar("Parsed")


@dataclass(slots=True, eq=False)
class Line:
    """`words` are split at blanks and at a spreadsheet's separators. `comment` followed a #.

    `gap` counts the blank and comment lines just above, and `comment_number` is the N of the last
    `# N` among them. `offset` counts the characters before the line.
    """

    number: int
    text: str
    words: list[str]
    comment: str
    gap: int
    comment_number: int | None
    offset: int
    parses: dict[object, Any] = field(default_factory=dict, repr=False)


def once_per_line(parse: Callable[[Line], Parsed]) -> Callable[[Line], Parsed]:
    """Keep the result with the line, which every reader may try at every possible start."""

    @wraps(parse)
    def parse_once(line: Line) -> Parsed:
        if parse not in line.parses:
            line.parses[parse] = parse(line)
        result: Parsed = line.parses[parse]
        return result

    return parse_once


class TooLongError(LimitError):
    """A puzzle's text is past the limit, whichever format it is in."""

    @classmethod
    def at(cls, line: int) -> "TooLongError":
        return cls(
            f"line {line}: one puzzle's text is past the limit of {MAX_PUZZLE_BYTES >> 20} MiB "
            f"or {_MOST_LINES:,} lines"
        )


class DefiniteError(ReadError):
    """The lines are surely of this format, so no other is tried."""


def quoted(text: str) -> str:
    return repr(text if len(text) <= 60 else f"{text[:57]}...")


def unexpected(line: Line, expected: str, found: str | None = None) -> ReadError:
    return ReadError(f"line {line.number}: found {found or quoted(line.text)}; expected {expected}")


def located(error: KenKenError, place: str) -> KenKenError:
    """`error` as one of reading, with `place` before its message."""
    kind = LimitError if isinstance(error, LimitError) else ReadError
    return kind(f"{place}: {error.reason}", advice=error.advice)


@contextmanager
def errors_at(line: Line) -> Iterator[None]:
    try:
        yield
    except KenKenError as error:
        raise located(error, f"line {line.number}") from None


class Lines:
    """Lines are held from the last `release`, and `index` counts from there.

    Lines end where JSON starts, if `stops_at_json`, because JSON may be one endless line.
    They also end at a `rule_line`, until that is taken, so that no reader can skip over one.
    """

    def __init__(self, text: DecodedStream, stops_at_json: bool) -> None:
        self.index = 0
        self.at_json = False
        self.rule_line: Line | None = None
        self._text = text
        self._stops_at_json = stops_at_json
        self._held: list[Line] = []
        self._comment_number: int | None = None
        self._in_long_line = False
        self._last_number = text.line - 1

    def peek(self, ahead: int = 0) -> Line | None:
        while self.index + ahead >= len(self._held):
            if not self._hold_another(wait=True):
                return None
        return self._held[self.index + ahead]

    def peek_without_waiting(self) -> Line | None:
        """The next line if it has arrived: a whole puzzle must not be held up in a pipe."""
        text = self._text
        while not text.may_block and text.unread < CHUNK and text.read_more():
            pass
        if self.index < len(self._held) or self._hold_another(wait=False):
            return self._held[self.index]
        return None

    def take(self, expected: str) -> Line:
        line = self.peek()
        if line is None:
            found = "the start of JSON" if self.at_json else "the end of the file"
            found = quoted(self.rule_line.text) if self.rule_line else found
            number = self._last_number or 1
            raise ReadError(f"line {number}: found {found} next; expected {expected}")
        self.index += 1
        return line

    def skip_while(self, wanted: Callable[[Line], object]) -> list[Line]:
        start = self.index
        while (line := self.peek()) and wanted(line):
            self.index += 1
        return self._held[start : self.index]

    @property
    def number(self) -> int:
        """That of the first line not yet released."""
        return self._held[0].number if self._held else self._text.line

    def passed(self) -> list[Line]:
        return self._held[: self.index]

    def release(self, count: int) -> None:
        del self._held[:count]
        self.index = 0

    def _hold_another(self, wait: bool) -> bool:
        text = self._text
        while not self.rule_line and (end := self._end_of_line(wait)) is not None:
            empty = _EMPTY_LINES.match(text.buffer, text.position)
            end = empty.end() if empty else end
            number, offset, raw = text.line, text.consumed, text.buffer[text.position : end]
            text.advance_to(end)
            if self._held and text.consumed - self._held[0].offset > MAX_PUZZLE_BYTES:
                raise self._too_long()
            if empty:
                if "#" in raw and (last := _LAST_NUMBER_COMMENT.match(raw)):
                    self._comment_number = int(last[1])
                continue
            if len(raw) > _MOST_WORDS and len(_words(raw, _MOST_WORDS)) > _MOST_WORDS:
                self.release(len(self._held))
                raise TooLongError(f"line {number}: found more on one line than any puzzle has")
            content, comment = _tidy(raw)
            if not content:
                continue
            gap = number - self._last_number - 1
            line = Line(
                number, content, _words(content), comment, gap, self._comment_number, offset
            )
            if is_rule_line(content):
                self.rule_line = line
                break
            self._held.append(line)
            self._comment_number, self._last_number = None, number
            if len(self._held) > _MOST_LINES:
                raise self._too_long()
            return True
        return False

    def _end_of_line(self, wait: bool) -> int | None:
        text = self._text
        if self._in_long_line:
            self._in_long_line = False
            text.skip_past("\n")
        while True:
            start = self._stops_at_json and _JSON_START.match(text.buffer, text.position)
            is_undecided = start and _ONLY_OPENS.match(text.buffer, start.end())
            if is_undecided and text.unread < CHUNK and not text.has_ended:
                if not wait:
                    return None
                text.read_more()
                continue
            self.at_json = bool(start)
            if start:
                text.advance_to(start.end())
                return None
            end = text.buffer.find("\n", text.position) + 1
            if (end or len(text.buffer)) - text.position > MAX_PUZZLE_BYTES:
                self._in_long_line = True
                raise self._too_long()
            if end:
                return end
            if not (wait or text.has_ended):
                return None
            if not text.read_more():
                return len(text.buffer) if text.unread else None

    def _too_long(self) -> TooLongError:
        error = TooLongError.at(self.number)
        self.release(len(self._held))
        return error


def _words(text: str, most_splits: int = -1) -> list[str]:
    return text.replace(",", " ").replace(";", " ").split(maxsplit=most_splits)


def _tidy(raw: str) -> tuple[str, str]:
    """A line's content and its comment."""
    if not raw.isascii():
        raw = raw.translate(_PLAIN_SIGNS)
    # Spreadsheets add quotes and empty cells. DOS ends a file with Ctrl-Z.
    content, comment = " ".join(raw.replace('"', " ").split()), ""
    if "#" in content and (mark := _COMMENT.search(content)):
        content, comment = content[: mark.start()], content[mark.end() :]
    content = content.strip(" ,;\x1a")
    return "" if _DIVIDER.fullmatch(content) else content, comment.strip(" ,;")


class Reader(NamedTuple):
    """Reads one of the ways in which a format lays a puzzle out in lines.

    `read` takes one puzzle, or raises at the first line that does not fit. A line that `is_part` of
    a puzzle is never a title. `opens(above, line)` tells where a broken puzzle ends: whether `line`
    looks like the first of the next one.
    """

    read: Callable[[Lines, ReadOptions], Puzzle]
    is_part: Callable[[Line], object]
    opens: Callable[[Line, Line], object]


def one_line_reader(
    mark: re.Pattern[str], parse: Callable[[re.Match[str], ReadOptions], Puzzle], expected: str
) -> Reader:
    """For a format whose puzzle is one line, which may be an address."""

    @once_per_line
    def find(line: Line) -> re.Match[str] | None:
        return mark.search(unquote(line.text[:_LONGEST_LINK]))

    def read(lines: Lines, options: ReadOptions) -> Puzzle:
        if not (match := find(line := lines.take(expected))):
            raise unexpected(line, expected)
        try:
            return parse(match, options)
        except KenKenError as error:
            kind = LimitError if isinstance(error, LimitError) else DefiniteError
            raise kind(f"line {line.number}: {error.reason}", advice=error.advice) from None

    return Reader(read, find, lambda above, line: find(line))


class ErrorBudget:
    """Stops the search for the next puzzle in what is evidently no file of puzzles."""

    def __init__(self, text: DecodedStream) -> None:
        self._text = text
        self.renew()

    def renew(self) -> None:
        self._faults, self._start, self._first_line = 0, self._text.consumed, self._text.line

    def spend(self, line: int, faults: int = 1) -> None:
        """After too many faults since the last puzzle, raise to stop reading at `line`."""
        self._faults += faults
        characters, lines = self._text.consumed - self._start, self._text.line - self._first_line
        is_long = characters > _MANY_CHARACTERS or lines > _MANY_LINES
        if self._faults >= (_FEW_FAULTS if is_long else MOST_FAULTS) or lines > 2 * _MANY_LINES:
            raise ReadError(f"line {line}: reading stops here, after so much that is no puzzle")
