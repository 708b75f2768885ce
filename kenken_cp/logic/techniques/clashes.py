"""Fillings of one cage that would leave another cage in the line with none."""

from collections.abc import Iterator
from typing import NamedTuple

from kenken_cp.logic.deduction import Account, Candidates, Deduction, Marks, Technique
from kenken_cp.logic.levels import HARD
from kenken_cp.logic.parts import DIGIT_SET, Part, all_candidates
from kenken_cp.logic.position import Position, in_each_line
from kenken_cp.logic.wording import MOST_LISTED, capital, line_name, listed, names_of
from kenken_cp.model.masks import DigitSet


def _blocked(choices: list[int], rivals: list[int]) -> list[int]:
    """The sets of digits among `choices` that share a digit with every one of `rivals`."""
    for rival in rivals:
        choices = [digits for digits in choices if digits & rival]
        if not choices:
            break
    return choices


class _Argument(NamedTuple):
    line: int
    target: Part
    rivals: list[Part]

    def removes(self, marks: Marks) -> Candidates:
        allowed = set(self.target.values(marks))
        for rival in self.rivals:
            allowed.difference_update(_blocked(list(allowed), rival.values(marks)))
        return self.target.removed_unless(allowed, marks)

    def premises(self) -> Candidates:
        return all_candidates([self.target, *self.rivals])

    def tell(self, marks: Marks) -> Account:
        target, size = self.target, self.target.cage.size
        line = line_name(self.line, size)
        choices, sentences, parts = target.values(marks), [], [target]
        for rival in self.rivals:
            needs = rival.values(marks)
            if blocked := _blocked(choices, needs):
                choices = [digits for digits in choices if digits not in blocked]
                parts.append(rival)
                need = _sets(needs, target.cage.digits) if len(needs) <= MOST_LISTED else "digits"
                sentences.append(
                    f"{capital(rival.cage.name)} needs {need} in {names_of(rival.cells, size)}, "
                    f"and would have no way left if {names_of(target.cells, size)} took "
                    f"{_sets(blocked, target.cage.digits)} from {line}."
                )
        reason = " ".join([*sentences, f"In {target.cage.name}, that leaves"])
        nudge = f"Some ways to fill {target.cage.name} take what another cage needs in {line}."
        cells = [cell for part in parts for cell in part.cells]
        cages = [part.cage.index for part in parts]
        return Account(reason, nudge, cells, cages, tells_what_is_left=True)


def _sets(choices: list[int], digits: DigitSet) -> str:
    texts = [", ".join(map(str, digits.in_mask(mask))) for mask in choices]
    return listed([f"{{{text}}}" if "," in text else text for text in texts], "or")


def _clashes(position: Position, line: int) -> Iterator[Deduction]:
    marks = position.marks
    parts = position.parts.within(range(line, line + 1), DIGIT_SET)
    unsure = [(part, values) for part in parts if len(values := part.values(marks)) > 1]
    for target, choices in unsure:
        # What one cell alone would take from a cage is that cage's claim.
        if len(target.cells) == 1:
            continue
        position.deadline.check()
        rivals = [part for part, needs in unsure if part is not target and _blocked(choices, needs)]
        argument = _Argument(line, target, rivals)
        if rivals and (removed := argument.removes(marks)):
            effort = len(choices) * len(rivals)
            yield Deduction(removed, effort, argument.premises, argument.tell, argument.removes)


CAGE_CLASH = Technique("cage clash", HARD, 28, in_each_line(_clashes))
