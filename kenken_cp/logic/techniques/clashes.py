"""Fillings of one cage that would leave another cage in the house with none."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import and_, or_

from kenken_cp.logic.cage_parts import DIGIT_SET, Part, all_candidates, cut, tally_of
from kenken_cp.logic.cage_view import CageState, CageView
from kenken_cp.logic.facts import Fact
from kenken_cp.logic.marks import Candidates, Marks
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques.deduction import Deduction, FlexibleDeduction
from kenken_cp.model.masks import indices_in


@dataclass(eq=False, slots=True)
class Clash(FlexibleDeduction):
    target: Part
    rivals: Sequence[Part]

    def removes(self, marks: Marks) -> Candidates:
        choices = self.target.values(marks)
        allowed = set(choices)
        for rival in self.rivals:
            allowed.difference_update(blocked(choices, rival.values(marks)))
        return self.target.removed_unless(allowed, marks)


def blocked(choices: Iterable[int], needs: Collection[int]) -> list[int]:
    """The sets of digits among `choices` that share a digit with every one of `needs`."""
    found = []
    for choice in choices:
        for need in needs:
            if not choice & need:
                break
        else:
            found.append(choice)
    return found


# A cage's positions in a house, and the sets of digits that they may take. Then what rules most
# clashes out at a glance, leaving aside digits that are in every set: a mask of all the digits,
# the number in each set, and a number of sets that have none in common.
_Choices = tuple[tuple[int, ...], list[int], int, int, int]


def _choices_in(cage: CageView, state: CageState, house: int) -> list[_Choices]:
    """For each of the cage's parts of the house that is in doubt."""
    masks, positions = state.masks, cage.in_house[house]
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


def clashes(position: Position, house: int) -> Iterator[Deduction]:
    doubtful: list[tuple[CageView, _Choices]] = []
    for cage in position.layout.cages_in[house]:
        state = position.states[cage]
        if (own := state.memo.get(house)) is None:
            position.deadline.check()
            own = state.memo[house] = _choices_in(cage, state, house)
        for choices in own:
            doubtful.append((cage, choices))
    for cage, (positions, sets, digits, width, _) in doubtful:
        # What one digit alone would take from a cage is that cage's claim.
        if width < 2:
            continue
        rivals, lost = [], []
        for rival, (places, needs, theirs, _, apart) in doubtful:
            may_clash = (
                apart <= width and rival is not cage and (digits & theirs).bit_count() >= apart
            )
            if may_clash and (choices_lost := blocked(sets, needs)):
                rivals.append((rival, places))
                lost += choices_lost
        if not rivals:
            continue
        # Most clashes remove nothing, and are met again and again, so the answer is kept.
        memo, key = position.states[cage].memo, (positions, frozenset(lost))
        if key not in memo:
            target = Part(cage, positions, DIGIT_SET)
            memo[key] = target.removed_unless({*sets}.difference(lost), position.marks)
        if memo[key]:
            target = Part(cage, positions, DIGIT_SET)
            parts = [cut(rival, places, DIGIT_SET)[0] for rival, places in rivals]
            premises = all_candidates([target, *parts])
            fact = Fact("clash", houses=[house], cages=[cage], premises=premises)
            yield Clash(fact, memo[key], len(sets) * len(rivals), target, parts)
