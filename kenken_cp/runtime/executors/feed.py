"""Reading items in a thread, so that results still flow while the input is silent."""

import threading
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any


class Feed:
    """Reads one portion ahead. `wake` is called whenever `take` may have something new to give."""

    def __init__(self, items: Iterable[Any], wake: Callable[[], None]) -> None:
        self.error: BaseException | None = None
        self._wake = wake
        self._buffer: deque[Any] = deque()
        self._portion = 1
        self._ended = False
        self._room = threading.Condition()
        # Not a daemon: Python aborts at exit if a daemon thread is waiting on standard input.
        threading.Thread(target=self._read, args=[items]).start()

    @property
    def exhausted(self) -> bool:
        return self._ended and not self._buffer

    def take(self, portion: int, or_fewer: bool) -> list[Any]:
        """The next items, or none if they have not come yet. It never waits for them."""
        with self._room:
            self._portion = portion
            count = min(portion, len(self._buffer))
            if count < portion and not (or_fewer or self._ended):
                count = 0
            self._room.notify()
            return [self._buffer.popleft() for _ in range(count)]

    def close(self) -> None:
        with self._room:
            self._ended = True
            self._room.notify()

    def _read(self, items: Iterable[Any]) -> None:
        try:
            for item in items:
                if not self._add(item):
                    break
        except BaseException as error:
            self.error = error
        self._ended = True
        self._wake()

    def _add(self, item: object) -> bool:
        """Tells, once there is room for another item, whether it is wanted."""
        with self._room:
            self._buffer.append(item)
            if len(self._buffer) in (1, self._portion):
                self._wake()
            self._room.wait_for(lambda: self._ended or len(self._buffer) < self._portion)
            return not self._ended
