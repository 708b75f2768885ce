"""The three ways to place a digit."""

from collections.abc import Iterator

from kenken_cp.logic.facts import Fact
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques.deduction import Deduction
from kenken_cp.model.masks import indices_in, is_open


def one_cell_cages(position: Position, number: int) -> Iterator[Deduction]:
    cage = position.layout.cages[number]
    if len(cage.cells) == 1 and cage.op and cage.cells[0] in position.unplaced:
        index = cage.digits.index_of[cage.target]
        fact = Fact("one cell", cage.cells, 1 << index, cages=[cage])
        yield Deduction(fact, {}, 0, placed=(cage.cells[0], index))


def naked_singles(position: Position, number: int) -> Iterator[Deduction]:
    for cell in position.layout.cages[number].cells:
        only = position.marks[cell]
        if cell in position.unplaced and not is_open(only):
            fact = Fact("one digit", [cell], only, premises={cell: position.every ^ only})
            effort = (position.unmarked[cell] ^ only).bit_count()
            yield Deduction(fact, {}, effort, placed=(cell, indices_in(only)[0]))


def digits_with_one_place(masks: list[int]) -> int:
    once = twice = 0
    for mask in masks:
        twice |= once & mask
        once |= mask
    return once ^ twice


def hidden_singles(position: Position, house: int) -> Iterator[Deduction]:
    marks, all_cells = position.marks, position.layout.houses[house]
    cells = [cell for cell in all_cells if cell in position.unplaced]
    lonely = digits_with_one_place([marks[cell] for cell in cells])
    for cell in cells if lonely and position.layout.is_full(house) else ():
        for index in indices_in(marks[cell] & lonely):
            others = {other: 1 << index for other in all_cells if other != cell}
            fact = Fact("house needs", (), 1 << index, [house], premises=others)
            unseen = sum([position.unmarked[other] >> index & 1 for other in others])
            yield Deduction(fact, {}, unseen, placed=(cell, index))
