"""The `json` format: a puzzle as a record."""

import json
from typing import Any

from kenken_cp.core.digits import are_usual, as_digits
from kenken_cp.core.errors import KenKenError, PuzzleError
from kenken_cp.core.limits import MAX_SIZE, require_size
from kenken_cp.core.operators import Op, spellings
from kenken_cp.core.puzzle import Cage, Puzzle, entries_in, has_sudoku_rules, is_classic
from kenken_cp.core.rules import with_rules
from kenken_cp.formats import gauguin
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.clues import verified_puzzle, whole_number
from kenken_cp.formats.json_fields import field, shown
from kenken_cp.formats.lines import located
from kenken_cp.formats.stated_rules import NO_RECTANGLES, refuse_rule_fields

# A puzzle is written in the oldest version that holds it, so that the most releases read it.
_CLASSIC_VERSION, _VARIANT_VERSION, _HOUSES_VERSION = 1, 2, 3
# Past this a JSON number loses digits in JavaScript, and in many other readers.
_LARGEST_NUMBER = 2**53
_NO_OPTIONS = ReadOptions()
_SPELLINGS = spellings()
_SHAPE = 'an object with "size" and "cages"'
_FIELDS = frozenset(["version", "id", "size", "digits", "cages", "solution", "grid", "marks"])
_RULE_FIELDS = ("houses", "cage_repeats", "givens")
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
    """The puzzle in a decoded JSON value. Unknown fields are ignored, unless they give rules."""
    if not isinstance(record, dict):
        raise PuzzleError(f"found {shown(record)}; expected {_SHAPE}")
    if gauguin.is_save(record):
        return gauguin.from_save(record, options)
    refuse_rule_fields(record, _FIELDS)
    size = _size(record)
    cages = []
    for number, cage in enumerate(field(record, "cages", list, "a list of cages"), 1):
        if number > size * size + 1:
            break  # these are too many already, and Puzzle will say where they overlap
        try:
            cages.append(_cage(cage))
        except KenKenError as error:
            raise located(error, f"cage {number}") from None
    id = id_in(record)
    if id is None and record.get("id") is not None:
        raise PuzzleError(f'found {shown(record["id"])} as "id"; expected text')
    own = record.get("digits")
    rules = {name: record[name] for name in _RULE_FIELDS if record.get(name) is not None}
    puzzle = verified_puzzle(
        size,
        cages,
        record.get("solution"),
        digits=options.digits_given(None if own is None else as_digits(own, size)),
        id=id,
        grid=record.get("grid"),
        marks=_in_rows(record.get("marks"), size),
        **rules,
    )
    return with_rules(puzzle, options.rule_names)


def has_our_shape(record: object) -> bool:
    return isinstance(record, dict) and bool(record.get("cages") or record.get("givens"))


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
    op, target, cells = record.get("op"), record.get("target"), record.get("cells")
    if len(record) != len(_CAGE_FIELDS) or op is None:
        refuse_rule_fields(record, _CAGE_FIELDS)
    if type(cells) is not list:
        cells = field(record, "cells", list, "a list of [row, column]")
    if len(cells) > MAX_SIZE**2:
        raise PuzzleError(f"found {len(cells):,} cells, more than any grid has")
    if type(target) is not int:
        is_number = isinstance(target, str) and target.removeprefix("-").isdecimal()
        expected = "a whole number or a string of digits"
        target = whole_number(str(target)) if is_number else field(record, "target", int, expected)
    if len(cells) == 1 and op in (None, ""):
        op = Op.GIVEN
    elif type(op) is not str:
        op = field(record, "op", str, f"one of {' '.join(Op)}")
    return Cage(_SPELLINGS.get(op) or _SPELLINGS.get(op.lower(), op), target, cells)
