"""Fillings of one cage that would leave another cage in the line with none."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache, reduce
from operator import and_, or_
from typing import NamedTuple

from kenken_cp.logic.cage_view import CageState, CageView
from kenken_cp.logic.deduction import Argument, Deduction, Sentence, Technique
from kenken_cp.logic.levels import HARD
from kenken_cp.logic.marks import Candidates, Marks
from kenken_cp.logic.memory import recalled
from kenken_cp.logic.notes import Notes
from kenken_cp.logic.position import Position, in_each_line
from kenken_cp.logic.shares import DIGIT_SET, ListedShare, Share, all_candidates, cut
from kenken_cp.logic.ways import any_way, using_any, ways_among
from kenken_cp.logic.wording import (
    any_candidate,
    either,
    line_name,
    name_of,
    names_of,
    the_cage,
    what_is_ruled_out,
)
from kenken_cp.model.masks import indices_in


def _blocked(choices: Iterable[int], needs: Collection[int]) -> list[int]:
    """The sets of digits among `choices` that share a digit with every one of `needs`."""
    blocked = []
    for choice in choices:
        for need in needs:
            if not choice & need:
                break
        else:
            blocked.append(choice)
    return blocked


class _Clash(NamedTuple):
    line: int
    target: ListedShare
    rivals: list[Share]

    def removes(self, marks: Marks) -> Candidates:
        choices = self.target.values(marks)
        allowed = set(choices)
        for rival in self.rivals:
            allowed.difference_update(_blocked(choices, rival.values(marks)))
        return self.target.removed_unless(allowed, marks)

    def premises(self) -> Candidates:
        return all_candidates([self.target, *self.rivals])

    def tell(self, notes: Notes, goal: Candidates) -> list[Argument]:
        cage, line = self.target.cage, line_name(self.line, notes.size)
        doomed = cage.under(notes.marks).live & using_any(cage, goal)
        tally = self.target.tally(notes.marks)
        choices = sorted(choice for choice, fillings in tally.items() if fillings & doomed)
        sentences, taken = [], []
        while choices:
            rival, mask = self._widest_obstacle(choices, notes.marks)
            sentences.append(self._need_of(rival, mask, notes))
            taken.append(mask)
            choices = [choice for choice in choices if choice & mask != mask]
        if len(taken) > 1:
            what = "leave one of those needs unmet"
        else:
            what = f"take {['it', 'both', 'them all'][min(taken[0].bit_count(), 3) - 1]}"
        start = f"With {any_candidate(goal, notes.digits)}, {the_cage(cage)} would"
        conclusion = f"So {what_is_ruled_out(goal, notes.digits)}."
        ways = ways_among(cage.fillings, doomed, most=4)
        text = f"{start} be {any_way(cage, ways)}, and {what}." if ways else f"{start} {what}."
        sentences += [Sentence(text, cage.cells, [cage]), Sentence(conclusion, goal, [cage])]
        nudge = f"Some ways to make {the_cage(cage)} take what another cage needs in {line}."
        return [Argument(sentences, nudge, goal)]

    def _widest_obstacle(self, choices: list[int], marks: Marks) -> tuple[Share, int]:
        """A rival, and digits of which it needs one: those that most of the choices take."""
        obstacles = []
        for rival in self.rivals:
            needs = rival.values(marks)
            for mask in _blocked(choices, needs):
                for index in indices_in(mask):
                    if _blocked([mask ^ 1 << index], needs):
                        mask ^= 1 << index
                obstacles.append((rival, mask))
        return max(obstacles, key=lambda each: sum([c & each[1] == each[1] for c in choices]))

    def _need_of(self, rival: Share, mask: int, notes: Notes) -> Sentence:
        cage, line, digits = rival.cage, line_name(self.line, notes.size), notes.digits
        cells = [cell for cell in rival.cells if notes.marks[cell] & mask]
        if len(cells) == 1 and not notes.marks[cells[0]] & ~mask:
            name = name_of(cells[0], notes.size)
            return Sentence(f"In {line}, {name} needs {either(mask, digits)}.", cells)
        need = f"needs {either(mask, digits)} in {names_of(cells, notes.size, 'or')}"
        ways = ways_among(cage.fillings, cage.under(notes.marks).live)
        how = f"is {any_way(cage, ways)}, so it" if ways else "always"
        return Sentence(f"In {line}, {the_cage(cage)} {how} {need}.", cage.cells, [cage])


# The sets of digits that some cells may take from a line, and what rules most clashes out at a
# glance. Digits that are in every set are left out of the rest: a mask of all the digits, the
# number in each set, and a number of sets that have none in common.
_Choices = tuple[Share, Collection[int], int, int, int]


def _choices_in(cage: CageView, state: CageState, line: int, marks: Marks) -> list[_Choices]:
    """For each of the cage's shares of the line that is in doubt."""
    found: list[_Choices] = []
    masks = state.masks
    positions = cage.in_line[line]
    for share in cut(cage, positions, DIGIT_SET):
        places = [p for p in share.positions if masks[p] & masks[p] - 1]
        if len(places) == 1:
            mask = masks[places[0]]
            found.append((share, _single_digits(mask), mask, 1, mask.bit_count()))
        elif places and len(sets := share.values(marks)) > 1:
            common, digits = reduce(and_, sets), reduce(or_, sets)
            taken = apart = 0
            for mask in sets:
                if not mask & taken:
                    taken |= mask ^ common
                    apart += 1
            found.append((share, sets, digits ^ common, len(positions) - common.bit_count(), apart))
    return found


@lru_cache(maxsize=4096)
def _single_digits(mask: int) -> list[int]:
    return [1 << index for index in indices_in(mask)]


def _clashes_among(position: Position, line: int, states: Sequence[CageState]) -> list[Deduction]:
    marks, doubtful = position.marks, []
    for cage, state in zip(position.cages_in[line], states, strict=True):
        if line not in state.memo:
            position.deadline.check()
            state.memo[line] = _choices_in(cage, state, line, marks)
        doubtful += state.memo[line]
    deductions = []
    for target, choices, digits, width, _ in doubtful:
        # What one digit alone would take from a cage is that cage's claim.
        if width < 2:
            continue
        rivals = [
            rival
            for rival, needs, theirs, _, apart in doubtful
            if apart <= width
            and rival is not target
            and (digits & theirs).bit_count() >= apart
            and _blocked(choices, needs)
        ]
        if rivals:
            assert isinstance(target, ListedShare), "a large cage's shares are single cells"
            clash = _Clash(line, target, rivals)
            if removed := clash.removes(marks):
                effort = len(choices) * len(rivals)
                deductions.append(
                    Deduction(removed, effort, clash.premises, clash.tell, clash.removes)
                )
    return deductions


def _clashes(position: Position, line: int) -> list[Deduction]:
    states = [position.states[cage] for cage in position.cages_in[line]]
    return recalled((line, *states), _clashes_among, position, line, states)


CAGE_CLASH = Technique("cage clash", HARD, 28, in_each_line(_clashes))
