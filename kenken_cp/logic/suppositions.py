"""`With 3 in r5c6, the cage would be 1+3+4, but ...`: what goes wrong with a digit in a cage."""

from collections.abc import Callable, Iterator, Sequence
from math import prod

from kenken_cp.core.operators import Op
from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.deduction import Argument, about
from kenken_cp.logic.grounds import grounds_against
from kenken_cp.logic.marks import Candidates, Marks, in_cells, present, union
from kenken_cp.logic.notes import Notes
from kenken_cp.logic.ways import any_way, using_any, ways_among
from kenken_cp.logic.wording import (
    MOST_LISTED,
    MOST_WORDS,
    any_of,
    capital,
    either,
    first_that_fits,
    line_name,
    listed,
    name_of,
    names_of,
    number,
    the_cage,
    what_is_left,
    word_count,
)
from kenken_cp.model.fillings import fillings_on
from kenken_cp.model.masks import indices_in

# The fillings that are gone through to find the lines in which they repeat a digit.
_MOST_FILLINGS_READ = 200


def suppositions(
    cage: CageView, cells: Sequence[int], goal: Candidates, marks: Marks, notes: Notes
) -> Iterator[Argument]:
    """What goes wrong if one of these cells holds a digit in question: alike for several."""
    by_obstacle: dict[Callable[[_Supposition], Argument], int] = {}
    for index in indices_in(union(present(goal, notes.marks).values())):
        obstacle = _Supposition(cage, cells, 1 << index, marks, notes).obstacle()
        by_obstacle[obstacle] = by_obstacle.get(obstacle, 0) | 1 << index
    for obstacle, mask in by_obstacle.items():
        yield obstacle(_Supposition(cage, cells, mask, marks, notes))


class _Supposition:
    """That one of the `cells` holds a digit in `mask`, which no filling from the `marks` allows."""

    def __init__(
        self, cage: CageView, cells: Sequence[int], mask: int, marks: Marks, notes: Notes
    ) -> None:
        self.cage, self.cells, self.mask = cage, cells, mask
        self.marks, self.notes = marks, notes
        self.digits, self.clue = cage.digits, cage.cage
        self.candidates = in_cells(cells, mask)
        self.filled = [cell for cell in cage.cells if cell in notes.placed]
        # The clue's fillings if its cells shared no line.
        self.loose = cage.fillings and fillings_on(
            self.clue.op, self.clue.target, len(cage.cells), self.digits
        )

    def obstacle(self) -> Callable[["_Supposition"], Argument]:
        """For one digit."""
        digit = self.digits.in_mask(self.mask)[0]
        if self.clue.op is Op.MUL and self._rest() and (not digit or self._rest() % digit):
            return _Supposition.is_no_factor
        if self._fillings():
            return _Supposition.is_blocked
        return _Supposition.repeats if self._repeating() else _Supposition.leaves_no_way

    def _fillings(self) -> int:
        """Those that agree with it and with the cage's filled cells."""
        if self.cage.fillings is None:
            return 0
        return self.cage.fillings.live(self._filled_masks()) & using_any(self.cage, self.candidates)

    def _repeating(self) -> int:
        if not self.loose:
            return 0
        supposed = using_any(self.cage, self.candidates, self.loose)
        return self.loose.live(self._filled_masks()) & supposed

    def _filled_masks(self) -> list[int]:
        every = self.digits.every
        return [self.marks[cell] if cell in self.filled else every for cell in self.cage.cells]

    def _rest(self) -> int:
        """What the empty cells of a sum or a product must come to."""
        known = [self.digits.values[self.notes.placed[cell]] for cell in self.filled]
        if self.clue.op is Op.ADD:
            return self.clue.target - sum(known)
        return self.clue.target and self.clue.target // prod(known)

    def is_no_factor(self) -> Argument:
        rest, cage = number(self._rest()), the_cage(self.cage)
        start = f"{capital(cage)} still needs {rest}, which" if self.filled else rest
        fact = f"{start} is not a multiple of {either(self.mask, self.digits)}"
        text = f"{fact}. {self._so()}" if self.filled else f"In {cage}, {fact}. {self._so()}"
        return self._argument({}, text)

    def is_blocked(self) -> Argument:
        fillings = self._fillings()
        grounds = grounds_against(self.cage, fillings, self.notes)
        if word_count(grounds.text) >= MOST_WORDS - 1:
            return self._argument(None, self._beyond_the_candidates())
        if ways := ways_among(self.cage.fillings, fillings):
            supposed = f"{self._with()} would be {any_way(self.cage, ways)}"
        elif too_far := self._out_of_reach():
            return self._argument(None, too_far)
        else:
            supposed = f"{self._with()} {self._need()}"
        word = "but" if ways else "which is impossible as"
        text = f"{supposed}, {word} {grounds.text}. {self._so()}"
        if word_count(text) <= MOST_WORDS:
            return self._argument(grounds.premises, text)
        ending = f"{supposed}, which is then impossible. {self._so()}"
        return self._argument(grounds.premises, f"{capital(grounds.text)}.", ending)

    def repeats(self) -> Argument:
        assert self.loose
        repeating = self._repeating()
        where = "a row or a column"
        if repeating.bit_count() <= _MOST_FILLINGS_READ:
            lines = sorted({self._first_repeat(row) for row in self.loose.listed(repeating)})
            if len(lines) <= 2:
                where = listed([line_name(line, self.cage.size) for line in lines], "or")
        ways = ways_among(self.loose, repeating)
        way = f"would be {any_way(self.cage, ways)}, which repeats" if ways else "must repeat"
        return self._argument({}, f"{self._with()} {way} a digit in {where}. {self._so()}")

    def _first_repeat(self, filling: Sequence[int]) -> int:
        return next(
            line
            for line, positions in self.cage.in_line.items()
            if len({filling[position] for position in positions}) < len(positions)
        )

    def leaves_no_way(self) -> Argument:
        if self.cage.fillings is None:
            return self._argument(None, self._out_of_reach() or self._beyond_the_candidates())
        if self._is_a_total():
            fact = f"{self._with()} {self._need()}, which no digits can give."
        else:
            held = [self.digits.values[self.notes.placed[cell]] for cell in self.filled]
            beside = f" beside its {listed(map(number, held))}" if held else ""
            digits = either(self.mask, self.digits)
            fact = f"No way to make {the_cage(self.cage)} has {digits}{beside}."
        return self._argument({}, f"{fact} {self._so()}")

    def _is_a_total(self) -> bool:
        return self.clue.op is Op.ADD or (self.clue.op is Op.MUL and self.clue.target != 0)

    def _beyond_the_candidates(self) -> str:
        others = [c for c in self.notes.empty_among(self.cage.cells) if [c] != list(self.cells)]
        start = f"{self._with()} {self._need()}"
        if not others:
            return f"{self._with()} would miss its target. {self._so()}"
        left = {cell: self.marks[cell] for cell in others}
        held = either(union(left.values()), self.digits)
        return first_that_fits(
            f"{start}, but {what_is_left(left, self.digits)}. {self._so()}",
            f"{start}, which cannot be made from {held} there. {self._so()}",
            f"{start}, which the candidates there do not allow. {self._so()}",
        )

    def _out_of_reach(self) -> str:
        """The other cells of a sum give too much or too little, by their candidates alone."""
        others = [cell for cell in self.notes.empty_among(self.cage.cells) if cell != self.cells[0]]
        if self.clue.op is not Op.ADD or len(self.cells) > 1 or not others:
            return ""
        candidates = [self.digits.in_mask(self.marks[cell]) for cell in others]
        needs = [self._rest() - digit for digit in self.digits.in_mask(self.mask)]
        if max(needs) < (least := sum(map(min, candidates))):
            bound = f"at least {number(least)}"
        elif min(needs) > (most := sum(map(max, candidates))):
            bound = f"at most {number(most)}"
        else:
            return ""
        return f"{self._with()} {self._need()}, but their candidates give {bound}. {self._so()}"

    def _with(self) -> str:
        digits, cage = either(self.mask, self.digits), the_cage(self.cage)
        if len(self.cells) == 1:
            return f"With {digits} in {name_of(self.cells[0], self.cage.size)}, {cage}"
        return f"With {digits} in {'an empty cell' if self.filled else 'it'}, {cage}"

    def _need(self) -> str:
        count = len(self.cage.cells) - len(self.filled) - 1
        others = f"its other {'empty ' * bool(self.filled)}cell{'s' * (count != 1)}"
        digits = self.digits.in_mask(self.mask)
        if not self._is_a_total():
            return f"needs a way to fill {others}"
        if self.clue.op is Op.ADD:
            return f"needs a sum of {any_of(self._rest() - d for d in digits)} from {others}"
        return f"needs a product of {any_of(self._rest() // d for d in digits)} from {others}"

    def _so(self) -> str:
        digits = either(self.mask, self.digits)
        cells = present(self.candidates, self.notes.marks)
        if len(cells) > MOST_LISTED:
            return f"So none of its empty cells is {digits}."
        return f"So {names_of(cells, self.cage.size)} cannot be {digits}."

    def _argument(self, premises: Candidates | None, *texts: str) -> Argument:
        if premises is not None:
            premises = premises | in_cells(self.filled, self.digits.every)
        sentences = [about(self.cage, text) for text in texts]
        return Argument(sentences, "", self.candidates, {}, premises)
