"""What one cage can deduce from its cells' candidates."""

from collections.abc import Sequence

from kenken_cp.core.geometry import Cell
from kenken_cp.core.operators import LinearForm, Op
from kenken_cp.model.fillings import any_digit, fillings_on
from kenken_cp.model.forms import Equation, bounds, forms_of
from kenken_cp.model.masks import DigitSet, indices_in

# A claim is (line, digits): the cage puts those digits in that line, so no other cage can.
Claim = tuple[int, int]
Narrowed = tuple[list[int], list[Claim]]


class CageFilter:
    """The deductions of a clue on a shape: exact for a small cage, by bounds for a large one.

    The lines of its claims are numbered as if the shape lay in the grid's top left corner.
    """

    def __init__(
        self, op: Op | None, target: int, shape: tuple[Cell, ...], digits: DigitSet
    ) -> None:
        """An `op` of None stands for one cell that has no clue."""
        self.fillings = any_digit(digits) if op is None else fillings_on(op, target, shape, digits)
        self._digits = digits
        positions_in: dict[int, list[int]] = {}
        for position, (row, column) in enumerate(shape):
            positions_in.setdefault(row, []).append(position)
            positions_in.setdefault(digits.size + column, []).append(position)
        self._lines = list(positions_in.items())
        self._forms = []
        if op is not None and self.fillings is None:
            forms = forms_of(op, target, len(shape), digits)
            assert forms is not None, "a Model refuses a cage with neither fillings nor forms"
            self._forms = [(form, bounds(form, len(shape), digits)) for form in forms]

    def narrow(self, candidates: Sequence[int]) -> Narrowed | None:
        """The candidates that remain and the cage's claims, or None if the clue cannot be met."""
        if self.fillings is None:
            return self._narrow_by_bounds(list(candidates))
        live = self.fillings.live(candidates)
        return self.narrow_to(live, candidates) if live else None

    def narrow_to(self, live: int, candidates: Sequence[int]) -> Narrowed:
        """`narrow` for a small cage, given the fillings that its candidates leave."""
        assert self.fillings is not None
        holding = self.fillings.holding
        narrowed = []
        for rows, mask in zip(holding, candidates, strict=True):
            for index in indices_in(mask):
                if not rows[index] & live:
                    mask ^= 1 << index
            narrowed.append(mask)
        claims = []
        for line, positions in self._lines:
            first = positions[0]
            claimed = narrowed[first]
            if len(positions) == 1:
                if not claimed & (claimed - 1):
                    claims.append((line, claimed))
                continue
            for position in positions:
                claimed |= narrowed[position]
            for index in indices_in(claimed):
                somewhere = 0
                for position in positions:
                    somewhere |= holding[position][index]
                if somewhere & live != live:
                    claimed ^= 1 << index
            if claimed:
                claims.append((line, claimed))
        return narrowed, claims

    def _narrow_by_bounds(self, candidates: list[int]) -> Narrowed | None:
        while True:
            before = candidates.copy()
            claims = self._spread_fixed_digits(candidates)
            if claims is None or not all(candidates):
                return None
            allowed = [0] * len(candidates)
            for form, linear in self._forms:
                masks = _within_bounds(form, linear, candidates, self._digits)
                if all(masks):
                    allowed = [old | new for old, new in zip(allowed, masks, strict=True)]
            if not all(allowed):
                return None
            if allowed == before:
                return allowed, claims
            candidates = allowed

    def _spread_fixed_digits(self, candidates: list[int]) -> list[Claim] | None:
        """Take each fixed digit from the cage's other cells in its lines."""
        claims = []
        for line, positions in self._lines:
            fixed = [p for p in positions if candidates[p].bit_count() == 1]
            claimed = sum({candidates[position] for position in fixed})
            if claimed.bit_count() < len(fixed):
                return None
            if claimed:
                claims.append((line, claimed))
                for position in positions:
                    if position not in fixed:
                        candidates[position] &= ~claimed
        return claims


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
