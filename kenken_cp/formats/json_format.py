"""The `json` format: a puzzle as a record."""

import json
import re
from dataclasses import replace
from typing import Any

from kenken_cp.core.digits import FULL_WIDTH, are_usual, as_digits
from kenken_cp.core.errors import KenKenError, PuzzleError
from kenken_cp.core.limits import MAX_SIZE, require_size
from kenken_cp.core.operators import Op, spellings
from kenken_cp.core.puzzle import Cage, Puzzle, entries_in, has_sudoku_rules, is_classic
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.parsing.clues import verified_puzzle, whole_number
from kenken_cp.formats.parsing.json_fields import field, shown, values_of
from kenken_cp.formats.parsing.lines import located
from kenken_cp.formats.parsing.stated_rules import NO_RECTANGLES, doubts_about_fields
from kenken_cp.formats.programs import gauguin

# A puzzle is written in the oldest version that holds it, so that the most releases read it.
_CLASSIC_VERSION, _VARIANT_VERSION, _HOUSES_VERSION = 1, 2, 3
# Past this a JSON number loses digits in JavaScript, and in many other readers.
_LARGEST_NUMBER = 2**53
_NO_OPTIONS = ReadOptions()
_SPELLINGS = spellings()
_SHAPE = 'an object with "size" and "cages"'
_FIELDS = frozenset(["version", "id", "size", "cages", "solution", "grid"])
_LATER_FIELDS = (
    ("digits", (list, tuple, range, str)),
    ("marks", (list, tuple)),
    ("houses", (list, tuple)),
    ("cage_repeats", (bool,)),
    ("givens", (list, tuple)),
)
_DIGITS = r"(?:[\d\W]|to)+"
_CAGE_FIELDS = frozenset(["op", "target", "cells"])


def write(puzzle: Puzzle) -> str:
    return json.dumps(to_record(puzzle), separators=(",", ":")) + "\n"


def to_record(puzzle: Puzzle) -> dict[str, Any]:
    classic = is_classic(puzzle)
    later = _HOUSES_VERSION if has_sudoku_rules(puzzle) else _VARIANT_VERSION
    record: dict[str, Any] = {"version": _CLASSIC_VERSION if classic else later}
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
    if puzzle.houses:
        record["houses"] = [[list(cell) for cell in house] for house in puzzle.houses]
    if not puzzle.cage_repeats:
        record["cage_repeats"] = False
    entries = puzzle.grid if classic else entries_in(puzzle)
    for name, rows in ("givens", puzzle.givens), ("solution", puzzle.solution), ("grid", entries):
        if rows is not None:
            record[name] = [list(row) for row in rows]
    if puzzle.marks is not None:
        record["marks"] = [[list(cell) for cell in row] for row in puzzle.marks]
    return record


def from_record(record: object, options: ReadOptions = _NO_OPTIONS) -> Puzzle:
    """The puzzle in a decoded JSON value: ours, a bare list of cages, or another program's."""
    if isinstance(record, list) and record and is_cage(record[0]):
        from kenken_cp.formats.programs.json_shapes import from_cages

        return from_cages(record, options)
    if not isinstance(record, dict):
        raise PuzzleError(f"found {shown(record)}; expected {_SHAPE}")
    if gauguin.is_save(record):
        return gauguin.from_save(record, options)
    if "cages" not in record and isinstance(record.get("data"), str):
        from kenken_cp.formats.programs.json_shapes import from_data

        return replace(from_data(record["data"], options), id=id_in(record))
    size = _size(record)
    listed, cages = field(record, "cages", list, "a list of cages"), []
    # Any more are too many already, and Puzzle will say where they overlap.
    for number, cage in enumerate(listed[: size * size + 1], 1):
        try:
            cages.append(_cage(cage))
        except KenKenError as error:
            raise located(error, f"cage {number}") from None
    id = id_in(record)
    if id is None and record.get("id") is not None:
        raise PuzzleError(f'found {shown(record["id"])} as "id"; expected text')
    later = _later_fields(record, size)
    solution, grid = record.get("solution"), record.get("grid")
    puzzle = verified_puzzle(size, cages, options, solution, id=id, grid=grid, **later)
    unread = {name: record[name] for name in record if name not in _FIELDS and name not in later}
    for cage in listed:
        if len(cage) > len(_CAGE_FIELDS):
            unread |= {name: cage[name] for name in cage if name not in _CAGE_FIELDS}
    doubts = [*doubts_about_fields(unread, puzzle)] if unread else None
    return replace(puzzle, warnings=(*puzzle.warnings, *doubts)) if doubts else puzzle


def _later_fields(record: dict[str, Any], size: int) -> dict[str, Any]:
    """Those added since version 1. Older files may use the names for other things: `"marks": 5`."""
    later = {
        name: record[name] for name, kind in _LATER_FIELDS if isinstance(record.get(name), kind)
    }
    if record.get("version") == _HOUSES_VERSION:
        later |= {name: record[name] for name, _ in _LATER_FIELDS if record.get(name) is not None}
    if isinstance(digits := later.get("digits"), str) and not re.fullmatch(_DIGITS, digits):
        del later["digits"]
    elif digits is not None:
        later["digits"] = as_digits(digits, size)
    if isinstance(marks := later.pop("marks", None), list | tuple) and list in map(type, marks):
        later["marks"] = _in_rows(marks, size)
    return later


def is_cage(record: object) -> bool:
    """Whether an item of an array is a cage, and not a puzzle."""
    if not isinstance(record, dict) or not record.keys().isdisjoint(("cages", "size", "data")):
        return False
    return sum(isinstance(value, list) for value in record.values()) == 1


def has_our_shape(record: object) -> bool:
    if isinstance(record, dict):
        return bool(record.get("cages") or record.get("givens") or record.get("data"))
    return isinstance(record, list) and len(record) > 1


def _size(record: dict[str, Any]) -> int:
    """The size, from a record of our shape and of a version that is known."""
    if missing := [f'"{name}"' for name in ("size", "cages") if name not in record]:
        raise PuzzleError(
            f"found JSON of another shape, perhaps another program's, "
            f"with no {' or '.join(missing)}; expected {_SHAPE}"
        )
    version = record.get("version")
    if version is not None and (type(version) is not int or not 1 <= version <= _HOUSES_VERSION):
        raise PuzzleError(
            f"found version {shown(version)}; "
            f"expected {_CLASSIC_VERSION} to {_HOUSES_VERSION}, the newest that is known here"
        )
    sides = record["size"]
    if isinstance(sides, list) and len(sides) == 2 and sides[0] != sides[1]:
        raise PuzzleError(f'found two different sides as "size"; {NO_RECTANGLES}')
    size: int = field(record, "size", int, "a whole number")
    require_size(size)
    return size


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
        raise PuzzleError(f'found {shown(record)}; expected "op", "target" and "cells"')
    own = record
    if "target" not in record or "op" not in record:
        found = {name: values_of(name, record) for name in ("op", "target")}
        record = {name: values[0] for name, values in found.items() if len(values) == 1} | record
    op, target, cells = record.get("op"), record.get("target"), record.get("cells")
    if type(cells) is not list:
        cells = field(record, "cells", list, "a list of [row, column]")
    if len(cells) > MAX_SIZE**2:
        raise PuzzleError(f"found {len(cells):,} cells, more than any grid has")
    if type(target) is not int:
        is_number = isinstance(target, str) and target.removeprefix("-").isdecimal()
        expected = "a whole number or a string of digits"
        target = whole_number(str(target)) if is_number else field(record, "target", int, expected)
    if len(cells) == 1 and (op in (None, "") or "op" not in own):
        op = Op.GIVEN
    elif type(op) is not str:
        op = field(record, "op", str, f"one of {' '.join(Op)}")
    return Cage(
        _SPELLINGS.get(op) or _SPELLINGS.get(op.translate(FULL_WIDTH).lower(), op), target, cells
    )
