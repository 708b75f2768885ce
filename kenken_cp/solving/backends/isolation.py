"""Running a backend in a child process.

On a large model CP-SAT and the SAT engines can go many seconds without looking at a clock or a
signal. A process can always be killed, when its time is up or its memory passes a cap.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from kenken_cp.core.digit_grids import Grid
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.solving.backends.contract import Backend, Settings, Stats
from kenken_cp.solving.backends.registry import backend_class

if TYPE_CHECKING:
    from concurrent.futures import Future

    from kenken_cp.runtime.workers import Worker

Returned = TypeVar("Returned")

# Within these, a solver looks at the clock many times a second, and a process would cost more than
# the solving.
_LARGEST_LIGHT_SIZE = 20
_MOST_LIGHT_FILLINGS = 150_000
# A SAT engine needs up to 2.5 GiB for an ordinary 64x64 with many solutions.
_MOST_SOLVER_MIB = 3072


def needs_isolation(model: Model) -> bool:
    if model.size > _LARGEST_LIGHT_SIZE:
        return True
    counts = [cage.rough_filling_count for cage in model.cages if len(cage.cells) > 2]
    return None in counts or sum(filter(None, counts)) > _MOST_LIGHT_FILLINGS


def open_backend(name: str, model: Model, settings: Settings) -> Backend:
    """The backend, in a process of its own where that is the only way to stop it in time."""
    if name in ("cpsat", "sat") and needs_isolation(model):
        return IsolatedBackend(name, model, settings)
    return backend_class(name)(model, settings)


def run_isolated(work: Callable[[], Returned], deadline: Deadline) -> Returned:
    with _solver_process() as worker:
        return worker.result_by(worker.submit(work), deadline)


def _solver_process() -> "Worker":
    from kenken_cp.runtime.workers import Worker

    worker = Worker()
    worker.cap_memory(_MOST_SOLVER_MIB)
    return worker


class IsolatedBackend(Backend):
    """`options` are keywords that this kind of backend takes beyond the contract."""

    def __init__(self, name: str, model: Model, settings: Settings, **options: object) -> None:
        super().__init__(model, settings)
        self.name = name
        self._stats: Stats = {}
        self._to_block: list[Grid] = []
        self._search: Future[tuple[Grid | None, Stats]] | None = None
        self._worker = _solver_process()
        self._opening = self._worker.submit(_open, name, model, settings, options)

    def is_ready(self) -> bool:
        """Start a search if none is running, and tell whether `find` would return at once."""
        if self._search is None:
            self._search = self._worker.submit(_find, self._to_block)
            self._to_block = []
        return self._search.done()

    def find(self) -> Grid | None:
        self.is_ready()
        search, self._search = self._search, None
        assert search is not None
        self._stats = self._worker.result_by(self._opening, self.settings.deadline)
        grid, self._stats = self._worker.result_by(search, self.settings.deadline)
        return grid

    def block(self, grid: Grid) -> None:
        """Takes effect from the next search that starts."""
        self._to_block.append(grid)

    def stats(self) -> Stats:
        if not self._stats and self._opening.done() and not self._opening.exception():
            return self._opening.result()
        return self._stats

    def close(self) -> None:
        self._worker.kill()


# What follows runs in the child, which serves one backend.
_opened: list[Backend] = []


def _open(name: str, model: Model, settings: Settings, options: dict[str, object]) -> Stats:
    _opened.append(backend_class(name)(model, settings, **options))
    # If the search is killed its counts are lost, and these zeros must not stand in for them.
    stats = _opened[0].stats()
    return {key: value for key, value in stats.items() if key not in ("decisions", "conflicts")}


def _find(blocked: list[Grid]) -> tuple[Grid | None, Stats]:
    for grid in blocked:
        _opened[0].block(grid)
    return _opened[0].find(), _opened[0].stats()
