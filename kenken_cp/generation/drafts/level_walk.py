"""Bringing a draft to a level above easy.

Running a level's techniques costs as much as dozens of searches. But the dead ends that a search
meets foretell the level fairly well. So the draft walks among unique puzzles, steered by that
count, and the techniques are run only when the count looks right. Tightening an extreme draft just
where the techniques stall met the expert level no more often, nor did keeping to the hard drafts
that need the most deductions.
"""

from kenken_cp.generation.drafts.draft import Change, Draft, DraftCage
from kenken_cp.generation.drafts.local_changes import allowed_changes
from kenken_cp.generation.drafts.repair import repair
from kenken_cp.generation.drafts.trial_solver import MOST_CONFLICTS, Progress, TrialSolver
from kenken_cp.logic.levels import EXPERT, EXTREME, HARD, MEDIUM
from kenken_cp.runtime.deadline import Deadline

# The dead ends at which a 9x9 is likeliest to have each level. A smaller grid meets fewer.
_LIKELY_CONFLICTS = {MEDIUM: (0, 2), HARD: (1, 6), EXPERT: (3, 18), EXTREME: (16, MOST_CONFLICTS)}
# A killer's clues are weaker. For its two hardest levels, the search knows the rule of 45.
_LIKELY_IN_A_KILLER = {MEDIUM: (0, 8), HARD: (20, 150), EXPERT: (2, 12), EXTREME: (8, 150)}
# One step seldom changes the level.
_STEPS_BETWEEN_GRADES = {MEDIUM: 1, HARD: 3, EXPERT: 6, EXTREME: 3}
# But on a small grid a few steps pass right over the narrow band of expert. And a draft that
# differs little from the last one is graded in half the time.
_CELLS_PER_EXPERT_STEP = 50
_CHANGES_TO_CHOOSE_FROM = 2
# Sums differ little in what they leave open, so a killer needs more to make a step count.
_CHANGES_IN_A_KILLER = 5
_CAGES_PER_CHANGE = 12
# Below 1, so that a draft can back out of a corner.
_SURPLUS_KEPT = 0.9
# With some options the likely count is never reached, though the level is.
_MOST_STEPS_UNGRADED = 40


def steer(draft: Draft, level: str, deadline: Deadline) -> bool:
    """False if a bounded number of steps did not reach the level."""
    size = draft.recipe.size
    fewest, most = (_LIKELY_IN_A_KILLER if draft.recipe.is_killer else _LIKELY_CONFLICTS)[level]
    fewest = min(fewest, max(1, fewest * (size - 4) // 5))
    solver = TrialSolver(draft, deadline, most)
    if not repair(draft, solver, 100 + 2 * size**2):
        return False
    walk = _Walk(solver, fewest)
    steps_between_grades = _steps_between_grades(size, level)
    steps, is_too_hard = steps_between_grades, False
    has_moved = True
    for _ in range(200 + 2 * size**2):
        is_due = walk.is_likely and steps >= steps_between_grades
        if has_moved and (is_due or (walk.here.surplus and steps >= _MOST_STEPS_UNGRADED)):
            if not (excess := solver.excess()):
                return True
            steps, is_too_hard = 0, excess > 0
        has_moved = walk.step(tighten=is_too_hard and walk.is_likely)
        steps += has_moved
    return False


def _steps_between_grades(size: int, level: str) -> int:
    most = size**2 // _CELLS_PER_EXPERT_STEP if level == EXPERT else size - 2
    return max(1, min(most, _STEPS_BETWEEN_GRADES[level]))


class _Walk:
    """Keeps the draft unique. Until it meets `fewest` dead ends, it also keeps it as open."""

    def __init__(self, solver: TrialSolver, fewest: int) -> None:
        self._solver, self._draft, self._fewest = solver, solver.draft, fewest
        self._stride = 1
        self.here = solver.last

    @property
    def is_likely(self) -> bool:
        return self.here.conflicts >= self._fewest

    def step(self, tighten: bool) -> bool:
        """Whether the draft has changed. Strides grow while propagation alone solves it."""
        draft = self._draft
        sites = draft.rng.sample(range(len(draft.square)), self._stride)
        changes = [change for cell in sites if (change := self._change_at(cell, tighten))]
        if not changes:
            return False
        if not self._is_progress(after := self._solver.progress()):
            draft.undo(changes)
            self._stride = max(self._stride // 2, 1)
            return False
        self.here = after
        longest = 1 if after.surplus else 1 + len(draft.cages) // _CAGES_PER_CHANGE
        self._stride = min(self._stride + 1, longest)
        return True

    def _is_progress(self, after: Progress) -> bool:
        return after.is_solved and (
            after.conflicts >= self._fewest or after.surplus >= _SURPLUS_KEPT * self.here.surplus
        )

    def _change_at(self, cell: int, tighten: bool) -> Change | None:
        """Apply the tightest or the loosest of a few changes. None of them adds a given."""
        count = _CHANGES_IN_A_KILLER if self._draft.recipe.is_killer else _CHANGES_TO_CHOOSE_FROM
        changes = allowed_changes(self._draft, cell, count)
        for change in changes if tighten else reversed(changes):
            removed, added = change
            if _givens(added) <= _givens(removed) and _clues(added) != _clues(removed):
                self._draft.apply(change)
                return change
        return None


def _givens(cages: list[DraftCage]) -> int:
    return sum([len(cage.cells) == 1 for cage in cages])


def _clues(cages: list[DraftCage]) -> set[object]:
    return {(cage.clue.op, cage.clue.target, frozenset(cage.cells)) for cage in cages}
