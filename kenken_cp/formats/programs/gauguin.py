"""The saved games of Gauguin, an Android app. They are JSON, though their names end in .yml."""

from typing import Any

from kenken_cp.core.digits import Digits
from kenken_cp.core.errors import PuzzleError
from kenken_cp.core.limits import require_size, whole
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Cage, Puzzle
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.parsing.clues import verified_puzzle
from kenken_cp.formats.parsing.json_fields import field, shown
from kenken_cp.formats.parsing.stated_rules import NO_RECTANGLES

# A grid of size N takes the first N.
_DIGIT_SETTINGS = {
    "FIRST_DIGIT_ONE": range(1, 13),
    "FIRST_DIGIT_ZERO": range(12),
    "FIRST_DIGIT_MINUS_TWO": range(-2, 10),
    "FIRST_DIGIT_MINUS_FIVE": range(-5, 7),
    "PRIME_NUMBERS": (1, 2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31),
    "FIBONACCI_SEQUENCE": (1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233),
    "PADOVAN_SEQUENCE": (1, 2, 3, 4, 5, 7, 9, 12, 16, 21, 28, 37),
}
_ACTIONS = {
    "ACTION_NONE": Op.GIVEN,
    "ACTION_ADD": Op.ADD,
    "ACTION_SUBTRACT": Op.SUB,
    "ACTION_MULTIPLY": Op.MUL,
    "ACTION_DIVIDE": Op.DIV,
}
# An empty cell, before version 3 wrote null.
_NO_VALUE = 2**31 - 1
_HIDDEN_NOTE = (
    "on three cells or more Gauguin hides only + and *, but a hidden operator here may also be "
    "- or /, so the puzzle may have more solutions than it has there"
)


def is_save(record: dict[str, Any]) -> bool:
    variant = record.get("variant")
    return isinstance(variant, dict) and "gridSize" in variant and "cells" in record


def from_save(save: dict[str, Any], options: ReadOptions) -> Puzzle:
    """The puzzle as the player sees it, with its solution and the player's entries and marks."""
    size = _size(field(save["variant"], "gridSize", dict, "a width and a height"))
    settings = field(save["variant"], "options", dict, "the game's options")
    digits = tuple(_choice(settings, "digitSetting", _DIGIT_SETTINGS)[:size])
    shows_operators = field(settings, "showOperators", bool, "true or false")
    listed = field(save, "cages", list, "a list of cages")
    cages = [_cage(cage, size, shows_operators) for cage in listed]
    rows = _rows(field(save, "cells", list, "a list of cells"), size)
    entries = [[_entry(cell) for cell in row] for row in rows]
    marks = [[cell.get("possibles", []) for cell in row] for row in rows]
    return verified_puzzle(
        size,
        cages,
        options,
        [[cell.get("value") for cell in row] for row in rows],
        warnings=[_HIDDEN_NOTE] if any(_hides_more(cage, digits) for cage in cages) else [],
        digits=digits,
        grid=entries if any(entry is not None for row in entries for entry in row) else None,
        marks=marks if any(map(any, marks)) else None,
    )


def _size(sides: dict[str, Any]) -> int:
    width, height = (field(sides, side, int, "a whole number") for side in ("width", "height"))
    if width != height:
        raise PuzzleError(
            f"found a Gauguin game {shown(width)} wide and {shown(height)} high; {NO_RECTANGLES}"
        )
    require_size(width)
    return int(width)


def _choice(record: object, name: str, choices: dict[str, Any]) -> Any:
    expected = f"one of {', '.join(choices)}"
    choice = field(record, name, str, expected)
    if choice not in choices:
        raise PuzzleError(f'found {shown(choice)} as "{name}"; expected {expected}')
    return choices[choice]


def _cage(record: object, size: int, shows_operator: bool) -> Cage:
    op = _choice(record, "action", _ACTIONS)
    numbers = field(record, "cellNumbers", list, "a list of numbers")
    cells = [divmod(whole(number, "a cell's number"), size) for number in numbers]
    target = field(record, "result", int, "a whole number")
    return Cage(op if shows_operator else Op.HIDDEN, target, cells)


def _rows(cells: list[Any], size: int) -> list[list[dict[str, Any]]]:
    numbered = {field(cell, "cellNumber", int, "a whole number"): cell for cell in cells}
    if len(cells) != size * size or numbered.keys() != set(range(len(cells))):
        raise PuzzleError(f'"cells" must have each number from 0 to {size * size - 1} once')
    return [[numbered[row * size + column] for column in range(size)] for row in range(size)]


def _entry(cell: dict[str, Any]) -> Any:
    return None if cell.get("userValue") == _NO_VALUE else cell.get("userValue")


def _hides_more(cage: Cage, digits: Digits) -> bool:
    could_subtract_or_divide = digits[0] < 0 or cage.target <= digits[-1]
    return cage.op is Op.HIDDEN and len(cage.cells) > 2 and could_subtract_or_divide
