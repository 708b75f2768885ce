"""The default backend: deduce first, then choose."""

from kenken_cp.logic.propagation import Propagator
from kenken_cp.puzzle import Grid, Puzzle
from kenken_cp.solving.contract import Backend, Settings, Stats
from kenken_cp.solving.search import Search


class AutoBackend(Backend):
    name = "auto"

    def __init__(self, puzzle: Puzzle, settings: Settings) -> None:
        super().__init__(puzzle, settings)
        self._blocked: set[Grid] = set()
        self._search = Search(Propagator(puzzle.size, puzzle.cages, settings.deadline))
        self._boards = self._search.solved_boards(self._search.propagator.start(), float("inf"))

    def find(self) -> Grid | None:
        for board in self._boards:
            grid = self._search.propagator.layout.to_grid(board)
            if grid not in self._blocked:
                return grid
        return None

    def block(self, grid: Grid) -> None:
        self._blocked.add(grid)

    def stats(self) -> Stats:
        return {"decisions": self._search.decisions, "conflicts": self._search.conflicts}
