"""Expert and extreme 4x4s, dealt whole from clues that give away little.

One 4x4 in thousands is beyond the hard techniques, and steering seldom meets it. But there are only
576 Latin squares of that size. With a bit for each, a cage is the set of squares that meet its
clue, and a draft is unique if its cages have one square in common. That is quick enough to deal
whole drafts at random from weak clues, and to throw nearly all of them away.
"""

from bisect import bisect
from collections.abc import Iterator
from functools import cache, lru_cache, reduce
from itertools import accumulate, permutations
from operator import and_, or_
from random import Random
from typing import NamedTuple

from kenken_cp.generation.clues import ClueRules
from kenken_cp.generation.cutting import adjacency
from kenken_cp.generation.draft import Change, Draft, DraftCage
from kenken_cp.generation.judging import Judge
from kenken_cp.generation.latin import random_square
from kenken_cp.generation.recipe import Recipe
from kenken_cp.logic.levels import EXPERT, EXTREME
from kenken_cp.model.cages import CageModel
from kenken_cp.model.masks import DigitSet, lines_of
from kenken_cp.operators import Op
from kenken_cp.puzzle import Cage
from kenken_cp.runtime.deadline import Deadline

_SIZE = 4
_CELLS = range(_SIZE**2)
_EVERY_CELL = (1 << len(_CELLS)) - 1
_SQUARES_TRIED = 200
_DEALS_PER_SQUARE = 400
# Of 48. The hard techniques finish nearly every draft of which propagation leaves fewer.
_LEAST_SURPLUS = 28
# A clue is dealt less often by a factor of 5/8 for each candidate that it rules out by itself.
_MOST_RULED_OUT = 10
_WEIGHT_BY_RULED_OUT = [5**n * 8 ** (_MOST_RULED_OUT - n) for n in range(_MOST_RULED_OUT + 1)]
# These keep the usual mix, in which sums and the many shapes of four cells do not prevail.
_WEIGHT_BY_CELLS = {2: 10, 3: 10, 4: 1}
_WEIGHT_BY_OPERATOR: dict[Op | None, int] = {Op.ADD: 3, Op.MUL: 10, Op.DIV: 15}
_USUAL_WEIGHT = 5


class _WeakCage(NamedTuple):
    """It has a bit for each of its `cells`, and for each of the `squares` that meet its clue."""

    cage: DraftCage
    cells: int
    squares: int
    weight: int


def dealt_draft(recipe: Recipe, rng: Random, deadline: Deadline) -> Draft | None:
    """An expert or extreme 4x4 of free form. None if none came up, or another kind is asked for."""
    level = recipe.difficulty
    is_bound = recipe.regions or recipe.layout or recipe.symmetry or recipe.min_singles
    if recipe.size != _SIZE or level not in (EXPERT, EXTREME) or is_bound:
        return None
    for _ in range(_SQUARES_TRIED):
        draft = Draft(recipe, random_square(recipe.grid_digits, rng, deadline), [], rng)
        judge = Judge(draft, deadline)
        for cages in _unique_deals(draft):
            change = Change(list(draft.cages), cages)
            if not draft.faults(after=change):
                draft.apply(change)
                if judge.judgement().surplus >= _LEAST_SURPLUS and not judge.excess_over(level):
                    return draft
    return None


def _unique_deals(draft: Draft) -> Iterator[list[DraftCage]]:
    """Each deal covers the first free cell with a random cage that fits, until none is free."""
    starting_at: list[list[_WeakCage]] = [[] for _ in _CELLS]
    for region in _regions(min(draft.recipe.largest_cage, max(_WEIGHT_BY_CELLS))):
        digits = tuple([draft.square[cell] for cell in region])
        starting_at[region[0]] += _weak_cages(region, digits, draft.recipe.clue_rules)

    @cache
    def fitting(free: int) -> tuple[list[_WeakCage], list[int]]:
        first = (free & -free).bit_length() - 1
        cages = [cage for cage in starting_at[first] if not cage.cells & ~free]
        return cages, list(accumulate([cage.weight for cage in cages]))

    random = draft.rng.random
    for _ in range(_DEALS_PER_SQUARE):
        free, common, dealt = _EVERY_CELL, -1, []
        while free:
            cages, weights = fitting(free)
            if not cages:
                break
            cage, cells, squares, _ = cages[bisect(weights, int(random() * weights[-1]))]
            free ^= cells
            common &= squares
            dealt.append(cage)
        if not free and common.bit_count() == 1:
            yield dealt


@lru_cache(maxsize=20_000)
def _weak_cages(
    region: tuple[int, ...], digits: tuple[int, ...], rules: ClueRules
) -> list[_WeakCage]:
    cells = sum([1 << cell for cell in region])
    weak = []
    for clue in rules.clues_for(digits):
        cage = DraftCage(region, list(digits), clue)
        squares, ruled_out = _effect_of(cage.model(rules.digits).cage, rules.digits)
        if ruled_out <= _MOST_RULED_OUT:
            weight = _WEIGHT_BY_RULED_OUT[ruled_out] * _WEIGHT_BY_CELLS[len(region)]
            weight *= _WEIGHT_BY_OPERATOR.get(clue.op, _USUAL_WEIGHT)
            weak.append(_WeakCage(cage, cells, squares, weight))
    return weak


@lru_cache(maxsize=5000)
def _effect_of(cage: Cage, digits: DigitSet) -> tuple[int, int]:
    """The squares that meet its clue, and the candidates that it rules out on an empty grid."""
    model, holding = CageModel(cage, digits), _squares_holding()
    narrowed = model.narrow([digits.every] * len(model.cells))
    assert model.fillings is not None, "four cells are never too many to list"
    assert narrowed is not None, "the draft's own digits meet the clue"
    by_filling = [
        reduce(and_, [holding[cell][i] for cell, i in zip(model.cells, filling, strict=True)])
        for filling in model.fillings.all_listed
    ]
    masks, claims = narrowed
    ruled_out = sum([_SIZE - mask.bit_count() for mask in masks])
    for line, claimed in claims:
        ruled_out += claimed.bit_count() * len(set(lines_of(_SIZE)[line]).difference(model.cells))
    return reduce(or_, by_filling), ruled_out


@cache
def _squares_holding() -> list[list[int]]:
    """For each cell and each digit's index, the squares that have it there."""
    squares: list[tuple[int, ...]] = [()]
    for _ in range(_SIZE):
        squares = [
            above + row
            for above in squares
            for row in permutations(range(_SIZE))
            if all(index not in above[column::_SIZE] for column, index in enumerate(row))
        ]
    holding = [[0] * _SIZE for _ in _CELLS]
    for number, square in enumerate(squares):
        for cell, index in enumerate(square):
            holding[cell][index] |= 1 << number
    return holding


@cache
def _regions(largest: int) -> list[tuple[int, ...]]:
    """Every connected set of 2 to `largest` cells."""
    beside = adjacency(_SIZE)
    regions: list[tuple[int, ...]] = []
    grown: list[tuple[int, ...]] = [(cell,) for cell in _CELLS]
    for _ in range(1, largest):
        larger = {frozenset([*r, n]) for r in grown for c in r for n in beside[c] if n not in r}
        grown = sorted([tuple(sorted(region)) for region in larger])
        regions += grown
    return regions
