"""The three ways to place a digit."""

from collections.abc import Iterator

from kenken_cp.logic.deduction import Account, Deduction, Marks, Technique
from kenken_cp.logic.levels import EASY
from kenken_cp.logic.position import Position, in_each_cage, in_each_line
from kenken_cp.logic.wording import capital, each, line_name, name_of
from kenken_cp.model.masks import indices_in, is_open


def _givens(position: Position, index: int) -> Iterator[Deduction]:
    cage = position.cages[index]
    cell = cage.cells[0]

    def tell(marks: Marks) -> Account:
        start = f"The cage at {name_of(cell, position.size)} has one cell"
        reason = f"{start} and the clue {cage.cage.clue}, so"
        return Account(reason, f"{start}, so copy its clue.", [cell], [index])

    if len(cage.cells) == 1 and cell in position.unplaced:
        yield Deduction({}, 0, dict, tell, placed=(cell, cage.digits.index_of[cage.cage.target]))


def _naked_singles(position: Position, index: int) -> Iterator[Deduction]:
    for cell in position.cages[index].cells:
        if cell in position.unplaced and not is_open(position.marks[cell]):
            yield _naked_single(position, cell)


def _naked_single(position: Position, cell: int) -> Deduction:
    size, only = position.size, position.marks[cell]
    in_lines, by_steps = position.every ^ position.unmarked[cell], position.unmarked[cell] ^ only

    def tell(marks: Marks) -> Account:
        row, column = divmod(cell, size)
        lines = f"{line_name(row, size)} and {line_name(size + column, size)}"
        causes = [f"{lines} already hold {each(in_lines, position.digits)}"] if in_lines else []
        causes += [f"earlier steps ruled out {each(by_steps, position.digits)}"] if by_steps else []
        reason = (
            ", and ".join(causes) if causes and not position.depth else "no other digit is left"
        )
        nudge = f"Only one digit is left for {name_of(cell, size)}: see what {lines} rule out."
        return Account(f"{capital(reason)}, so", nudge, [cell])

    premises = {cell: position.every ^ only}
    return Deduction(
        {}, by_steps.bit_count(), premises.copy, tell, placed=(cell, indices_in(only)[0])
    )


def _hidden_singles(position: Position, line: int) -> Iterator[Deduction]:
    marks = position.marks
    cells = [cell for cell in position.lines[line] if cell in position.unplaced]
    once = twice = 0
    for cell in cells:
        twice |= once & marks[cell]
        once |= marks[cell]
    if once != twice:
        for cell in cells:
            for digit in indices_in(marks[cell] & ~twice):
                yield _hidden_single(position, line, cell, digit)


def _hidden_single(position: Position, line: int, cell: int, digit: int) -> Deduction:
    cells = position.lines[line]

    def tell(marks: Marks) -> Account:
        name = line_name(line, position.size)
        reason = (
            f"{capital(name)} has only one place left for its {position.digits.values[digit]}, so"
        )
        return Account(reason, f"Look for a digit that has only one place left in {name}.", cells)

    premises = {other: 1 << digit for other in cells if other != cell}
    unseen = sum([position.unmarked[other] >> digit & 1 for other in premises])
    return Deduction({}, unseen, premises.copy, tell, placed=(cell, digit))


GIVEN = Technique("given", EASY, 1, in_each_cage(_givens))
NAKED_SINGLE = Technique("naked single", EASY, 1, in_each_cage(_naked_singles))
HIDDEN_SINGLE = Technique("hidden single", EASY, 2, in_each_line(_hidden_singles))
