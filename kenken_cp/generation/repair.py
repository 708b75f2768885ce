"""Local repair: cut the cages anew where cells stay open, and keep what helps."""

from kenken_cp.generation.changes import random_change
from kenken_cp.generation.draft import Change, Draft, DraftCage
from kenken_cp.generation.judging import Judge, Judgement
from kenken_cp.model.masks import is_open
from kenken_cp.operators import Op

_CHANGES_TO_CHOOSE_FROM = 6
_OPEN_CELLS_PER_CHANGE = 30
_LOOSENINGS_TO_CHOOSE_FROM = 3
_CAGES_PER_LOOSENING = 12
# Below 1, so that a draft can back out of a dead end.
_RESISTANCE_KEPT = 0.8
# A given leaves nothing open, so without a price every repair would reach for one.
_PRICE_OF_A_GIVEN = 1500
# On a large grid, deduction either stalls at once or runs nearly to the end. A stall is not a
# local fault: the clues say too little everywhere.
_LARGEST_SMALL_SIZE = 9
_STALLED_SHARE = 0.4
_TRIES_PER_STALLED_CELL = 3


def repair(draft: Draft, judge: Judge, rounds: int) -> bool:
    """Change the draft until the judge wants it. False if that many rounds were not enough.

    Once it is too easy it is loosened, by strides that shrink whenever one goes too far.
    """
    judgement = judge.judgement()
    stride = 1
    for done in range(rounds):
        # With some options no draft ever resists the lowest level, and there is nothing to climb.
        is_flat = judgement.too_easy and not judgement.resistance and done > rounds // 4
        if judgement.is_wanted or is_flat:
            break
        if not judgement.too_easy:
            judgement = _tighten(draft, judge, judgement)
            continue
        changes = _loosen(draft, stride)
        after = judge.judgement()
        slid_back = after.too_easy and after.resistance < judgement.resistance * _RESISTANCE_KEPT
        if after.surplus or slid_back:
            draft.undo(changes)
            stride = max(stride // 2, 1)
        else:
            judgement = after
            stride = min(stride + 1, 1 + len(draft.cages) // _CAGES_PER_LOOSENING)
    return judgement.is_wanted


def _tighten(draft: Draft, judge: Judge, judgement: Judgement) -> Judgement:
    size = draft.recipe.size
    open_cells = [cell for cell, mask in enumerate(judgement.masks) if is_open(mask)]
    if size > _LARGEST_SMALL_SIZE and len(open_cells) > _STALLED_SHARE * size * size:
        _tighten_everywhere(draft, judge, open_cells)
        return judge.judgement()
    sites = draft.rng.sample(open_cells, 1 + len(open_cells) // _OPEN_CELLS_PER_CHANGE)
    changes = [change for cell in sites if (change := _tighten_at(draft, judge, judgement, cell))]
    if changes and (after := judge.judgement()).surplus <= judgement.surplus:
        return after
    draft.undo(changes)
    return judgement


def _loosen(draft: Draft, count: int) -> list[Change]:
    changes = []
    for cell in draft.rng.sample(range(len(draft.square)), count):
        options = [
            c
            for c in _allowed_changes(draft, cell, _LOOSENINGS_TO_CHOOSE_FROM)
            if _givens(c.added) <= _givens(c.removed)
        ]
        for change in options[-1:]:
            draft.apply(change)
            changes.append(change)
    return changes


def _cost(change: Change) -> int:
    def total(cages: list[DraftCage]) -> int:
        return sum(
            [_PRICE_OF_A_GIVEN if c.clue.op is Op.GIVEN else c.clue.looseness for c in cages]
        )

    return total(change.added) - total(change.removed)


def _tighten_everywhere(draft: Draft, judge: Judge, cells: list[int]) -> None:
    for cell in cells * _TRIES_PER_STALLED_CELL:
        judge.deadline.check()
        change = random_change(draft, cell)
        if change and not draft.faults(after=change) and _cost(change) < 0:
            draft.apply(change)


def _allowed_changes(draft: Draft, cell: int, count: int = _CHANGES_TO_CHOOSE_FROM) -> list[Change]:
    """A few changes around `cell`, the tightest first."""
    changes = [random_change(draft, cell) for _ in range(count)]
    return sorted([c for c in changes if c and not draft.faults(after=c)], key=_cost)


def _tighten_at(draft: Draft, judge: Judge, judgement: Judgement, cell: int) -> Change | None:
    """Apply the tightest of a few changes that rules out something that is still open."""
    for change in _allowed_changes(draft, cell):
        for cage in change.added:
            judge.deadline.check()
            if cage.model(draft.digits).rules_out_any(judgement.masks):
                draft.apply(change)
                return change
    return None


def _givens(cages: list[DraftCage]) -> int:
    return sum(cage.clue.op is Op.GIVEN for cage in cages)
