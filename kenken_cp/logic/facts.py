"""Facts: the statements that an explanation is made of, as data."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kenken_cp.logic.cage_parts import SUM, Measure
from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.marks import NONE, Candidates

# Some digits without their order, as ascending indices: a way to make a clue, or a part of one.
Way = tuple[int, ...]


class Fact(NamedTuple):
    """One statement. Its `kind` says how the other fields are related, and `language/sentences.py`
    has a sentence for each kind. `digits` are masks, and `values` plain numbers.

    `premises` are the candidates whose absence it cites. A `recap` repeats what the card before
    found, so that its own card stands alone.
    """

    kind: str
    cells: Sequence[int] = ()
    digits: int = 0
    houses: Sequence[int] = ()
    cages: Sequence[CageView] = ()
    ways: Sequence[Way] = ()
    values: Sequence[int] = ()
    other_cells: Sequence[int] = ()
    other_digits: int = 0
    other_houses: Sequence[int] = ()
    other_values: Sequence[int] = ()
    terms: Sequence["Fact"] = ()
    measure: Measure = SUM
    premises: Candidates = NONE
    is_recap: bool = False

    @property
    def effort(self) -> int:
        """How much a reader must take in. It is scaled to be near to a number of words."""
        digits = self.digits.bit_count() + self.other_digits.bit_count()
        items = len(self.cells) + len(self.other_cells) + len(self.values) + len(self.other_values)
        places = 2 * len(self.houses) + len(self.other_houses) + 4 * bool(self.cages)
        terms = sum([3 + len(term.values) for term in self.terms])
        return 6 + digits + items + places + 2 * len(self.ways) + terms


def effort_of(facts: Iterable[Fact]) -> int:
    return sum([fact.effort for fact in facts])
