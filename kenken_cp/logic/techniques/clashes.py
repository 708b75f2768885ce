"""Fillings of one cage that would leave another cage in the line with none."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache, reduce
from operator import and_, or_
from typing import NamedTuple

from kenken_cp.logic.cage_arguments import can_only_be
from kenken_cp.logic.cage_view import CageState, CageView
from kenken_cp.logic.deduction import Argument, Deduction, Sentence, Technique, about
from kenken_cp.logic.levels import HARD
from kenken_cp.logic.marks import Candidates, Marks
from kenken_cp.logic.notes import Notes
from kenken_cp.logic.position import Position, in_each_line
from kenken_cp.logic.shares import DIGIT_SET, ListedShare, Share, all_candidates, cut, tally_of
from kenken_cp.logic.ways import any_way, using_any, ways_among
from kenken_cp.logic.wording import (
    any_candidate,
    capital,
    clauses,
    each,
    either,
    first_that_fits,
    line_name,
    names_of,
    the_cage,
    what_is_ruled_out,
)
from kenken_cp.model.masks import DigitSet, indices_in

_MOST_WAYS_SHOWN = 4


def _all_of(mask: int, digits: DigitSet) -> str:
    return f"{'both ' * (mask.bit_count() == 2)}{each(mask, digits)}"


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
        cage, line, digits = self.target.cage, line_name(self.line, notes.size), notes.digits
        doomed = cage.under(notes.marks).live & using_any(cage, goal)
        choices = [choice for choice, fillings in self.target.tally if fillings & doomed]
        needs: dict[Share, list[int]] = {}
        while choices:
            rival, mask = self._widest_obstacle(choices, notes.marks)
            needs.setdefault(rival, []).append(mask)
            choices = [choice for choice in choices if choice & mask != mask]
        sentences = []
        for rival, (first, *others) in needs.items():
            sentences += self._need_of(rival, first, notes)
            for mask in others:
                subject = "It" if sentences[-1].cages else capital(the_cage(rival.cage))
                text = f"{subject} also needs {either(mask, digits)} there."
                sentences.append(about(rival.cage, text))
        taken = [_all_of(mask, digits) for masks in needs.values() for mask in masks]
        what = f"take {clauses(taken, 'or')} from {line}"
        start = f"With {any_candidate(goal, digits)}, {the_cage(cage)} would"
        conclusion = f"So {what_is_ruled_out(goal, digits)}."
        ways = ways_among(cage.fillings, doomed, most=_MOST_WAYS_SHOWN)
        text = first_that_fits(
            f"{start} be {any_way(cage, ways)}, and {what}. {conclusion}" if ways else "",
            f"{start} {what}. {conclusion}",
            f"{start} leave one of those needs unmet. {conclusion}",
            f"{start} leave one of those needs unmet, so those candidates go.",
        )
        sentences.append(about(cage, text))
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

    def _need_of(self, rival: Share, mask: int, notes: Notes) -> list[Sentence]:
        cage, line = rival.cage, line_name(self.line, notes.size)
        cells = [cell for cell in rival.cells if notes.marks[cell] & mask]
        digits, names = either(mask, notes.digits), names_of(cells, notes.size, "or")
        if len(cells) == 1 and not notes.marks[cells[0]] & ~mask:
            return [Sentence(f"In {line}, {names} must be {digits}.", cells)]
        need = f"needs {digits} from {line}, in {names}."
        if ways := ways_among(cage.fillings, cage.under(notes.marks).live):
            return can_only_be(cage, ways, f", so it {need}", notes)[0]
        return [about(cage, f"However {the_cage(cage)} is filled from its candidates, it {need}")]


# A cage's positions in a line, and the sets of digits that they may take. Then what rules most
# clashes out at a glance, leaving aside digits that are in every set: a mask of all the digits,
# the number in each set, and a number of sets that have none in common.
_Choices = tuple[tuple[int, ...], list[int], int, int, int]


def _choices_in(cage: CageView, state: CageState, line: int) -> list[_Choices]:
    """For each of the cage's shares of the line that is in doubt."""
    masks, positions = state.masks, cage.in_line[line]
    places = [p for p in positions if masks[p] & masks[p] - 1]
    if cage.fillings is None:
        return [_one_of((place,), masks[place]) for place in places]
    if len(places) < 2:
        return [_one_of(positions, masks[place]) for place in places]
    live = state.live
    sets = [mask for mask, fillings in tally_of(cage, positions, DIGIT_SET) if fillings & live]
    if len(sets) < 2:
        return []
    common, digits = reduce(and_, sets), reduce(or_, sets)
    taken = apart = 0
    for mask in sets:
        if not mask & taken:
            taken |= mask ^ common
            apart += 1
    return [(positions, sets, digits ^ common, len(positions) - common.bit_count(), apart)]


@lru_cache(maxsize=4096)
def _one_of(positions: tuple[int, ...], mask: int) -> _Choices:
    return positions, [1 << index for index in indices_in(mask)], mask, 1, mask.bit_count()


def _clashes(position: Position, line: int) -> Iterator[Deduction]:
    doubtful: list[tuple[CageView, _Choices]] = []
    for cage in position.cages_in[line]:
        state = position.states[cage]
        if (own := state.memo.get(line)) is None:
            position.deadline.check()
            own = state.memo[line] = _choices_in(cage, state, line)
        for choices in own:
            doubtful.append((cage, choices))
    for cage, (positions, sets, digits, width, _) in doubtful:
        # What one digit alone would take from a cage is that cage's claim.
        if width < 2:
            continue
        rivals = [
            cut(rival, places, DIGIT_SET)[0]
            for rival, (places, needs, theirs, _, apart) in doubtful
            if apart <= width
            and rival is not cage
            and (digits & theirs).bit_count() >= apart
            and _blocked(sets, needs)
        ]
        if rivals:
            clash = _Clash(line, ListedShare(cage, positions, DIGIT_SET), rivals)
            if removed := clash.removes(position.marks):
                effort = len(sets) * len(rivals)
                yield Deduction(removed, effort, clash.premises, clash.tell, clash.removes)


CAGE_CLASH = Technique("cage clash", HARD, 28, in_each_line(_clashes))
