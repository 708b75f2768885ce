"""The likeliest clues that have a solution together, found by a search that conflicts guide.

Clues with no solution contain a conflict: a few that cannot all be right. Only a change to one of
those can help, so the search branches on them alone, the cheapest changes first.
"""

import heapq
from collections.abc import Iterator, Sequence
from itertools import islice

from kenken_cp.digits import Digits
from kenken_cp.engine.choice import engine_for
from kenken_cp.engine.contract import OutOfConflictsError
from kenken_cp.errors import LimitError
from kenken_cp.model.cages import CageModel
from kenken_cp.model.masks import digit_set
from kenken_cp.model.model import Model
from kenken_cp.pictures.clues import Choice
from kenken_cp.puzzle import Cage, Puzzle
from kenken_cp.runtime.deadline import Deadline

# Effort is counted in dead ends and trials, not in seconds, so that a reading is repeatable.
_MOST_CONFLICTS = 3000
_QUICK_CONFLICTS = 20
_MOST_TRIALS = 60
_MOST_CHOICES = 6

#: For each cage, the index of one of its choices.
Picks = tuple[int, ...]


class Trials:
    """Asks the engine about clues on one set of digits."""

    def __init__(self, digits: Digits, deadline: Deadline) -> None:
        self.digits, self._deadline = digits, deadline
        self._models: dict[Cage, CageModel] = {}

    def count(self, cages: Sequence[Cage], most: int = 1) -> int | None:
        """How many solutions there are, up to `most`. None if none was found or ruled out."""
        try:
            Model.of(Puzzle(len(self.digits), cages, digits=self.digits), self._deadline)
        except LimitError:
            return None
        return self._count(self._model(cages), most, _MOST_CONFLICTS)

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
        found = 0
        try:
            for _ in islice(
                engine_for(model, self._deadline).solutions(None, most_conflicts), most
            ):
                found += 1
        except OutOfConflictsError:
            return found or None
        return found


def mendings(
    choices: Sequence[Sequence[Choice]], trials: Trials, dearest_change: float, budget: float
) -> Iterator[list[Choice]]:
    """One choice for each cage, such that there is a solution: the likeliest set first.

    No choice costs more than `dearest_change` above its cage's likeliest, nor all of them `budget`.
    """
    possible = [_possible(each, trials, dearest_change) for each in choices]
    if not all(possible):
        return
    least = sum(each[0].cost for each in choices)

    def cost_of(picks: Picks) -> float:
        return sum(each[pick].cost for each, pick in zip(possible, picks, strict=True)) - least

    start = (0,) * len(choices)
    queue, queued = [(cost_of(start), start)], {start}
    conflicts: list[dict[int, int]] = []
    trials_left = _MOST_TRIALS
    while queue and queue[0][0] <= budget and trials_left:
        _, picks = heapq.heappop(queue)
        known = (c for c in conflicts if all(picks[index] == pick for index, pick in c.items()))
        conflict = min(known, key=len, default=None)
        if conflict is None:
            trials_left -= 1
            chosen = [each[pick] for each, pick in zip(possible, picks, strict=True)]
            cages = [choice.cage for choice in chosen]
            count = trials.count(cages)
            if count is None:
                return
            if count:
                yield chosen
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


def _possible(choices: Sequence[Choice], trials: Trials, dearest: float) -> list[Choice]:
    likely = (choice for choice in choices if choice.cost - choices[0].cost <= dearest)
    return list(islice((c for c in likely if trials.is_possible(c.cage)), _MOST_CHOICES))
