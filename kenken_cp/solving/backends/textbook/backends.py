"""The six textbook searches as backends."""

from dataclasses import asdict

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import GaveUpError
from kenken_cp.model.model import Model
from kenken_cp.solving.backends.contract import Backend, Settings, Stats
from kenken_cp.solving.backends.textbook.backtracking import (
    Inference,
    Order,
    Search,
    fewest_values,
    first_unassigned,
    forward_check,
    maintain_arc_consistency,
    no_inference,
)
from kenken_cp.solving.backends.textbook.csp import Csp
from kenken_cp.solving.backends.textbook.min_conflicts import MinConflicts

MOST_STEPS = 100_000


class _TextbookBackend(Backend):
    def __init__(self, model: Model, settings: Settings) -> None:
        super().__init__(model, settings)
        self._csp = Csp(model, settings.deadline)
        self._blocked: set[Grid] = set()
        self._no_values = [0] * len(self._csp.variables)
        self._start = self._csp.to_assignment(settings.start) if settings.start else self._no_values

    def block(self, grid: Grid) -> None:
        self._blocked.add(grid)


class _CompleteBackend(_TextbookBackend):
    algorithm: tuple[Order, Inference]

    def __init__(self, model: Model, settings: Settings) -> None:
        super().__init__(model, settings)
        self._search = Search(self._csp, *self.algorithm, settings.deadline, self._start)
        self._grids = map(self._csp.to_grid, self._search.solutions())
        self._latest: Grid | None = None

    def find(self) -> Grid | None:
        if self._latest is None or self._latest in self._blocked:
            # A search that the deadline cut short has ended too, and must not pass for a proof.
            self.settings.deadline.check()
            self._latest = next((grid for grid in self._grids if grid not in self._blocked), None)
        return self._latest

    def stats(self) -> Stats:
        return asdict(self._search.counts)


class BtBackend(_CompleteBackend):
    name = "bt"
    algorithm = first_unassigned, no_inference


class BtMrvBackend(_CompleteBackend):
    name = "bt-mrv"
    algorithm = fewest_values, no_inference


class FcBackend(_CompleteBackend):
    name = "fc"
    algorithm = first_unassigned, forward_check


class FcMrvBackend(_CompleteBackend):
    name = "fc-mrv"
    algorithm = fewest_values, forward_check


class MacBackend(_CompleteBackend):
    name = "mac"
    algorithm = fewest_values, maintain_arc_consistency


class MinConflictsBackend(_TextbookBackend):
    name = "min-conflicts"

    def __init__(self, model: Model, settings: Settings) -> None:
        super().__init__(model, settings)
        self._search = MinConflicts(self._csp, settings.seed, settings.deadline)
        self._steps = 0

    def find(self) -> Grid:
        if not all(self._csp.domains):
            raise GaveUpError("min-conflicts cannot start, because a cage has no filling")
        search, last_step = self._search, self._steps + MOST_STEPS
        search.start(self._start)
        while not search.is_solved() or self._grid() in self._blocked:
            if self._steps == last_step:
                raise GaveUpError(f"min-conflicts reached its limit of {MOST_STEPS:,} steps")
            self._steps += 1
            if search.is_solved():
                search.start(self._no_values)  # a blocked solution has no conflict to repair
            else:
                search.repair()
        return self._grid()

    def _grid(self) -> Grid:
        return self._csp.to_grid(self._search.assignment)

    def stats(self) -> Stats:
        return {**asdict(self._search.counts), "steps": self._steps}
