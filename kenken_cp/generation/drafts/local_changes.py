"""Random local changes to a draft. Each keeps the layout, symmetry and regions of its recipe."""

from kenken_cp.generation.drafts.draft import Change, Draft, DraftCage
from kenken_cp.generation.parts.cutting import Region, adjacency, cut_exactly, cut_freely
from kenken_cp.generation.parts.squares import random_exchange
from kenken_cp.generation.parts.symmetry import SymmetricCut

# Of a few exchanges the shortest is taken, since it disturbs the fewest clues.
_EXCHANGES_TO_CHOOSE_FROM = 4
# A given leaves nothing open, so without a price every repair would reach for one.
_LOOSENESS_OF_A_GIVEN = 1500


def allowed_changes(draft: Draft, cell: int, count: int) -> list[Change]:
    """Those of `count` random changes around `cell` that keep the mix, the tightest first."""
    changes = [random_change(draft, cell) for _ in range(count)]
    return sorted([c for c in changes if c and not draft.faults(after=c)], key=added_looseness)


def added_looseness(change: Change) -> int:
    return _looseness(change.added) - _looseness(change.removed)


def _looseness(cages: list[DraftCage]) -> int:
    return sum([c.clue.looseness if len(c.cells) > 1 else _LOOSENESS_OF_A_GIVEN for c in cages])


def random_change(draft: Draft, cell: int) -> Change | None:
    """Cut the cage at `cell` anew, with up to two of its neighbours, and deal new clues.

    The cages of a layout must stay, so there the digits are changed instead.
    """
    recipe = draft.recipe
    removed = _with_neighbours(draft, cell)
    is_fixed = cell in draft.fixed_cells
    if not is_fixed:
        removed = [cage for cage in removed if cage.cells[0] not in draft.fixed_cells]
    if len(removed) == 1 and (is_fixed or recipe.regions or len(removed[0].cells) < 4):
        return Change(removed, draft.with_clues([removed[0].cells]))
    if is_fixed:
        return _with_other_digits(draft, cell)
    if symmetry := recipe.cage_symmetry:
        images = [image for cage in removed for image in symmetry.orbit(cage.cells[0])]
        removed = list(dict.fromkeys([draft.cage_at[image] for image in images]))
    regions = _cut_anew(draft, [cell for cage in removed for cell in cage.cells], len(removed))
    return None if regions is None else Change(removed, draft.with_clues(regions))


def _with_neighbours(draft: Draft, cell: int) -> list[DraftCage]:
    cage_at, beside, random = draft.cage_at, adjacency(draft.recipe.size), draft.rng.random
    cages = [cage_at[cell]]
    near: list[DraftCage] = []
    for _ in range(int(random() * 2.5 + 0.5)):
        near += [cage_at[other] for each in cages[-1].cells for other in beside[each]]
        if not (near := [cage for cage in near if cage not in cages]):
            break
        cages.append(near[int(random() * len(near))])
    return cages


def _cut_anew(draft: Draft, cells: list[int], cage_count: int) -> list[Region] | None:
    recipe, rng = draft.recipe, draft.rng
    if recipe.cage_symmetry:
        cut = SymmetricCut(cells, recipe.cage_symmetry, recipe.largest_cage, rng)
        return cut.freely() if recipe.regions is None else cut.exactly(cage_count)
    if recipe.regions is None:
        return cut_freely(cells, recipe.size, recipe.largest_cage, rng)
    return cut_exactly(cells, recipe.size, cage_count, recipe.largest_cage, rng)


def _with_other_digits(draft: Draft, cell: int) -> Change | None:
    tries = range(_EXCHANGES_TO_CHOOSE_FROM)
    exchanges = [random_exchange(draft.square, draft.geometry, cell, draft.rng) for _ in tries]
    exchanged = min(exchanges, key=len)
    if any(given.cells[0] in exchanged for given in draft.givens):
        return None
    removed = list(dict.fromkeys([draft.cage_at[each] for each in exchanged]))
    regions = [cage.cells for cage in removed]
    digit_at = {each: draft.square[each] for region in regions for each in region} | exchanged
    return Change(removed, draft.with_clues(regions, digit_at))
