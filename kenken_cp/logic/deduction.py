"""What a technique is, what it finds, and how that is told."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.marks import NONE, Candidates, Marks
from kenken_cp.logic.notes import Notes
from kenken_cp.logic.position import Position


class Sentence(NamedTuple):
    """With the cells to mark while it is read, and the cages that it speaks of."""

    text: str
    cells: Iterable[int] = ()
    cages: Iterable[CageView] = ()


def about(cage: CageView, text: str) -> Sentence:
    return Sentence(text, cage.cells, [cage])


class Argument(NamedTuple):
    """Sentences that end in a conclusion. A step holds as many of them as keep it short.

    `left` is what they say that some cells can still hold. `nudge` says what to try, and no digit.
    `premises` and `technique` are given only where they differ from the deduction's.
    """

    sentences: Sequence[Sentence]
    nudge: str = ""
    removed: Candidates = NONE
    left: Candidates = NONE
    premises: Candidates | None = None
    technique: "Technique | None" = None


class Deduction(NamedTuple):
    """One use of a technique. Most are never shown, so whatever can wait is a function.

    `premises` are the candidates whose absence it may rest on. Where only some of them may matter,
    `redo` gives what the same reasoning removes under other marks. Such a deduction need `tell`
    only of the candidates that it is asked about; any other tells of all that it removes. The
    notes take in each argument before the next is asked for.

    Of one technique's deductions, the one of least `effort` is taken. `placed` is a cell and an
    index; `chain` is a trial's.
    """

    removed: Candidates
    effort: int
    premises: Callable[[], Candidates]
    tell: Callable[[Notes, Candidates], Iterable[Argument]]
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
    find: Callable[[Position], Iterable[Deduction]]


class Move(NamedTuple):
    """A deduction that is made. Trimming finds its `goal`: what later moves need it to remove."""

    technique: Technique
    deduction: Deduction
    goal: Candidates = NONE

    def make(self, position: Position) -> None:
        if self.deduction.placed:
            position.place(*self.deduction.placed)
        else:
            position.remove(self.deduction.removed)
