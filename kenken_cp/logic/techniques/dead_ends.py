"""The contradictions that end a trial."""

from collections.abc import Iterator
from dataclasses import dataclass

from kenken_cp.logic.layout import Layout
from kenken_cp.logic.levels import EXTREME
from kenken_cp.logic.marks import Candidates, Marks, in_cells, union
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques.cages import CageCandidates
from kenken_cp.logic.techniques.deduction import Deduction, Technique
from kenken_cp.model.masks import indices_in


@dataclass(eq=False, slots=True)
class NoDigit(Deduction):
    cell: int

    def premises(self, layout: Layout) -> Candidates:
        return {self.cell: layout.digits.every}


@dataclass(eq=False, slots=True)
class NoPlace(Deduction):
    house: int
    digit: int

    def premises(self, layout: Layout) -> Candidates:
        return in_cells(layout.houses[self.house], self.digit)


class NoFilling(CageCandidates):
    def removes(self, marks: Marks) -> Candidates:
        cage = self.cage
        return {} if all(cage.under(marks).supported) else {cage.cells[0]: cage.digits.every}


def _in_cage(position: Position, number: int) -> Iterator[Deduction]:
    cage = position.layout.cages[number]
    if emptied := [cell for cell in cage.cells if not position.marks[cell]]:
        yield NoDigit({}, 1, emptied[0])
    elif not all(cage.under(position.marks).supported):
        yield NoFilling({cage.cells[0]: position.every}, len(cage.cells), cage)


def _in_house(position: Position, house: int) -> Iterator[Deduction]:
    if position.layout.is_full(house):
        for index in indices_in(position.every ^ union(position.marks_in(house))):
            yield NoPlace({}, position.size, house, 1 << index)


def _dead_ends(position: Position) -> list[Deduction]:
    in_cages = position.scan(_in_cage, position.cage_times)
    return in_cages + position.scan(_in_house, position.house_times)


CONTRADICTION = Technique("contradiction", EXTREME, 0, _dead_ends)
