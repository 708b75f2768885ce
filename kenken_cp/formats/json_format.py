"""The `json` format: a puzzle as a record."""

import json
from typing import Any

from kenken_cp.errors import KenKenError, PuzzleError
from kenken_cp.formats.clues import OPERATORS, verified_puzzle, whole_number
from kenken_cp.formats.lines import located
from kenken_cp.limits import require_size
from kenken_cp.operators import Op
from kenken_cp.puzzle import Cage, Puzzle

VERSION = 1
# Past this a JSON number loses digits in JavaScript, and in many other readers.
_LARGEST_NUMBER = 2**53


def write(puzzle: Puzzle) -> str:
    return json.dumps(to_record(puzzle), separators=(",", ":")) + "\n"


def to_record(puzzle: Puzzle) -> dict[str, Any]:
    record: dict[str, Any] = {"version": VERSION}
    if puzzle.id is not None:
        record["id"] = puzzle.id
    record["size"] = puzzle.size
    record["cages"] = [
        {
            "op": cage.op.value,
            "target": cage.target if cage.target <= _LARGEST_NUMBER else str(cage.target),
            "cells": [list(cell) for cell in cage.cells],
        }
        for cage in puzzle.cages
    ]
    for name, rows in ("solution", puzzle.solution), ("grid", puzzle.grid):
        if rows is not None:
            record[name] = [list(row) for row in rows]
    return record


def from_record(record: object) -> Puzzle:
    """The puzzle in a decoded JSON value. Unknown fields are ignored."""
    if not isinstance(record, dict):
        raise PuzzleError(f'found {_shown(record)}; expected an object with "size" and "cages"')
    version = record.get("version")
    if version is not None and (type(version) is not int or version != VERSION):
        raise PuzzleError(
            f"found version {_shown(version)}; expected {VERSION}, the newest that is known here"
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
    return verified_puzzle(size, cages, record.get("solution"), id=id, grid=record.get("grid"))


def id_in(record: object) -> str | None:
    id = record.get("id") if isinstance(record, dict) else None
    return str(id) if type(id) in (str, int) else None


def _cage(record: object) -> Cage:
    if not isinstance(record, dict):
        raise PuzzleError(f'found {_shown(record)}; expected "op", "target" and "cells"')
    cells = _field(record, "cells", list, "a list of [row, column]")
    target = record.get("target")
    if isinstance(target, str) and target.isdecimal():
        target = whole_number(target)
    else:
        target = _field(record, "target", int, "a whole number or a string of digits")
    if len(cells) == 1 and record.get("op") in (None, ""):
        return Cage(Op.GIVEN, target, cells)
    op = _field(record, "op", str, f"one of {' '.join(Op)}")
    return Cage(OPERATORS.get(op, op), target, cells)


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
