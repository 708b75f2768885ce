"""What one cage can deduce from its cells' candidates."""

from collections.abc import Sequence
from math import prod

from kenken_cp.model.fillings import any_digit, digits_in, fillings_on
from kenken_cp.model.forms import Equation, Reading, equations, readings
from kenken_cp.operators import Op
from kenken_cp.puzzle import Cell

# Lines are numbered rows first: row r is line r, and column c is line size + c.
# A claim is (line, digits): the cage puts those digits in that line, so no other cage can.
Claim = tuple[int, int]
Narrowed = tuple[list[int], list[Claim]]


class CageFilter:
    """The deductions of a clue on a shape: exact for a small cage, by bounds for a large one."""

    def __init__(self, op: Op | None, target: int, shape: tuple[Cell, ...], size: int) -> None:
        """An `op` of None stands for one cell that has no clue."""
        self.fillings = any_digit(size) if op is None else fillings_on(op, target, shape, size)
        positions_in: dict[int, list[int]] = {}
        for position, (row, column) in enumerate(shape):
            positions_in.setdefault(row, []).append(position)
            positions_in.setdefault(size + column, []).append(position)
        self._lines = list(positions_in.items())
        self._readings = []
        if op is not None and self.fillings is None:
            self._readings = [
                (reading, equations(reading, size))
                for reading in readings(op, target, size, len(shape))
            ]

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
            for digit in digits_in(mask):
                if not rows[digit] & live:
                    mask ^= 1 << digit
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
            for digit in digits_in(claimed):
                somewhere = 0
                for position in positions:
                    somewhere |= holding[position][digit]
                if somewhere & live != live:
                    claimed ^= 1 << digit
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
            for reading, linear in self._readings:
                masks = _within_bounds(reading, linear, candidates)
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


def _within_bounds(reading: Reading, linear: list[Equation], candidates: list[int]) -> list[int]:
    """The digits with which the other cells can still reach the reading's total. Some 0 if none."""
    if reading.largest and not any(mask >> reading.largest & 1 for mask in candidates):
        return [0]
    masks = candidates.copy()
    for weights, total in linear:
        options = [[weights[digit] for digit in digits_in(mask)] for mask in masks]
        spare = total - sum(map(min, options))
        excess = sum(map(max, options)) - total
        for position, values in enumerate(options):
            low, high = max(values) - excess, min(values) + spare
            if min(values) < low or max(values) > high:
                digits = digits_in(masks[position])
                masks[position] = sum([1 << d for d in digits if low <= weights[d] <= high])
                if not masks[position]:
                    return [0]
    if reading.multiplies:
        # The primes are bounded one by one above; this bounds the size of the product itself.
        most = prod([mask.bit_length() - 1 for mask in masks])
        least = prod([digits_in(mask)[0] for mask in masks])
        if not least <= reading.total <= most:
            return [0]
    return masks
