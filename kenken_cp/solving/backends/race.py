"""The local search beside a rival on a second core; the first answer wins.

The local search finds solutions that no exact solver would, and only an exact solver can show that
there is none, so that is the rival. On a large grid of large cages, though, an exact solver refutes
the puzzle quickly or hardly ever. There the rivals take turns:

1. The exact solver, briefly.
2. The local search from another seed, for as long as the default timeout.
3. The exact solver, for good.
"""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import WrongAnswerError
from kenken_cp.core.limits import DEFAULT_TIMEOUT
from kenken_cp.model.model import Model
from kenken_cp.solving.backends.contract import Backend, Settings, Stats
from kenken_cp.solving.backends.isolation import IsolatedBackend
from kenken_cp.solving.backends.local.backend import LocalBackend

_SMALLEST_SIZE_BEYOND_EXACT = 24
# Enough for presolve and a first descent. It is not in seconds, which a busy machine would shorten.
_BRIEF_EFFORT = 2.0
_SECOND_SEED_SECONDS = DEFAULT_TIMEOUT
_POLL_SECONDS = 0.005


def exact_backend(model: Model, settings: Settings) -> IsolatedBackend:
    name = "cpsat" if model.has_wide_cages else "sat"
    return IsolatedBackend(name, model, replace(settings, start=None))


def _is_beyond_exact(model: Model) -> bool:
    if model.size < _SMALLEST_SIZE_BEYOND_EXACT or not model.has_wide_cages:
        return False
    return sum(len(cage.cells) for cage in model.large_cages) > 0.75 * model.size**2


def _rivals(model: Model, settings: Settings) -> Iterator[IsolatedBackend]:
    """Each starts only when its turn comes."""
    if _is_beyond_exact(model):
        yield IsolatedBackend("cpsat", model, settings, most_effort=_BRIEF_EFFORT)
        turn, seed = settings.deadline.within(_SECOND_SEED_SECONDS), settings.seed + 2**32
        yield IsolatedBackend("local", model, replace(settings, deadline=turn, seed=seed))
    yield exact_backend(model, settings)


class Race(Backend):
    """If one side fails, for whatever reason, the other goes on, and so does any next rival."""

    name = "auto"

    def __init__(self, model: Model, settings: Settings) -> None:
        super().__init__(model, settings)
        settings = replace(settings, start=None)
        self._local = LocalBackend(model, settings)
        self._rivals = _rivals(model, settings)
        self._running: list[IsolatedBackend | LocalBackend] = [next(self._rivals), self._local]
        self._reporting: Backend = self._local

    def find(self) -> Grid | None:
        self.name, self._reporting = "auto", self._local
        while True:
            self.settings.deadline.check()
            for side in self._running.copy():
                try:
                    # A rival's search may have begun before the local search found this very grid.
                    if side.is_ready() and (grid := side.find()) not in self.blocked:
                        self.name, self._reporting = side.name, side
                        return grid
                except WrongAnswerError:
                    raise
                except Exception:
                    self.settings.deadline.check()
                    self._retire(side)
                    if not self._running:
                        raise
            if self._local not in self._running:
                time.sleep(_POLL_SECONDS)

    def _retire(self, side: IsolatedBackend | LocalBackend) -> None:
        self._running.remove(side)
        side.close()
        if side is not self._local:
            # There may be no turn left, or no process to be had for it.
            with suppress(StopIteration, OSError):
                self._running.insert(0, rival := next(self._rivals))
                for grid in self.blocked:
                    rival.block(grid)

    def block(self, grid: Grid) -> None:
        super().block(grid)
        for side in self._running:
            side.block(grid)

    def stats(self) -> Stats:
        return self._reporting.stats()

    def close(self) -> None:
        for side in self._running:
            side.close()
