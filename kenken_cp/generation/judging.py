"""Telling how far a draft is from the puzzle that is wanted."""

from typing import NamedTuple

from kenken_cp.deadline import Deadline
from kenken_cp.errors import GaveUpError, OutOfTimeError
from kenken_cp.generation.draft import Draft
from kenken_cp.logic.propagation import Propagator
from kenken_cp.solving.search import Search

# Effort is counted and never timed, so that a seed gives the same puzzle on any machine.
_SEARCH_CONFLICTS = 150


class Verdict(NamedTuple):
    """`board` has the candidates that stay open, and `surplus` counts those that should not."""

    board: int
    surplus: int
    too_easy: bool = False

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
