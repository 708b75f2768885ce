"""What one cage can deduce from its cells' candidates."""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from operator import and_, or_

from kenken_cp.core.operators import LinearForm, Op
from kenken_cp.model.digit_choices import sets_meeting
from kenken_cp.model.fillings import any_digit, fillings_on, rough_filling_count
from kenken_cp.model.forms import Equation, bounds, forms_of
from kenken_cp.model.masks import DigitSet, indices_in, is_open
from kenken_cp.runtime.caches import BoundedCache

# An operator, or None for one cell with no clue; a target; a number of cells; the grid's digits;
# and whether a digit may repeat in the cage.
Clue = tuple[Op | None, int, int, DigitSet, bool]
# A group is the positions of those of a cage's cells that lie in one house.
Groups = tuple[tuple[int, ...], ...]
# The candidates that remain, and for each group the digits that the cage must put there.
Filtered = tuple[list[int], list[int]]

# With more cells, each set has so many orders that listing them costs more than it tells.
_MOST_CELLS_IN_ORDER = 5


def sets_in_use(clue: Clue) -> tuple[int, ...] | None:
    """The sets of digits, for a cage that goes by them in place of its fillings."""
    op, target, cell_count, digits, repeats = clue
    if repeats or op is None:
        return None
    is_short = cell_count <= _MOST_CELLS_IN_ORDER
    if is_short and rough_filling_count(op, target, cell_count, digits) is not None:
        return None
    return sets_meeting(op, target, cell_count, digits)


class CageFilter:
    """The deductions of a clue: exact by its fillings, else by its sets, else by bounds."""

    def __init__(self, clue: Clue, groups: Groups) -> None:
        op, target, cell_count, digits, repeats = clue
        self._digits, self._groups = digits, groups
        self._differing = groups if repeats else (tuple(range(cell_count)),)
        self._sets = sets_in_use(clue)
        self._forms = []
        self.fillings = None
        if op is None:
            self.fillings = any_digit(digits)
        elif self._sets is None:
            pairs = (pair for group in self._differing for pair in combinations(group, 2))
            self.fillings = fillings_on(op, target, cell_count, digits, pairs)
            if self.fillings is None:
                forms = forms_of(op, target, cell_count, digits)
                assert forms is not None, "a Model refuses a cage with neither fillings nor forms"
                self._forms = [(form, bounds(form, cell_count, digits)) for form in forms]

    def narrow(self, candidates: Sequence[int]) -> Filtered | None:
        """None if the clue cannot be met."""
        if self.fillings is not None:
            live = self.fillings.live(candidates)
            return self.narrow_to(live, candidates) if live else None
        if self._sets is not None:
            return self._narrow_by_sets(self._sets, list(candidates))
        return self._narrow_by_bounds(list(candidates))

    def narrow_to(self, live: int, candidates: Sequence[int]) -> Filtered:
        """`narrow` for a cage with fillings, given those that its candidates leave."""
        assert self.fillings is not None
        holding = self.fillings.holding
        narrowed = []
        for rows, mask in zip(holding, candidates, strict=True):
            for index in indices_in(mask):
                if not rows[index] & live:
                    mask ^= 1 << index
            narrowed.append(mask)
        claims = []
        for positions in self._groups:
            claimed = narrowed[positions[0]]
            if len(positions) == 1:
                claims.append(0 if claimed & (claimed - 1) else claimed)
                continue
            for position in positions:
                claimed |= narrowed[position]
            for index in indices_in(claimed):
                somewhere = 0
                for position in positions:
                    somewhere |= holding[position][index]
                if somewhere & live != live:
                    claimed ^= 1 << index
            claims.append(claimed)
        return narrowed, claims

    def _narrow_by_sets(self, sets: Sequence[int], candidates: list[int]) -> Filtered | None:
        while sets := _live_sets(sets, candidates):
            allowed, needed = reduce(or_, sets), reduce(and_, sets)
            once = twice = placed = 0
            for mask in candidates:
                twice |= once & mask
                once |= mask
                if not is_open(mask):
                    if placed & mask:
                        return None
                    placed |= mask
            narrowed = []
            for mask in candidates:
                if is_open(hidden := mask & needed & ~twice):
                    return None
                narrowed.append(hidden or (mask & allowed & ~placed if is_open(mask) else mask))
            if narrowed == candidates:
                return narrowed, [needed & ~_outside(group, narrowed) for group in self._groups]
            candidates = narrowed
        return None

    def _narrow_by_bounds(self, candidates: list[int]) -> Filtered | None:
        while True:
            before = candidates.copy()
            if not self._spread_fixed_digits(candidates) or not all(candidates):
                return None
            allowed = [0] * len(candidates)
            for form, linear in self._forms:
                masks = _within_bounds(form, linear, candidates, self._digits)
                if all(masks):
                    allowed = [old | new for old, new in zip(allowed, masks, strict=True)]
            if not all(allowed):
                return None
            if allowed == before:
                return allowed, [sum(_fixed_among(group, allowed)) for group in self._groups]
            candidates = allowed

    def _spread_fixed_digits(self, candidates: list[int]) -> bool:
        """Take each fixed digit from the cells that must differ from it. False if one has it."""
        for positions in self._differing:
            fixed = _fixed_among(positions, candidates)
            taken = sum(set(fixed))
            if taken.bit_count() < len(fixed):
                return False
            for position in positions if taken else ():
                if candidates[position].bit_count() > 1:
                    candidates[position] &= ~taken
        return True


_FILTERS: BoundedCache[tuple[Clue, Groups], CageFilter] = BoundedCache(megabytes=16)


def filter_of(clue: Clue, groups: Groups) -> CageFilter:
    """Cages of any puzzles that agree in these behave alike, and share one."""
    if (found := _FILTERS.get((clue, groups))) is None:
        found = CageFilter(clue, groups)
        _, _, cell_count, digits, _ = clue
        rows = found.fillings.every.bit_length() if found.fillings else 0
        _FILTERS.store((clue, groups), found, 1200 + rows * cell_count * digits.size // 8)
    return found


def _live_sets(sets: Sequence[int], candidates: Sequence[int]) -> list[int]:
    """Those with a candidate of every cell, and whose every digit is a candidate of some cell."""
    absent = ~reduce(or_, candidates)
    live = [each for each in sets if not each & absent]
    for mask in candidates:
        live = [each for each in live if each & mask]
    return live


def _outside(positions: Sequence[int], candidates: Sequence[int]) -> int:
    """The candidates of the cells at all other positions."""
    return reduce(or_, [mask for at, mask in enumerate(candidates) if at not in positions], 0)


def _fixed_among(positions: Sequence[int], candidates: Sequence[int]) -> list[int]:
    return [candidates[position] for position in positions if candidates[position].bit_count() == 1]


def _within_bounds(
    form: LinearForm, linear: list[tuple[Equation, bool]], candidates: list[int], digits: DigitSet
) -> list[int]:
    """The digits with which the other cells can still reach the form's total. Some 0 if none."""
    if form.held is not None and not any(m >> digits.index_of[form.held] & 1 for m in candidates):
        return [0]
    masks = candidates.copy()
    for (weights, totals), prunes in linear:
        options = [[weights[index] for index in indices_in(mask)] for mask in masks]
        least, most = sum(map(min, options)), sum(map(max, options))
        spare, excess = totals[-1] - least, most - totals[0]
        if spare < 0 or excess < 0 or (least == most and least not in totals):
            return [0]
        for position, values in enumerate(options if prunes else ()):
            low, high = max(values) - excess, min(values) + spare
            if min(values) < low or max(values) > high:
                indices = indices_in(masks[position])
                masks[position] = sum([1 << i for i in indices if low <= weights[i] <= high])
                if not masks[position]:
                    return [0]
    return masks
