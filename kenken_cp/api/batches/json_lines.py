"""JSON Lines without a Puzzle for each. A line that is at all unusual is left to the reader."""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Annotated, Any, BinaryIO, Literal

import msgspec
from msgspec import Meta, Raw

from kenken_cp.api.loading import rejoined
from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import KenKenError
from kenken_cp.core.limits import MOST_LISTED_CELLS
from kenken_cp.core.puzzle import Puzzle, is_classic
from kenken_cp.engine.interface import MOST_BATCH_SIZE, MOST_BATCH_TARGET, PlainPuzzle, plain_puzzle
from kenken_cp.formats.reading import ReadOptions, Unparsed, parsed, split_text

Content = Puzzle | KenKenError | Unparsed

_LONGEST_LINE = _READ_BYTES = 128 * 1024
_MOST_KINDS_KEPT = 1000
_BLANK = b"", b"\r"
# Fields that differ from one record to the next, and in which the reader never sees a rule.
_OWN_FIELD = re.compile(
    rb'"(id|seed|index|number|name|title|date|score)": ?(?:"[^"\\\0-\x1f]*"|-?\d{1,99})'
    rb'|"(solution)": ?\[[][\d, ]{1,2000}\]'
)

_Place = Annotated[int, Meta(ge=0, lt=MOST_BATCH_SIZE)]


class _Cage(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    op: Literal["+", "-", "*", "/", "=", "?"]
    target: Annotated[int, Meta(ge=0, le=MOST_BATCH_TARGET)]
    cells: Annotated[
        tuple[tuple[_Place, _Place], ...], Meta(min_length=1, max_length=MOST_LISTED_CELLS)
    ]


class _Record(msgspec.Struct, gc=False):
    size: Annotated[int, Meta(ge=1, le=MOST_BATCH_SIZE)]
    cages: Annotated[tuple[_Cage, ...], Meta(min_length=1)]
    id: str | int | None = None
    solution: Grid | None = None
    # Only a Puzzle can hold these.
    digits: None = None
    houses: None = None
    cage_repeats: None = None
    givens: None = None
    grid: None = None
    marks: None = None


class _AnyRecord(msgspec.Struct, gc=False):
    cages: Raw
    id: str | int | None = None


_decode_record = msgspec.json.Decoder(_Record).decode
_decode_any_record = msgspec.json.Decoder(_AnyRecord).decode


# A line's content; its plain puzzle, if it is ordinary; and whether the next has already arrived.
Line = tuple[Content, PlainPuzzle | None, bool]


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
            lines = dict(self._lines(texts[:-1], number))
            final = max(lines, default=-1)
            for index, (content, plain) in lines.items():
                yield content, plain, index < final
            if lines:
                last, number = texts[final] + b"\n", number + final + 1
            unread = b"\n".join(texts[final + 1 :])
            is_regular = all(text in _BLANK for text in texts[final + 1 : -1])
        # The reader sees the last record again, and so goes on as if it had read them all.
        seen = 1 if last else 0
        rest = rejoined(last + unread, stream, has_ended)
        contents = split_text(rest, self._source, self._options, number - seen)
        yield from ((content, None, False) for content in islice(contents, seen, None))

    def _lines(
        self, texts: list[bytes], first_number: int
    ) -> Iterator[tuple[int, tuple[Content, PlainPuzzle | None]]]:
        """Each by its index, as far as the first that is not blank or a whole record in UTF-8."""
        for index, text in enumerate(texts):
            if text in _BLANK:
                continue
            try:
                found, line = _decode_any_record(text), text.decode()
            except (msgspec.DecodeError, ValueError, RecursionError):
                return
            cages, id = bytes(found.cages), None if found.id is None else str(found.id)
            if not (cages.startswith(b"[") and b"{" in cages) or text.find(b"\r", 0, -1) >= 0:
                return
            parse = partial(_parsed, line, first_number + index, self._source, self._options)
            content = Unparsed(parse, id)
            yield index, (content, self._if_ordinary(text, cages, content))

    def _if_ordinary(self, text: bytes, cages: bytes, content: Unparsed) -> PlainPuzzle | None:
        """Its puzzle, if the reader would make no more of the line and warn of nothing."""
        try:
            record = _decode_record(text)
        except msgspec.DecodeError:
            return None
        # msgspec takes the last of two values for one field, and then there is a colon too many.
        if cages.count(b":") != len(_Cage.__struct_fields__) * len(record.cages):
            return None
        # The reader judges the rest, once for all lines that differ only in their own fields.
        others = text.replace(cages, b"[]", 1)
        kind = tuple(_OWN_FIELD.split(others))
        if kind not in self._harmless:
            puzzle = parsed(content)
            if not isinstance(puzzle, Puzzle) or puzzle.warnings or not is_classic(puzzle):
                return None
            if _repeats_a_field(others):  # its two values agree, but the next line's may not
                return None
            if len(self._harmless) > _MOST_KINDS_KEPT:
                self._harmless.clear()
            self._harmless.add(kind)
        return plain_puzzle(record.size, record.cages, record.solution)


def _repeats_a_field(text: bytes) -> bool:
    objects: list[list[tuple[str, Any]]] = []
    json.loads(text, object_pairs_hook=objects.append)
    return any(len(dict(pairs)) < len(pairs) for pairs in objects)


def _parsed(line: str, number: int, source: str, options: ReadOptions) -> Puzzle | KenKenError:
    return parsed(next(split_text(line + "\n", source, options, number)))


def json_line(record: dict[str, Any]) -> bytes:
    """As `json.dumps` writes it, with spaces and in ASCII."""
    line = msgspec.json.format(msgspec.json.encode(record), indent=0)
    return line if line.isascii() else json.dumps(record).encode()
