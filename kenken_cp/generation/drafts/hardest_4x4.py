"""Expert and extreme 4x4s, dealt from clues that give away little.

One 4x4 in thousands is beyond the hard techniques, and steering seldom meets it. But there are only
576 Latin squares of that size. With a bit for each, a cage is the set of squares that meet its
clue, and a draft is unique if its cages have one square in common. That is quick enough to deal
weak clues at random, and to throw nearly all deals away. Hard drafts lie close together, so each
deal keeps most cages of the hardest so far.
"""

from bisect import bisect
from functools import cache, lru_cache, reduce
from itertools import accumulate, permutations
from operator import and_, or_
from random import Random
from typing import NamedTuple

from kenken_cp.core.geometry import geometry
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Cage
from kenken_cp.generation.drafts.draft import Change, Draft, DraftCage
from kenken_cp.generation.drafts.trial_solver import TrialSolver
from kenken_cp.generation.parts.clue_rules import ClueRules
from kenken_cp.generation.parts.cutting import adjacency
from kenken_cp.generation.parts.squares import random_square
from kenken_cp.generation.recipe import Recipe
from kenken_cp.logic.levels import EXPERT, EXTREME, LEVELS
from kenken_cp.model.cages import CageModel
from kenken_cp.model.masks import DigitSet, bit_positions
from kenken_cp.runtime.deadline import Deadline

_SIZE = 4
_CELLS = range(_SIZE**2)
_EVERY_CELL = (1 << len(_CELLS)) - 1
_SQUARES_TRIED = 200
_MOST_FRUITLESS_DEALS = 200
# Of 48. The hard techniques finish nearly every draft of which propagation leaves fewer.
_LEAST_SURPLUS = 28
# A clue is dealt half as often for each candidate that it rules out by itself.
_MOST_RULED_OUT = 10
# These keep the usual mix, in which sums and the many shapes of four cells do not prevail.
_WEIGHT_BY_CELLS = {2: 10, 3: 10, 4: 2}
_WEIGHT_BY_OPERATOR: dict[Op | None, int] = {Op.ADD: 3, Op.MUL: 15, Op.DIV: 35}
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
    is_bound = (
        recipe.regions or recipe.layout or recipe.symmetry or recipe.min_singles or recipe.rules
    )
    if recipe.size != _SIZE or level not in (EXPERT, EXTREME) or is_bound:
        return None
    for _ in range(_SQUARES_TRIED):
        draft = Draft(
            recipe, random_square(recipe.grid_digits, rng, deadline), geometry(_SIZE), [], rng
        )
        if _climb(draft, level, deadline):
            return draft
    return None


def _climb(draft: Draft, level: str, deadline: Deadline) -> bool:
    """Give the draft ever harder cages. False if they cease to get harder short of the level."""
    dealer, solver = _Dealer(draft), TrialSolver(draft, deadline)
    hardest: list[_WeakCage] = []
    record, fruitless = (0, 0), 0
    while fruitless < _MOST_FRUITLESS_DEALS:
        fruitless += 1
        if not (deal := dealer.unique_deal_near(hardest)):
            continue
        change = Change(list(draft.cages), [each.cage for each in deal])
        if draft.faults(after=change):
            continue
        draft.apply(change)
        if (surplus := solver.progress().surplus) < _LEAST_SURPLUS:
            hardness = surplus, 0
        elif (reached := solver.level()) == level and not (
            draft.recipe.technique and solver.excess()
        ):
            return True
        else:
            hardness = _LEAST_SURPLUS, LEVELS.index(reached)
        if hardness > record:
            record, fruitless = hardness, 0
        if hardness == record:
            hardest = deal
    return False


class _Dealer:
    """Covers a draft's square with weak cages, and never in the same way twice."""

    def __init__(self, draft: Draft) -> None:
        self._random = draft.rng.random
        self._starting_at: list[list[_WeakCage]] = [[] for _ in _CELLS]
        for region in _regions(min(draft.recipe.largest_cage, max(_WEIGHT_BY_CELLS))):
            digits = tuple([draft.square[cell] for cell in region])
            self._starting_at[region[0]] += _weak_cages(region, digits, draft.recipe.clue_rules)
        self._fitting: dict[int, tuple[list[_WeakCage], list[int]]] = {}
        self._dealt: set[frozenset[DraftCage]] = set()

    def unique_deal_near(self, earlier: list[_WeakCage]) -> list[_WeakCage] | None:
        """Deal the cages in two random patches anew. None unless that gives a new, unique draft."""
        patches = self._random_patch(4) | self._random_patch(2)
        deal = [each for each in earlier if not each.cells & patches]
        free = _EVERY_CELL - sum([each.cells for each in deal])
        while free:
            if (cage := self._random_cage(free)) is None:
                return None
            free ^= cage.cells
            deal.append(cage)
        if reduce(and_, [each.squares for each in deal]).bit_count() > 1:
            return None
        if (cages := frozenset([each.cage for each in deal])) in self._dealt:
            return None
        self._dealt.add(cages)
        return deal

    def _random_patch(self, most_cells: int) -> int:
        regions = _regions(most_cells)
        return _bits_of(regions[int(self._random() * len(regions))])

    def _random_cage(self, free: int) -> _WeakCage | None:
        """One that covers the first of the free cells, only free ones, and strands none."""
        if free not in self._fitting:
            first = (free & -free).bit_length() - 1
            cages = [
                cage
                for cage in self._starting_at[first]
                if not cage.cells & ~free and not _has_lone_cell(free ^ cage.cells)
            ]
            self._fitting[free] = cages, list(accumulate([cage.weight for cage in cages]))
        cages, weights = self._fitting[free]
        return cages[bisect(weights, int(self._random() * weights[-1]))] if cages else None


@cache
def _has_lone_cell(cells: int) -> bool:
    beside = adjacency(_SIZE)
    return any(not cells & _bits_of(beside[cell]) for cell in bit_positions(cells))


@cache
def _bits_of(region: tuple[int, ...]) -> int:
    return sum([1 << cell for cell in region])


@lru_cache(maxsize=20_000)
def _weak_cages(
    region: tuple[int, ...], digits: tuple[int, ...], rules: ClueRules
) -> list[_WeakCage]:
    weak = []
    for clue in rules.clues_for(digits):
        cage = DraftCage(region, list(digits), clue)
        shown = Cage(clue.shown_op, clue.target, [divmod(cell, _SIZE) for cell in region])
        squares, ruled_out = _effect_of(shown, rules.digits)
        if ruled_out <= _MOST_RULED_OUT:
            weight = 2 ** (_MOST_RULED_OUT - ruled_out) * _WEIGHT_BY_CELLS[len(region)]
            weight *= _WEIGHT_BY_OPERATOR.get(clue.op, _USUAL_WEIGHT)
            weak.append(_WeakCage(cage, _bits_of(region), squares, weight))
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
        ruled_out += claimed.bit_count() * len(
            set(geometry(_SIZE).members[line]).difference(model.cells)
        )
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
