"""The one grammar of clues and numbers, and the step from clues and cells to a puzzle."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from kenken_cp.digits import Digits
from kenken_cp.errors import KenKenError, LimitError
from kenken_cp.formats.lines import Line, located
from kenken_cp.limits import MAX_TARGET_DIGITS, require_size
from kenken_cp.operators import Op
from kenken_cp.puzzle import Cage, Cell, Puzzle, cage_name
from kenken_cp.rules import broken_rule, dropped_solution_warning

OPERATORS = {
    **{op.value: op for op in Op},
    **dict.fromkeys("xX×·", Op.MUL),
    **dict.fromkeys("÷:", Op.DIV),
    **dict.fromkeys("−–", Op.SUB),
    "!": Op.GIVEN,
}
OPERATOR = r"[-+*/=?!:xX]"
# A minus sign belongs to the target only beside `*`, where it comes from an overflow.
CLUE = rf"(?:-\d+ ?[*xX]|[*xX] ?-\d+|\d+ ?{OPERATOR}|{OPERATOR} ?\d+|\d+)"
CLUE_EXAMPLE = "a number and one of + - * / ?, such as 12*"

_CLUE = re.compile(CLUE)


class Clue(NamedTuple):
    """`op` is None for a bare number."""

    op: Op | None
    target: int


class Draft(NamedTuple):
    """A cage as it was read, with the line of its clue."""

    clue: Clue
    cells: Sequence[Cell]
    line: Line


def is_clue(text: str) -> bool:
    return _CLUE.fullmatch(text) is not None


def parse_clue(text: str, line: Line) -> Clue | None:
    # Files repeat the same few clues. Long ones are kept out of the cache, to bound its memory.
    try:
        return _short_clue(text) if len(text) < 20 else _clue(text)
    except LimitError as error:
        raise located(error, f"line {line.number}") from None


def _clue(text: str) -> Clue | None:
    if not is_clue(text):
        return None
    if text[-1] in OPERATORS:
        return Clue(OPERATORS[text[-1]], whole_number(text[:-1].strip()))
    if text[0] in OPERATORS:
        return Clue(OPERATORS[text[0]], whole_number(text[1:].strip()))
    return Clue(None, whole_number(text))


_short_clue = lru_cache(maxsize=2048)(_clue)


def whole_number(digits: str) -> int:
    if len(digits.removeprefix("-")) > MAX_TARGET_DIGITS:
        raise number_too_long()
    return int(digits)


def number_too_long() -> LimitError:
    return LimitError(f"a number is past the limit of {MAX_TARGET_DIGITS:,} digits")


def is_index(word: str) -> bool:
    """Whether `word` could be a digit, or the number of a cage or a cell."""
    return word.isdecimal() and len(word) < 10


def parse_size(digits: str, line: Line) -> int:
    try:
        size = whole_number(digits)
        require_size(size)
    except LimitError as error:
        raise located(error, f"line {line.number}") from None
    return size


def header_size(line: Line) -> str | None:
    """The digits of a line that gives the size alone: `6`, `size=6` or `N=6`."""
    match = re.fullmatch(r"(?:(?i:size) ?[=:]? ?|N ?= ?)?(\d+)", line.text)
    return match[1] if match else None


def size_or_title(header: Line) -> str:
    """For a puzzle that is not of the size above it."""
    return f"the size on line {header.number} (if that line is a title, put # before it)"


def is_dimensions(line: Line) -> bool:
    """Whether the line is a title such as `6x6`, which would also pass for a cage or an entry."""
    return re.fullmatch(r"(\d+)(?:[xX*]| [xX*] )\1", line.text) is not None


def assemble(
    size: int,
    drafts: Sequence[Draft],
    digits: Digits | None,
    *,
    solution: Any = None,
    notes: Iterable[str] = (),
    bare_is_hidden: bool = False,
) -> Puzzle:
    """The drafts must cover the grid.

    A bare number on several cells hides its operator. Unless the format says so
    (`bare_is_hidden`), the operator may as well have been forgotten, so that gets a warning.
    """
    cages = []
    for clue, cells, line in drafts:
        try:
            cages.append(Cage(clue.op or Op.HIDDEN, clue.target, cells))
        except KenKenError as error:
            raise located(error, f"line {line.number}") from None
    bare = [i for i, (clue, cells, _) in enumerate(drafts) if clue.op is None and len(cells) > 1]
    if bare and not bare_is_hidden:
        others = f", as are those of {len(bare) - 1} more cages" if len(bare) > 1 else ""
        notes = [
            *notes,
            f"line {drafts[bare[0]].line.number}: {cage_name(bare[0], cages[bare[0]])} has no "
            f"operator; it is taken as hidden{others}, but may have been left out by mistake",
        ]
    try:
        return verified_puzzle(size, cages, solution, warnings=notes, digits=digits)
    except KenKenError as error:
        raise located(error, f"line {drafts[0].line.number}") from None


def verified_puzzle(
    size: int, cages: Sequence[Cage], solution: Any, warnings: Iterable[str] = (), **fields: Any
) -> Puzzle:
    """A puzzle that keeps `solution` only if it is one."""
    puzzle = Puzzle(size, cages, warnings=warnings, **fields)
    if solution is None:
        return puzzle
    if rule := broken_rule(puzzle, solution):
        warnings, solution = [*warnings, dropped_solution_warning(rule)], None
    return Puzzle(size, cages, solution=solution, warnings=warnings, **fields)
