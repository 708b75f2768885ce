"""The default backend: deduce first, and hand what is left to whatever suits it.

1. Propagation, which finishes most printed puzzles.
2. A short search on top of it, which finishes nearly all the rest.
3. For small cages on a modest grid, a second of SAT.
4. A race between the local search and an exact solver; on a variant, the exact solver alone.
"""

from collections.abc import Iterator
from dataclasses import replace

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import GaveUpError, OutOfTimeError
from kenken_cp.engine.choice import engine_for
from kenken_cp.engine.interface import Engine
from kenken_cp.model.masks import spare_count
from kenken_cp.model.model import Model
from kenken_cp.solving.backends.contract import Backend, Settings, Stats
from kenken_cp.solving.backends.isolation import needs_isolation
from kenken_cp.solving.backends.registry import backend_class

# About what importing a SAT solver and building its formula would cost.
_SEARCH_CONFLICTS = 600
# A cage too large to list prunes little, so the search is lost on any but a small remainder.
_LOOSE_SEARCH_CONFLICTS = 60
_MOST_LOOSE_CANDIDATES = 700
_SAT_SECONDS = 1.0


class AutoBackend(Backend):
    name = "auto"

    def __init__(self, model: Model, settings: Settings) -> None:
        super().__init__(model, settings)
        self._blocked: dict[Grid, None] = {}
        self._engine: Engine | None = None
        self._delegate: Backend | None = None
        self._grids = self._all_grids()

    def find(self) -> Grid | None:
        for grid in self._grids:
            if grid not in self._blocked:
                return grid
        return None

    def _all_grids(self) -> Iterator[Grid]:
        """Each stage either runs through all the solutions, or gives up and lets the next try."""
        deadline = self.settings.deadline
        if self.settings.start is not None:
            self.name = "stored"
            yield self.settings.start
        try:
            yield from self._by_search()
            return
        except GaveUpError:
            deadline.check()
        if self.model.hopeless_cages(deadline):
            return
        if not (self.model.has_wide_cages or needs_isolation(self.model)):
            try:
                settings = replace(self.settings, deadline=deadline.within(_SAT_SECONDS))
                yield from self._by_delegate(backend_class("sat")(self.model, settings))
                return
            except OutOfTimeError:
                deadline.check()
        from kenken_cp.solving.backends.local.backend import why_local_declines
        from kenken_cp.solving.backends.race import Race, exact_backend

        last = exact_backend if why_local_declines(self.model) else Race
        yield from self._by_delegate(last(self.model, self.settings))

    def _by_search(self) -> Iterator[Grid]:
        self.name = "propagation"
        self._engine = engine_for(self.model, self.settings.deadline)
        masks = self._engine.propagate()
        if masks is None:
            return
        if not (spare := spare_count(masks)):
            yield self.model.digits.grid_of(masks)
            return
        self.name = "search"
        conflicts = _SEARCH_CONFLICTS
        if self.model.has_large_cages:
            if spare > _MOST_LOOSE_CANDIDATES:
                raise GaveUpError("too much is open for a short search")
            conflicts = _LOOSE_SEARCH_CONFLICTS
        yield from map(self.model.digits.grid_of, self._engine.solutions(masks, conflicts))

    def _by_delegate(self, delegate: Backend) -> Iterator[Grid]:
        self.close()
        self._delegate = delegate
        for grid in self._blocked:
            delegate.block(grid)
        while True:
            try:
                found = delegate.find()
            finally:
                self.name = delegate.name
            if found is None:
                return
            yield found

    def block(self, grid: Grid) -> None:
        self._blocked[grid] = None
        if self._delegate is not None:
            self._delegate.block(grid)

    def stats(self) -> Stats:
        if self._delegate is not None:
            return self._delegate.stats()
        if self._engine is None:
            return {}
        return {"decisions": self._engine.decisions, "conflicts": self._engine.conflicts}

    def close(self) -> None:
        if self._delegate is not None:
            self._delegate.close()
            self._delegate = None
