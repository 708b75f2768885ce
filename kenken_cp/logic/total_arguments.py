"""The sum, the product or the parity of some lines, worked down to what is left for one cage."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from kenken_cp.core.operators import Op, sign_of
from kenken_cp.core.puzzle import printed_clue
from kenken_cp.logic.deduction import Argument, Sentence, about
from kenken_cp.logic.marks import Candidates, in_cells
from kenken_cp.logic.notes import Notes
from kenken_cp.logic.shares import PRODUCT, SUM, ClueShare, Measure, Share, tally_of
from kenken_cp.logic.ways import any_way, digits_beside, using_any, ways_among
from kenken_cp.logic.wording import (
    MOST_LISTED,
    any_candidate,
    any_of,
    capital,
    either,
    first_that_fits,
    joined,
    line_names,
    listed,
    names_of,
    number,
    the_cage,
    what_is_left,
    what_is_ruled_out,
)
from kenken_cp.model.masks import is_open

_MOST_WAYS_SHOWN = 4


def total_argument(
    lines: range, target: Share, others: Sequence[Share], notes: Notes, goal: Candidates
) -> Argument:
    working = _Working(target.measure, lines, target, others, notes)
    cases = [target.measure.empty]
    for share in working.in_doubt:
        cases = working.values_of(share)
        working.say_of(share, any_of(cases))
    needs = [int(rest) for case in cases if (rest := working.less(case)).denominator == 1]
    if len(working.open_cells(target)) == 1:
        needs = [need for need in needs if need in notes.digits.index_of]
    working.conclude(any_of(sorted(needs)) if needs else "", needs.__contains__, _values, goal)
    noun = "product" if target.measure is PRODUCT else "sum"
    nudge = (
        f"The {noun} of {line_names(lines, notes.size)} is known. Take out the other cages, "
        f"and see what is left for {the_cage(target.cage)}."
    )
    return Argument(working.sentences, nudge, working.removed, working.left)


def parity_argument(
    lines: range, target: Share, others: Sequence[Share], notes: Notes, goal: Candidates
) -> Argument:
    working = _Working(SUM, lines, target, others, notes)
    rest = int(working.rest)
    for share in working.in_doubt:
        values = working.values_of(share)
        rest -= values[0]
        is_last = share is working.in_doubt[-1]
        ending = "" if is_last else f", which leaves {_odd_or_even([rest])}"
        working.say_of(share, _odd_or_even(values), ending)
    working.conclude(_odd_or_even([rest]), lambda value: not (value - rest) % 2, _odd_or_even, goal)
    nudge = (
        f"The sum of {line_names(lines, notes.size)} is known. "
        "See which cages there give an odd sum, and which an even one."
    )
    return Argument(working.sentences, nudge, working.removed, working.left)


def _odd_or_even(values: Sequence[int]) -> str:
    return "an odd number" if values[0] % 2 else "an even number"


def _values(values: Sequence[int]) -> str:
    return any_of(values) if len(values) <= MOST_LISTED else "something else"


class _Working:
    """Takes every known value out of the lines' total, which leaves the `rest`.

    Cells of known digit go first, so a share is spoken of by its open cells alone.
    """

    def __init__(
        self, measure: Measure, lines: range, target: Share, others: Sequence[Share], notes: Notes
    ) -> None:
        self.measure, self.target, self.notes = measure, target, notes
        self.digits = notes.digits
        self.sentences: list[Sentence] = []
        self.removed: Candidates = {}
        self.left: Candidates = {}
        # Only in a trial that has gone wrong does a division leave a fraction.
        self.rest = Fraction(measure.of_lines(self.digits, len(lines)))
        clued = [s for s in others if isinstance(s, ClueShare) and self.open_cells(s)]
        unclued = [share for share in others if share not in clued]
        known = [c for s in (*unclued, target) for c in s.cells if not is_open(notes.marks[c])]
        self._take_the_obvious(lines, sorted(known), clued)
        self.in_doubt = []
        for share in filter(self.open_cells, unclued):
            if len(values := self.values_of(share)) > 1:
                self.in_doubt.append(share)
            else:
                self.rest = self.less(values[0])
                self.say_of(share, number(values[0]), f", which leaves {number(self.rest)}")

    def _take_the_obvious(self, lines: range, known: list[int], clued: Sequence[Share]) -> None:
        is_product = self.measure is PRODUCT
        verb = "multiplies to" if is_product else "adds up to"
        subject = capital(line_names(lines, self.notes.size))
        text = f"{subject} {verb if len(lines) == 1 else self._verb()} {number(self.rest)}."
        digits = [self.digits.in_mask(self.notes.marks[cell])[0] for cell in known]
        cages = [share.cage for share in clued]
        for value in *digits, *(cage.cage.target for cage in cages):
            self.rest = self.less(value)
        taken = [f"the known digits ({self._joined(digits)})"] if digits else []
        if len(digits) == 1:
            taken = [f"the {number(digits[0])} in {names_of(known, self.notes.size)}"]
        if cages:
            clues = listed([printed_clue(cage.cage) for cage in cages])
            taken.append(f"the {clues} cage{'s' * (len(cages) > 1)}")
        if taken:
            action = "Dividing by" if is_product else "Taking away"
            text += f" {action} {' and '.join(taken)} leaves {number(self.rest)}."
        cells = [*known, *(cell for cage in cages for cell in cage.cells)]
        self.sentences.append(Sentence(text, cells or self.target.cells, cages))

    def less(self, value: int) -> Fraction:
        return self.rest / value if self.measure is PRODUCT else self.rest - value

    def open_cells(self, share: Share) -> list[int]:
        return [cell for cell in share.cells if is_open(self.notes.marks[cell])]

    def values_of(self, share: Share, among: int = -1) -> list[int]:
        """Those of its open cells; for a small cage, in these of its live fillings."""
        cage, marks = share.cage, self.notes.marks
        if cage.fillings is None:
            return self.digits.in_mask(marks[share.cells[0]])
        tally = tally_of(cage, self._open_positions(share), self.measure)
        live = cage.under(marks).live & among
        return [value for value, fillings in tally if fillings & live]

    def _open_positions(self, share: Share) -> tuple[int, ...]:
        return tuple([share.cage.cells.index(cell) for cell in self.open_cells(share)])

    def _verb(self) -> str:
        return "multiply to" if self.measure is PRODUCT else "add up to"

    def _joined(self, digits: Sequence[int]) -> str:
        return joined(digits, sign_of(Op.MUL if self.measure is PRODUCT else Op.ADD))

    def say_of(self, share: Share, value: str, ending: str = "") -> None:
        """`In the 2÷ cage at r2c2, cells r2c2 and r3c2 add up to 6 or 9 (2+4 or 3+6).`"""
        cage, marks = share.cage, self.notes.marks
        cells = self.open_cells(share)
        names, within = names_of(cells, cage.size), f"In {the_cage(cage)},"
        if len(cells) == 1:
            held = self.values_of(share)
            fact = f"{names} is {value}" + f" ({any_of(held)})" * (any_of(held) != value)
            if held == self.digits.in_mask(marks[cells[0]]):
                self.sentences.append(Sentence(f"{capital(fact)}{ending}.", cells))
                return
            if ways := ways_among(cage.fillings, cage.under(marks).live, most=_MOST_WAYS_SHOWN):
                within = f"{capital(the_cage(cage))} is {any_way(cage, ways)}, so"
        else:
            fact = f"{names} {self._verb()} {value}{self._shown(share)}"
            if len(cells) == len(cage.cells):
                within, fact = "The digits of", fact.replace(names, the_cage(cage), 1)
            else:
                # Otherwise the cell that names the cage reads as the first of the list.
                within += " cells"
        self.sentences.append(about(cage, f"{within} {fact}{ending}."))

    def _shown(self, share: Share) -> str:
        """Where the value of several cells comes from."""
        cage, positions = share.cage, self._open_positions(share)
        live = cage.under(self.notes.marks).live
        if ways := ways_among(cage.fillings, live, positions, _MOST_WAYS_SHOWN):
            choices = [[self.digits.values[index] for index in way] for way in ways.choices]
            return f" ({listed(map(self._joined, choices), 'or')})"
        if cage.cage.op is Op.SUB and len(positions) == len(cage.cells) == 2:
            return f" (they differ by {number(abs(cage.cage.target))})"
        outside = [c for c in cage.cells if c not in share.cells and is_open(self.notes.marks[c])]
        if cage.cage.op is self.measure.op and len(outside) == 1:
            candidates = either(self.notes.marks[outside[0]], self.digits)
            return f" (as {names_of(outside, cage.size)} is {candidates})"
        return ""

    def conclude(
        self,
        need: str,
        is_allowed: Callable[[int], bool],
        said: Callable[[Sequence[int]], str],
        goal: Candidates,
    ) -> None:
        """The target's open cells must come to `need`, which the candidates in `goal` prevent.

        If that is one cell, what follows for the cage's other cells is left untold.
        """
        cage, cells = self.target.cage, self.open_cells(self.target)
        names, digits = names_of(cells, cage.size), self.digits
        self.removed = dict(goal)
        if not need:
            text = f"Nothing in {names} can make up the rest, so {what_is_ruled_out(goal, digits)}."
            self.sentences.append(Sentence(text, [*cells, *goal], [cage]))
            return
        start = f"To make up {number(self.rest)}," if len(self.in_doubt) == 1 else "So"
        text = f"{start} {names} must {self._verb() if len(cells) > 1 else 'be'} {need}."
        self.sentences.append(Sentence(text, cells))
        if len(cells) == 1:
            wrong = sum([1 << i for i, digit in enumerate(digits.values) if not is_allowed(digit)])
            self.removed = {cells[0]: wrong}
            self.left = {cells[0]: digits.every ^ wrong}
        else:
            tally = tally_of(cage, self._open_positions(self.target), self.measure)
            kept = sum([fillings for value, fillings in tally if is_allowed(value)])
            kept &= cage.under(self.notes.marks).live
            text = (
                self._by_the_cell_outside(kept, goal)
                or self._by_ways_left(kept, goal)
                or self._by_what_fails(said, goal)
            )
            self.sentences.append(about(cage, text))

    def _by_the_cell_outside(self, kept: int, goal: Candidates) -> str:
        """If the clue is a total too, and one cell beyond the lines has to make it up."""
        cage, marks = self.target.cage, self.notes.marks
        outside = [c for c in cage.cells if c not in self.target.cells and is_open(marks[c])]
        if not kept or cage.cage.op is not self.measure.op or [[c] for c in goal] != [outside]:
            return ""
        (cell,) = outside
        self.removed[cell] = cage.under(marks).unused_by(kept)[cell]
        self.left[cell] = marks[cell] ^ self.removed[cell]
        fact = what_is_left({cell: self.left[cell]}, self.digits)
        return f"Then, to complete {the_cage(cage)}, {fact}."

    def _by_ways_left(self, kept: int, goal: Candidates) -> str:
        """If the cage is down to a few ways, none of which has the digits in question."""
        cage, marks = self.target.cage, self.notes.marks
        ways = ways_among(cage.fillings, kept, most=_MOST_WAYS_SHOWN)
        if ways is None:
            return ""
        cells = [cell for cell in cage.cells if is_open(marks[cell])]
        used = digits_beside(ways, [marks[cell] for cell in cage.cells if cell not in cells])
        if any(mask & used for mask in goal.values()):
            return ""
        self.left = {cell: used for cell in cells if marks[cell] & ~used}
        self.removed = in_cells(self.left, self.digits.every ^ used)
        return (
            f"Then {the_cage(cage)} can only be {any_way(cage, ways)}, "
            f"so {what_is_left(self.left, self.digits)}."
        )

    def _by_what_fails(self, said: Callable[[Sequence[int]], str], goal: Candidates) -> str:
        cage = self.target.cage
        instead = said(self.values_of(self.target, using_any(cage, goal)))
        fact = f"In {the_cage(cage)}, {any_candidate(goal, self.digits)} would make that {instead}"
        return first_that_fits(
            f"{fact}, so {what_is_ruled_out(goal, self.digits)}.",
            f"{fact}, so those candidates go.",
        )
