"""What a technique is, and what it finds.

Cells are numbers here, sets of digits are masks, and a digit goes by its index, as in the model.
*Marks* are a player's pencil marks: each cell's candidates, by cell number.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from kenken_cp.logic.position import Position

Marks = list[int]
# Some digits in each of some cells.
Candidates = dict[int, int]


class Account(NamedTuple):
    """A deduction in words.

    `reason` runs up to the conclusion, which is added to it: what the cells can still hold if
    `tells_what_is_left`, and otherwise what they cannot. `nudge` says what to try, and no digit.
    """

    reason: str
    nudge: str
    cells: Iterable[int]
    cages: Iterable[int] = ()
    tells_what_is_left: bool = False


class Deduction(NamedTuple):
    """One use of a technique. Most are never shown, so whatever can wait is a function.

    `premises` are the candidates whose absence it may rest on. Where only some of them may matter,
    `redo` gives what the same argument removes under other marks. Of one technique's deductions,
    the one of least `effort` is taken. `placed` is a cell and its digit; `chain` is a trial's.
    """

    removed: Candidates
    effort: int
    premises: Callable[[], Candidates]
    tell: Callable[[Marks], Account]
    redo: Callable[[Marks], Candidates] | None = None
    placed: tuple[int, int] | None = None
    chain: Sequence["Move"] = ()


class Technique(NamedTuple):
    """`find` may leave out what a lighter technique finds. Past the propagated techniques, it may
    also assume that the marks are propagated.

    So that a level does not depend on the order of steps, a technique must be monotone (with the
    lighter ones, it removes no less from fewer candidates) and treat all orientations alike.
    """

    name: str
    level: str
    weight: int
    find: Callable[["Position"], Iterable[Deduction]]


class Move(NamedTuple):
    technique: Technique
    deduction: Deduction


def in_cells(cells: Iterable[int], digits: int) -> Candidates:
    return dict.fromkeys(cells, digits)


def present(candidates: Candidates, marks: Marks) -> Candidates:
    """Those of `candidates` that the marks still have."""
    return {cell: both for cell, digits in candidates.items() if (both := digits & marks[cell])}


def remove_from(marks: Marks, removed: Candidates) -> Candidates:
    """Change the marks in place, and return what they lost."""
    lost = present(removed, marks)
    for cell, digits in lost.items():
        marks[cell] ^= digits
    return lost


def ruled_out_by(cell: int, digit: int, size: int) -> Candidates:
    """What placing a digit removes: the cell's other digits, and that one from its lines."""
    row, column = divmod(cell, size)
    in_lines = [*range(row * size, (row + 1) * size), *range(column, size * size, size)]
    return dict.fromkeys(in_lines, 1 << digit) | {cell: (1 << size) - 1 ^ 1 << digit}
