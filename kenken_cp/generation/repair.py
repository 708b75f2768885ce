"""Local repair: cut the cages anew where cells stay open, and keep what helps."""

from kenken_cp.generation.changes import added_looseness, allowed_changes, random_change
from kenken_cp.generation.draft import Change, Draft
from kenken_cp.generation.judging import Judge, Judgement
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


def repair(draft: Draft, judge: Judge, rounds: int) -> bool:
    """Tighten the draft until the judge solves it. False if that many rounds were not enough."""
    size, judgement = draft.recipe.size, judge.judgement()
    stalls = 0
    for _ in range(rounds):
        if judgement.is_solved or (draft.recipe.layout and stalls == _MOST_STALLS_OF_A_LAYOUT):
            break
        open_cells = [cell for cell, mask in enumerate(judgement.masks) if is_open(mask)]
        if size > _LARGEST_SMALL_SIZE and len(open_cells) > _STALLED_SHARE * size * size:
            _tighten_everywhere(draft, judge, open_cells)
            judgement, stalls = judge.judgement(), stalls + 1
        else:
            judgement = _tighten_locally(draft, judge, judgement, open_cells)
    return judgement.is_solved


def _tighten_locally(
    draft: Draft, judge: Judge, judgement: Judgement, open_cells: list[int]
) -> Judgement:
    sites = draft.rng.sample(open_cells, 1 + len(open_cells) // _OPEN_CELLS_PER_CHANGE)
    changes = [change for cell in sites if (change := _tighten_at(draft, judge, judgement, cell))]
    if changes:
        after = judge.judgement()
        if after.is_solved or after.surplus <= judgement.surplus:
            return after
    draft.undo(changes)
    return judgement


def _tighten_everywhere(draft: Draft, judge: Judge, cells: list[int]) -> None:
    for cell in cells * _TRIES_PER_STALLED_CELL:
        judge.deadline.check()
        change = random_change(draft, cell)
        if change and not draft.faults(after=change) and added_looseness(change) < 0:
            draft.apply(change)


def _tighten_at(draft: Draft, judge: Judge, judgement: Judgement, cell: int) -> Change | None:
    """Apply the tightest of a few changes that rules out something that is still open."""
    for change in allowed_changes(draft, cell, _CHANGES_TO_CHOOSE_FROM):
        for cage in change.added:
            judge.deadline.check()
            if cage.model(draft.digits).rules_out_any(judgement.masks):
                draft.apply(change)
                return change
    return None
