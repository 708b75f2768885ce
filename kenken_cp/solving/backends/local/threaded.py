"""The local search on a thread: its kernel releases the GIL, so that uses a second core."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import GaveUpError
from kenken_cp.model.model import Model
from kenken_cp.solving.backends.contract import Backend, Settings, Stats
from kenken_cp.solving.backends.local.backend import LocalBackend


class ThreadedLocalBackend(Backend):
    name = LocalBackend.name

    def __init__(self, model: Model, settings: Settings) -> None:
        super().__init__(model, settings)
        self._local = LocalBackend(model, settings)
        self._thread = ThreadPoolExecutor(1, "local search")
        self._closed = threading.Event()
        self._search: Future[Grid] | None = None

    def is_ready(self) -> bool:
        """Start a search if none is running, and tell whether `find` would return at once."""
        self._search = self._search or self._thread.submit(self._find_unless_closed)
        return self._search.done()

    def find(self) -> Grid:
        search, self._search = self._search or self._thread.submit(self._find_unless_closed), None
        return search.result()

    def _find_unless_closed(self) -> Grid:
        while not self._closed.is_set():
            if (grid := self._local.advance()) is not None:
                return grid
        raise GaveUpError("the local search was stopped")

    def block(self, grid: Grid) -> None:
        """Takes effect from the next search that starts."""
        self._thread.submit(self._local.block, grid)

    def stats(self) -> Stats:
        return self._local.stats()

    def close(self) -> None:
        self._closed.set()
        self._thread.shutdown()
