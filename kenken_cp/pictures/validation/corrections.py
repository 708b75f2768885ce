"""The likeliest clues that have a solution together, found by a search that conflicts guide.

Clues with no solution contain a conflict: a few that cannot all be right. Only a change to one of
those can help, so the search branches on them alone, the cheapest changes first.
"""

import heapq
from collections.abc import Sequence
from itertools import islice

from kenken_cp.core.digits import Digits
from kenken_cp.core.errors import GaveUpError
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Cage
from kenken_cp.engine.choice import engine_for
from kenken_cp.model.cages import CageModel
from kenken_cp.model.masks import digit_set
from kenken_cp.model.model import Model
from kenken_cp.pictures.ocr.clue_choices import Choice
from kenken_cp.runtime.deadline import Deadline

# Effort is counted in searches and their dead ends, so that a reading is repeatable. The seconds
# are for cages so large that each step is slow.
_EFFORT = 8000
_SECONDS = 15.0
_MOST_CONFLICTS = 3000
_QUICK_CONFLICTS = 20
_MOST_QUEUED = 5000
_MOST_CHOICES = 6
# As a `Choice` costs: one change may be to a reading that is some thousands of times less likely.
_DEAREST_CHANGE = 8.5
# A clue with another number and another sign as well is all but invented.
_DEAREST_REWRITE = 3.0
_BUDGET = 11.0
_BUDGET_PER_CAGE = 0.4
_RIVAL = 2.0

#: For each cage, the index of one of its choices.
Picks = tuple[int, ...]


class Trials:
    """Asks the engine about clues on one set of digits, within an allowance of effort."""

    def __init__(self, digits: Digits, deadline: Deadline) -> None:
        self.digits, self._deadline = digits, deadline
        self._models: dict[Cage, CageModel] = {}
        self._counts: dict[tuple[tuple[Cage, ...], int], int | None] = {}
        self._effort_left = _EFFORT
        self._seconds_left = _SECONDS

    def count(self, cages: Sequence[Cage], most: int = 1) -> int | None:
        """How many solutions there are, up to `most`. None if none was found or ruled out."""
        if not all(map(self.is_possible, cages)):
            return 0
        if (key := (tuple(cages), most)) not in self._counts:
            self._counts[key] = self._count(self._model(cages), most, _MOST_CONFLICTS)
        return self._counts[key]

    def is_possible(self, cage: Cage) -> bool:
        model = self._cage_model(cage)
        is_known = model.rough_filling_count is not None or model.forms is not None
        return is_known and not model.is_hopeless

    def conflict(self, cages: Sequence[Cage], suspects: Sequence[int]) -> list[int]:
        """Of cages with no solution, few `suspects` that have none with all that are not suspect.

        Those that come first among `suspects` are the first to be cleared.
        """
        model = self._model(cages)
        cleared: list[int] = []
        groups = [list(suspects)]
        while groups:
            group = groups.pop()
            if self._count(model.without_clues([*cleared, *group]), 1, _QUICK_CONFLICTS) == 0:
                cleared += group
            elif len(group) > 1:
                groups += [group[len(group) // 2 :], group[: len(group) // 2]]
        return [index for index in suspects if index not in cleared]

    def _cage_model(self, cage: Cage) -> CageModel:
        if cage not in self._models:
            self._models[cage] = CageModel(cage, digit_set(self.digits))
        return self._models[cage]

    def _model(self, cages: Sequence[Cage]) -> Model:
        return Model(digit_set(self.digits), [self._cage_model(cage) for cage in cages])

    def _count(self, model: Model, most: int, most_conflicts: int) -> int | None:
        if self._effort_left <= 0 or self._seconds_left <= 0:
            return None
        found, deadline = 0, self._deadline.within(self._seconds_left)
        self._effort_left -= 1
        try:
            engine = engine_for(model, deadline)
            try:
                for _ in islice(engine.solutions(None, most_conflicts), most):
                    found += 1
            finally:
                self._effort_left -= engine.conflicts
        except GaveUpError:
            self._deadline.check()
            return found or None
        finally:
            self._seconds_left -= deadline.elapsed()
        return found


def mendings(choices: Sequence[Sequence[Choice]], trials: Trials) -> list[list[Cage]]:
    """The likeliest clues that have a solution, and then any that are nearly as likely.

    There are none if that takes many changes, or unlikely ones: a good reading seldom does.
    """
    ops = [each[0].cage.op for each in choices if each and len(each[0].cage.cells) > 1]
    has_signs = ops.count(Op.HIDDEN) <= len(ops) / 2
    possible = [_possible(each, trials, has_signs) for each in choices]
    if not all(possible):
        return []
    least = sum(each[0].cost for each in choices)

    def cost_of(picks: Picks) -> float:
        return sum(each[pick].cost for each, pick in zip(possible, picks, strict=True)) - least

    start = (0,) * len(choices)
    queue, queued = [(cost_of(start), start)], {start}
    conflicts: list[dict[int, int]] = []
    found: list[list[Cage]] = []
    budget = _BUDGET + _BUDGET_PER_CAGE * len(choices)
    while queue and queue[0][0] <= budget and len(queued) < _MOST_QUEUED and len(found) < 3:
        cost, picks = heapq.heappop(queue)
        known = (c for c in conflicts if all(picks[index] == pick for index, pick in c.items()))
        conflict = min(known, key=len, default=None)
        if conflict is None:
            cages = [each[pick].cage for each, pick in zip(possible, picks, strict=True)]
            count = trials.count(cages)
            if count is None:
                break
            if count:
                found.append(cages)
                budget = min(budget, cost + _RIVAL)
                continue
            # Those with a close second choice are cleared first, so that conflicts rule out more.
            suspects = [index for index, each in enumerate(possible) if len(each) > 1]
            suspects.sort(key=lambda index: possible[index][1].cost - possible[index][0].cost)
            conflict = {index: picks[index] for index in trials.conflict(cages, suspects)}
            conflicts.append(conflict)
        for index in conflict:
            changed = (*picks[:index], picks[index] + 1, *picks[index + 1 :])
            if changed[index] < len(possible[index]) and changed not in queued:
                queued.add(changed)
                heapq.heappush(queue, (cost_of(changed), changed))
    return found if found and _are_few_changes(choices, found[0]) else []


def _are_few_changes(choices: Sequence[Sequence[Choice]], cages: Sequence[Cage]) -> bool:
    """A sign counts for less than a number, since one blur spoils every sign of its kind."""
    changed = [(each[0].cage, cage) for each, cage in zip(choices, cages, strict=True)]
    count = sum(1 if old.target != new.target else 0.3 for old, new in changed if old != new)
    return count <= 2 + len(cages) / 8


def _possible(choices: Sequence[Choice], trials: Trials, has_signs: bool) -> list[Choice]:
    """Among clues with signs, one with none is badly read: left hidden, it would fit too easily."""
    allowed = (c for c in choices if not (has_signs and c.cage.op is Op.HIDDEN))
    likely = (c for c in allowed if _is_within_reach(c, choices[0]))
    return list(islice((c for c in likely if trials.is_possible(c.cage)), _MOST_CHOICES))


def _is_within_reach(choice: Choice, best: Choice) -> bool:
    is_rewrite = choice.cage.target != best.cage.target and choice.cage.op is not best.cage.op
    return choice.cost - best.cost <= (_DEAREST_REWRITE if is_rewrite else _DEAREST_CHANGE)
