"""The fillings of a clue, found from its operator's meaning alone.

Every choice of digits is tried once, whatever its order. Those that meet the clue are kept as a
decision diagram, which stays small where a list of all their orders would not.
"""

from collections import defaultdict
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb

from kenken_cp.limits import MOST_TRIED_FILLINGS
from kenken_cp.model.masks import DigitSet
from kenken_cp.operators import OPERATORS, Op

# The indices of a cage's digits, ascending.
_Choice = tuple[int, ...]


class Node:
    """`edges` lead from the index of the next cell's digit to what the cells after it may hold."""

    __slots__ = ("edges", "paths")

    def __init__(self, edges: dict[int, "Node"], paths: int) -> None:
        self.edges, self.paths = edges, paths


def can_be_tried(op: Op, cell_count: int, digits: DigitSet) -> bool:
    """Whether all the ways to fill that many cells are few enough to work out."""
    choices = comb(digits.size + cell_count - 1, cell_count)
    tries = 0
    for _ in OPERATORS[op].orders(range(cell_count)):
        if (tries := tries + choices) > MOST_TRIED_FILLINGS:
            return False
    return True


@lru_cache(maxsize=256)
def diagram_of(op: Op, target: int, cell_count: int, digits: DigitSet) -> Node | None:
    """Each path from the root is a filling, though digits may repeat in a line.

    None if the cage is too large to list.
    """
    if not can_be_tried(op, cell_count, digits):
        return None
    known = {frozenset[_Choice]([()]): Node({}, 1)}

    def node_of(choices: frozenset[_Choice]) -> Node:
        if choices not in known:
            after: dict[int, set[_Choice]] = defaultdict(set)
            for choice in choices:
                for place, index in enumerate(choice):
                    after[index].add(choice[:place] + choice[place + 1 :])
            edges = {index: node_of(frozenset(after[index])) for index in sorted(after)}
            known[choices] = Node(edges, sum([node.paths for node in edges.values()]))
        return known[choices]

    root = node_of(frozenset(choices_meeting(op, target, cell_count, digits)))
    return root if root.paths <= MOST_TRIED_FILLINGS else None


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
