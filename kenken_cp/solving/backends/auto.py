"""The default backend: deduce first, and hand what is left to whatever suits it.

1. Propagation, which finishes most printed puzzles.
2. A short search on top of it, which finishes nearly all the rest.
3. With sudoku's rules, a longer search that knows the rule of 45.
4. For small cages on a modest grid, SAT. On plain KenKen it gets only a second.
5. A race between the local search and an exact solver; on a variant, the exact solver alone.

The first three need only the standard library. Without the solvers, the search goes on to the end.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import OutOfTimeError
from kenken_cp.engine.choice import engine_for
from kenken_cp.engine.interface import Engine, OutOfConflictsError
from kenken_cp.model.masks import spare_count
from kenken_cp.model.model import Model
from kenken_cp.solving.backends.contract import Backend, Settings, Stats
from kenken_cp.solving.backends.isolation import needs_isolation
from kenken_cp.solving.backends.registry import backend_class

# About what importing a SAT solver and building its formula would cost.
_SEARCH_CONFLICTS = 600
# About what working out the implied sums would cost.
_SUDOKU_SEARCH_CONFLICTS = 150
# With them. By the second try the pure engine has worked long enough to make way for the other.
_IMPLIED_SEARCH_CONFLICTS = 200, 3000
# A cage too large to list prunes little, so the search is lost unless little is open.
_LOOSE_SEARCH_CONFLICTS = 60
_MOST_LOOSE_CANDIDATES = 700
_LARGEST_SMALL_SIZE = 6
_SAT_SECONDS = 1.0


class AutoBackend(Backend):
    name = "auto"

    def __init__(self, model: Model, settings: Settings) -> None:
        super().__init__(model, settings)
        self._engine: Engine | None = None
        self._delegate: Backend | None = None
        self._grids = self._all_grids()

    def find(self) -> Grid | None:
        try:
            return next((grid for grid in self._grids if grid not in self.blocked), None)
        finally:
            if self._delegate is not None:
                self.name = self._delegate.name
            elif self._engine is not None and self._engine.decisions:
                self.name = "search"

    def _all_grids(self) -> Iterator[Grid]:
        """Each stage either runs through all the solutions, or gives up and lets the next try."""
        model, deadline = self.model, self.settings.deadline
        if self.settings.start is not None:
            self.name = "stored"
            yield self.settings.start
        with suppress(OutOfConflictsError):
            yield from self._by_short_search()
            return
        if model.has_sudoku_rules and not model.large_cages:
            with_sums = model.with_implied_sums()
            for most_conflicts in _IMPLIED_SEARCH_CONFLICTS:
                with suppress(OutOfConflictsError):
                    yield from self._by_long_search(with_sums, most_conflicts)
                    return
        deadline.check()
        try:
            yield from self._by_solvers()
        except ImportError:
            self.close()
            yield from self._by_long_search(model.with_implied_sums(), math.inf)

    def _by_short_search(self) -> Iterator[Grid]:
        model, masks = self.model, None
        self._engine = engine_for(model, self.settings.deadline)
        self.name = "propagation"
        conflicts = _SUDOKU_SEARCH_CONFLICTS if model.has_sudoku_rules else _SEARCH_CONFLICTS
        if model.large_cages and model.size > _LARGEST_SMALL_SIZE:
            masks, conflicts = self._engine.propagate(), _LOOSE_SEARCH_CONFLICTS
            if masks is None:
                return iter(())
            if spare_count(masks) > _MOST_LOOSE_CANDIDATES:
                raise OutOfConflictsError  # as it surely would be, after much work
        return map(model.digits.grid_of, self._engine.solutions(masks, conflicts))

    def _by_long_search(self, model: Model, most_conflicts: float) -> Iterator[Grid]:
        self._engine = engine_for(model, self.settings.deadline, like=self._engine)
        self.name = "search"
        return map(model.digits.grid_of, self._engine.solutions(None, most_conflicts))

    def _by_solvers(self) -> Iterator[Grid]:
        model, deadline = self.model, self.settings.deadline
        if not (model.has_wide_cages or needs_isolation(model)):
            if model.has_sudoku_rules:
                sat = backend_class("sat")(model.with_implied_sums(loose=False), self.settings)
                yield from self._by_delegate(sat)
                return
            try:
                settings = replace(self.settings, deadline=deadline.within(_SAT_SECONDS))
                yield from self._by_delegate(backend_class("sat")(model, settings))
                return
            except OutOfTimeError:
                deadline.check()
        from kenken_cp.solving.backends.local.backend import why_local_declines
        from kenken_cp.solving.backends.race import Race, exact_backend

        last = exact_backend if model.has_sudoku_rules or why_local_declines(model) else Race
        yield from self._by_delegate(last(model, self.settings))

    def _by_delegate(self, delegate: Backend) -> Iterator[Grid]:
        self.close()
        self._delegate = delegate
        for grid in self.blocked:
            delegate.block(grid)
        return iter(delegate.find, None)

    def block(self, grid: Grid) -> None:
        super().block(grid)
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
