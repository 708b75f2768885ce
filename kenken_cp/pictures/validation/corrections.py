"""The likeliest clues that have a solution together, as a problem of weighted MaxSAT.

One formula holds every likely reading of every clue, and each cage must meet one of its own. Each
step down a cage's list of readings breaks a soft clause, which weighs what that step costs.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise

from pysat.examples.rc2 import RC2
from pysat.formula import WCNF

from kenken_cp.core.errors import GaveUpError, LimitError
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Cage
from kenken_cp.encoders.cnf import encode_optional
from kenken_cp.pictures.ocr.clue_choices import Choice
from kenken_cp.pictures.validation.trials import Trials

_MOST_CLAUSES = 1_500_000
# Effort is counted in the solver's steps, so that a reading is repeatable.
_MOST_CONFLICTS = 60_000
_QUICK_CONFLICTS = 30
_MOST_CORES = 60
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
# A weight is a cost times this, rounded up. The rounding seldom adds more than so much cost in all.
_WEIGHT = 4
_ROUNDING = 5.0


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
    try:
        with _Search(possible, trials, budget) as search:
            for cost, cages in islice(search.cheapest_first(), _MOST_FOUND):
                cost += _NOT_UNIQUE if trials.count(cages, 2) == 2 else 0
                found.append((cost, cages))
                search.budget = min(search.budget, cost + _RIVAL)
    except (GaveUpError, LimitError):
        trials.deadline.check()
    found.sort(key=lambda each: each[0])
    if not found or not _are_few_changes(choices, found[0][1]):
        return []
    return [cages for cost, cages in found if cost <= found[0][0] + _RIVAL]


class _Search(RC2):  # type: ignore[misc]
    """PySAT's MaxSAT solver, which here gives up on clues that cost more than the `budget`."""

    def __init__(self, choices: list[list[Choice]], trials: Trials, budget: float) -> None:
        self._choices, self._deadline, self.budget = choices, trials.deadline, budget
        model = trials.model([each.cage for each in chain(*choices)])
        cnf, every_guard = encode_optional(model, trials.deadline, _MOST_CLAUSES)
        guards = iter(every_guard)
        self._guards = [list(islice(guards, len(each))) for each in choices]
        formula = WCNF()
        formula.extend([*cnf.clauses, *self._guards, *([given] for given in guards)])
        for own, each in zip(self._guards, choices, strict=True):
            for count, (likelier, other) in enumerate(pairwise(each), 1):
                formula.append(own[:count], 1 + round(_WEIGHT * (other.cost - likelier.cost)))
        super().__init__(formula, solver="minisat22", minz=True)
        self.oracle.conf_budget(_MOST_CONFLICTS)
        self.core: list[int] = []
        self._core_count = 0

    def cheapest_first(self) -> Iterator[tuple[float, list[Cage]]]:
        while true := set(self.compute(expect_interrupt=True) or ()):
            picks = [[guard in true for guard in own].index(True) for own in self._guards]
            picked = [each[k] for each, k in zip(self._choices, picks, strict=True)]
            if (cost := sum(each.cost for each in picked)) > self.budget:
                return
            yield cost, [each.cage for each in picked]
            self.add_clause([-own[k] for own, k in zip(self._guards, picks, strict=True)])

    def minimize_core(self) -> None:
        """RC2 calls this with each `core`: soft clauses that cannot all hold.

        Its own version lifts our limit on conflicts, and turns Ctrl-C into an error.
        """
        self._core_count += 1
        least = sum(each[0].cost for each in self._choices) + self.cost / _WEIGHT - _ROUNDING
        conflicts_left = _MOST_CONFLICTS - self.oracle.accum_stats()["conflicts"]
        if least > self.budget or conflicts_left <= 0 or self._core_count > _MOST_CORES:
            raise GaveUpError("the clues are too hard to correct")
        for lightest in sorted(self.core, key=self.wght.get):
            if lightest in self.core:
                self._deadline.check()
                self.oracle.conf_budget(_QUICK_CONFLICTS)
                rest = [literal for literal in self.core if literal != lightest]
                if self.oracle.solve_limited(rest, expect_interrupt=True) is False:
                    self.core = self.oracle.get_core() or []
        self.oracle.conf_budget(conflicts_left)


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
