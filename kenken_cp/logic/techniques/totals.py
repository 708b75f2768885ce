"""Arithmetic across cages: full houses have a known sum, product and parity."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.layout import Layout
from kenken_cp.logic.levels import HARD, MEDIUM
from kenken_cp.logic.marks import Candidates, Marks
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques.bands import MOST_LINES, bands_in_doubt, bands_of, parts_in
from kenken_cp.logic.techniques.cage_parts import (
    PARITY,
    PRODUCT,
    SUM,
    Measure,
    Part,
    all_candidates,
)
from kenken_cp.logic.techniques.deduction import Deduction, FlexibleDeduction, Technique

# The values that a part in doubt may have, if the argument is to go through each of them.
_MOST_CASES = 4

# Each takes a value out of a total, and gives a value that nothing has if that cannot be.
TAKE_OUT: dict[Measure, Callable[[int, int], int]] = {
    SUM: operator.sub,
    PRODUCT: lambda total, value: 0 if total % value else total // value,
    PARITY: operator.xor,
}
# The parts whose value may still be unknown. This keeps the sum one that a person would do, and
# their number only falls as candidates go, so the bound is monotone.
_MOST_IN_DOUBT = {SUM: 2, PRODUCT: 2, PARITY: 1}


@dataclass(eq=False, slots=True)
class Total(FlexibleDeduction):
    """The value of some houses, less that of the `others`, is the value of the `target`."""

    houses: range
    target: Part
    others: Sequence[Part]

    def premises(self, layout: Layout) -> Candidates:
        return all_candidates([self.target, *self.others])

    def removes(self, marks: Marks) -> Candidates:
        measure, values = self.target.measure, [part.values(marks) for part in self.others]
        cases = [len(choices) for choices in values if len(choices) > 1]
        if len(cases) >= _MOST_IN_DOUBT[measure] or max(cases, default=0) > _MOST_CASES:
            return {}
        take_out = TAKE_OUT[measure]
        allowed = {measure.of_houses(self.target.cage.digits, len(self.houses))}
        for choices in values:
            allowed = {take_out(total, value) for total in allowed for value in choices}
        if allowed.issuperset(self.target.values(marks)):
            return {}
        return self.target.removed_unless(allowed, marks)


def _in_band(
    band: int, cages: Sequence[CageView], measure: Measure, position: Position
) -> Iterator[Deduction]:
    marks, geometry = position.marks, position.layout.geometry
    parts = list(parts_in(band, cages, measure, geometry))
    doubtful = [part for part in parts if len(part.values(marks)) > 1]
    effort = len(doubtful) * len(marks) + len(parts)
    for target in doubtful:
        others = [part for part in parts if part is not target]
        total = Total({}, effort, bands_of(geometry)[band], target, others)
        total.removed = total.removes(marks)
        if total.removed:
            yield total


def _find(measure: Measure, widths: range, position: Position) -> Iterator[Deduction]:
    layout, states = position.layout, position.states
    if measure is PRODUCT and 0 in layout.digits.index_of:
        return  # every house multiplies to 0, which tells nothing
    bands = bands_of(layout.geometry)
    for band in bands_in_doubt(position, measure, widths, _MOST_IN_DOUBT[measure]):
        position.deadline.check()
        inside = {cage: states[cage] for house in bands[band] for cage in layout.cages_in[house]}
        seen, found = position.memo.get((measure, band), ({}, []))
        if seen != inside:
            found = list(_in_band(band, list(inside), measure, position))
            position.memo[measure, band] = inside, found
        yield from found


_ONE, _SEVERAL, _ANY = range(1, 2), range(2, MOST_LINES + 1), range(1, MOST_LINES + 1)

LINE_SUM = Technique("line sum", MEDIUM, 12, partial(_find, SUM, _ONE))
LINE_PRODUCT = Technique("line product", MEDIUM, 15, partial(_find, PRODUCT, _ONE))
LINE_PARITY = Technique("parity", HARD, 30, partial(_find, PARITY, _ANY))
MULTI_LINE_SUM = Technique("multi-line sum", HARD, 35, partial(_find, SUM, _SEVERAL))
MULTI_LINE_PRODUCT = Technique("multi-line product", HARD, 40, partial(_find, PRODUCT, _SEVERAL))
