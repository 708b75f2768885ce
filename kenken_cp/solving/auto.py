"""The default backend: deduce first, and hand what is left to whatever suits it.

1. Propagation, which finishes most printed puzzles.
2. A short search on top of it, which finishes nearly all the rest.
3. For small cages on a modest grid, a second of SAT.
4. A race between the local search and an exact solver.
"""

from collections.abc import Iterator
from dataclasses import replace

from kenken_cp.engine.propagation import Propagator
from kenken_cp.engine.search import Search
from kenken_cp.errors import GaveUpError, OutOfTimeError
from kenken_cp.model.fillings import has_wide_cages
from kenken_cp.puzzle import Grid, Puzzle
from kenken_cp.solving.backends import backend_class
from kenken_cp.solving.contract import Backend, Settings, Stats
from kenken_cp.solving.isolation import needs_isolation

# About what importing a SAT solver and building its formula would cost.
_SEARCH_CONFLICTS = 600
# A cage too large to list prunes little, so the search is lost on any but a small remainder.
_LOOSE_SEARCH_CONFLICTS = 60
_MOST_LOOSE_CANDIDATES = 700
_SAT_SECONDS = 1.0


class AutoBackend(Backend):
    name = "auto"

    def __init__(self, puzzle: Puzzle, settings: Settings) -> None:
        super().__init__(puzzle, settings)
        self._blocked: dict[Grid, None] = {}
        self._search: Search | None = None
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
        if not (has_wide_cages(self.puzzle) or needs_isolation(self.puzzle)):
            try:
                settings = replace(self.settings, deadline=deadline.within(_SAT_SECONDS))
                yield from self._by_delegate(backend_class("sat")(self.puzzle, settings))
                return
            except OutOfTimeError:
                deadline.check()
        from kenken_cp.solving.race import Race

        yield from self._by_delegate(Race(self.puzzle, self.settings))

    def _by_search(self) -> Iterator[Grid]:
        self.name = "propagation"
        propagator = Propagator(self.puzzle.size, self.puzzle.cages, self.settings.deadline)
        board = propagator.start()
        layout = propagator.layout
        conflicts = _SEARCH_CONFLICTS
        if board and (spare := layout.without_lowest(board)):
            self.name = "search"
            if any(cage.filter.fillings is None for cage in propagator.cages):
                if spare.bit_count() > _MOST_LOOSE_CANDIDATES:
                    raise GaveUpError("too much is open for a short search")
                conflicts = _LOOSE_SEARCH_CONFLICTS
        self._search = Search(propagator)
        yield from map(layout.to_grid, self._search.solved_boards(board, conflicts))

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
        if self._search is None:
            return {}
        return {"decisions": self._search.decisions, "conflicts": self._search.conflicts}

    def close(self) -> None:
        if self._delegate is not None:
            self._delegate.close()
            self._delegate = None
