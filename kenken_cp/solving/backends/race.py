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
from typing import NamedTuple

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import WrongAnswerError
from kenken_cp.core.limits import DEFAULT_TIMEOUT
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import NO_DEADLINE, Deadline
from kenken_cp.solving.backends.contract import Backend, Settings, Stats
from kenken_cp.solving.backends.isolation import IsolatedBackend
from kenken_cp.solving.backends.local.backend import LocalBackend
from kenken_cp.solving.backends.local.threaded import ThreadedLocalBackend

_SMALLEST_SIZE_BEYOND_EXACT = 24
# Enough for presolve and a first descent. It is not in seconds, which a busy machine would shorten.
_BRIEF_EFFORT = 2.0
_SECOND_SEED_SECONDS = DEFAULT_TIMEOUT
_POLL_SECONDS = 0.005


class _Turn(NamedTuple):
    rival: IsolatedBackend | ThreadedLocalBackend
    end: Deadline = NO_DEADLINE


def exact_backend(model: Model, settings: Settings) -> IsolatedBackend:
    name = "cpsat" if model.has_wide_cages else "sat"
    return IsolatedBackend(name, model, replace(settings, start=None))


def _is_beyond_exact(model: Model) -> bool:
    if model.size < _SMALLEST_SIZE_BEYOND_EXACT or not model.has_wide_cages:
        return False
    return sum(len(cage.cells) for cage in model.large_cages) > 0.75 * model.size**2


def _turns(model: Model, settings: Settings) -> Iterator[_Turn]:
    """Each rival starts only when its turn comes."""
    if _is_beyond_exact(model):
        yield _Turn(IsolatedBackend("cpsat", model, settings, most_effort=_BRIEF_EFFORT))
        second_seed = ThreadedLocalBackend(model, replace(settings, seed=settings.seed + 2**32))
        yield _Turn(second_seed, Deadline(_SECOND_SEED_SECONDS))
    yield _Turn(exact_backend(model, settings))


class Race(Backend):
    """If one side fails, for whatever reason, the other goes on, and so does any next rival."""

    name = "auto"

    def __init__(self, model: Model, settings: Settings) -> None:
        super().__init__(model, settings)
        settings = replace(settings, start=None)
        self._blocked: set[Grid] = set()
        self._local = LocalBackend(model, settings)
        self._turns = _turns(model, settings)
        self._turn = next(self._turns)
        self._running: list[Backend] = [self._turn.rival, self._local]
        self._reporting: Backend = self._local

    def find(self) -> Grid | None:
        self.name, self._reporting = "auto", self._local
        while True:
            for side in self._running.copy():
                try:
                    has_answered, grid = self._poll(side)
                except WrongAnswerError:
                    raise
                except Exception:
                    self.settings.deadline.check()
                    self._retire(side)
                    if not self._running:
                        raise
                    continue
                if has_answered:
                    self.name, self._reporting = side.name, side
                    return grid

    def _poll(self, side: Backend) -> tuple[bool, Grid | None]:
        """Whether this side has an answer now, and which."""
        if side is self._local:
            grid = self._local.advance()
            return grid is not None, grid
        rival, end = self._turn
        while not rival.is_ready():
            end.check()
            if self._local in self._running:
                return False, None
            self.settings.deadline.check()
            time.sleep(_POLL_SECONDS)
        grid = rival.find()
        # Its search may have begun before the local search found this very grid.
        return grid not in self._blocked, grid

    def _retire(self, side: Backend) -> None:
        self._running.remove(side)
        side.close()
        if side is self._local:
            return
        # There may be no turn left, or no process to be had for it.
        with suppress(StopIteration, OSError):
            self._turn = next(self._turns)
            self._running.insert(0, self._turn.rival)
            for grid in self._blocked:
                self._turn.rival.block(grid)

    def block(self, grid: Grid) -> None:
        self._blocked.add(grid)
        for side in self._running:
            side.block(grid)

    def stats(self) -> Stats:
        return self._reporting.stats()

    def close(self) -> None:
        self._turn.rival.close()
