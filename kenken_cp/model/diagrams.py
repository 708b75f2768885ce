"""The fillings of a clue, found from its operator's meaning alone.

Every choice of digits is tried once, whatever its order. Those that meet the clue are kept as a
decision diagram, which stays small where a list of all their orders would not.
"""

from collections import defaultdict
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb

from kenken_cp.core.limits import MOST_TRIED_FILLINGS
from kenken_cp.core.operators import OPERATORS, Op
from kenken_cp.model.masks import DigitSet

# The indices of a cage's digits, ascending.
_Choice = tuple[int, ...]


class Node:
    """`edges` lead from the index of the next cell's digit to what the cells after it may hold."""

    __slots__ = ("edges",)

    def __init__(self, edges: dict[int, "Node"]) -> None:
        self.edges = edges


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


def _order_count(choice: _Choice) -> int:
    count = repeats = 1
    for place in range(1, len(choice)):
        repeats = repeats + 1 if choice[place] == choice[place - 1] else 1
        count = count * (place + 1) // repeats
    return count


@lru_cache(maxsize=256)
def diagram_of(op: Op, target: int, cell_count: int, digits: DigitSet) -> Node:
    """Each path from the root is a filling, though digits may repeat in a line.

    Only for a cage whose fillings could be counted.
    """
    known = {frozenset[_Choice]([()]): Node({})}

    def node_of(choices: frozenset[_Choice]) -> Node:
        if choices not in known:
            after: dict[int, set[_Choice]] = defaultdict(set)
            for choice in choices:
                for place, index in enumerate(choice):
                    after[index].add(choice[:place] + choice[place + 1 :])
            edges = {index: node_of(frozenset(after[index])) for index in sorted(after)}
            known[choices] = Node(edges)
        return known[choices]

    return node_of(frozenset(choices_meeting(op, target, cell_count, digits)))


def choices_meeting(op: Op, target: int, cell_count: int, digits: DigitSet) -> list[_Choice]:
    return _choices_by_target(op, cell_count, digits).get(target, [])


@lru_cache(maxsize=12)
def _choices_by_target(op: Op, cell_count: int, digits: DigitSet) -> dict[int, list[_Choice]]:
    value, orders = OPERATORS[op].value, OPERATORS[op].orders
    by_target: dict[int, list[_Choice]] = defaultdict(list)
    for indices, chosen in zip(
        combinations_with_replacement(range(digits.size), cell_count),
        combinations_with_replacement(digits.values, cell_count),
        strict=True,
    ):
        for target in set(map(value, orders(chosen))):
            if target is not None:
                by_target[target].append(indices)
    return by_target
