"""The contradictions that end a trial."""

from collections.abc import Iterator

from kenken_cp.logic.deduction import Account, Candidates, Deduction, Marks, Technique
from kenken_cp.logic.levels import EXTREME
from kenken_cp.logic.position import Position
from kenken_cp.logic.wording import line_name, name_of
from kenken_cp.model.masks import indices_in


def _in_cage(position: Position, index: int) -> Iterator[Deduction]:
    cage = position.cages[index]

    def impossible(marks: Marks) -> Candidates:
        return {} if all(cage.supported(marks)) else {cage.cells[0]: position.every}

    for cell in cage.cells:
        if not position.marks[cell]:
            reason = f"But now no digit is left for {name_of(cell, position.size)}."
            yield _dead_end({cell: position.every}, Account(reason, "", [cell]))
            return
    if removed := impossible(position.marks):
        account = Account(f"But now {cage.name} cannot be made.", "", cage.cells, [index])
        dead_end = _dead_end(dict.fromkeys(cage.cells, position.every), account)
        yield dead_end._replace(removed=removed, redo=impossible)


def _in_line(position: Position, line: int) -> Iterator[Deduction]:
    cells, homeless = position.lines[line], position.every
    for cell in cells:
        homeless &= ~position.marks[cell]
    for digit in indices_in(homeless):
        reason = f"But now {line_name(line, position.size)} has no place for its {position.digits.values[digit]}."
        yield _dead_end(dict.fromkeys(cells, 1 << digit), Account(reason, "", cells))


def _dead_end(premises: Candidates, account: Account) -> Deduction:
    return Deduction({}, len(premises), premises.copy, lambda _: account)


def _dead_ends(position: Position) -> list[Deduction]:
    return position.scan("dead cage", position.cage_times, _in_cage) + position.scan(
        "dead line", position.line_times, _in_line
    )


CONTRADICTION = Technique("contradiction", EXTREME, 0, _dead_ends)
