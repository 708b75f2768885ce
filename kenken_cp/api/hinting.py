"""`hint`."""

from dataclasses import dataclass, field, replace
from itertools import product
from typing import Annotated

from kenken_cp.api.checking import check
from kenken_cp.api.grading import SEVERAL_SOLUTIONS
from kenken_cp.core.advice import Advice
from kenken_cp.core.declared_options import Option, Timeout
from kenken_cp.core.digit_grids import Entries, Grid, PencilMarks
from kenken_cp.core.errors import GaveUpError, OptionError
from kenken_cp.core.geometry import Cell, cell_names
from kenken_cp.core.limits import DEFAULT_TIMEOUT
from kenken_cp.core.puzzle import Puzzle, require_puzzle
from kenken_cp.core.quoting import short_repr
from kenken_cp.core.results import OPTIONAL, Result
from kenken_cp.formats.entries import GivenEntries, GivenMarks, entries_of, marks_of
from kenken_cp.logic.hints import next_digit, next_step
from kenken_cp.logic.notes import Notes
from kenken_cp.logic.position import Position
from kenken_cp.logic.steps import Step
from kenken_cp.runtime.deadline import Deadline

DEPTHS = ("check", "where", "why", "digit")

_MOST_STEPS_AT_ONCE = 3
_ONE_AT_A_TIME = Advice("take one step at a time from your pencil marks", "marks")


@dataclass(frozen=True, kw_only=True)
class HintResult(Result):
    """`status` is hint, mistake or complete; or multiple, none or unknown, as from `check`.

    `cells` comes from depth where, `technique` and `text` from why, and `steps` at digit.
    """

    wrong_cells: tuple[Cell, ...] = ()
    cells: tuple[Cell, ...] | None = field(default=None, metadata=OPTIONAL)
    technique: str | None = field(default=None, metadata=OPTIONAL)
    text: str | None = field(default=None, metadata=OPTIONAL)
    steps: tuple[Step, ...] | None = field(default=None, metadata=OPTIONAL)


def hint(
    puzzle: Puzzle,
    grid: Annotated[
        GivenEntries,
        Option("Your digits: / between rows, and . or _ for an empty cell.", "ENTRIES"),
    ] = None,
    *,
    marks: Annotated[
        GivenMarks,
        Option(
            "Your pencil marks, for one step at a time: / between rows, a space between cells, "
            "and . for a cell without any. Or none, to begin.",
            "MARKS",
        ),
    ] = None,
    depth: Annotated[
        str,
        Option(
            "How much to tell: right so far?, which cells, the technique, or the next digit.",
            choices=DEPTHS,
        ),
    ] = "digit",
    timeout: Timeout = DEFAULT_TIMEOUT,
) -> HintResult:
    """Tell which of a player's entries or pencil marks are wrong, or else help them on.

    `grid` is rows of digits with None for empty (or 0, where that is no digit), or text such as
    `"12./.../..3"`. `marks` is rows with a list of pencilled digits for each cell, or text such as
    `". . ./23 . 13/. . ."`, or `"none"`. By default both are the puzzle's own.

    With marks, even if all are empty, the help is the one next step; without, it is every step to
    the next digit. `depth` is check (right so far?), where, why or digit.
    """
    require_puzzle(puzzle)
    if not isinstance(depth, str) or depth not in DEPTHS:
        raise OptionError(f"unknown depth {short_repr(depth)}; expected one of {', '.join(DEPTHS)}")
    deadline = Deadline(timeout)
    entries, pencilled = entries_of(puzzle, grid), marks_of(puzzle, marks)
    verdict = check(puzzle, timeout=timeout, diagnose=False)
    played = replace(puzzle, grid=entries)
    result = HintResult(
        id=verdict.id, status=verdict.status, warnings=verdict.warnings, puzzle=played
    )
    if verdict.status == "multiple":
        return replace(result, message=SEVERAL_SOLUTIONS)
    if verdict.status != "unique":
        return replace(result, message=verdict.message, advice=verdict.advice)
    solution = verdict.solutions[0]
    result = _judged(result, solution, entries, pencilled)
    if result.status != "hint" or depth == "check":
        return result
    try:
        empty = Position.of(puzzle, solution, deadline)
        notes = Notes.of_player(empty.digits, entries, pencilled)
        found = next_digit(empty, notes) if pencilled is None else next_step(empty, notes)
    except GaveUpError as error:
        message = f"{result.message} No hint: {error.reason}."
        return replace(result, status="unknown", message=message, advice=error.advice)
    advice = (_ONE_AT_A_TIME,) if len(found.steps) > _MOST_STEPS_AT_ONCE else ()
    result = replace(result, cells=found.cells, advice=advice)
    if depth != "where":
        result = replace(result, technique=found.technique, text=found.nudge)
    return replace(result, steps=found.steps) if depth == "digit" else result


def _judged(
    result: HintResult, solution: Grid, entries: Entries, marks: PencilMarks | None
) -> HintResult:
    """Marks under an entry do not count."""
    cells = list(product(range(len(solution)), repeat=2))
    empty = [(r, c) for r, c in cells if entries[r][c] is None]
    wrong = [(r, c) for r, c in cells if entries[r][c] not in (None, solution[r][c])]
    marked = [(r, c) for r, c in empty if marks and marks[r][c]]
    lacking = [(r, c) for r, c in marked if marks and solution[r][c] not in marks[r][c]]
    faults = []
    if wrong:
        count = "One entry is" if len(wrong) == 1 else f"{len(wrong)} entries are"
        faults.append(f"{count} wrong: {cell_names(wrong)}.")
    if lacking:
        faults.append(f"The pencil marks leave out the right digit in {cell_names(lacking)}.")
    if faults:
        wrong_cells = tuple(sorted(wrong + lacking))
        return replace(result, status="mistake", wrong_cells=wrong_cells, message=" ".join(faults))
    if not empty:
        return replace(result, status="complete", message="The grid is complete and right.")
    is_begun = marked or len(empty) < len(cells)
    message = "Right so far." if is_begun else "The grid is still empty."
    return replace(result, status="hint", message=message)
