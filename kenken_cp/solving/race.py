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
        self._running: list[Backend] = [self._exact, self._local]

    def find(self) -> Grid | None:
        self.name = "auto"
        while True:
            for side in self._running.copy():
                try:
                    has_answered, grid = self._poll(side)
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

    def _poll(self, side: Backend) -> tuple[bool, Grid | None]:
        """Whether this side has an answer now, and which. The only one left is waited for."""
        if side is self._local:
            grid = self._local.advance()
            return grid is not None, grid
        if len(self._running) > 1 and not self._exact.is_ready():
            return False, None
        grid = self._exact.find()
        # Its search may have begun before the local search found this very grid.
        return grid not in self._blocked, grid

    def block(self, grid: Grid) -> None:
        self._blocked.add(grid)
        for side in self._running:
            side.block(grid)

    def stats(self) -> Stats:
        return (self._exact if self.name == self._exact.name else self._local).stats()

    def close(self) -> None:
        self._exact.close()
