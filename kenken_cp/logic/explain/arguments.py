"""An *argument*: facts that end in a conclusion. The other `_arguments` modules make them."""

from collections.abc import Sequence
from typing import NamedTuple

from kenken_cp.logic.facts import Fact, effort_of
from kenken_cp.logic.marks import NONE, Candidates, alike, in_cells

Cards = Sequence[Sequence[Fact]]


class Argument(NamedTuple):
    """Each of the `cards` can be checked without the others.

    `left` is what they say that some cells can still hold.
    """

    cards: Cards
    removed: Candidates = NONE
    left: Candidates = NONE

    @property
    def effort(self) -> int:
        return sum(map(effort_of, self.cards))


def ruling_out(cards: Cards, removed: Candidates) -> Argument:
    """The last card goes on to say which candidates go."""
    ending = [
        Fact("nor" if number else "so not", cells, mask)
        for number, (mask, cells) in enumerate(alike(removed).items())
    ]
    return Argument([*cards[:-1], [*cards[-1], *ending]], removed)


def leaving(cards: Cards, cells: Sequence[int], mask: int, every: int) -> Argument:
    """The last card goes on to say which digits the cells keep."""
    cards = [*cards[:-1], [*cards[-1], Fact("so", cells, mask)]]
    return Argument(cards, in_cells(cells, every ^ mask), in_cells(cells, mask))


def after(cards: Cards, argument: Argument) -> Argument:
    return argument._replace(cards=[*cards, *argument.cards])


def spread(first: Fact, facts: Sequence[Fact], recap: Fact) -> list[list[Fact]]:
    """A card for each of the facts. It opens with the first or a recap, and so stands alone."""
    return [[first, facts[0]], *[[recap._replace(is_recap=True), fact] for fact in facts[1:]]]
