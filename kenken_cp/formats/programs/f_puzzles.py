"""The `f-puzzles` format: a link that holds a sudoku as compressed JSON. SudokuPad opens it too."""

import json
import re
from typing import Any

from kenken_cp.core.digits import are_usual, usual_digits
from kenken_cp.core.errors import PuzzleError, WriteError
from kenken_cp.core.geometry import Cell, boxes_of, cell_name, diagonals_of
from kenken_cp.core.limits import require_size
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Cage, Puzzle, cage_name, geometry_of, given_digits
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.parsing.clues import is_index, verified_puzzle, whole_number
from kenken_cp.formats.parsing.grids import in_rows
from kenken_cp.formats.parsing.json_fields import field, shown
from kenken_cp.formats.parsing.lines import one_line_reader
from kenken_cp.formats.programs.lz_string import compress, decompress

_SIZES = range(3, 17)
_DIAGONALS = ("diagonal-", "diagonal+")
# Any other field that is in use may be a rule, even one that only draws a line or a circle.
_KNOWN = {"size", "grid", "killercage", "extraregion", *_DIAGONALS, "title", "author", "ruleset"}
_KNOWN |= {"solution", "disabledlogic", "truecandidatesoptions", "highlightConflicts"}
# Mail and chat programs turn a + into a blank. `-` stands for `/` in an address.
_LINK = re.compile(r"(?:[?&]load=|[/=]fpuz(?:zles)?)(N[4o][A-Za-z0-9+/ -]*)")


def write(puzzle: Puzzle) -> str:
    _require_writable(puzzle)
    size, givens = puzzle.size, given_digits(puzzle)
    grid: list[list[dict[str, object]]] = [[{} for _ in range(size)] for _ in range(size)]
    record: dict[str, Any] = {"size": size, "grid": grid}
    if puzzle.id:
        record["title"] = puzzle.id
    cages = [{"cells": _names(cage.cells), "value": str(cage.target)} for cage in puzzle.cages]
    regions: dict[Cell, int] = {}
    for house in geometry_of(puzzle).extra_houses:
        if house.kind == "diagonal":
            record[_DIAGONALS[house.number - 1]] = True
        elif house.kind != "house":
            regions |= dict.fromkeys(house.cells, house.number - 1)
        elif len(house.cells) == size:
            record.setdefault("extraregion", []).append({"cells": _names(house.cells)})
        else:
            cages.append({"cells": _names(house.cells)})
    for (row, column), usual in _usual_regions(size).items():
        if (row, column) in givens:
            grid[row][column] |= {"value": givens[row, column], "given": True}
        if regions.get((row, column)) != usual:
            grid[row][column]["region"] = regions.get((row, column))
    if cages:
        record["killercage"] = cages
    if puzzle.solution:
        record["solution"] = [digit for row in puzzle.solution for digit in row]
    return f"https://f-puzzles.com/?load={compress(json.dumps(record, separators=(',', ':')))}\n"


def _require_writable(puzzle: Puzzle) -> None:
    if puzzle.size not in _SIZES or not are_usual(puzzle.digits):
        raise WriteError("f-puzzles takes only sizes 3 to 16, on the digits 1 to N")
    for index, cage in enumerate(puzzle.cages):
        if cage.op not in (Op.ADD, Op.GIVEN):
            raise WriteError(f"f-puzzles cannot hold {cage_name(index, cage)}: it has only sums")
    if puzzle.cage_repeats and any(len(cage.cells) > 1 for cage in puzzle.cages):
        raise WriteError("f-puzzles cannot hold cages in which a digit may repeat")


def _names(cells: tuple[Cell, ...]) -> list[str]:
    return [cell_name(cell).upper() for cell in cells]


def _usual_regions(size: int) -> dict[Cell, int]:
    """A cell's region unless it names another: its box, or at a prime size its row."""
    rows = [[(row, column) for column in range(size)] for row in range(size)]
    return {cell: number for number, box in enumerate(boxes_of(size) or rows) for cell in box}


def _parse(match: re.Match[str], options: ReadOptions) -> Puzzle:
    try:
        record = json.loads(decompress(match[1].replace(" ", "+").replace("-", "/")))
    except (json.JSONDecodeError, RecursionError):
        raise PuzzleError("found a link that is damaged; check that all of it was copied") from None
    size = field(record, "size", int, "a whole number")
    require_size(size, _SIZES[-1], "f-puzzles")
    if others := [name for name, value in record.items() if value and name not in _KNOWN]:
        raise PuzzleError(f"found the rule {shown(others[0])}, which is not supported")
    rows = _grid(record, size)
    regions: dict[str, list[Cell]] = {}
    for (row, column), usual in _usual_regions(size).items():
        if (region := rows[row][column].get("region", usual)) is not None:
            regions.setdefault(str(region), []).append((row, column))
    houses: list[Any] = [cells for cells in regions.values() if len({r for r, _ in cells}) > 1]
    houses += [
        it for name, it in zip(_DIAGONALS, diagonals_of(size), strict=True) if record.get(name)
    ]
    houses += map(_cells, _entries(record, "extraregion"))
    cages = []
    for entry in _entries(record, "killercage"):
        cells, value = _cells(entry), str(entry.get("value") or "").strip()
        if value.isdecimal():
            cages.append(Cage(Op.ADD, whole_number(value), cells))
        elif value:
            raise PuzzleError(f"found the cage {shown(value)}; expected a sum, or no value")
        else:
            houses.append(cells)
    flat = record.get("solution")
    solved = flat if isinstance(flat, list) and all(is_index(str(it)) for it in flat) else []
    entries = [[None if cell.get("given") else cell.get("value") for cell in row] for row in rows]
    return verified_puzzle(
        size,
        cages,
        options,
        in_rows([*map(int, solved)], size) or None,
        digits=usual_digits(size),
        houses=houses,
        cage_repeats=not cages,
        givens=[[cell.get("value") if cell.get("given") else None for cell in row] for row in rows],
        grid=entries if any(map(any, entries)) else None,
        id=str(record["title"]) if record.get("title") else None,
        warnings=["the link's rules in words are not read"] if record.get("ruleset") else [],
    )


def _grid(record: dict[str, Any], size: int) -> list[list[dict[str, Any]]]:
    rows: list[Any] = field(record, "grid", list, "the rows of cells")
    cells = [cell for row in rows if isinstance(row, list) and len(row) == size for cell in row]
    if len(rows) != size or len(cells) != size * size or {*map(type, cells)} != {dict}:
        raise PuzzleError(f'"grid" must have {size} rows of {size} cells')
    if any(cell.get("givenPencilMarks") for cell in cells):
        raise PuzzleError('found the rule "givenPencilMarks", which is not supported')
    return rows


def _entries(record: dict[str, Any], name: str) -> list[Any]:
    entries: list[Any] = field(record, name, list, "a list") if record.get(name) else []
    return entries


def _cells(entry: object) -> list[Cell]:
    names = field(entry, "cells", list, "a list such as R1C1")
    found = [match for name in names if (match := re.fullmatch(r"R(\d\d?)C(\d\d?)", str(name)))]
    if len(found) < len(names):
        raise PuzzleError('found other "cells" than such as R1C1')
    return [(int(match[1]) - 1, int(match[2]) - 1) for match in found]


READERS = (one_line_reader(_LINK, _parse, "a link of f-puzzles"),)
