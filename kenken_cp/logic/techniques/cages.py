"""What one cage tells: about its own cells, and about the houses that it touches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.layout import Layout
from kenken_cp.logic.levels import EASY, MEDIUM
from kenken_cp.logic.marks import Candidates, Marks, in_cells, present, union
from kenken_cp.logic.position import Position, in_each_cage, in_each_house
from kenken_cp.logic.techniques.deduction import Deduction, FlexibleDeduction, Technique


@dataclass(eq=False, slots=True)
class CageDigits(Deduction):
    """Digits that no filling puts in an empty cell, going by the placed digits alone."""

    cage: CageView


@dataclass(eq=False, slots=True)
class CageCandidates(FlexibleDeduction):
    """Candidates that no filling puts in that very cell, going by every cell's candidates."""

    cage: CageView

    def premises(self, layout: Layout) -> Candidates:
        return in_cells(self.cage.cells, layout.digits.every)

    def removes(self, marks: Marks) -> Candidates:
        return self.cage.unsupported(marks)


@dataclass(eq=False, slots=True)
class CageClaim(FlexibleDeduction):
    """Digits that every filling puts in a house, and so are in none of its cells `outside`."""

    cage: CageView
    house: int
    outside: Sequence[int]

    def premises(self, layout: Layout) -> Candidates:
        return in_cells(self.cage.cells, layout.digits.every)

    def removes(self, marks: Marks) -> Candidates:
        return present(in_cells(self.outside, self.cage.under(marks).claimed(self.house)), marks)


def _cage_digits(position: Position, number: int) -> Iterator[Deduction]:
    cage = position.layout.cages[number]
    empty = [cell for cell in cage.cells if cell in position.unplaced]
    if position.depth or not empty:
        return
    supported = zip(cage.cells, cage.under(position.unmarked).supported, strict=True)
    used = union(mask for cell, mask in supported if cell in empty)
    removed = in_cells(empty, position.every ^ used)
    if present(removed, position.marks):
        yield CageDigits(removed, used.bit_count() * len(empty), cage)


def _cage_candidates(position: Position, number: int) -> Iterator[Deduction]:
    cage = position.layout.cages[number]
    if removed := cage.unsupported(position.marks):
        yield CageCandidates(removed, _effort(cage, position.marks), cage)


def _cage_claims(position: Position, house: int) -> Iterator[Deduction]:
    layout, marks = position.layout, position.marks
    for cage in layout.cages_in[house]:
        if len(cage.in_house[house]) > 1 and (claimed := cage.under(marks).claimed(house)):
            outside = [cell for cell in layout.houses[house] if cell not in cage.cells]
            if removed := present(in_cells(outside, claimed), marks):
                yield CageClaim(removed, _effort(cage, marks), cage, house, outside)


def _effort(cage: CageView, marks: Marks) -> int:
    return sum(map(int.bit_count, cage.under(marks).supported))


CAGE_DIGITS = Technique("cage digits", EASY, 2, in_each_cage(_cage_digits))
# The name that killer players have for it.
CAGE_COMBINATIONS = CAGE_DIGITS._replace(name="cage combinations")
CAGE_CANDIDATES = Technique("cage candidates", MEDIUM, 5, in_each_cage(_cage_candidates))
CAGE_CLAIM = Technique("cage claim", MEDIUM, 8, in_each_house(_cage_claims))
