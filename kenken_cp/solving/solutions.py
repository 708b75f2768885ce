"""A puzzle's solutions one after another, each verified and then blocked."""

from typing import Self

from kenken_cp.errors import GaveUpError, WrongAnswerError
from kenken_cp.puzzle import Grid, Puzzle
from kenken_cp.solving.backends import open_backend
from kenken_cp.solving.contract import Answer, Backend, Settings, Stats, verified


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

    def add(self, grid: Grid, finder: str) -> None:
        """Take a solution, which the searches that follow will not find again."""
        if grid in self._seen:
            raise WrongAnswerError(f"{finder} gave a solution that was blocked")
        self.found.append(verified(self._puzzle, grid, finder))
        self._seen.add(grid)

    def search(self) -> Answer:
        try:
            if self._backend is None:
                self._backend = open_backend(self._name, self._puzzle, self._settings)
            for blocked in self.found[self._blocked :]:
                self._backend.block(blocked)
                self._blocked += 1
            grid = self._backend.find()
        except GaveUpError as reason:
            return Answer("unknown", reason=reason)
        if grid is None:
            return Answer("none")
        self.add(grid, self._backend.name)
        return Answer("solved", grid)

    @property
    def answered_by(self) -> str:
        return self._name if self._backend is None else self._backend.name

    def stats(self) -> Stats:
        return {} if self._backend is None else self._backend.stats()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._backend is not None:
            self._backend.close()
