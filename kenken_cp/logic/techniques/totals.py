"""Arithmetic across cages: whole lines have a known sum, product and parity."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from kenken_cp.logic.deduction import Account, Candidates, Deduction, Marks, Technique
from kenken_cp.logic.levels import HARD, MEDIUM
from kenken_cp.logic.parts import PARITY, PRODUCT, SUM, CluePart, Measure, Part, all_candidates
from kenken_cp.logic.position import Position
from kenken_cp.logic.wording import clauses, line_names, listed, names_of
from kenken_cp.model.masks import DigitSet, indices_in, is_open

_MOST_LINES = 3
# The values that a part in doubt may have, if the argument is to go through each of them.
_MOST_CASES = 4


class _Total(NamedTuple):
    """`rest` takes a value out of a total; it gives a value that nothing has if that cannot be.

    `most_unsure` bounds the parts whose value is not yet known. It keeps the sum one that a person
    would do, and that number only falls as candidates go, so the bound is monotone.
    """

    measure: Measure
    rest: Callable[[int, int], int]
    most_unsure: int
    noun: str
    verb: str


_SUM = _Total(SUM, lambda total, part: total - part, 2, "sum", "add up to")
_PRODUCT = _Total(
    PRODUCT, lambda total, part: 0 if total % part else total // part, 2, "product", "multiply to"
)
_PARITY = _Total(PARITY, lambda total, part: total ^ part, 1, "sum", "add up to")


class _Argument(NamedTuple):
    """The value of some lines, less that of the `others`, is the value of the `target`."""

    total: _Total
    lines: range
    target: Part
    others: list[Part]

    def allowed(self, marks: Marks) -> set[int] | None:
        """The values left for the target, or None if too little is known."""
        values = [part.values(marks) for part in self.others]
        cases = [len(choices) for choices in values if len(choices) > 1]
        if len(cases) >= self.total.most_unsure or max(cases, default=0) > _MOST_CASES:
            return None
        rest = self.total.rest
        left = {_value_of_lines(self.total.measure, self.target.cage.digits, len(self.lines))}
        for choices in values:
            left = {rest(total, value) for total in left for value in choices}
        return left

    def removes(self, marks: Marks) -> Candidates:
        allowed = self.allowed(marks)
        return {} if allowed is None else self.target.removed_unless(allowed, marks)

    def premises(self) -> Candidates:
        return all_candidates([self.target, *self.others])

    def tell(self, marks: Marks) -> Account:
        size, cage = self.target.cage.size, self.target.cage
        lines = line_names(self.lines, size)
        measure = SUM if self.total is _PARITY else self.total.measure
        whole = _value_of_lines(measure, cage.digits, len(self.lines))
        reason = f"The digits of {lines} {self.total.verb} {whole}."
        if self.others:
            reason += f" Of that, {clauses(self._shares(marks))}."
        reason += f" {self._remainder(marks)} In {cage.name}, that leaves"
        advice = f"Take out the other cages, and see what is left for {cage.name}."
        if self.total is _PARITY:
            advice = "See which cages there give an odd sum, and which an even one."
        nudge = f"The {self.total.noun} of {lines} is known. {advice}"
        parts = [self.target, *self.others]
        cells = [cell for part in parts for cell in part.cells]
        cages = [part.cage.index for part in parts]
        return Account(reason, nudge, cells, cages, tells_what_is_left=True)

    def _remainder(self, marks: Marks) -> str:
        size, cells = self.target.cage.size, self.target.cells
        allowed = sorted(self.allowed(marks) or ())
        if self.total is not _PARITY:
            digits = self.target.cage.digits
            least, most = (self.total.measure.of(digits, [i] * len(cells)) for i in (0, size - 1))
            if digits.values[0] < 0:
                most = max(abs(least), abs(most))
                least = -most
            allowed = [value for value in allowed if least <= value <= most]
        if not allowed:
            return f"Nothing in {names_of(cells, size)} can make up the rest."
        verb = self.total.verb if len(cells) > 1 else "be"
        return f"So {names_of(cells, size)} must {verb} {self._said(allowed)}."

    def _shares(self, marks: Marks) -> list[str]:
        """What each of the other parts gives, with the cells of known digit taken together."""
        size = self.target.cage.size
        known: list[int] = []
        shares = []
        for part in self.others:
            if not isinstance(part, CluePart) and not any(is_open(marks[c]) for c in part.cells):
                known += part.cells
                continue
            subject = f"{part.cage.name} gives"
            if len(part.cells) == 1:
                subject = f"{names_of(part.cells, size)} is"
            elif len(part.cells) < len(part.cage.cells):
                subject = f"{names_of(part.cells, size)} of {part.cage.name} give"
            shares.append(f"{subject} {self._said(part.values(marks))}")
        if known:
            value = self.total.measure.of(
                self.target.cage.digits, [marks[cell].bit_length() - 1 for cell in known]
            )
            verb = "give" if len(known) > 1 else "is"
            shares.insert(0, f"{names_of(known, size)} {verb} {self._said([value])}")
        return shares

    def _said(self, values: list[int]) -> str:
        if self.total is _PARITY:
            return "an odd number" if values == [1] else "an even number"
        return listed(values, "or")


@cache
def _value_of_lines(measure: Measure, digits: DigitSet, count: int) -> int:
    return measure.of(digits, [*range(digits.size)] * count)


@lru_cache(maxsize=4096)
def _varies(measure: Measure, digits: DigitSet, mask: int) -> bool:
    return len({measure.value(digits, index) for index in indices_in(mask)}) > 1


@cache
def _bands(size: int, widths: range) -> list[range]:
    """Every run of neighbouring rows, or columns, of one of these widths."""
    return [
        range(first + start, first + start + width)
        for width in widths
        for first in (0, size)
        for start in range(size - width + 1)
    ]


def _in_band(total: _Total, position: Position, lines: range) -> Iterator[Deduction]:
    marks = position.marks
    # Lone cells alone put most bands past the bound, and are read without cutting any cage.
    lone = position.parts.lone_cells(lines)
    if (
        sum([_varies(total.measure, position.digits, marks[cell]) for cell in lone])
        > total.most_unsure
    ):
        return
    parts, unsure = [], []
    for part in position.parts.within(lines, total.measure):
        parts.append(part)
        if len(part.values(marks)) > 1:
            unsure.append(part)
            if len(unsure) > total.most_unsure:
                return
    for target in unsure:
        argument = _Argument(total, lines, target, [part for part in parts if part is not target])
        if removed := argument.removes(marks):
            effort = len(unsure) * len(marks) + len(parts)
            yield Deduction(removed, effort, argument.premises, argument.tell, argument.removes)


def _technique(name: str, level: str, weight: int, total: _Total, widths: range) -> Technique:
    def find(position: Position) -> list[Deduction]:
        if total is _PRODUCT and 0 in position.digits.index_of:
            return []  # every line multiplies to 0, which tells nothing
        bands = _bands(position.size, widths)
        times = [max(position.line_times[band.start : band.stop]) for band in bands]
        return position.scan(name, times, lambda _, i: _in_band(total, position, bands[i]))

    return Technique(name, level, weight, find)


_ONE, _SEVERAL, _ANY = range(1, 2), range(2, _MOST_LINES + 1), range(1, _MOST_LINES + 1)

LINE_SUM = _technique("line sum", MEDIUM, 12, _SUM, _ONE)
LINE_PRODUCT = _technique("line product", MEDIUM, 15, _PRODUCT, _ONE)
LINE_PARITY = _technique("parity", HARD, 30, _PARITY, _ANY)
MULTI_LINE_SUM = _technique("multi-line sum", HARD, 35, _SUM, _SEVERAL)
MULTI_LINE_PRODUCT = _technique("multi-line product", HARD, 40, _PRODUCT, _SEVERAL)
