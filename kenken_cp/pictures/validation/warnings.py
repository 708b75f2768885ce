"""Which clues and entries of a reading the user should look at, and the words for that."""

import re
from collections.abc import Collection, Sequence

from kenken_cp.core.digits import Digits
from kenken_cp.core.geometry import Cell, cell_name, cell_names
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Cage
from kenken_cp.pictures.layout.walls import Partition
from kenken_cp.pictures.ocr.clue_choices import Choice
from kenken_cp.pictures.ocr.recogniser import Texts
from kenken_cp.pictures.validation.trials import Trials

#: A warning for each cage in doubt, by its first cell.
Doubts = dict[Cell, str]

# Costs, as in `Choice`. A second reading matters from further off if nothing rules it out.
ILLEGIBLE = 2.5
_UNSURE = 0.7
_CLOSE = 1.0
_WITHIN_REACH = 4.5
_SURE_ENTRY = 0.8
_MOST_NAMED = 12


def clue_doubts(
    partition: Partition,
    choices: Sequence[Sequence[Choice]],
    cages: Sequence[Cage],
    trials: Trials,
    rivals: Collection[Cage] = (),
    solutions: int | None = 0,
) -> Doubts:
    """About `cages`, which were picked from `choices` and have so many `solutions`, up to two.

    `rivals` are in other sets that fit. One solution vouches for a faint clue, unless another
    reading of it fits too.
    """
    is_vouched_for = solutions == 1

    def second_reading(index: int) -> Cage | None:
        best, *others = choices[index]
        for other in others:
            gap = other.cost - best.cost
            if other.cage in rivals:
                return other.cage
            # Without its sign a clue always fits, which says nothing.
            if other.cage.op is Op.HIDDEN and other.cage.target == best.cage.target:
                continue
            if gap < _WITHIN_REACH and trials.is_possible(other.cage):
                swapped = [*cages[:index], other.cage, *cages[index + 1 :]]
                # Under blur every + may be a ÷, which matters only if that fits too.
                is_close = gap < _CLOSE and (other.cage.op, best.cage.op) != (Op.DIV, Op.ADD)
                if not solutions or (is_close and not is_vouched_for) or trials.count(swapped) != 0:
                    return other.cage
        return None

    def doubt(index: int, cage: Cage) -> str | None:
        where = f"the clue at {cell_name(cage.cells[0])}"
        if not choices[index]:
            return f"{where} could not be read"
        best = choices[index][0]
        if best.cage != cage:
            return (
                f"{where} looks like {best.cage.clue}, "
                f"but was read as {cage.clue}, which gives a solution"
            )
        if best.cost > ILLEGIBLE and not solutions and not rivals:
            return f"{where} could not be read, and {cage.clue} is a guess"
        if other := second_reading(index):
            return f"{where} was read as {cage.clue}, but may be {other.clue}"
        if partition.clue_cells[index] in partition.guessed:
            return f"the walls of the cage at {cell_name(cage.cells[0])} ({cage.clue}) are unclear"
        is_unclear = best.cost > (ILLEGIBLE if is_vouched_for else _UNSURE)
        return f"{where} was read as {cage.clue}, but is unclear" if is_unclear else None

    return {cage.cells[0]: text for index, cage in enumerate(cages) if (text := doubt(index, cage))}


def entries_of(texts: dict[Cell, Texts], digits: Digits) -> tuple[dict[Cell, int], list[str]]:
    """The entries that are beyond doubt, and a warning for each of the others."""
    sure: dict[Cell, int] = {}
    warnings = []
    for cell, each in texts.items():
        text = max(each, key=each.__getitem__, default="")
        if re.fullmatch(r"-?\d+", text) and int(text) in digits and each[text] > _SURE_ENTRY:
            sure[cell] = int(text)
        else:
            warnings.append(f"the entry at {cell_name(cell)} is unclear, and was left empty")
    return sure, warnings


def listed(cells: Collection[Cell]) -> str:
    more = f" and {len(cells) - _MOST_NAMED} more" if len(cells) > _MOST_NAMED else ""
    return cell_names([*cells][:_MOST_NAMED]) + more
