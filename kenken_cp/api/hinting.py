"""`hint`."""

from dataclasses import dataclass, field, replace
from itertools import product
from typing import Annotated

from kenken_cp.api.checking import LanguageCode, check
from kenken_cp.core.declared_options import Option, Timeout
from kenken_cp.core.digit_grids import Entries, Grid, PencilMarks
from kenken_cp.core.errors import GaveUpError
from kenken_cp.core.geometry import Cell
from kenken_cp.core.limits import DEFAULT_TIMEOUT, require_among
from kenken_cp.core.puzzle import Puzzle, given_digits, require_puzzle
from kenken_cp.core.results import OPTIONAL, Result
from kenken_cp.formats.entries import GivenEntries, GivenMarks, entries_of, marks_of
from kenken_cp.language import hints as messages
from kenken_cp.language.catalogue import Language, language_of
from kenken_cp.language.diagnoses import ONE_AT_A_TIME, advice_in, reason_of
from kenken_cp.language.steps import Step, steps_of, text_of, whole_step
from kenken_cp.logic.explain.hints import next_digit, next_step
from kenken_cp.logic.explain.notes import Notes
from kenken_cp.logic.layout import Layout
from kenken_cp.logic.position import Position
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import NO_DEADLINE, Deadline
from kenken_cp.solving.backends.contract import advice_after

DEPTHS = ("check", "where", "why", "digit")

_MOST_STEPS_AT_ONCE = 3
# Past this effort, which is near to a number of words, a hint offers to fill in the marks.
_MOST_EFFORT_UNMARKED = 150


@dataclass(frozen=True, kw_only=True)
class HintResult(Result):
    """`status` is hint, mistake or complete; or multiple, none or unknown, as from `check`.

    `cells` comes from depth where, `technique` and `text` from why, and `steps` at digit. If the
    way to a digit is very long, `offered_marks` has pencil marks from which to ask step by step.
    """

    wrong_cells: tuple[Cell, ...] = ()
    cells: tuple[Cell, ...] | None = field(default=None, metadata=OPTIONAL)
    technique: str | None = field(default=None, metadata=OPTIONAL)
    text: str | None = field(default=None, metadata=OPTIONAL)
    steps: tuple[Step, ...] | None = field(default=None, metadata=OPTIONAL)
    offered_marks: PencilMarks | None = field(default=None, metadata=OPTIONAL)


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
    language: LanguageCode = "en",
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
    require_among("depth", depth, DEPTHS)
    words, deadline = language_of(language), Deadline(timeout)
    entries, pencilled = entries_of(puzzle, grid), marks_of(puzzle, marks)
    verdict = check(puzzle, timeout=timeout, diagnose=False, language=language)
    played = replace(puzzle, grid=entries)
    result = HintResult(
        id=verdict.id, status=verdict.status, warnings=verdict.warnings, puzzle=played
    )
    if verdict.status == "multiple":
        return replace(result, message=words.say(messages.SEVERAL_SOLUTIONS))
    if verdict.status != "unique":
        return replace(result, message=verdict.message, advice=verdict.advice)
    solution = verdict.solutions[0]
    result = _judged(result, puzzle, solution, entries, pencilled, words)
    if result.status != "hint" or depth == "check":
        return result
    try:
        printed = Position.of(puzzle, solution, deadline)
        notes = Notes.of_player(printed.layout, entries, pencilled)
        found = next_digit(printed, notes) if pencilled is None else next_step(printed, notes)
    except GaveUpError as error:
        message = f"{result.message} {words.say(messages.NO_HINT, reason=reason_of(error, words))}"
        advice = advice_in(advice_after(error), words)
        return replace(result, status="unknown", message=message, advice=advice)
    steps = steps_of(found.cards, printed.layout, words)
    cells = {cell for index in found.key for cell in steps[index].cells}
    cells.update(placed[:2] for placed in steps[-1].placed)
    result = replace(result, cells=tuple(sorted(cells)))
    if pencilled is not None:
        steps = (whole_step(steps, len(steps) - 1),)
    elif depth == "digit" and sum([card.effort for card in found.cards]) > _MOST_EFFORT_UNMARKED:
        result = replace(result, offered_marks=notes.allowed_by_cages())
    if len(steps) > _MOST_STEPS_AT_ONCE or result.offered_marks:
        result = replace(result, advice=advice_in([ONE_AT_A_TIME], words))
    if depth != "where":
        text = text_of(found.nudge, printed.layout, words)
        result = replace(result, technique=found.technique.name, text=text)
    return replace(result, steps=steps) if depth == "digit" else result


def candidates_of(puzzle: Puzzle, entries: Entries, marks: PencilMarks) -> PencilMarks:
    """A player's marks. A cell without any has all the digits that the entries leave it."""
    notes = Notes.of_player(Layout(Model.of(puzzle), NO_DEADLINE), entries, None)
    rows = zip(marks, notes.pencil_marks(notes.marks), strict=True)
    return tuple(tuple(own or left for own, left in zip(*row, strict=True)) for row in rows)


def _judged(
    result: HintResult,
    puzzle: Puzzle,
    solution: Grid,
    entries: Entries,
    marks: PencilMarks | None,
    words: Language,
) -> HintResult:
    """Marks under an entry do not count."""
    cells = list(product(range(len(solution)), repeat=2))
    empty = [(r, c) for r, c in cells if entries[r][c] is None]
    wrong = [(r, c) for r, c in cells if entries[r][c] not in (None, solution[r][c])]
    marked = [(r, c) for r, c in empty if marks and marks[r][c]]
    lacking = [(r, c) for r, c in marked if marks and solution[r][c] not in marks[r][c]]
    if wrong or lacking:
        wrong_cells = tuple(sorted(wrong + lacking))
        message = messages.mistakes(wrong, lacking, words)
        return replace(result, status="mistake", wrong_cells=wrong_cells, message=message)
    if not empty:
        return replace(result, status="complete", message=words.say(messages.COMPLETE))
    is_begun = bool(marked) or len(empty) + len(given_digits(puzzle)) < len(cells)
    message = words.say(messages.RIGHT_SO_FAR if is_begun else messages.STILL_EMPTY)
    return replace(result, status="hint", message=message)
