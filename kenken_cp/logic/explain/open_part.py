"""What one cage adds to a total, and the facts that show it."""

from collections.abc import Callable, Sequence
from math import prod

from kenken_cp.logic.cage_parts import Measure, Part, tally_of
from kenken_cp.logic.explain.cage_ways import MOST_LISTED, CageWays, ways_in
from kenken_cp.logic.explain.notes import Notes
from kenken_cp.logic.facts import Fact
from kenken_cp.logic.marks import in_cells, mask_of, union
from kenken_cp.model.masks import is_open


class OpenPart:
    """The cells of a part whose digits are not known yet, and the `values` that they can have."""

    def __init__(self, part: Part, measure: Measure, notes: Notes) -> None:
        self.cage, self.measure, self.notes = part.cage, measure, notes
        self.cells = [cell for cell in part.cells if is_open(notes.marks[cell])]
        self.live = self.cage.under(notes.marks).live
        self.digits = union(notes.marks[cell] for cell in self.cells)
        tally = tally_of(self.cage, tuple(map(self.cage.cells.index, self.cells)), measure)
        self.tally = [(value, rows & self.live) for value, rows in tally if rows & self.live]
        self.values = [value for value, _ in self.tally]

    def fact(self, kind: str, values: Sequence[int]) -> Fact:
        premises = in_cells(self.cage.cells, self.notes.every)
        return Fact(kind, self.cells, values=values, measure=self.measure, premises=premises)

    def worked(self, kind: str, fillings: int) -> Fact:
        """Its values in these fillings: each with the digits that give it, if those are few."""
        digits, ways = self.notes.digits, ways_in(self.cage, self.cells, fillings)
        fact = self.fact(kind, [value for value, rows in self.tally if rows & fillings])
        if len(self.cells) > 1 and len(ways) <= MOST_LISTED:
            fact = fact._replace(ways=sorted(ways, key=lambda way: self.measure.of(digits, way)))
        return fact._replace(cages=[self.cage])

    def reasons(self) -> list[list[Fact]]:
        """Why it has only those values. Nothing, if one cell's marks show that."""
        cage, notes = self.cage, self.notes
        if len(self.cells) == 1 and self.values == notes.digits.in_mask(self.digits):
            return []
        fact = self.by_the_clue(self.values)
        if fact and len(self.values) == prod(notes.marks[c].bit_count() for c in fact.other_cells):
            return [[fact._replace(kind="part from the rest")]]
        facts = CageWays(cage, notes.marks, notes).can_only_be()
        if facts and len(self.cells) == 1:
            digits = mask_of(notes.digits.index_of[value] for value in self.values)
            return [[*facts, self.fact("so", ())._replace(digits=digits)]]
        values = self.worked("part is", self.live)
        if len(self.cells) == len(cage.cells) and facts and not facts[-1].digits:
            return [[*facts[:-1], values]]  # the worked values list the same ways
        return [facts, [values]]

    def by_the_clue(self, values: Sequence[int]) -> Fact | None:
        """If the clue is a total too, and one other open cell has to make it up."""
        cage, marks = self.cage, self.notes.marks
        rest = [cell for cell in cage.cells if cell not in self.cells]
        if cage.op is not self.measure.op or not rest or sum(is_open(marks[c]) for c in rest) > 1:
            return None
        others = [self.measure.take_out(cage.target, value) for value in values]
        fact = self.fact("rest from the part", values)
        return fact._replace(cages=[cage], other_cells=rest, other_values=others)

    def kept(self, is_allowed: Callable[[int], bool]) -> int:
        return union(rows for value, rows in self.tally if is_allowed(value))
