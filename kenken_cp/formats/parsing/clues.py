"""The one grammar of clues and numbers, and the step from clues and cells to a puzzle."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from kenken_cp.core.advice import Advice, AdvisedWarning
from kenken_cp.core.checker import broken_rule, dropped_solution_warning
from kenken_cp.core.digits import are_usual, digits_text, usual_digits
from kenken_cp.core.errors import KenKenError, LimitError, PuzzleError, ReadError
from kenken_cp.core.geometry import Cell, boxes_of
from kenken_cp.core.limits import MAX_TARGET_DIGITS, require_size
from kenken_cp.core.operators import Op, spellings, visible_operators
from kenken_cp.core.puzzle import Cage, Puzzle, cage_name, geometry_of
from kenken_cp.core.rules import houses_for, with_rules
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.parsing.lines import DefiniteError, Line, errors_at, located, once_per_line
from kenken_cp.formats.parsing.stated_rules import READ_AS_KILLER

_SPELLINGS = spellings()
SIGNS = re.escape("".join(typed for typed in _SPELLINGS if len(typed) == 1))
_WORDS = "|".join(re.escape(typed) for typed in _SPELLINGS if len(typed) > 1)
SIGN = f"[{SIGNS}]"
_OPERATOR = rf"(?:{SIGN}|(?<![^\W\d])(?ai:{_WORDS})(?![^\W\d]))"
# A dot marks a given only if it stands apart, as `3.` and `.5` mean other things.
CLUE = rf"(?:-?\d++(?: ?{_OPERATOR}| \.)|(?:{_OPERATOR} ?|\. )-?\d++|\d++)"
CLUE_EXAMPLE = f"a number and one of {' '.join(visible_operators())} ?, such as 12*"

_CLUE = re.compile(CLUE)
_CLUE_PARTS = re.compile(r"(-?\d+) ?(\D+)|(\D+?) ?(-?\d+)")
_DATE = re.compile(r"(?:19|20)\d\d(?:([-/. ])\d\d?\1\d\d?)?|\d\d?([-/. ])\d\d?\2(?:19|20)\d\d")
_OTHER_DIGITS = Advice("give other digits", "digits")


class Clue(NamedTuple):
    """`op` is None for a bare number. `-3` subtracts, but `may_be_negative` where a digit is."""

    op: Op | None
    target: int
    may_be_negative: bool = False


class ParsedCage(NamedTuple):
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
    if text.isdecimal():
        return Clue(None, whole_number(text))
    parts = _CLUE_PARTS.fullmatch(text) if is_clue(text) else None
    if parts is None:
        return None
    typed, target = parts[2] or parts[3], whole_number(parts[1] or parts[4])
    op = Op.GIVEN if typed == "." else _SPELLINGS.get(typed) or _SPELLINGS[typed.lower()]
    return Clue(op, target, may_be_negative=is_negative(text) and target > 0)


_short_clue = lru_cache(maxsize=2048)(_clue)


def whole_number(digits: str) -> int:
    if len(digits.removeprefix("-")) > MAX_TARGET_DIGITS:
        raise number_too_long()
    return int(digits)


def number_too_long() -> LimitError:
    return LimitError(f"a number is past the limit of {MAX_TARGET_DIGITS:,} digits")


def is_index(word: str) -> bool:
    """Whether `word` could be the number of a cage or a cell."""
    return word.isdecimal() and len(word) < 10


def is_negative(word: str) -> bool:
    return word.startswith("-") and word[1:].isdecimal()


def is_digit(word: str) -> bool:
    """Whether `word` could be a digit of some puzzle."""
    return is_index(word.removeprefix("-"))


def has_word(text: str) -> bool:
    return re.search(r"[^\W\d]{2}", text) is not None


def parse_size(digits: str, line: Line) -> int:
    with errors_at(line):
        require_size(size := whole_number(digits))
    return size


@once_per_line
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


def is_date(line: Line) -> bool:
    return _DATE.fullmatch(line.text) is not None


def assemble(
    size: int,
    parsed: Sequence[ParsedCage],
    options: ReadOptions,
    *,
    solution: Any = None,
    notes: Iterable[str] = (),
    bare_is_hidden: bool = False,
) -> Puzzle:
    """The parsed cages must cover the grid.

    A bare number on several cells hides its operator. Unless the format says so
    (`bare_is_hidden`), the operator may as well have been forgotten, so that gets a warning.
    """
    digits = options.digits_given() or usual_digits(size)
    has_negatives = digits[0] < 0
    cages = [cage_of(each, has_negatives) for each in parsed]
    notes = [*notes]
    bare = [i for i, (clue, cells, _) in enumerate(parsed) if clue.op is None and len(cells) > 1]
    if "killer" in options.rule_names:
        bare = []
    are_all_bare = bare and all(clue.op is None or len(cells) == 1 for clue, cells, _ in parsed)
    if are_all_bare and sum(cage.target for cage in cages) == size * sum(digits):
        notes.append(_sums_warning(size))
    if bare and not bare_is_hidden:
        others = f", as are those of {len(bare) - 1} more cages" if len(bare) > 1 else ""
        notes.append(
            f"line {parsed[bare[0]].line.number}: {cage_name(bare[0], cages[bare[0]])} has no "
            f"operator; it is taken as hidden{others}, but may have been left out by mistake"
        )
    notes += [
        f"line {line.number}: -{clue.target} on one cell is taken as the given {clue.target}, "
        "since no digit is negative"
        for clue, cells, line in parsed
        if clue.may_be_negative and len(cells) == 1 and not has_negatives
    ]
    with errors_at(parsed[0].line):
        return verified_puzzle(size, cages, options, solution, warnings=notes)


def _sums_warning(size: int) -> str:
    text = "the operators are taken as hidden, but the clues add up to the total of the whole grid"
    if not boxes_of(size):
        return f"{text}, so they may all be sums"
    return AdvisedWarning(f"{text}, so this may be a killer sudoku", READ_AS_KILLER)


def cage_of(parsed: ParsedCage, has_negatives: bool) -> Cage:
    (op, target, may_be_negative), cells, line = parsed
    if may_be_negative and has_negatives:
        if len(cells) > 1:
            raise DefiniteError(
                f"line {line.number}: with negative digits, -{target} can be a difference or a "
                f"negative target; write {target}- or put an operator after it, as in -{target}?"
            )
        target = -target
    if target < 0 and not has_negatives:
        raise ReadError(
            f"line {line.number}: found the target {target!s:.40}; "
            "a target cannot be negative unless a digit is",
            advice=(_OTHER_DIGITS,),
        )
    try:
        return Cage(op or Op.HIDDEN, target, cells)
    except KenKenError as error:
        raise located(error, f"line {line.number}") from None


def verified_puzzle(
    size: int, cages: Sequence[Cage], options: ReadOptions, solution: Any = None, **fields: Any
) -> Puzzle:
    """A puzzle with the options' digits and rules, which keeps `solution` only if it is one."""
    fields["digits"] = options.digits_given(fields.get("digits"))
    try:
        puzzle = _under_rules(size, cages, options, solution=solution, **fields)
    except PuzzleError:
        if solution is None:
            raise
        puzzle = _under_rules(size, cages, options, **fields)
    if solution is None or not (rule := broken_rule(puzzle, solution)):
        return puzzle
    warning = AdvisedWarning(dropped_solution_warning(rule), *_digits_that_fit(puzzle, solution))
    return replace(puzzle, solution=None, warnings=(*puzzle.warnings, warning))


def _under_rules(size: int, cages: Sequence[Cage], options: ReadOptions, **fields: Any) -> Puzzle:
    if not (rules := options.rule_names):
        return Puzzle(size, cages, **fields)
    # The rules may be all that allows a cell to be in no cage.
    repeats = fields.pop("cage_repeats", True)
    puzzle = Puzzle(size, cages, cage_repeats=False, **fields)
    if geometry_of(puzzle).regions:
        rules = tuple(name for name in rules if name != "boxes" or "killer" not in rules)
    elif "jigsaw" in rules:
        raise PuzzleError("found no regions for the rule jigsaw; JSON can give them, as houses")
    houses = puzzle.houses + houses_for(size, rules)
    return with_rules(replace(puzzle, houses=houses, cage_repeats=repeats), rules)


def _digits_that_fit(puzzle: Puzzle, solution: Any) -> list[Advice]:
    """A solution that holds on other digits shows that the file has lost its line of digits."""
    with suppress(PuzzleError, LookupError, TypeError):  # JSON may hold anything as a solution
        other = replace(puzzle, digits=solution[0], solution=None, grid=None, marks=None)
        if are_usual(puzzle.digits) and not broken_rule(other, solution):
            return [Advice("take the solution's digits", "digits", digits_text(other.digits))]
    return []
