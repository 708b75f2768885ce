"""Telling how far a draft is from the puzzle that is wanted."""

from operator import or_
from typing import NamedTuple

from kenken_cp.engine.choice import engine_for
from kenken_cp.engine.contract import OutOfConflictsError
from kenken_cp.generation.draft import Draft
from kenken_cp.logic.closure import Closures
from kenken_cp.logic.levels import EASY, EXTREME, LEVELS, MEDIUM
from kenken_cp.model.masks import Masks, spare_count
from kenken_cp.runtime.deadline import Deadline

# Effort is counted and never timed, so that a seed gives the same puzzle on any machine.
_SEARCH_CONFLICTS = 150


class Judgement(NamedTuple):
    """`masks` has the candidates that stay open, and `surplus` counts those that should not.

    For a draft that is too easy, `resistance` adds up the surplus that each lower level left.
    """

    masks: Masks
    surplus: int
    too_easy: bool = False
    resistance: int = 0

    @property
    def is_wanted(self) -> bool:
        return not self.surplus and not self.too_easy


def _left_open(masks: Masks | None) -> Judgement:
    assert masks is not None, "the draft's own square is a solution"
    return Judgement(masks, spare_count(masks))


class Judge:
    """Wants a draft that propagation solves; once `may_search` is set, any that is unique."""

    def __init__(self, draft: Draft, deadline: Deadline) -> None:
        self.draft, self.deadline = draft, deadline
        self.may_search = False
        self._engine = engine_for(draft.model, deadline)

    def judgement(self) -> Judgement:
        self._take_cages()
        stuck = _left_open(self._engine.propagate())
        return self._by_search(stuck) if self.may_search and stuck.surplus else stuck

    def _take_cages(self) -> None:
        self._engine = engine_for(self.draft.model, self.deadline, like=self._engine)

    def _by_search(self, stuck: Judgement) -> Judgement:
        """A second solution shows just where the clues fall short."""
        solution = self.draft.solved_masks
        try:
            for solved in self._engine.solutions(stuck.masks, _SEARCH_CONFLICTS):
                if solved != solution:
                    return stuck._replace(masks=list(map(or_, solved, solution)))
        except OutOfConflictsError:
            return stuck
        return Judgement(self.draft.solved_masks, 0)


class LevelJudge(Judge):
    """Wants a draft that the recipe's level finishes, and that the level below does not."""

    _was_too_easy = False

    def judgement(self) -> Judgement:
        wanted = self.draft.recipe.difficulty or EASY
        self._take_cages()
        closures = Closures(self._engine)
        if wanted == EASY:
            return _left_open(closures.at(EASY))
        stuck = _left_open(closures.at(EASY) if wanted == MEDIUM else self._engine.propagate())
        # Most first drafts are ambiguous, which a search shows sooner than the higher techniques
        # do. A draft loosened from an easier one seldom is.
        may_search = wanted == EXTREME or (wanted != MEDIUM and not self._was_too_easy)
        if may_search and stuck.surplus and (searched := self._by_search(stuck)).surplus:
            return searched
        resistance = 0
        for level in LEVELS[1:]:
            if not stuck.surplus:
                self._was_too_easy = True
                return Judgement(stuck.masks, 0, too_easy=True, resistance=resistance)
            if level == wanted:
                break
            resistance += stuck.surplus
            stuck = _left_open(closures.at(level, stuck.masks))
        if wanted == EXTREME:
            return Judgement(self.draft.solved_masks, 0)
        return _left_open(closures.at(wanted, stuck.masks))
