"""The table of operators. What one means, and all else about it, is said here and nowhere else.

An entry needs only its words and its `value`: the checker, every complete backend and the generator
then know it, by listing a cage's fillings. `linear_forms` lets them take cages too large to list.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache, reduce
from itertools import permutations
from math import prod
from operator import or_
from typing import NamedTuple

from kenken_cp.core.limits import MAX_SIZE, TARGET_BOUND

ANY_CELLS = MAX_SIZE**2


class Op(StrEnum):
    """The symbol of an operator, as JSON has it."""

    ADD = "+"
    SUB = "-"
    MUL = "*"
    DIV = "/"
    GIVEN = "="
    HIDDEN = "?"
    MOD = "%"
    POW = "^"
    OR = "|"

    @classmethod
    def _missing_(cls, value: object) -> "Op | None":
        """An entry in the table is enough: only an operator that code refers to needs a name."""
        return _unnamed(value) if isinstance(value, str) and value in OPERATORS else None


@cache
def _unnamed(symbol: str) -> Op:
    op = str.__new__(Op, symbol)
    op._name_ = op._value_ = symbol
    return op


class Quantity(StrEnum):
    """What a linear form fixes about a cage's digits. A PRODUCT is never 0: ZEROS counts those."""

    SUM = auto()
    PRODUCT = auto()
    ZEROS = auto()


class LinearForm(NamedTuple):
    """One way to meet a clue: over all the cage's digits, the quantity comes to `total`.

    Unless `held` is None, some cell must also hold that digit.
    """

    quantity: Quantity
    total: int
    held: int | None = None


def _as_they_are(digits: Sequence[int]) -> Iterable[Sequence[int]]:
    return (digits,)


def _each_first(digits: Sequence[int]) -> Iterable[Sequence[int]]:
    """Each digit before all the others, the largest first."""
    descending = sorted(digits, reverse=True)
    if len(descending) == 2:  # nearly every such cage, so it is worth a short cut
        return descending, descending[::-1]
    return (
        [first, *descending[:place], *descending[place + 1 :]]
        for place, first in enumerate(descending)
        if not place or first != descending[place - 1]
    )


@dataclass(frozen=True, kw_only=True, eq=False)
class Operator:
    """A cage meets its clue if `value` gives the target for one of the `orders` of its digits."""

    name: str
    #: The rule, as a sentence for a player.
    rule: str
    #: How it is printed, where more than ASCII is allowed.
    sign: str
    #: What else may be typed for it: single characters, and words in lower case.
    spellings: tuple[str, ...] = ()
    #: The result of these digits in this order, or None if they have none.
    value: Callable[[Sequence[int]], int | None]
    #: The orders that could give different results.
    orders: Callable[[Sequence[int]], Iterable[Sequence[int]]] = _as_they_are
    most_cells: int = ANY_CELLS
    takes_negative_digits: bool = True
    #: From a target, the grid's digits and a number of cells to forms, of which a cage meets one
    #: exactly when it meets the clue.
    linear_forms: Callable[[int, Sequence[int], int], Iterable[LinearForm]] | None = None
    #: The generator keeps it to cages of this many cells, unless it is given a number of regions.
    usual_cells: int = ANY_CELLS
    #: How much the generator favours it on a cage that it fits. One that fits few cages is favoured
    #: but never certain, or seeing - would tell the player that the pair does not divide.
    weight: float = 1.0


def _difference(digits: Sequence[int]) -> int:
    return digits[0] - sum(digits[1:])


def _quotient(digits: Sequence[int]) -> int | None:
    divisor = prod(digits[1:])
    return digits[0] // divisor if divisor and not digits[0] % divisor else None


def _remainder(digits: Sequence[int]) -> int | None:
    return digits[0] % digits[1] if digits[1] else None


_TARGET_BITS = TARGET_BOUND.bit_length()


def _tower(digits: Sequence[int]) -> int | None:
    """None too for a tower that is longer than any target, which is never computed."""
    power: int | None = digits[-1]  # None while it is that long
    for base in digits[-2::-1]:
        if base == 0 and power == 0:
            return None
        if base < 2:
            power = base
        elif power is not None and power * (base.bit_length() - 1) < _TARGET_BITS:
            power = base**power
        else:
            power = None
    return power


def _sum_forms(target: int, digits: Sequence[int], cell_count: int) -> Iterator[LinearForm]:
    yield LinearForm(Quantity.SUM, target)


def _product_forms(target: int, digits: Sequence[int], cell_count: int) -> Iterator[LinearForm]:
    if target:
        yield LinearForm(Quantity.PRODUCT, target)
    else:
        yield from (LinearForm(Quantity.ZEROS, count) for count in range(1, cell_count + 1))


def _difference_forms(target: int, digits: Sequence[int], cell_count: int) -> Iterator[LinearForm]:
    for first in digits:
        yield LinearForm(Quantity.SUM, first + (first - target), first)


def _quotient_forms(target: int, digits: Sequence[int], cell_count: int) -> Iterator[LinearForm]:
    if not target:
        yield LinearForm(Quantity.ZEROS, 1)
        return
    for first in digits:
        if first and not first % target:
            yield LinearForm(Quantity.PRODUCT, first * (first // target), first)


OPERATORS: dict[str, Operator] = {
    Op.ADD: Operator(
        name="sum",
        rule="The digits add up to the target.",
        sign="+",
        spellings=("add", "plus", "sum"),
        value=sum,
        linear_forms=_sum_forms,
    ),
    Op.SUB: Operator(
        name="difference",
        rule="One digit less all the others is the target.",
        sign="−",
        spellings=("−", "–", "sub", "minus"),
        value=_difference,
        orders=_each_first,
        linear_forms=_difference_forms,
        usual_cells=2,
        weight=3.0,
    ),
    Op.MUL: Operator(
        name="product",
        rule="The digits multiply to the target.",
        sign="×",
        spellings=("x", "X", "×", "·", "mul", "mult", "times"),
        value=prod,
        linear_forms=_product_forms,
    ),
    Op.DIV: Operator(
        name="quotient",
        rule="One digit divided by all the others is exactly the target.",
        sign="÷",
        spellings=("÷", ":", "div"),
        value=_quotient,
        orders=_each_first,
        linear_forms=_quotient_forms,
        usual_cells=2,
        weight=6.5,
    ),
    Op.MOD: Operator(
        name="remainder",
        rule="One digit divided by the other leaves the target as its remainder.",
        sign="%",
        spellings=("mod",),
        value=_remainder,
        orders=permutations,
        most_cells=2,
        takes_negative_digits=False,
    ),
    Op.POW: Operator(
        name="power",
        rule="One digit to the power of the next, worked from the right, is the target.",
        sign="^",
        spellings=("pow",),
        value=_tower,
        orders=permutations,
        most_cells=4,
        takes_negative_digits=False,
        usual_cells=3,
    ),
    Op.OR: Operator(
        name="bitwise or",
        rule="The bitwise or of the digits is the target.",
        sign="|",
        spellings=("or",),
        value=lambda digits: reduce(or_, digits),
        most_cells=6,
        takes_negative_digits=False,
        usual_cells=3,
    ),
    Op.GIVEN: Operator(
        name="given",
        rule="A cage of one cell holds its target.",
        sign="",
        spellings=("!",),
        value=sum,
        most_cells=1,
        linear_forms=_sum_forms,
    ),
}

# `?` has no entry, since it means nothing of its own: it stands for any one of these.
ARITHMETIC = (Op.ADD, Op.SUB, Op.MUL, Op.DIV)
# The operators that every KenKen program knows.
CLASSIC = frozenset([*ARITHMETIC, Op.GIVEN, Op.HIDDEN])


def visible_operators() -> tuple[Op, ...]:
    """Those that a cage of several cells can show, in the table's order."""
    return tuple(Op(symbol) for symbol in OPERATORS if symbol != Op.GIVEN)


def meanings(op: Op) -> tuple[Operator, ...]:
    """The entries that a clue with this operator may be met by."""
    return tuple(OPERATORS[each] for each in ARITHMETIC) if op is Op.HIDDEN else (OPERATORS[op],)


def sign_of(op: Op) -> str:
    return op.value if op is Op.HIDDEN else OPERATORS[op].sign


def spellings() -> dict[str, Op]:
    """Everything that may be typed for an operator."""
    typed = {Op.HIDDEN.value: Op.HIDDEN}
    for symbol, operator in OPERATORS.items():
        typed |= dict.fromkeys([str(symbol), *operator.spellings], Op(symbol))
    return typed


def holds(op: Op, target: int, digits: Sequence[int]) -> bool:
    """Whether a cage's digits meet its clue."""
    if (operator := OPERATORS.get(op)) is None:
        return any(target in map(each.value, each.orders(digits)) for each in meanings(op))
    return target in map(operator.value, operator.orders(digits))


def results(op: Op, digits: Sequence[int]) -> set[int]:
    """Every target that the digits meet, negative ones included."""
    return {
        value
        for operator in meanings(op)
        for value in map(operator.value, operator.orders(digits))
        if value is not None
    }


def true_clues(
    digits: Sequence[int], ops: Iterable[Op], of_grid: Sequence[int]
) -> list[tuple[Op, int]]:
    """The clues with these operators that a cage of these digits may have, on that grid."""
    least = -TARGET_BOUND if of_grid[0] < 0 else -1
    return [
        (op, target)
        for op in ops
        if len(digits) <= OPERATORS[op].most_cells
        for target in sorted(results(op, digits))
        if least < target < TARGET_BOUND
    ]


def has_linear_forms(op: Op) -> bool:
    return all(operator.linear_forms is not None for operator in meanings(op))


def linear_forms(
    op: Op, target: int, digits: Sequence[int], cell_count: int
) -> list[LinearForm] | None:
    """The clue's forms on a grid of these digits, hopeless ones too. None if it has none."""
    forms: list[LinearForm] = []
    for operator in meanings(op):
        if operator.linear_forms is None:
            return None
        forms += operator.linear_forms(target, digits, cell_count)
    return forms
