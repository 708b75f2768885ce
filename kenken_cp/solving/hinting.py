"""`hint`."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from kenken_cp.errors import GaveUpError, OptionError
from kenken_cp.limits import DEFAULT_TIMEOUT
from kenken_cp.logic.steps import Step
from kenken_cp.logic.walkthrough import next_digit
from kenken_cp.puzzle import Cell, Puzzle
from kenken_cp.results import OPTIONAL, Result
from kenken_cp.rules import cell_names
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.solving.entries import entries_of
from kenken_cp.solving.grading import SEVERAL_SOLUTIONS
from kenken_cp.solving.verdicts import check, differing_cells

DEPTHS = ("check", "where", "why", "digit")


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
    grid: Iterable[Iterable[int | None]] | str | None = None,
    *,
    depth: str = "digit",
    timeout: float = DEFAULT_TIMEOUT,
) -> HintResult:
    """Tell which of a player's entries are wrong, or else help with the next digit.

    `grid` is rows of digits with 0 for empty, or text such as `"12./.../..3"`; by default it is the
    puzzle's own `grid`. `depth` is check (right so far?), where, why or digit.
    """
    if depth not in DEPTHS:
        raise OptionError(f"unknown depth {depth!r:.40}; expected one of {', '.join(DEPTHS)}")
    deadline = Deadline(timeout)
    entries = entries_of(puzzle, grid)
    verdict = check(puzzle, timeout=timeout, diagnose=False)
    result = HintResult(id=verdict.id, status=verdict.status, warnings=verdict.warnings)
    if verdict.status != "unique":
        several = verdict.status == "multiple"
        return replace(result, message=SEVERAL_SOLUTIONS if several else verdict.message)
    solution = verdict.solutions[0]
    if wrong := tuple(
        (r, c) for r, c in differing_cells(entries, solution) if entries[r][c] is not None
    ):
        count = "One entry is" if len(wrong) == 1 else f"{len(wrong)} entries are"
        message = f"{count} wrong: {cell_names(wrong)}."
        return replace(result, status="mistake", wrong_cells=wrong, message=message)
    if entries == solution:
        return replace(result, status="complete", message="The grid is complete and right.")
    message = (
        "Right so far."
        if any(digit is not None for row in entries for digit in row)
        else "The grid is still empty."
    )
    result = replace(result, status="hint", message=message)
    if depth == "check":
        return result
    try:
        found = next_digit(puzzle, solution, entries, deadline)
    except GaveUpError as reason:
        return replace(result, status="unknown", message=f"No hint: {reason}. {message}")
    result = replace(result, cells=found.cells)
    if depth != "where":
        result = replace(result, technique=found.technique, text=found.nudge)
    return replace(result, steps=found.steps) if depth == "digit" else result
