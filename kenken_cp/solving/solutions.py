"""A puzzle's solutions one after another, each verified and then blocked."""

from contextlib import suppress
from functools import cached_property
from typing import Self

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import GaveUpError, WrongAnswerError
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.model.model import Model
from kenken_cp.solving.backends.contract import Answer, Backend, Settings, Stats, verified
from kenken_cp.solving.backends.isolation import needs_isolation, open_backend


class Solutions:
    """The only way that a backend's grid gets out. The backend is opened at the first search."""

    def __init__(self, puzzle: Puzzle, backend: str, settings: Settings) -> None:
        self.found: list[Grid] = []
        self._seen: set[Grid] = set()
        self._puzzle = puzzle
        self._settings = settings
        self._name = backend
        self._backend: Backend | None = None
        self._blocked = 0
        self._gave_up: GaveUpError | None = None
        self._found_nearby = False

    @cached_property
    def model(self) -> Model:
        return Model.of(self._puzzle, self._settings.deadline)

    def add(self, grid: Grid, finder: str) -> None:
        """Take a solution, which the searches that follow will not find again."""
        if grid in self._seen:
            raise WrongAnswerError(f"{finder} gave a solution that was blocked")
        self.found.append(verified(self._puzzle, grid, finder))
        self._seen.add(grid)

    def search_nearby(self) -> None:
        """Take a second solution if one lies close to the first, with no backend."""
        from kenken_cp.solving.nearby import nearby_solutions

        with suppress(GaveUpError):
            # On a small model, auto settles the question sooner than this would.
            if self._name == "auto" and not needs_isolation(self.model):
                return
            for grid in nearby_solutions(self.model, self.found[0], self._settings.deadline):
                self.add(grid, "the search nearby")
                self._found_nearby = True
                return

    def search(self) -> Answer:
        # A backend that has given up is in no state to be asked again.
        if self._gave_up is not None:
            return Answer("unknown", reason=self._gave_up)
        try:
            if self._backend is None:
                # Auto's propagation finds any other, and spares listing its fillings in Python.
                only_large = self._name == "auto"
                if self.model.hopeless_cages(self._settings.deadline, only_large):
                    return Answer("none")
                self._backend = open_backend(self._name, self.model, self._settings)
            for blocked in self.found[self._blocked :]:
                self._backend.block(blocked)
                self._blocked += 1
            grid = self._backend.find()
        except GaveUpError as reason:
            self._gave_up = reason
            return Answer("unknown", reason=reason)
        if grid is None:
            return Answer("none")
        self.add(grid, self._backend.name)
        return Answer("solved", grid)

    @property
    def answered_by(self) -> str:
        if self._backend is not None:
            return self._backend.name
        return "nearby" if self._found_nearby and self._name == "auto" else self._name

    def stats(self) -> Stats:
        if self._backend is not None:
            return self._backend.stats()
        return {"answered_by": "nearby"} if self._found_nearby else {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._backend is not None:
            self._backend.close()


def first_solutions(puzzle: Puzzle, most: int, settings: Settings) -> list[Grid]:
    """All the solutions, or `most` of them, by the fastest way. Raises GaveUpError."""
    with Solutions(puzzle, "auto", settings) as solutions:
        while len(solutions.found) < most and (answer := solutions.search()).status != "none":
            if answer.reason is not None:
                raise answer.reason
    return solutions.found
