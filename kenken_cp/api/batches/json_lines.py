"""JSON Lines without a Puzzle for each. A line that is at all unusual is left to the reader."""

import json
from collections.abc import Iterator
from dataclasses import fields
from functools import partial
from itertools import islice
from types import NoneType
from typing import Annotated, Any, BinaryIO, Literal

import msgspec
from msgspec import Meta, Raw

from kenken_cp.api.loading import rejoined
from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import KenKenError
from kenken_cp.core.limits import MOST_LISTED_CELLS
from kenken_cp.core.puzzle import Puzzle, is_classic
from kenken_cp.engine.interface import MOST_BATCH_SIZE, MOST_BATCH_TARGET
from kenken_cp.formats.reading import ReadOptions, Unparsed, parsed, split_text

Content = Puzzle | KenKenError | Unparsed

_LONGEST_LINE = _READ_BYTES = 128 * 1024
_MOST_KINDS_KEPT = 10_000
# Fields that only a Puzzle can hold.
_OTHER_FIELDS = {each.name for each in fields(Puzzle)} - {"id", "size", "cages", "solution"}
_NUMBERS_ALIKE = bytes.maketrans(b"23456789", b"11111111")

_Place = Annotated[int, Meta(ge=0, lt=MOST_BATCH_SIZE)]


class _Cage(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    op: Literal["+", "-", "*", "/", "=", "?"]
    target: Annotated[int, Meta(ge=0, le=MOST_BATCH_TARGET)]
    cells: Annotated[
        tuple[tuple[_Place, _Place], ...], Meta(min_length=1, max_length=MOST_LISTED_CELLS)
    ]


class Record(msgspec.Struct, gc=False):
    size: Annotated[int, Meta(ge=1, le=MOST_BATCH_SIZE)]
    cages: Annotated[tuple[_Cage, ...], Meta(min_length=1)]
    id: str | int | None = None
    solution: Grid | None = None


class _AnyRecord(msgspec.Struct):
    cages: Annotated[list[Raw], Meta(min_length=1)]
    id: Any = None


_decode_record = msgspec.json.Decoder(Record).decode
_decode_any_record = msgspec.json.Decoder(_AnyRecord).decode
_decode_fields = msgspec.json.Decoder(dict[str, Raw]).decode


# A line's content; its Record too, if it is ordinary; and whether the next has already arrived.
Line = tuple[Content, Record | None, bool]


class JsonLines:
    """The same contents as `split_text` gives. From a line that is no whole record, it does."""

    def __init__(self, source: str, options: ReadOptions) -> None:
        self._source, self._options = source, options
        self._harmless: set[object] = set()

    def read(self, stream: BinaryIO) -> Iterator[Line]:
        read = getattr(stream, "read1", stream.read)
        last, unread, number, is_regular, has_ended = b"", b"", 1, True, False
        while is_regular and not has_ended and len(unread) < _LONGEST_LINE:
            data = read(_READ_BYTES)
            texts, has_ended = (unread + data).split(b"\n"), not data
            lines = list(self._lines(texts[:-1], number))
            yield from lines[:-1]
            if lines:
                yield lines[-1][0], lines[-1][1], False
                last, number = texts[len(lines) - 1] + b"\n", number + len(lines)
            unread, is_regular = b"\n".join(texts[len(lines) :]), len(lines) == len(texts) - 1
        # The reader sees the last record again, and so goes on as if it had read them all.
        seen = 1 if last else 0
        rest = rejoined(last + unread, stream, has_ended)
        contents = split_text(rest, self._source, self._options, number - seen)
        yield from ((content, None, False) for content in islice(contents, seen, None))

    def _lines(self, texts: list[bytes], first_number: int) -> Iterator[Line]:
        """As far as the first that is not a whole record in UTF-8."""
        for number, text in enumerate(texts, first_number):
            try:
                record = _decode_record(text)
            except (ValueError, RecursionError):
                record = None
            try:
                id, line = (record or _decode_any_record(text)).id, text.decode()
            except (ValueError, RecursionError):
                return
            if type(id) not in (str, int, NoneType) or text.find(b"\r", 0, -1) >= 0:
                return
            parse = partial(_parsed, line, number, self._source, self._options)
            content = Unparsed(parse, None if id is None else str(id))
            is_ordinary = record is not None and self._is_ordinary(text, record, content)
            yield content, record if is_ordinary else None, True

    def _is_ordinary(self, text: bytes, record: Record, content: Unparsed) -> bool:
        """Whether the reader would make no more of the line than `record`, and warn of nothing."""
        others = {name: bytes(value) for name, value in _decode_fields(text).items()}
        # msgspec takes the last of two values for one field, and then there is a colon too many.
        colons = len(others) + len(_Cage.__struct_fields__) * len(record.cages)
        del others["cages"]
        if text.count(b":") != colons + b"".join(others.values()).count(b":"):
            return False
        if not _OTHER_FIELDS.isdisjoint(others):
            return False
        # The reader judges the fields that it does not know, once for all that are of one kind.
        kind = tuple(map(_kind_of, others.items()))
        if kind not in self._harmless:
            puzzle = parsed(content)
            if not isinstance(puzzle, Puzzle) or puzzle.warnings or not is_classic(puzzle):
                return False
            if len(self._harmless) > _MOST_KINDS_KEPT:
                self._harmless.clear()
            self._harmless.add(kind)
        return True


def _kind_of(field: tuple[str, bytes]) -> object:
    """Without the numbers that differ from one record of a data set to the next."""
    name, value = field
    if name in ("id", "solution") or (name in ("seed", "index") and value.isdigit()):
        return name
    return field if value.isdigit() else (name, value.translate(_NUMBERS_ALIKE))


def _parsed(line: str, number: int, source: str, options: ReadOptions) -> Puzzle | KenKenError:
    return parsed(next(split_text(line + "\n", source, options, number)))


def json_line(record: dict[str, Any]) -> bytes:
    """As `json.dumps` writes it, with spaces and in ASCII."""
    line = msgspec.json.format(msgspec.json.encode(record), indent=0)
    return line if line.isascii() else json.dumps(record).encode()
