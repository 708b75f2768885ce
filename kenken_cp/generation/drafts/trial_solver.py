"""Telling how far a draft is from the puzzle that is wanted.

Effort is counted and never timed, so that a seed gives the same puzzle on any machine.
"""

from operator import or_
from typing import NamedTuple

from kenken_cp.engine.choice import engine_for
from kenken_cp.engine.interface import Engine, OutOfConflictsError
from kenken_cp.generation.arguments import as_technique
from kenken_cp.generation.drafts.draft import Draft
from kenken_cp.logic.closure import Closures
from kenken_cp.logic.ladder import moves_from
from kenken_cp.logic.levels import EASY, EXPERT, EXTREME, LEVELS, MEDIUM
from kenken_cp.logic.position import Position
from kenken_cp.model.masks import Masks, spare_count
from kenken_cp.runtime.deadline import Deadline

MOST_CONFLICTS = 150


class Progress(NamedTuple):
    """`masks` has the candidates that stay open, and `surplus` counts those that propagation left.

    A draft that `is_solved` is unique. If that took a search, it met so many `conflicts`.
    """

    masks: Masks
    surplus: int
    is_solved: bool
    conflicts: int = 0


class TrialSolver:
    """Solves a draft by propagation, and then by a search of at most `most_conflicts`."""

    last: Progress
    _engine: Engine

    def __init__(self, draft: Draft, deadline: Deadline, most_conflicts: int = 0) -> None:
        self.draft, self.deadline, self.most_conflicts = draft, deadline, most_conflicts
        self._earlier_engine: Engine | None = None
        # A killer that the rule of 45 finishes may meet hundreds of dead ends without it.
        is_hardest = draft.recipe.difficulty in (EXPERT, EXTREME)
        self._implies_sums = draft.recipe.is_killer and is_hardest

    def progress(self) -> Progress:
        """Of the draft as it is now."""
        model = self.draft.model.with_implied_sums() if self._implies_sums else self.draft.model
        self._engine = engine_for(model, self.deadline, like=self._earlier_engine)
        self._earlier_engine = self._engine
        masks = self._deduced()
        assert masks is not None, "the draft's own square is a solution"
        surplus = spare_count(masks)
        stuck = Progress(masks, surplus, is_solved=not surplus)
        self.last = self._by_search(stuck) if surplus and self.most_conflicts else stuck
        return self.last

    def _deduced(self) -> Masks | None:
        return self._engine.propagate()

    def _by_search(self, stuck: Progress) -> Progress:
        solution = self.draft.solved_masks
        try:
            for found in self._engine.solutions(stuck.masks, self.most_conflicts):
                if found != solution:
                    # A second solution shows just where the clues fall short.
                    return stuck._replace(masks=list(map(or_, found, solution)))
        except OutOfConflictsError:
            return stuck
        return stuck._replace(is_solved=True, conflicts=self._engine.conflicts)

    def level(self) -> str:
        """Of the draft last solved, which must be unique. An easy one counts as medium."""
        return Closures(self._engine).lowest_level(MEDIUM, self.last.masks)

    def excess(self) -> int:
        """For the draft last solved, if unique: 1 if harder than asked, -1 if easier, else 0."""
        recipe, engine = self.draft.recipe, self._engine
        start: Masks | None = self.last.masks
        if self._implies_sums:
            engine, start = engine_for(self.draft.model, self.deadline, like=engine), None
        closures = Closures(engine)
        level, wanted = recipe.difficulty or EASY, recipe.technique
        if level != EASY:
            below = LEVELS[LEVELS.index(level) - 1]
            # Propagation goes beyond the easy techniques, so it must not give them a head start.
            masks = closures.at(below, None if level == MEDIUM else start)
            if not spare_count(masks or ()):
                return -1
            if level != EXTREME and spare_count(closures.at(level, masks) or ()):
                return 1
        if wanted is None or level == EXTREME:
            return 0
        hardest = as_technique(closures.hardest_technique()).weight
        if beyond := hardest - as_technique(wanted).weight:
            return 1 if beyond > 0 else -1
        # Some easy techniques weigh the same, so only the solve itself tells which it uses.
        used = (move.technique.name for move in moves_from(Position(engine)))
        return 0 if level != EASY or wanted in used else -1


class EasyTrialSolver(TrialSolver):
    """Solves a draft only as far as the easy techniques do."""

    def _deduced(self) -> Masks | None:
        return Closures(self._engine).at(EASY)
