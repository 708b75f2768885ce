"""Dropping the moves that nothing later depends on.

The moves are undone from the last to the first. Meanwhile `wanted` holds the candidates whose
absence a kept move relies on; an earlier move is kept if it was the one to remove any of them.
"""

from collections.abc import Sequence

from kenken_cp.logic.marks import Candidates, covers, present, remove_from
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques import NAKED_SINGLE
from kenken_cp.logic.techniques.deduction import Deduction, FlexibleDeduction, Move


def trimmed(moves: Sequence[Move], start: Position) -> list[Move]:
    """The placements among moves that were made from `start`, and what they depend on."""
    return _Trimmer(moves, start, in_trial=False).kept()


def trimmed_trial(moves: Sequence[Move], start: Position) -> tuple[list[Move], Candidates]:
    """The supposition, the contradiction and what links them; and what they need of `start`."""
    trimmer = _Trimmer(moves, start, in_trial=True)
    kept = trimmer.kept()
    return kept, {cell: mask for cell, mask in enumerate(trimmer.wanted) if mask}


class _Trimmer:
    def __init__(self, moves: Sequence[Move], start: Position, in_trial: bool) -> None:
        self.moves, self.in_trial = moves, in_trial
        self.layout, self.deadline = start.layout, start.deadline
        self.marks, self.unmarked = start.marks.copy(), start.unmarked.copy()
        self.wanted = [0] * len(self.marks)
        # For each cell, when it lost which digits; what it lacked at the start comes first.
        self.losses = [[(-1, start.every ^ mask)] for mask in self.marks]
        self.undo: list[tuple[Candidates, Candidates]] = []
        for time, (_, deduction, *_) in enumerate(moves):
            self.deadline.check()
            removed = self._removed_by(deduction)
            lost = remove_from(self.marks, removed)
            for cell, mask in lost.items():
                self.losses[cell].append((time, mask))
            is_on_the_grid = deduction.placed and not in_trial
            self.undo.append((lost, remove_from(self.unmarked, removed) if is_on_the_grid else {}))

    def _removed_by(self, deduction: Deduction) -> Candidates:
        placed = deduction.placed
        return self.layout.ruled_out_by(*placed) if placed else deduction.removed

    def kept(self) -> list[Move]:
        kept = []
        for time in reversed(range(len(self.moves))):
            self.deadline.check()
            deduction = self.moves[time].deduction
            goal = present(self._undo_last(), self.wanted)
            if self.in_trial and time in (0, len(self.moves) - 1):
                goal = deduction.removed
            elif not goal and (self.in_trial or not deduction.placed):
                continue
            # A fixed argument is told in full, so it stands in for earlier moves that it covers.
            is_flexible = isinstance(deduction, FlexibleDeduction)
            remove_from(self.wanted, goal if is_flexible else self._removed_by(deduction))
            for cell, mask in self._needs(deduction, goal).items():
                self.wanted[cell] |= mask
            kept.append(self.moves[time]._replace(goal=goal))
        return _with_singles_joined(kept[::-1])

    def _undo_last(self) -> Candidates:
        lost, unmarked = self.undo.pop()
        for cell, mask in lost.items():
            self.marks[cell] |= mask
            self.losses[cell].pop()
        for cell, mask in unmarked.items():
            self.unmarked[cell] |= mask
        return lost

    def _needs(self, deduction: Deduction, goal: Candidates) -> Candidates:
        """The absent candidates without whose absence the deduction would not reach `goal`."""
        marks = self.marks
        needs = {
            cell: absent
            for cell, mask in deduction.premises().items()
            if (absent := mask & self.unmarked[cell] & ~marks[cell] & ~self.wanted[cell])
        }
        if not isinstance(deduction, FlexibleDeduction) or not needs:
            return needs
        # Put candidates back, the latest first, since those were the hardest won.
        losses = [
            (time, cell, both)
            for cell, absent in needs.items()
            for time, mask in self.losses[cell]
            if (both := mask & absent)
        ]
        spared = dict.fromkeys(needs, 0)
        for _, cell, mask in sorted(losses, reverse=True):
            self.deadline.check()
            marks[cell] |= mask
            if covers(deduction.removes(marks), goal):
                spared[cell] |= mask
            else:
                marks[cell] ^= mask
        remove_from(marks, spared)
        return {cell: absent ^ spared[cell] for cell, absent in needs.items()}


def _with_singles_joined(moves: list[Move]) -> list[Move]:
    """A move that leaves a cell with one candidate places it, instead of the naked single after."""
    joined: list[Move] = []
    for move in moves:
        placed = move.deduction.placed
        if joined and placed and move.technique is NAKED_SINGLE:
            cause = joined[-1]
            if not cause.placed and placed[0] in cause.deduction.removed:
                joined[-1] = cause._replace(then_placed=placed)
                continue
        joined.append(move)
    return joined
