"""Telling how far a draft is from the puzzle that is wanted."""

from typing import NamedTuple

from kenken_cp.engine.propagation import Propagator
from kenken_cp.engine.search import Search
from kenken_cp.errors import GaveUpError, OutOfTimeError
from kenken_cp.generation.draft import Draft
from kenken_cp.logic.closure import Closures
from kenken_cp.logic.levels import EASY, EXTREME, LEVELS, MEDIUM
from kenken_cp.runtime.deadline import Deadline

# Effort is counted and never timed, so that a seed gives the same puzzle on any machine.
_SEARCH_CONFLICTS = 150


class Verdict(NamedTuple):
    """`board` has the candidates that stay open, and `surplus` counts those that should not.

    For a draft that is too easy, `resistance` adds up the surplus that each lower level left.
    """

    board: int
    surplus: int
    too_easy: bool = False
    resistance: int = 0

    @property
    def is_wanted(self) -> bool:
        return not self.surplus and not self.too_easy


class Judge:
    """Wants a draft that propagation solves; once `may_search` is set, any that is unique."""

    def __init__(self, draft: Draft, deadline: Deadline) -> None:
        self.draft, self.deadline = draft, deadline
        self.may_search = False
        self.propagator = Propagator(draft.recipe.size, [], deadline)
        self.solution = self.propagator.layout.from_grid(draft.solution)

    def verdict(self) -> Verdict:
        self.propagator.replace_cages(self.draft.cages)
        board = self.propagator.start()
        if self.may_search and board != self.solution:
            return self._by_search(board)
        return self._left_open(board)

    def _left_open(self, board: int) -> Verdict:
        return Verdict(board, (board ^ self.solution).bit_count())

    def _by_search(self, board: int) -> Verdict:
        """A second solution shows just where the clues fall short."""
        stuck = self._left_open(board)
        try:
            for solved in Search(self.propagator).solved_boards(board, _SEARCH_CONFLICTS):
                if solved != self.solution:
                    return stuck._replace(board=solved | self.solution)
        except OutOfTimeError:
            raise
        except GaveUpError:
            return stuck
        return Verdict(self.solution, 0)


class LevelJudge(Judge):
    """Wants a draft that the recipe's level finishes, and that the level below does not."""

    _was_too_easy = False

    def verdict(self) -> Verdict:
        wanted = self.draft.recipe.difficulty or EASY
        self.propagator.replace_cages(self.draft.cages)
        closures = Closures(self.propagator)
        if wanted == EASY:
            return self._left_open(closures.at(EASY))
        board = closures.at(EASY) if wanted == MEDIUM else self.propagator.start()
        # Most first drafts are ambiguous, which a search shows sooner than the higher techniques
        # do. A draft loosened from an easier one seldom is.
        may_search = wanted == EXTREME or (wanted != MEDIUM and not self._was_too_easy)
        if may_search and board != self.solution:
            searched = self._by_search(board)
            if searched.surplus:
                return searched
        resistance = 0
        for level in LEVELS[1:]:
            if board == self.solution:
                self._was_too_easy = True
                return Verdict(board, 0, too_easy=True, resistance=resistance)
            if level == wanted:
                break
            resistance += self._left_open(board).surplus
            board = closures.at(level, board)
        if wanted == EXTREME:
            return Verdict(self.solution, 0)
        return self._left_open(closures.at(wanted, board))
