"""JSON from a stream, one puzzle at a time, even from an array that never ends."""

import json
import re
from collections.abc import Generator, Iterator
from typing import Any

from kenken_cp.errors import KenKenError, ReadError
from kenken_cp.formats.catalogue import Found, ReadOptions
from kenken_cp.formats.clues import number_too_long
from kenken_cp.formats.decoding import CHUNK, Text
from kenken_cp.formats.json_format import from_record, id_in
from kenken_cp.formats.lines import TooLongError, located, quoted
from kenken_cp.limits import MAX_PUZZLE_BYTES
from kenken_cp.puzzle import Puzzle

# After broken JSON, reading resumes at an object that starts a line or an item and is no cage.
_PUZZLE_KEY = r'"(?!op"|target"|cells")[^"\n]{0,99}'
_NEXT_LINE = rf'\n[ \t]{{0,99}}(?=\{{\s{{0,99}}(?:{_PUZZLE_KEY}["\n]|[^\s"]))'
_NEXT_ITEM = rf'{_NEXT_LINE}|,[ \t]{{0,99}}(?=\{{\s{{0,99}}{_PUZZLE_KEY}")'
_LONGEST_MATCH = 310
_LONGEST_TOKEN = len("\\ud83d\\ude00")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        for name, value in pairs:
            if value != record[name]:
                raise ReadError(f"found two different values for {quoted(name)}; expected one")
    return record


def _fraction(text: str) -> int | float:
    """Data frames write 12 as 12.0. A longer one may have lost digits, so it stays a float."""
    return int(float(text)) if re.fullmatch(r"\d{1,15}\.0+", text) else float(text)


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_float=_fraction)


def read_json(text: Text, options: ReadOptions) -> Iterator[Found]:
    """The puzzles of the object or array that `text` is at, each with its id if it has one."""
    if text.buffer[text.position] == "{":
        yield from _read_puzzle(text, _NEXT_LINE, options)
        return
    opening = text.line
    text.advance_to(text.position + 1)
    is_whole = True
    while (character := _next_item(text)) not in ("]", ""):
        is_whole = yield from _read_puzzle(text, _NEXT_ITEM, options)
    if character:
        text.advance_to(text.position + 1)
    elif is_whole:
        message = f"found the end of the file; expected ] to close the array of line {opening}"
        yield ReadError(f"line {text.line}: {message}"), None


def _next_item(text: Text) -> str:
    """Move to the next character that is not blank, a comma or in a comment."""
    while True:
        passed = re.compile(r"(?:[\s,]+|#[^\n]*\n)*+").match(text.buffer, text.position)
        text.advance_to(passed.end() if passed else text.position)
        character = text.buffer[text.position : text.position + 1]
        if character not in ("", "#") or text.unread > MAX_PUZZLE_BYTES or not text.read_more():
            return character


def _read_puzzle(text: Text, resume_at: str, options: ReadOptions) -> Generator[Found, None, bool]:
    """Yield one puzzle or error, and return whether its JSON was well formed."""
    place = f"line {text.line}"
    try:
        record = _take_value(text)
    except KenKenError as error:
        yield error, None
        _skip_to(re.compile(resume_at), text)
        return False
    try:
        puzzle: Puzzle | KenKenError = from_record(record, options)
    except KenKenError as error:
        puzzle = located(error, place)
    yield puzzle, id_in(record)
    return True


def _take_value(text: Text) -> Any:
    while True:
        try:
            value, end = _decode(text.buffer, text.position)
        except json.JSONDecodeError as error:
            if not (_may_be_cut_short(error) and _read_on(text)):
                raise _syntax_error(error, text) from None
        except RecursionError:
            raise ReadError(
                f"line {text.line}: found JSON nested too deeply for a puzzle"
            ) from None
        except ValueError as error:
            cause = error if isinstance(error, ReadError) else number_too_long()
            raise located(cause, f"line {text.line}") from None
        else:
            if end - text.position > MAX_PUZZLE_BYTES:
                raise TooLongError.at(text.line)
            text.advance_to(end)
            return value


def _decode(buffer: str, position: int) -> tuple[Any, int]:
    try:
        return _DECODER.raw_decode(buffer, position)
    except json.JSONDecodeError as error:
        if not buffer.startswith(("#", "\xa0"), error.pos):
            raise
    # JSON has no comments or no-break spaces, but files that people edit do.
    blanked = re.sub(
        r'("(?:[^"\\\n]|\\.)*+"?)|#.*|\xa0',
        lambda match: match[1] or " " * len(match[0]),
        buffer[position:],
    )
    return _DECODER.raw_decode(buffer[:position] + blanked, position)


def _may_be_cut_short(error: json.JSONDecodeError) -> bool:
    if error.msg.startswith("Unterminated string"):
        return True
    return len(error.doc) - error.pos <= _LONGEST_TOKEN and "\n" not in error.doc[error.pos :]


def _read_on(text: Text) -> bool:
    """Read enough to make another try worth while, so that a long value is not decoded often."""
    tried, has_read = text.unread, False
    if tried > MAX_PUZZLE_BYTES:
        raise TooLongError.at(text.line)
    while text.read_more():
        has_read = True
        is_balanced = text.buffer.count("{") <= text.buffer.count("}")
        if tried < CHUNK or is_balanced or text.unread > min(2 * tried, MAX_PUZZLE_BYTES):
            break
    return has_read


def _syntax_error(error: json.JSONDecodeError, text: Text) -> ReadError:
    # The position in the buffer may have moved since, but the value is still all that is unread.
    start = len(error.doc) - text.unread
    line = text.line + error.doc.count("\n", start, error.pos)
    rest = error.doc[error.pos : error.pos + 30].partition("\n")[0]
    found = (
        quoted(rest) if rest else f"the end of the {'line' if error.doc[error.pos :] else 'file'}"
    )
    reason = error.msg.removesuffix(" at").removesuffix(" starting")
    within = f", on line {line}" if line != text.line else ""
    return ReadError(
        f"line {text.line}: invalid JSON{within}: found {found}; {reason[0].lower()}{reason[1:]}"
    )


def _skip_to(pattern: re.Pattern[str], text: Text) -> None:
    while not (match := pattern.search(text.buffer, text.position)):
        text.advance_to(max(text.position, len(text.buffer) - _LONGEST_MATCH))
        if not text.read_more():
            text.advance_to(len(text.buffer))
            return
    text.advance_to(match.end())
