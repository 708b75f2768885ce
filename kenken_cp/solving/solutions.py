"""A puzzle's solutions one after another, each verified and then blocked."""

from contextlib import closing

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import WrongAnswerError
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.core.results import FrozenDict
from kenken_cp.model.model import Model
from kenken_cp.solving.backends.contract import Settings, verified
from kenken_cp.solving.backends.isolation import needs_isolation, open_backend


class Solutions:
    """The only way that a backend's grid gets out. `known` is taken as the first solution."""

    def __init__(
        self, puzzle: Puzzle, backend: str, settings: Settings, known: Grid | None = None
    ) -> None:
        self._puzzle, self._name, self._settings = puzzle, backend, settings
        self.found: list[Grid] = []
        self._seen: set[Grid] = set()
        self.answered_by = backend
        self.stats: FrozenDict[int | str] = FrozenDict()
        if known is not None:
            self._add(known, "the stored solution")

    def _add(self, grid: Grid, finder: str) -> None:
        if grid in self._seen:
            raise WrongAnswerError(f"{finder} gave a solution that was blocked")
        self.found.append(verified(self._puzzle, grid, finder))
        self._seen.add(grid)

    def search(self, most: int, nearby_first: bool = False) -> list[Grid]:
        """All the solutions, or `most` of them. After GaveUpError, `found` has those met so far.

        `nearby_first` is for a second solution, which may lie so close to the known one that no
        backend is needed.
        """
        model = Model.of(self._puzzle, self._settings.deadline)
        if nearby_first and self.found and self._take_one_nearby(model):
            return self.found
        # Auto's propagation finds any other, and spares listing its fillings in Python.
        if model.hopeless_cages(self._settings.deadline, only_large=self._name == "auto"):
            return self.found
        with closing(open_backend(self._name, model, self._settings)) as backend:
            try:
                while len(self.found) < most:
                    if self.found:
                        backend.block(self.found[-1])
                    if (grid := backend.find()) is None:
                        break
                    self._add(grid, backend.name)
            finally:
                self.answered_by, self.stats = backend.name, FrozenDict(backend.stats())
        return self.found

    def _take_one_nearby(self, model: Model) -> bool:
        from kenken_cp.solving.nearby import nearby_solutions

        # On a small model, auto settles the question sooner than this would.
        if self._name == "auto" and not needs_isolation(model):
            return False
        for grid in nearby_solutions(model, self.found[0], self._settings.deadline):
            self._add(grid, "the search nearby")
            self.answered_by = "nearby" if self._name == "auto" else self._name
            self.stats = FrozenDict(answered_by="nearby")
            return True
        return False
