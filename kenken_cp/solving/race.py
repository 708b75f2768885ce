"""The local search beside an exact solver; the first answer wins.

The local search finds solutions that no exact solver would, and only the exact solver can show that
there is none. One runs in this process and the other in a child, so they use two cores.
"""

from dataclasses import replace

from kenken_cp.errors import WrongAnswerError
from kenken_cp.model.model import Model
from kenken_cp.puzzle import Grid
from kenken_cp.solving.contract import Backend, Settings, Stats
from kenken_cp.solving.isolation import IsolatedBackend
from kenken_cp.solving.local.backend import LocalBackend


def exact_backend(model: Model, settings: Settings) -> IsolatedBackend:
    name = "cpsat" if model.has_wide_cages else "sat"
    return IsolatedBackend(name, model, replace(settings, start=None))


class Race(Backend):
    """If one side fails, for whatever reason, the other goes on alone."""

    name = "auto"

    def __init__(self, model: Model, settings: Settings) -> None:
        super().__init__(model, settings)
        self._blocked: set[Grid] = set()
        self._local = LocalBackend(model, replace(settings, start=None))
        self._exact = exact_backend(model, settings)
        self._running: list[Backend] = [self._local, self._exact]

    def find(self) -> Grid | None:
        self.name = "auto"
        while True:
            side = self._running[0]
            try:
                if self._exact in self._running and (side is self._exact or self._exact.is_ready()):
                    side = self._exact
                    grid = self._exact.find()
                    # Its search may have begun before the local search found this very grid.
                    has_answered = grid not in self._blocked
                else:
                    grid = self._local.advance()
                    has_answered = grid is not None
            except WrongAnswerError:
                raise
            except Exception:
                self.settings.deadline.check()
                self._running.remove(side)
                if not self._running:
                    raise
                continue
            if has_answered:
                self.name = side.name
                return grid

    def block(self, grid: Grid) -> None:
        self._blocked.add(grid)
        for side in self._running:
            side.block(grid)

    def stats(self) -> Stats:
        return (self._exact if self.name == self._exact.name else self._local).stats()

    def close(self) -> None:
        self._exact.close()
