"""Depth-first search on top of the propagation."""

from collections.abc import Iterator

from kenken_cp.engine.propagation import Propagator
from kenken_cp.errors import GaveUpError


class Search:
    """Yields every solved board once. It branches where cages have failed most often."""

    def __init__(self, propagator: Propagator) -> None:
        self.propagator = propagator
        self.decisions = 0
        self.conflicts = 0
        self._failures = {id(cage): 1 for cage in propagator.cages}

    def solved_boards(self, board: int, most_conflicts: float) -> Iterator[int]:
        """From a propagated board. Raises GaveUpError when the conflicts allowed are used up."""
        run, layout = self.propagator.run, self.propagator.layout
        most_conflicts += self.conflicts
        pending = [(board, 0)] if board else []
        while pending:
            board = run(*pending.pop())
            if not board:
                self.conflicts += 1
                if self.propagator.failed is not None:
                    self._failures[id(self.propagator.failed)] += 1
                if self.conflicts > most_conflicts and pending:
                    raise GaveUpError("the search met too many dead ends")
            elif spare := layout.without_lowest(board):
                self.decisions += 1
                cell = self._choose_cell(spare)
                others = spare & cell
                lowest = board & cell ^ others
                pending.append((board ^ lowest, cell))
                pending.append((board ^ others, cell))
            else:
                yield board

    def _choose_cell(self, spare: int) -> int:
        """The field of an open cell in the cage with the fewest candidates per failure."""
        best, best_score = 0, float("inf")
        failures = self._failures
        for cage in self.propagator.cages:
            if inside := spare & cage.mask:
                score = inside.bit_count() / failures[id(cage)]
                if score < best_score:
                    best, best_score = inside, score
        return self.propagator.layout.cells_of(best & -best)
