"""The digits that meet a clue, whatever their order, found from its operator's meaning alone.

A *choice* is the indices of a cage's digits, ascending. Each is tried once. Where no digit may
repeat, a choice is a *set*: nine cells that add up to 45 have one set, but 362,880 fillings. All
the orders of some choices make a decision *diagram*, which stays small where a list would not.
"""

from collections import defaultdict
from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from math import comb

from kenken_cp.core.limits import MOST_TRIED_FILLINGS
from kenken_cp.core.operators import OPERATORS, Op, results
from kenken_cp.model.masks import DigitSet

Choice = tuple[int, ...]

# Enough for any cage of a 16x16 grid.
_MOST_TRIED_SETS = 20_000


def can_be_tried(op: Op, cell_count: int, digits: DigitSet) -> bool:
    """Whether all the ways to fill that many cells are few enough to work out."""
    choices = comb(digits.size + cell_count - 1, cell_count)
    tries = 0
    for _ in OPERATORS[op].orders(range(cell_count)):
        if (tries := tries + choices) > MOST_TRIED_FILLINGS:
            return False
    return True


def count_by_trying(op: Op, target: int, cell_count: int, digits: DigitSet) -> int | None:
    """The number of fillings if digits could repeat in a line; None if too large to list."""
    if not can_be_tried(op, cell_count, digits):
        return None
    count = sum(map(_order_count, choices_meeting(op, target, cell_count, digits)))
    return count if count <= MOST_TRIED_FILLINGS else None


def _order_count(choice: Choice) -> int:
    count = repeats = 1
    for place in range(1, len(choice)):
        repeats = repeats + 1 if choice[place] == choice[place - 1] else 1
        count = count * (place + 1) // repeats
    return count


def choices_meeting(op: Op, target: int, cell_count: int, digits: DigitSet) -> tuple[Choice, ...]:
    """Only for a cage that `can_be_tried`."""
    return tuple(_choices_by_target(op, cell_count, digits).get(target, ()))


@lru_cache(maxsize=12)
def _choices_by_target(op: Op, cell_count: int, digits: DigitSet) -> dict[int, list[Choice]]:
    value, orders = OPERATORS[op].value, OPERATORS[op].orders
    by_target: dict[int, list[Choice]] = defaultdict(list)
    for indices, chosen in zip(
        combinations_with_replacement(range(digits.size), cell_count),
        combinations_with_replacement(digits.values, cell_count),
        strict=True,
    ):
        for target in set(map(value, orders(chosen))):
            if target is not None:
                by_target[target].append(indices)
    return by_target


def sets_meeting(op: Op, target: int, cell_count: int, digits: DigitSet) -> tuple[int, ...] | None:
    """The sets as masks, or None if there are too many to try."""
    if comb(digits.size, cell_count) > _MOST_TRIED_SETS:
        return None
    return _sets_by_target(op, cell_count, digits).get(target, ())


@lru_cache(maxsize=64)
def _sets_by_target(op: Op, cell_count: int, digits: DigitSet) -> dict[int, tuple[int, ...]]:
    by_target: dict[int, list[int]] = defaultdict(list)
    each_mask = map(sum, combinations([1 << index for index in range(digits.size)], cell_count))
    for mask, chosen in zip(each_mask, combinations(digits.values, cell_count), strict=True):
        for target in results(op, chosen):
            by_target[target].append(mask)
    return {target: tuple(masks) for target, masks in by_target.items()}


class Node:
    """`edges` lead from the index of the next cell's digit to what the cells after it may hold."""

    __slots__ = ("edges",)

    def __init__(self, edges: dict[int, "Node"]) -> None:
        self.edges = edges


@lru_cache(maxsize=256)
def diagram_of(choices: tuple[Choice, ...]) -> Node:
    """Each path from the root is one order of one of them."""
    known = {frozenset[Choice]([()]): Node({})}

    def node_of(left: frozenset[Choice]) -> Node:
        if left not in known:
            after: dict[int, set[Choice]] = defaultdict(set)
            for choice in left:
                for place, index in enumerate(choice):
                    after[index].add(choice[:place] + choice[place + 1 :])
            known[left] = Node({index: node_of(frozenset(after[index])) for index in sorted(after)})
        return known[left]

    return node_of(frozenset(choices))
