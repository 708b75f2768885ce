"""Local repair: cut the cages anew where cells stay open, and keep what helps."""

from kenken_cp.generation.drafts.draft import Change, Draft
from kenken_cp.generation.drafts.local_changes import (
    added_looseness,
    allowed_changes,
    random_change,
)
from kenken_cp.generation.drafts.trial_solver import Progress, TrialSolver
from kenken_cp.model.masks import is_open

_CHANGES_TO_CHOOSE_FROM = 6
_OPEN_CELLS_PER_CHANGE = 30
# On a large grid, deduction either stalls at once or runs nearly to the end. A stall is not a
# local fault: the clues say too little everywhere.
_LARGEST_SMALL_SIZE = 9
_STALLED_SHARE = 0.4
_TRIES_PER_STALLED_CELL = 3
# Cages that cannot be cut smaller soon have the tightest clues that they will get.
_MOST_STALLS_OF_A_LAYOUT = 6


def repair(draft: Draft, solver: TrialSolver, rounds: int) -> bool:
    """Tighten the draft until the solver solves it. False if that many rounds were not enough."""
    size, progress = draft.recipe.size, solver.progress()
    stalls = 0
    for _ in range(rounds):
        if progress.is_solved or (
            stalls == _MOST_STALLS_OF_A_LAYOUT and not draft.recipe.free_cells
        ):
            break
        open_cells = [cell for cell, mask in enumerate(progress.masks) if is_open(mask)]
        if size > _LARGEST_SMALL_SIZE and len(open_cells) > _STALLED_SHARE * size * size:
            _tighten_everywhere(draft, solver, open_cells)
            progress, stalls = solver.progress(), stalls + 1
        else:
            progress = _tighten_locally(draft, solver, progress, open_cells)
    return progress.is_solved


def _tighten_locally(
    draft: Draft, solver: TrialSolver, progress: Progress, open_cells: list[int]
) -> Progress:
    sites = draft.rng.sample(open_cells, 1 + len(open_cells) // _OPEN_CELLS_PER_CHANGE)
    changes = [change for cell in sites if (change := _tighten_at(draft, solver, progress, cell))]
    if changes:
        after = solver.progress()
        if after.is_solved or after.surplus <= progress.surplus:
            return after
    draft.undo(changes)
    return progress


def _tighten_everywhere(draft: Draft, solver: TrialSolver, cells: list[int]) -> None:
    for cell in cells * _TRIES_PER_STALLED_CELL:
        solver.deadline.check()
        change = random_change(draft, cell)
        if change and not draft.faults(after=change) and added_looseness(change) < 0:
            draft.apply(change)


def _tighten_at(draft: Draft, solver: TrialSolver, progress: Progress, cell: int) -> Change | None:
    """Apply the tightest of a few changes that rules out something that is still open."""
    for change in allowed_changes(draft, cell, _CHANGES_TO_CHOOSE_FROM):
        for cage in change.added:
            solver.deadline.check()
            if cage.model(draft).rules_out_any(progress.masks):
                draft.apply(change)
                return change
    return None
