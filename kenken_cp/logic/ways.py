"""The *ways* to make a clue: its fillings without their order, as a player writes them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kenken_cp.core.operators import meanings
from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.marks import Candidates, union
from kenken_cp.logic.wording import MOST_LISTED, joined, listed
from kenken_cp.model.fillings import Fillings
from kenken_cp.model.masks import indices_in


class Ways(NamedTuple):
    """Each of the `choices` is some indices, ascending. `fillings` has all their orders."""

    choices: list[tuple[int, ...]]
    fillings: int


def ways_among(
    fillings: Fillings | None,
    among: int,
    positions: Sequence[int] | None = None,
    most: int = MOST_LISTED,
) -> Ways | None:
    """What a set of fillings puts in these positions, or in all. None if that is no short list."""
    if fillings is None or not among:
        return None
    holdings = [fillings.holding[p] for p in positions or range(len(fillings.holding))]
    choices: list[tuple[int, ...]] = []
    covered = 0
    while left := among & ~covered:
        if len(choices) == most:
            return None
        one = left & -left
        indices = [next(i for i, rows in enumerate(holding) if rows & one) for holding in holdings]
        choices.append(tuple(sorted(indices)))
        covered |= _in_any_order(choices[-1], holdings, fillings.every)
    return Ways(sorted(choices), covered)


def _in_any_order(choice: tuple[int, ...], holdings: list[list[int]], every: int) -> int:
    by_unused = {choice: every}
    for holding in holdings:
        before, by_unused = by_unused, {}
        for unused, rows in before.items():
            for place, index in enumerate(unused):
                if both := rows & holding[index]:
                    rest = unused[:place] + unused[place + 1 :]
                    by_unused[rest] = by_unused.get(rest, 0) | both
    return by_unused[()]


def digits_beside(ways: Ways, known: Sequence[int]) -> int:
    """A mask of the digits that the ways have beside these, which are masks of one digit each."""
    used = 0
    for choice in ways.choices:
        rest = [1 << index for index in choice]
        for mask in known:
            rest.remove(mask)
        used |= union(rest)
    return used


def worked(cage: CageView, choice: Iterable[int]) -> str:
    """`6÷2`: digits that meet the clue, in the order and with the operator that show it."""
    values = [cage.digits.values[index] for index in sorted(choice)]
    return next(
        joined(order, operator.sign)
        for operator in meanings(cage.cage.op)
        for order in operator.orders(values)
        if operator.value(order) == cage.cage.target
    )


def any_way(cage: CageView, ways: Ways) -> str:
    """`2×6 or 3×4`"""
    return listed([worked(cage, choice) for choice in ways.choices], "or")


def using_any(cage: CageView, candidates: Candidates, fillings: Fillings | None = None) -> int:
    """The fillings of a small cage that use one of these candidates."""
    fillings = fillings or cage.fillings
    assert fillings is not None
    return fillings.every & union(
        holding[index]
        for cell, holding in zip(cage.cells, fillings.holding, strict=True)
        for index in indices_in(candidates.get(cell, 0))
    )
