"""Arithmetic across cages: whole lines have a known sum, product and parity."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from kenken_cp.logic.bands import MOST_LINES, bands_in_doubt, bands_of, shares_in
from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.deduction import Argument, Deduction, Technique
from kenken_cp.logic.levels import HARD, MEDIUM
from kenken_cp.logic.marks import Candidates, Marks, present
from kenken_cp.logic.notes import Notes
from kenken_cp.logic.position import Position
from kenken_cp.logic.shares import PARITY, PRODUCT, SUM, Measure, Share, all_candidates
from kenken_cp.logic.techniques.cages import CAGE_CANDIDATES, tell_candidates
from kenken_cp.logic.total_arguments import parity_argument, total_argument

# The values that a share in doubt may have, if the argument is to go through each of them.
_MOST_CASES = 4


@dataclass(frozen=True, eq=False)
class _Total:
    """`rest` takes a value out of a total; it gives a value that nothing has if that cannot be.

    `most_in_doubt` bounds the shares whose value is not yet known. It keeps the sum one that a
    person would do, and that number only falls as candidates go, so the bound is monotone.
    """

    measure: Measure
    rest: Callable[[int, int], int]
    most_in_doubt: int
    argument: Callable[[range, Share, Sequence[Share], Notes, Candidates], Argument]


_SUM = _Total(SUM, operator.sub, 2, total_argument)
_PRODUCT = _Total(PRODUCT, lambda total, n: 0 if total % n else total // n, 2, total_argument)
_PARITY = _Total(PARITY, operator.xor, 1, parity_argument)


class _Equation(NamedTuple):
    """The value of some lines, less that of the `others`, is the value of the `target`."""

    total: _Total
    lines: range
    target: Share
    others: list[Share]

    def allowed(self, marks: Marks) -> set[int] | None:
        """The values left for the target, or None if too little is known."""
        values = [share.values(marks) for share in self.others]
        cases = [len(choices) for choices in values if len(choices) > 1]
        if len(cases) >= self.total.most_in_doubt or max(cases, default=0) > _MOST_CASES:
            return None
        measure, rest = self.total.measure, self.total.rest
        left = {measure.of_lines(self.target.cage.digits, len(self.lines))}
        for choices in values:
            left = {rest(total, value) for total in left for value in choices}
        return left

    def removes(self, marks: Marks) -> Candidates:
        allowed = self.allowed(marks)
        if allowed is None or allowed.issuperset(self.target.values(marks)):
            return {}
        return self.target.removed_unless(allowed, marks)

    def premises(self) -> Candidates:
        return all_candidates([self.target, *self.others])

    def tell(self, notes: Notes, goal: Candidates) -> Iterator[Argument]:
        yield self.total.argument(self.lines, self.target, self.others, notes, goal)
        # What a total says of one cell, the cage's clue may carry on to its other cells.
        rest = present(goal, notes.marks)
        for argument in tell_candidates(self.target.cage, notes, rest) if rest else ():
            premises = argument.premises or all_candidates([self.target])
            yield argument._replace(premises=premises, technique=CAGE_CANDIDATES)


def _in_band(total: _Total, band: int, cages: Sequence[CageView], marks: Marks) -> list[Deduction]:
    shares = list(shares_in(band, cages, total.measure))
    doubtful = [share for share in shares if len(share.values(marks)) > 1]
    lines, deductions = bands_of(cages[0].size)[band], []
    for target in doubtful:
        equation = _Equation(total, lines, target, [s for s in shares if s is not target])
        if removed := equation.removes(marks):
            effort = len(doubtful) * len(marks) + len(shares)
            deductions.append(
                Deduction(removed, effort, equation.premises, equation.tell, equation.removes)
            )
    return deductions


def _find(total: _Total, widths: range, position: Position) -> Iterator[Deduction]:
    if total is _PRODUCT and 0 in position.digits.index_of:
        return  # every line multiplies to 0, which tells nothing
    bands, states = bands_of(position.size), position.states
    for band in bands_in_doubt(position, total.measure, widths, total.most_in_doubt):
        position.deadline.check()
        inside = {cage: states[cage] for line in bands[band] for cage in position.cages_in[line]}
        seen, found = position.memo.get((total, band), ({}, []))
        if seen != inside:
            found = _in_band(total, band, list(inside), position.marks)
            position.memo[total, band] = inside, found
        yield from found


_ONE, _SEVERAL, _ANY = range(1, 2), range(2, MOST_LINES + 1), range(1, MOST_LINES + 1)

LINE_SUM = Technique("line sum", MEDIUM, 12, partial(_find, _SUM, _ONE))
LINE_PRODUCT = Technique("line product", MEDIUM, 15, partial(_find, _PRODUCT, _ONE))
LINE_PARITY = Technique("parity", HARD, 30, partial(_find, _PARITY, _ANY))
MULTI_LINE_SUM = Technique("multi-line sum", HARD, 35, partial(_find, _SUM, _SEVERAL))
MULTI_LINE_PRODUCT = Technique("multi-line product", HARD, 40, partial(_find, _PRODUCT, _SEVERAL))
