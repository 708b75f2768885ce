"""The `json` format: a puzzle as a record."""

import json
from typing import Any

from kenken_cp.digits import are_usual, as_digits
from kenken_cp.errors import KenKenError, PuzzleError
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.clues import verified_puzzle, whole_number
from kenken_cp.formats.lines import located
from kenken_cp.limits import require_size
from kenken_cp.operators import OPERATORS, Op, spellings
from kenken_cp.puzzle import Cage, Puzzle, entries_in, is_classic

# A classic puzzle keeps the version that every release reads.
_CLASSIC_VERSION, _VARIANT_VERSION = 1, 2
# Past this a JSON number loses digits in JavaScript, and in many other readers.
_LARGEST_NUMBER = 2**53
_NO_OPTIONS = ReadOptions()


def write(puzzle: Puzzle) -> str:
    return json.dumps(to_record(puzzle), separators=(",", ":")) + "\n"


def to_record(puzzle: Puzzle) -> dict[str, Any]:
    classic = is_classic(puzzle)
    record: dict[str, Any] = {"version": _CLASSIC_VERSION if classic else _VARIANT_VERSION}
    if puzzle.id is not None:
        record["id"] = puzzle.id
    record["size"] = puzzle.size
    if not are_usual(puzzle.digits):
        record["digits"] = list(puzzle.digits)
    record["cages"] = [
        {
            "op": cage.op.value,
            "target": cage.target if abs(cage.target) <= _LARGEST_NUMBER else str(cage.target),
            "cells": [list(cell) for cell in cage.cells],
        }
        for cage in puzzle.cages
    ]
    entries = puzzle.grid if classic else entries_in(puzzle)
    for name, rows in ("solution", puzzle.solution), ("grid", entries):
        if rows is not None:
            record[name] = [list(row) for row in rows]
    if puzzle.marks is not None:
        record["marks"] = [[list(cell) for cell in row] for row in puzzle.marks]
    return record


def from_record(record: object, options: ReadOptions = _NO_OPTIONS) -> Puzzle:
    """The puzzle in a decoded JSON value. Unknown fields are ignored."""
    if not isinstance(record, dict):
        raise PuzzleError(f'found {_shown(record)}; expected an object with "size" and "cages"')
    version = record.get("version")
    if version is not None and (type(version) is not int or not 1 <= version <= _VARIANT_VERSION):
        raise PuzzleError(
            f"found version {_shown(version)}; "
            f"expected {_CLASSIC_VERSION} or {_VARIANT_VERSION}, the newest that is known here"
        )
    size = _field(record, "size", int, "a whole number")
    require_size(size)
    cages = []
    for number, cage in enumerate(_field(record, "cages", list, "a list of cages"), 1):
        try:
            cages.append(_cage(cage))
        except KenKenError as error:
            raise located(error, f"cage {number}") from None
    id = id_in(record)
    if id is None and record.get("id") is not None:
        raise PuzzleError(f'found {_shown(record["id"])} as "id"; expected text')
    own = record.get("digits")
    return verified_puzzle(
        size,
        cages,
        record.get("solution"),
        digits=options.digits_given(None if own is None else as_digits(own, size)),
        id=id,
        grid=record.get("grid"),
        marks=_in_rows(record.get("marks"), size),
    )


def _in_rows(marks: Any, size: int) -> Any:
    """Marks come as N rows of N lists, or as N*N lists."""
    if not isinstance(marks, list) or len(marks) != size * size:
        return marks
    if size == 1 and isinstance(marks[0], list) and list in map(type, marks[0]):
        return marks
    return [marks[start : start + size] for start in range(0, len(marks), size)]


def id_in(record: object) -> str | None:
    id = record.get("id") if isinstance(record, dict) else None
    return str(id) if type(id) in (str, int) else None


def _cage(record: object) -> Cage:
    if not isinstance(record, dict):
        raise PuzzleError(f'found {_shown(record)}; expected "op", "target" and "cells"')
    cells = _field(record, "cells", list, "a list of [row, column]")
    target = record.get("target")
    if isinstance(target, str) and target.removeprefix("-").isdecimal():
        target = whole_number(target)
    else:
        target = _field(record, "target", int, "a whole number or a string of digits")
    if len(cells) == 1 and record.get("op") in (None, ""):
        return Cage(Op.GIVEN, target, cells)
    op = _field(record, "op", str, f"one of {' '.join(Op)}")
    return Cage(op if op in OPERATORS else spellings().get(op.lower(), op), target, cells)


def _field(record: dict[str, Any], name: str, kind: type, expected: str) -> Any:
    value = record.get(name)
    if type(value) is not kind:
        found = f'{_shown(value)} as "{name}"' if name in record else f'no "{name}"'
        raise PuzzleError(f"found {found}; expected {expected}")
    return value


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    return f"{json.dumps(value):.40}"
