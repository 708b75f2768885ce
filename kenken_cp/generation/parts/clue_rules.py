"""The clues that a cage's digits may be given."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, combinations
from math import log, log10
from random import Random
from typing import NamedTuple

from kenken_cp.core.limits import MAX_TARGET_DIGITS
from kenken_cp.core.operators import CLASSIC, OPERATORS, Op, has_linear_forms, holds, true_clues
from kenken_cp.core.puzzle import Cage
from kenken_cp.model.fillings import rough_filling_count
from kenken_cp.model.masks import DigitSet

# A power soon outgrows its cell. A longer one is used only where nothing else fits, and then only
# if every JSON reader keeps it exact.
_SHORT_TARGET = 10**6
_EXACT_TARGET = 2**53
_PLAIN_TARGET = 10**4
_MOST_REMEMBERED_CELLS = 4


class DraftClue:
    """`op` is the true operator, even where `shown_op` hides it; None if no allowed one fits."""

    __slots__ = ("_cell_count", "_looseness", "_rules", "op", "target")

    def __init__(self, op: Op | None, target: int, cell_count: int, rules: "ClueRules") -> None:
        self.op, self.target = op, target
        self._cell_count, self._rules = cell_count, rules
        self._looseness: int | None = None

    @property
    def shown_op(self) -> Op:
        assert self.op is not None
        return Op.HIDDEN if self._rules.hide_operators and self._cell_count > 1 else self.op

    @property
    def looseness(self) -> int:
        """How much the clue leaves open: the logarithm of its fillings, in thousandths.

        Sums of floats differ between Python versions, and a seed's puzzle must not.
        """
        if self._looseness is None:
            digits = self._rules.digits
            self._looseness = _looseness(self.shown_op, self.target, self._cell_count, digits)
        return self._looseness


@lru_cache(maxsize=20_000)
def _looseness(op: Op, target: int, cell_count: int, digits: DigitSet) -> int:
    count = rough_filling_count(op, target, cell_count, digits)
    return round(1000 * (log(count) if count else (cell_count - 1) * log(digits.size)))


class _Choices(NamedTuple):
    clues: list[DraftClue]
    cumulative_weights: list[float]


@dataclass(eq=False)
class ClueRules:
    """With `on_any_cage`, an operator is not kept to its usual number of cells.

    With `plain_targets`, a cage gets a long target only if nothing else fits.
    """

    digits: DigitSet
    operators: tuple[Op, ...]
    hide_operators: bool
    on_any_cage: bool
    cage_repeats: bool
    max_target: int | None
    plain_targets: bool

    def __post_init__(self) -> None:
        self._remembered = lru_cache(maxsize=10_000)(self._choices)

    @cached_property
    def usable_operators(self) -> tuple[Op, ...]:
        """Those that some two digits meet. No two of 6 to 9 divide, for one."""
        values = self.digits.values
        return tuple(
            op
            for op in self.operators
            if any(self._targets(op, pair) for pair in combinations(values, 2))
        )

    def operators_on(self, cell_count: int) -> list[Op]:
        """Where none is usual on so many cells, as may be in a layout, any that can go there."""
        possible = [op for op in self.operators if cell_count <= OPERATORS[op].most_cells]
        usual = [op for op in possible if cell_count <= OPERATORS[op].usual_cells]
        return usual if usual and not self.on_any_cage else possible

    def clues_for(self, digits: Sequence[int]) -> list[DraftClue]:
        """All that a small cage of these digits may be given."""
        return [clue for clue in self._remembered(tuple(sorted(digits))).clues if clue.op]

    def random_clue(self, digits: Sequence[int], rng: Random) -> DraftClue:
        choose = self._remembered if len(digits) <= _MOST_REMEMBERED_CELLS else self._choices
        clues, weights = choose(tuple(sorted(digits)))
        if len(clues) == 1:
            return clues[0]
        return clues[bisect(weights, rng.random() * weights[-1], 0, len(clues) - 1)]

    def kept_clue(self, cage: Cage, digits: Sequence[int]) -> DraftClue:
        """The setter's own clue, or none if these digits do not meet it."""
        has_repeat = not self.cage_repeats and len(set(digits)) < len(digits)
        is_met = holds(cage.op, cage.target, digits) and not has_repeat
        return DraftClue(cage.op if is_met else None, cage.target, len(digits), self)

    def _choices(self, digits: tuple[int, ...]) -> _Choices:
        count = len(digits)
        if count == 1:
            op = Op.GIVEN if self._is_within_cap(digits[0]) else None
            return _Choices([DraftClue(op, digits[0], 1, self)], [])
        targets = {op: self._targets(op, digits) for op in self.operators_on(count)}
        short = {
            op: [target for target in some if self._is_short(op, target)]
            for op, some in targets.items()
        }
        clues, weights = [], []
        for op, some in (short if any(short.values()) else targets).items():
            for target in some:
                clues.append(DraftClue(op, target, count, self))
                weights.append(OPERATORS[op].weight / len(some))
        return _Choices(clues or [DraftClue(None, 0, count, self)], list(accumulate(weights)))

    def _is_short(self, op: Op, target: int) -> bool:
        if self.plain_targets:
            return abs(target) < _PLAIN_TARGET
        return op in CLASSIC or target < _SHORT_TARGET

    def _is_within_cap(self, target: int) -> bool:
        return self.max_target is None or abs(target) <= self.max_target

    def _targets(self, op: Op, digits: Sequence[int]) -> list[int]:
        if not self.cage_repeats and len(set(digits)) < len(digits):
            return []
        if op in (Op.MUL, Op.DIV) and _product_is_too_long(digits):
            return []
        targets = [target for _, target in true_clues(digits, [op], self.digits.values)]
        targets = [*filter(self._is_within_cap, targets)]
        if not has_linear_forms(op):
            targets = [
                target
                for target in targets
                if abs(target) <= _EXACT_TARGET
                and rough_filling_count(op, target, len(digits), self.digits) is not None
            ]
        # For two cells, -3 as a difference says no more than 3 does.
        return [target for target in targets if target >= 0] or targets


clue_rules = lru_cache(maxsize=8)(ClueRules)


def _product_is_too_long(digits: Sequence[int]) -> bool:
    """Told without working the product out, which would be slow."""
    return (
        len(digits) > 1000
        and sum([log10(abs(digit) or 1) for digit in digits]) > MAX_TARGET_DIGITS - 1
    )
