"""The lines that hold something, tidied, with a cursor that can go back to a puzzle's start."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, NamedTuple, TypeVar

from kenken_cp.core.digits import FULL_WIDTH
from kenken_cp.core.errors import KenKenError, LimitError, ReadError
from kenken_cp.core.limits import MAX_PUZZLE_BYTES, MAX_SIZE, MAX_SOLVING_SIZE
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.decoding import CHUNK, DecodedStream
from kenken_cp.formats.parsing.stated_rules import is_rule_line

# A clue for each cell and two grids, with room for headers and titles.
_MOST_LINES = MAX_SIZE**2 + 4 * MAX_SIZE
# Doubtful lines past this many are skipped together, or they would be scanned again and again.
LONG_RUN = 20
# A line that is a whole puzzle counts as this many typical ones.
WHOLE_PUZZLE = 4
# A cage for each cell, as wordy as `+ 12 (10, 10); `, with room to spare.
_MOST_WORDS = 8 * MAX_SIZE**2
# How far the end of a doubtful puzzle is looked for: past that of any that could be solved.
_NEAR_LINES = MAX_SOLVING_SIZE**2 + 4 * MAX_SOLVING_SIZE
_NEAR_CHARACTERS = 128 * 1024
_MOST_FAULTS = 500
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


class Lines:
    """Lines are held from the last `release`, and `index` counts from there.

    Lines end where JSON starts, if `stops_at_json`, because JSON may be one endless line.
    They also end at a `rule_line`, until that is taken, so that no reader can skip over one.
    """

    def __init__(self, text: DecodedStream, stops_at_json: bool) -> None:
        self.index = 0
        self.at_json = False
        self.rule_line: Line | None = None
        self._is_near_only = False
        self._text = text
        self._stops_at_json = stops_at_json
        self._held: list[Line] = []
        self._gap = 0
        self._comment_number: int | None = None
        self._in_long_line = False
        self._last_number = 1

    def peek(self, ahead: int = 0) -> Line | None:
        wanted, held = self.index + ahead, self._held
        while wanted >= len(held):
            if not self._hold_another(wait=True):
                return None
        line = held[wanted]
        is_far = wanted > _NEAR_LINES or line.offset - held[0].offset > _NEAR_CHARACTERS
        return None if is_far and self._is_near_only else line

    @contextmanager
    def near_only(self) -> Iterator[None]:
        """Meanwhile the lines seem to end early, so that rubbish is not scanned to its end."""
        before, self._is_near_only = self._is_near_only, True
        try:
            yield
        finally:
            self._is_near_only = before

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
            raise ReadError(f"line {self._last_number}: found {found} next; expected {expected}")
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

    def arrived(self) -> list[Line]:
        """The lines from the cursor on that have been looked at."""
        return self._held[self.index :]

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
                self._gap += text.line - number
                if "#" in raw and (last := _LAST_NUMBER_COMMENT.match(raw)):
                    self._comment_number = int(last[1])
                continue
            if len(raw) > _MOST_WORDS and len(_words(raw, _MOST_WORDS)) > _MOST_WORDS:
                self.release(len(self._held))
                raise TooLongError(f"line {number}: found more on one line than any puzzle has")
            content, comment = _tidy(raw)
            if not content:
                self._gap += 1
                if comment.isdecimal() and len(comment) < 20:
                    self._comment_number = int(comment)
                continue
            words = _words(content)
            line = Line(number, content, words, comment, self._gap, self._comment_number, offset)
            if is_rule_line(content):
                self.rule_line = line
                break
            self._held.append(line)
            self._gap, self._comment_number, self._last_number = 0, None, number
            if len(self._held) > _MOST_LINES:
                raise self._too_long()
            return True
        return False

    def _end_of_line(self, wait: bool) -> int | None:
        text = self._text
        if self._in_long_line:
            self._drop_rest_of_line()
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

    def _drop_rest_of_line(self) -> None:
        text = self._text
        self._in_long_line = False
        while not (end := text.buffer.find("\n", text.position) + 1):
            text.advance_to(len(text.buffer))
            if not text.read_more():
                return
        text.advance_to(end)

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

    `read` takes one puzzle, or raises at the first line that does not fit. `skip` is called only
    when no reader could read: it moves past what seems to be the broken puzzle, and counts the
    lines there that are typical of the format. A line that `is_part` of a puzzle is never a title.
    """

    read: Callable[[Lines, ReadOptions], Puzzle]
    skip: Callable[[Lines], int]
    is_part: Callable[[Line], object]


def one_line_reader(
    find: Callable[[str], re.Match[str] | None],
    parse: Callable[[re.Match[str], ReadOptions], Puzzle],
    expected: str,
) -> Reader:
    """For a format whose puzzle is one line, with a mark that `find` finds."""

    def read(lines: Lines, options: ReadOptions) -> Puzzle:
        line = lines.take(expected)
        if not (match := find(line.text[:_NEAR_CHARACTERS])):
            raise unexpected(line, expected)
        try:
            return parse(match, options)
        except KenKenError as error:
            reason = error.reason.removeprefix(f"line {line.number}: ")
            kind = LimitError if isinstance(error, LimitError) else DefiniteError
            raise kind(f"line {line.number}: {reason}", advice=error.advice) from None

    def skip(lines: Lines) -> int:
        return WHOLE_PUZZLE if find(lines.take(expected).text[:_NEAR_CHARACTERS]) else 0

    return Reader(read, skip, lambda line: find(line.text[:_NEAR_CHARACTERS]))


class ErrorBudget:
    """Stops the search for the next puzzle in what is evidently no file of puzzles."""

    def __init__(self, text: DecodedStream) -> None:
        self._text = text
        self.renew()

    def renew(self) -> None:
        self._faults, self._start, self._first_line = 0, self._text.consumed, self._text.line

    def spend(self, line: int) -> None:
        """Count a fault. After too many since the last puzzle, raise to stop reading at `line`."""
        self._faults += 1
        characters, lines = self._text.consumed - self._start, self._text.line - self._first_line
        is_long = characters > _MANY_CHARACTERS or lines > _MANY_LINES
        if self._faults >= (_FEW_FAULTS if is_long else _MOST_FAULTS) or lines > 2 * _MANY_LINES:
            raise ReadError(f"line {line}: reading stops here, after so much that is no puzzle")
