"""The likeliest clues that have a solution together, found by a search that conflicts guide.

One formula holds every likely reading of every clue. Each cage is allowed its first few readings.
When those have no solution, the SAT solver names a few cages, of which one must be allowed more.
The cheapest allowances that escape all such conflicts are tried next: an implicit hitting set.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise

from pysat.examples.rc2 import RC2, RC2Stratified
from pysat.formula import WCNF
from pysat.solvers import Solver

from kenken_cp.core.errors import GaveUpError, LimitError
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Cage
from kenken_cp.encoders.cnf import encode_optional
from kenken_cp.pictures.ocr.clue_choices import Choice
from kenken_cp.pictures.validation.trials import Trials

_MOST_CLAUSES = 1_500_000
# In the SAT solver's conflicts, and its calls, so that a reading is repeatable.
_EFFORT = 60_000
_EFFORT_PER_CALL = 10
_QUICK_CONFLICTS = 30
_MOST_ROUNDS = 40
_MOST_CHOICES = 10
_MOST_FOUND = 4
# As a `Choice` costs: one change may be to a reading that is some thousands of times less likely.
_DEAREST_CHANGE = 8.5
# A clue with another number and another sign as well is all but invented.
_DEAREST_REWRITE = 3.0
_BUDGET = 11.0
_BUDGET_PER_CAGE = 0.4
_RIVAL = 2.0
# Hardly any printed puzzle has several solutions.
_NOT_UNIQUE = 3.0

#: For each cage, the index of the last of its choices that is allowed.
Allowance = list[int]


def corrections(choices: Sequence[Sequence[Choice]], trials: Trials) -> list[list[Cage]]:
    """The likeliest clues that have a solution, and then any that are nearly as likely.

    There are none if that takes many changes, or unlikely ones: a good reading seldom does.
    """
    ops = [each[0].cage.op for each in choices if each and len(each[0].cage.cells) > 1]
    has_signs = ops.count(Op.HIDDEN) <= len(ops) / 2
    possible = [_possible(each, trials, has_signs) for each in choices]
    if not all(possible):
        return []
    budget = sum(each[0].cost for each in choices) + _BUDGET + _BUDGET_PER_CAGE * len(choices)
    found: list[tuple[float, list[Cage]]] = []
    with Solver(name="minisat22") as solver:
        try:
            search = _Search(possible, trials, solver, budget)
            for picked in islice(search.cheapest_first(), _MOST_FOUND):
                cages = [each.cage for each in picked]
                cost = sum(each.cost for each in picked) + _NOT_UNIQUE * (
                    trials.count(cages, 2) == 2
                )
                found.append((cost, cages))
                search.budget = min(search.budget, cost + _RIVAL)
        except (GaveUpError, LimitError):
            trials.deadline.check()
    found.sort(key=lambda each: each[0])
    if not found or not _are_few_changes(choices, found[0][1]):
        return []
    return [cages for cost, cages in found if cost <= found[0][0] + _RIVAL]


class _Search:
    def __init__(
        self, choices: list[list[Choice]], trials: Trials, solver: Solver, budget: float
    ) -> None:
        self._choices, self._solver, self._deadline = choices, solver, trials.deadline
        self.budget, self._calls, self._rounds = budget, 0, 0
        model = trials.model([each.cage for each in chain(*choices)])
        cnf, every_guard = encode_optional(model, trials.deadline, _MOST_CLAUSES)
        guards = iter(every_guard)
        self._guards = [list(islice(guards, len(each))) for each in choices]
        #: By cage and choice: true if the cage has that choice or a likelier one.
        self._within = [[cnf.new_variable() for _ in each] for each in choices]
        solver.append_formula(chain(cnf.clauses, ([given] for given in guards)))
        self._conflicts = WCNF()
        for own, within, each in zip(self._guards, self._within, choices, strict=True):
            solver.append_formula([-literal, *own[: k + 1]] for k, literal in enumerate(within))
            self._conflicts.append([within[-1]])
            for k, (likelier, other) in enumerate(pairwise(each)):
                self._conflicts.append([-within[k], within[k + 1]])
                self._conflicts.append([within[k]], 1 + round(4 * (other.cost - likelier.cost)))

    def cheapest_first(self) -> Iterator[list[Choice]]:
        while (allowance := self._cheapest()) and self._cost(allowance) <= self.budget:
            if not self._holds(self._assumed(allowance), _EFFORT):
                self._learn(allowance)
                continue
            true = set(self._solver.get_model())
            picks = [[guard in true for guard in own].index(True) for own in self._guards]
            yield [each[k] for each, k in zip(self._choices, picks, strict=True)]
            self._solver.add_clause([-own[k] for own, k in zip(self._guards, picks, strict=True)])

    def _cheapest(self) -> Allowance | None:
        self._rounds += 1
        if self._rounds > _MOST_ROUNDS:
            raise GaveUpError("the clues are too hard to correct")
        kind = RC2Stratified if self._conflicts.soft else RC2  # the first needs a soft clause
        with kind(self._conflicts, exhaust=True, minz=True) as hitter:
            true = set(hitter.compute() or ())
        return [[it in true for it in each].index(True) for each in self._within] if true else None

    def _learn(self, allowance: Allowance) -> None:
        """From the conflict just met, and from those that a greedy way out of it meets next."""
        while True:
            core = set(self._solver.get_core() or ())
            cages = [i for i, literal in enumerate(self._assumed(allowance)) if literal in core]
            # Those with a close next choice are cleared first, so that a conflict rules out more.
            cages.sort(key=lambda index: self._step(index, allowance[index]))
            for literal in [self._within[index][allowance[index]] for index in cages]:
                if literal in core and self._holds([*core - {literal}], _QUICK_CONFLICTS) is False:
                    core = set(self._solver.get_core() or ())
            self._conflicts.append([-literal for literal in core] or [-self._within[0][-1]])
            index = next((i for i in cages if self._within[i][allowance[i]] in core), None)
            if (
                index is None
                or self._cost(allowance) + self._step(index, allowance[index]) > self.budget
            ):
                return
            allowance[index] += 1
            if self._holds(self._assumed(allowance), _QUICK_CONFLICTS * 10) is not False:
                return

    def _holds(self, assumed: list[int], most_conflicts: int) -> bool | None:
        self._deadline.check()
        self._calls += 1
        left = _EFFORT - self._solver.accum_stats()["conflicts"] - _EFFORT_PER_CALL * self._calls
        self._solver.conf_budget(max(1, min(left, most_conflicts)))
        verdict: bool | None = self._solver.solve_limited(assumed, expect_interrupt=True)
        if left <= 0 or (verdict is None and left <= most_conflicts):
            raise GaveUpError("the clues are too hard to correct")
        return verdict

    def _assumed(self, allowance: Allowance) -> list[int]:
        return [within[k] for within, k in zip(self._within, allowance, strict=True)]

    def _cost(self, allowance: Allowance) -> float:
        return sum(each[k].cost for each, k in zip(self._choices, allowance, strict=True))

    def _step(self, index: int, pick: int) -> float:
        """What allowing a cage one more choice costs."""
        each = self._choices[index]
        return each[pick + 1].cost - each[pick].cost if each[pick + 1 :] else float("inf")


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
