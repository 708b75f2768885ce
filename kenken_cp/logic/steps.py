"""Moves put into words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from kenken_cp.logic.deduction import Account, Candidates, Marks, Move, remove_from, ruled_out_by
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques.dead_ends import CONTRADICTION
from kenken_cp.logic.wording import name_of, what_is_left, what_is_ruled_out
from kenken_cp.model.masks import DigitSet
from kenken_cp.puzzle import Cell
from kenken_cp.results import OPTIONAL

Candidate = tuple[int, int, int]


@dataclass(frozen=True)
class Step:
    """One deduction. `cells` and `cages` (indices from 0) are what it rests on.

    `placed` and `eliminated` hold (row, column, digit). What a placed digit rules out in its own
    cell, row and column is understood, and not listed. A trial has the `chain` of steps that fails.
    """

    technique: str
    level: str
    text: str
    cells: tuple[Cell, ...]
    placed: tuple[Candidate, ...]
    eliminated: tuple[Candidate, ...]
    cages: tuple[int, ...]
    chain: tuple["Step", ...] | None = field(default=None, metadata=OPTIONAL)


def told(moves: Sequence[Move], start: Position) -> Iterator[tuple[Step, str]]:
    """Each of these trimmed moves as a step, with its nudge."""
    return _told(moves, start.marks.copy(), start)


def _told(moves: Sequence[Move], marks: Marks, start: Position) -> Iterator[tuple[Step, str]]:
    # The moves are made again on marks that know only what was told, so each sentence follows
    # from those before it.
    size, digits = start.size, start.digits
    for technique, deduction in moves:
        start.deadline.check()
        account = deduction.tell(marks)
        chain: list[Step] = []
        if deduction.chain:
            chain = [step for step, _ in _told(deduction.chain, marks.copy(), start)]
        lost, text = {}, account.reason
        if technique is not CONTRADICTION:
            lost = remove_from(
                marks, deduction.redo(marks) if deduction.redo else deduction.removed
            )
            text += f" {_conclusion(account, lost, deduction.placed, marks, digits)}."
        placed = {}
        if deduction.placed:
            cell, digit = deduction.placed
            placed = {cell: 1 << digit}
            remove_from(marks, ruled_out_by(cell, digit, size))
        step = Step(
            technique.name,
            technique.level,
            " ".join([*(inner.text for inner in chain), text]),
            tuple([divmod(cell, size) for cell in sorted({*account.cells, *placed})]),
            _triples(placed, digits),
            _triples(lost, digits),
            tuple(sorted(set(account.cages))),
            tuple(chain) or None,
        )
        yield step, account.nudge


def _conclusion(
    account: Account,
    lost: Candidates,
    placed: tuple[int, int] | None,
    marks: Marks,
    digits: DigitSet,
) -> str:
    if placed and not lost:
        return f"{name_of(placed[0], digits.size)} is {digits.values[placed[1]]}"
    if account.tells_what_is_left:
        return what_is_left({cell: marks[cell] for cell in lost}, digits)
    ruled_out = what_is_ruled_out(lost, digits)
    if placed:
        return f"{ruled_out}. That leaves only {digits.values[placed[1]]} for {name_of(placed[0], digits.size)}"
    return ruled_out


def _triples(candidates: Candidates, digits: DigitSet) -> tuple[Candidate, ...]:
    return tuple(
        [
            (*divmod(cell, digits.size), digit)
            for cell in sorted(candidates)
            for digit in digits.in_mask(candidates[cell])
        ]
    )
