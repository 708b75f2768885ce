"""The local search beside an exact solver; the first answer wins.

The local search finds solutions that no exact solver would, and only the exact solver can show that
there is none. One runs in this process and the other in a child, so they use two cores.
"""

from dataclasses import replace

from kenken_cp.errors import GaveUpError
from kenken_cp.model.fillings import has_wide_cages
from kenken_cp.puzzle import Grid, Puzzle
from kenken_cp.runtime.workers import WorkerDiedError
from kenken_cp.solving.contract import Backend, Settings, Stats
from kenken_cp.solving.isolation import IsolatedBackend
from kenken_cp.solving.local.backend import LocalBackend


class Race(Backend):
    name = "auto"

    def __init__(self, puzzle: Puzzle, settings: Settings) -> None:
        super().__init__(puzzle, settings)
        settings = replace(settings, start=None)
        self._blocked: set[Grid] = set()
        self._local = LocalBackend(puzzle, settings)
        exact = "cpsat" if has_wide_cages(puzzle) else "sat"
        self._exact = IsolatedBackend(exact, puzzle, settings)
        self._local_runs = self._exact_runs = True

    def find(self) -> Grid | None:
        self.name = "auto"
        while True:
            if self._exact_runs and (self._exact.is_ready() or not self._local_runs):
                try:
                    grid = self._exact.find()
                except WorkerDiedError:
                    self._exact_runs = False
                    if not self._local_runs:
                        raise
                    continue
                # Its search may have begun before the local search found this very grid.
                if grid not in self._blocked:
                    self.name = self._exact.name
                    return grid
            elif (grid := self._advance_local()) is not None:
                self.name = self._local.name
                return grid

    def _advance_local(self) -> Grid | None:
        try:
            return self._local.advance()
        except GaveUpError:
            self.settings.deadline.check()
            self._local_runs = False
            if not self._exact_runs:
                raise
            return None

    def block(self, grid: Grid) -> None:
        self._blocked.add(grid)
        self._local.block(grid)
        self._exact.block(grid)

    def stats(self) -> Stats:
        return (self._exact if self.name == self._exact.name else self._local).stats()

    def close(self) -> None:
        self._exact.close()
