"""What one cage tells: about its own cells, and about the houses that it touches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.facts import Fact
from kenken_cp.logic.marks import Candidates, Marks, in_cells, present, union
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques.deduction import Deduction, FlexibleDeduction


class CageCandidates(FlexibleDeduction):
    """Candidates that no filling puts in that very cell, going by every cell's candidates."""

    def removes(self, marks: Marks) -> Candidates:
        return self.cage.unsupported(marks)


@dataclass(eq=False, slots=True)
class CageClaim(FlexibleDeduction):
    """Digits that every filling puts in a house, and so are in none of its cells `outside`."""

    outside: Sequence[int]

    def removes(self, marks: Marks) -> Candidates:
        return present(in_cells(self.outside, self.cage.under(marks).claimed(self.house)), marks)


def about_cage(kind: str, cage: CageView, *houses: int) -> Fact:
    """One that may rest on any of the cage's marks."""
    return Fact(kind, houses=houses, cages=[cage], premises=in_cells(cage.cells, cage.digits.every))


def cage_digits(position: Position, number: int) -> Iterator[Deduction]:
    """Digits that no filling puts in an empty cell, going by the placed digits alone."""
    cage = position.layout.cages[number]
    empty = [cell for cell in cage.cells if cell in position.unplaced]
    if position.depth or not empty:
        return
    supported = zip(cage.cells, cage.under(position.unmarked).supported, strict=True)
    used = union(mask for cell, mask in supported if cell in empty)
    removed = in_cells(empty, position.every ^ used)
    if present(removed, position.marks):
        yield Deduction(Fact("cage digits", cages=[cage]), removed, used.bit_count() * len(empty))


def cage_candidates(position: Position, number: int) -> Iterator[Deduction]:
    cage, marks = position.layout.cages[number], position.marks
    if removed := cage.unsupported(marks):
        yield CageCandidates(about_cage("cage candidates", cage), removed, _effort(cage, marks))


def cage_claims(position: Position, house: int) -> Iterator[Deduction]:
    layout, marks = position.layout, position.marks
    for cage in layout.cages_in[house]:
        if len(cage.in_house[house]) > 1 and (claimed := position.states[cage].claimed(house)):
            outside = [cell for cell in layout.houses[house] if cell not in cage.cells]
            if removed := present(in_cells(outside, claimed), marks):
                fact = about_cage("claim", cage, house)
                yield CageClaim(fact, removed, _effort(cage, marks), outside)


def _effort(cage: CageView, marks: Marks) -> int:
    return sum(map(int.bit_count, cage.under(marks).supported))
