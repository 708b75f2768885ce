"""The three ways to place a digit."""

from collections.abc import Iterator
from dataclasses import dataclass

from kenken_cp.logic.layout import Layout
from kenken_cp.logic.levels import EASY
from kenken_cp.logic.marks import Candidates
from kenken_cp.logic.position import Position, in_each_cage, in_each_house
from kenken_cp.logic.techniques.deduction import Deduction, Technique
from kenken_cp.model.masks import indices_in, is_open


class OneCellCage(Deduction):
    pass


class NakedSingle(Deduction):
    def premises(self, layout: Layout) -> Candidates:
        assert self.placed
        return {self.placed[0]: layout.digits.every ^ 1 << self.placed[1]}


@dataclass(eq=False, slots=True)
class HiddenSingle(Deduction):
    house: int

    def premises(self, layout: Layout) -> Candidates:
        assert self.placed
        cell, index = self.placed
        return {other: 1 << index for other in layout.houses[self.house] if other != cell}


def _one_cell_cages(position: Position, number: int) -> Iterator[Deduction]:
    cage = position.layout.cages[number]
    if len(cage.cells) == 1 and cage.op and cage.cells[0] in position.unplaced:
        yield OneCellCage({}, 0, placed=(cage.cells[0], cage.digits.index_of[cage.target]))


def _naked_singles(position: Position, number: int) -> Iterator[Deduction]:
    for cell in position.layout.cages[number].cells:
        only = position.marks[cell]
        if cell in position.unplaced and not is_open(only):
            effort = (position.unmarked[cell] ^ only).bit_count()
            yield NakedSingle({}, effort, placed=(cell, indices_in(only)[0]))


def digits_with_one_place(masks: list[int]) -> int:
    once = twice = 0
    for mask in masks:
        twice |= once & mask
        once |= mask
    return once ^ twice


def _hidden_singles(position: Position, house: int) -> Iterator[Deduction]:
    marks, all_cells = position.marks, position.layout.houses[house]
    cells = [cell for cell in all_cells if cell in position.unplaced]
    lonely = digits_with_one_place([marks[cell] for cell in cells])
    for cell in cells if lonely and position.layout.is_full(house) else ():
        for index in indices_in(marks[cell] & lonely):
            unseen = sum([position.unmarked[c] >> index & 1 for c in all_cells if c != cell])
            yield HiddenSingle({}, unseen, house, placed=(cell, index))


GIVEN = Technique("given", EASY, 1, in_each_cage(_one_cell_cages))
NAKED_SINGLE = Technique("naked single", EASY, 1, in_each_cage(_naked_singles))
HIDDEN_SINGLE = Technique("hidden single", EASY, 2, in_each_house(_hidden_singles))
