"""JSON from a stream, one puzzle at a time, even from an array that never ends."""

import json
import re
from collections.abc import Generator, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from kenken_cp.core.errors import KenKenError, ReadError
from kenken_cp.core.limits import MAX_PUZZLE_BYTES
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.catalogue import Found, ReadOptions, Unparsed, with_id
from kenken_cp.formats.decoding import CHUNK, DecodedStream
from kenken_cp.formats.json_format import from_record, has_our_shape, id_in, is_cage
from kenken_cp.formats.parsing.clues import number_too_long
from kenken_cp.formats.parsing.lines import ErrorBudget, TooLongError, located, quoted

# After broken JSON, reading resumes at an object that starts a line or an item and is no cage.
_PUZZLE_KEY = r'"(?!op"|target"|cells")[^"\n]{0,99}'
_NEXT_LINE = rf'\n[ \t]{{0,99}}(?=\{{\s{{0,99}}(?:{_PUZZLE_KEY}["\n]|[^\s"]))'
_NEXT_ITEM = rf'{_NEXT_LINE}|,[ \t]{{0,99}}(?=\{{\s{{0,99}}{_PUZZLE_KEY}")'
_LONGEST_MATCH = 310
_LONGEST_TOKEN = len("\\ud83d\\ude00")


class _RepeatError(ReadError):
    """Well-formed JSON that gives a field two values."""


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        for name, value in pairs:
            if value != record[name]:
                raise _RepeatError(f"found two different values for {quoted(name)}; expected one")
    return record


def _fraction(text: str) -> int | float:
    """Data frames write 12 as 12.0. A longer one may have lost digits, so it stays a float."""
    return int(float(text)) if re.fullmatch(r"\d{1,15}\.0+", text) else float(text)


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_float=_fraction)
# Faster, and enough to find a value's end and its id.
_LAX_DECODER = json.JSONDecoder(parse_float=_fraction)


class JsonReader:
    """The puzzles of the object or array that `text` is at.

    If it `defers`, well-formed records come unparsed.
    """

    def __init__(
        self, text: DecodedStream, options: ReadOptions, defers: bool, budget: ErrorBudget
    ) -> None:
        self._text = text
        self._options = options
        self._defers = defers
        self._budget = budget

    def __iter__(self) -> Iterator[Found]:
        text = self._text
        if text.buffer[text.position] == "{":
            yield from self._read_puzzle(_NEXT_LINE)
            return
        opening, start = text.line, text.consumed
        text.advance_to(text.position + 1)
        self._budget.spend(opening)  # or empty arrays could go on for ever
        is_whole, cages = True, list[Any]()
        while (character := _next_item(text)) not in ("]", ""):
            is_whole = yield from self._read_puzzle(_NEXT_ITEM, cages)
            if cages and (not is_whole or text.consumed - start > MAX_PUZZLE_BYTES):
                raise ReadError(f"line {text.line}: reading stops here, in a broken list of cages")
        if cages and character:
            self._budget.renew()
            yield _puzzle_in(cages, opening, self._options)
        if character:
            text.advance_to(text.position + 1)
        elif is_whole:
            message = f"found the end of the file; expected ] to close the array of line {opening}"
            yield ReadError(f"line {text.line}: {message}")

    def _read_puzzle(
        self, resume_at: str, cages: list[Any] | None = None
    ) -> Generator[Found, None, bool]:
        """Yield one puzzle or error, and return whether its JSON was well formed.

        If the array turns out to be one puzzle's list of cages, its items go to `cages`.
        """
        text, line = self._text, self._text.line
        try:
            record, source = self._take_record()
        except KenKenError as error:
            yield error
            self._budget.spend(line)
            text.skip_past(resume_at, _LONGEST_MATCH)
            return False
        if cages is not None and (cages or is_cage(record)):
            cages.append(record)
            return True
        id = id_in(record)
        if source is None:
            yield with_id(_puzzle_in(record, line, self._options), id)
        else:
            yield Unparsed(partial(_parse, source, line, self._options), id)
        # Judged by the shape alone, so that deferring changes nothing.
        if has_our_shape(record):
            self._budget.renew()
        else:
            self._budget.spend(text.line)
        return True

    def _take_record(self) -> tuple[Any, str | None]:
        """The value, and its text if that is still to be decoded strictly."""
        if not self._defers:
            with suppress(_RepeatError):
                return _take_value(self._text, _DECODER)[0], None
        return _take_value(self._text, _LAX_DECODER)


def _parse(source: str, line: int, options: ReadOptions) -> Puzzle | KenKenError:
    try:
        record, _ = _decode(source, 0, _DECODER)
    except _RepeatError as error:
        return located(error, f"line {line}")
    except RecursionError:
        return _too_deep(line)
    return _puzzle_in(record, line, options)


def _puzzle_in(record: object, line: int, options: ReadOptions) -> Puzzle | KenKenError:
    try:
        return from_record(record, options)
    except KenKenError as error:
        return located(error, f"line {line}")


def _next_item(text: DecodedStream) -> str:
    """Move to the next character that is not blank, a comma or in a comment."""
    while True:
        passed = re.compile(r"(?:[\s,]+|#[^\n]*\n)*+").match(text.buffer, text.position)
        text.advance_to(passed.end() if passed else text.position)
        character = text.buffer[text.position : text.position + 1]
        if character not in ("", "#") or text.unread > MAX_PUZZLE_BYTES or not text.read_more():
            return character


def _take_value(text: DecodedStream, decoder: json.JSONDecoder) -> tuple[Any, str]:
    while True:
        try:
            value, end = _decode(text.buffer, text.position, decoder)
        except json.JSONDecodeError as error:
            if not (_may_be_cut_short(error) and _read_on(text)):
                raise _syntax_error(error, text) from None
        except RecursionError:
            raise _too_deep(text.line) from None
        except _RepeatError:
            raise
        except ValueError:
            raise located(number_too_long(), f"line {text.line}") from None
        else:
            if end - text.position > MAX_PUZZLE_BYTES:
                raise TooLongError.at(text.line)
            source = text.buffer[text.position : end]
            text.advance_to(end)
            return value, source


def _too_deep(line: int) -> ReadError:
    return ReadError(f"line {line}: found JSON nested too deeply for a puzzle")


def _decode(buffer: str, position: int, decoder: json.JSONDecoder) -> tuple[Any, int]:
    try:
        return decoder.raw_decode(buffer, position)
    except json.JSONDecodeError as error:
        if not buffer.startswith(("#", "\xa0"), error.pos):
            raise
    # JSON has no comments or no-break spaces, but files that people edit do.
    blanked = re.sub(
        r'("(?:[^"\\\n]|\\.)*+"?)|#.*|\xa0',
        lambda match: match[1] or " " * len(match[0]),
        buffer[position:],
    )
    return decoder.raw_decode(buffer[:position] + blanked, position)


def _may_be_cut_short(error: json.JSONDecodeError) -> bool:
    if error.msg.startswith("Unterminated string"):
        return True
    return len(error.doc) - error.pos <= _LONGEST_TOKEN and "\n" not in error.doc[error.pos :]


def _read_on(text: DecodedStream) -> bool:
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


def _syntax_error(error: json.JSONDecodeError, text: DecodedStream) -> ReadError:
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
