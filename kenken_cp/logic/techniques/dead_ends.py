"""The contradictions that end a trial."""

from collections.abc import Iterator

from kenken_cp.logic.facts import Fact
from kenken_cp.logic.marks import Candidates, Marks, in_cells, union
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques.cages import about_cage
from kenken_cp.logic.techniques.deduction import Deduction, FlexibleDeduction
from kenken_cp.model.masks import indices_in


class _NoFilling(FlexibleDeduction):
    def removes(self, marks: Marks) -> Candidates:
        return {} if all(self.cage.under(marks).supported) else self.removed


def _in_cage(position: Position, number: int) -> Iterator[Deduction]:
    cage, every = position.layout.cages[number], position.every
    if emptied := [cell for cell in cage.cells if not position.marks[cell]]:
        yield Deduction(Fact("no digit", emptied[:1], premises={emptied[0]: every}), {}, 1)
    elif not all(cage.under(position.marks).supported):
        yield _NoFilling(about_cage("no filling", cage), {cage.cells[0]: every}, len(cage.cells))


def _in_house(position: Position, house: int) -> Iterator[Deduction]:
    if position.layout.is_full(house):
        for index in indices_in(position.every ^ union(position.marks_in(house))):
            cells, digit = position.layout.houses[house], 1 << index
            fact = Fact("no place", cells, digit, [house], premises=in_cells(cells, digit))
            yield Deduction(fact, {}, position.size)


def dead_ends(position: Position) -> list[Deduction]:
    in_cages = position.scan(_in_cage, position.cage_times)
    return in_cages + position.scan(_in_house, position.house_times)
