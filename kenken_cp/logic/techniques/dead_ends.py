"""The contradictions that end a trial."""

from collections.abc import Iterator
from functools import partial

from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.deduction import Argument, Deduction, Sentence, Technique, about
from kenken_cp.logic.levels import EXTREME
from kenken_cp.logic.marks import Candidates, Marks, in_cells, union
from kenken_cp.logic.notes import Notes
from kenken_cp.logic.position import Position
from kenken_cp.logic.wording import (
    digit_at,
    first_that_fits,
    line_name,
    name_of,
    the_cage,
    what_is_left,
)
from kenken_cp.model.masks import indices_in


def _in_cage(position: Position, number: int) -> Iterator[Deduction]:
    cage = position.cages[number]
    for cell in cage.cells:
        if not position.marks[cell]:
            text = f"But now no digit is left for {name_of(cell, position.size)}."
            yield _dead_end({cell: position.every}, Sentence(text, [cell]))
            return
    if removed := _if_impossible(cage, position.marks):
        premises = partial(in_cells, cage.cells, position.every)
        tell, redo = partial(_tell_impossible, cage), partial(_if_impossible, cage)
        yield Deduction(removed, len(cage.cells), premises, tell, redo)


def _if_impossible(cage: CageView, marks: Marks) -> Candidates:
    return {} if all(cage.under(marks).supported) else {cage.cells[0]: cage.digits.every}


def _tell_impossible(cage: CageView, notes: Notes, _: Candidates) -> list[Argument]:
    start = f"But now {the_cage(cage)} cannot be made"
    left = {cell: notes.marks[cell] for cell in cage.cells}
    text = first_that_fits(
        f"{start}: {what_is_left(left, cage.digits)}." if all(left.values()) else "",
        f"{start} from its cells' candidates.",
    )
    return [Argument([about(cage, text)])]


def _in_line(position: Position, line: int) -> Iterator[Deduction]:
    cells = position.lines[line]
    for index in indices_in(position.every ^ union(position.marks_in(line))):
        name, digit = line_name(line, position.size), digit_at(index, position.digits)
        text = f"But now {name} has no place for its {digit}."
        yield _dead_end(in_cells(cells, 1 << index), Sentence(text, cells))


def _dead_end(premises: Candidates, sentence: Sentence) -> Deduction:
    return Deduction({}, len(premises), premises.copy, lambda *_: [Argument([sentence])])


def _dead_ends(position: Position) -> list[Deduction]:
    in_cages = position.scan(_in_cage, position.cage_times)
    return in_cages + position.scan(_in_line, position.line_times)


CONTRADICTION = Technique("contradiction", EXTREME, 0, _dead_ends)
