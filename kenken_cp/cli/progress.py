"""Progress on standard error, if that is a terminal and the wait is long enough to notice."""

import sys
import threading
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING, Self

from kenken_cp.api.observer import Item, Observer
from kenken_cp.cli.output import tell, warn

if TYPE_CHECKING:
    from rich.live import Live


_PATIENCE_SECONDS = 0.4
_REFRESH_SECONDS = 0.125


class Progress:
    """The caller only adds to `done`. A thread draws, so it moves on during one long puzzle."""

    def __init__(self, doing: str, total: int | None = None, done: int = 0) -> None:
        self.doing, self.total, self.done = doing, total, done
        self._done_before = done
        self._began = self._hidden_at = monotonic()
        self._live: Live | None = None
        self._screen = threading.Lock()
        self._ended = threading.Event()

    def __enter__(self) -> Self:
        if sys.stderr.isatty():
            threading.Thread(target=self._keep_drawing, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        with self.hidden():
            pass

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """To be held while a result is written to the same screen."""
        with self._screen:
            if self._live is not None:
                self._live.stop()
                self._live = None
            self._hidden_at = monotonic()
            yield

    def _keep_drawing(self) -> None:
        while not self._ended.wait(_REFRESH_SECONDS):
            with self._screen:
                if not self._ended.is_set() and monotonic() > self._hidden_at + _PATIENCE_SECONDS:
                    self._draw()

    def _draw(self) -> None:
        from rich.console import Console
        from rich.live import Live
        from rich.progress_bar import ProgressBar
        from rich.spinner import Spinner
        from rich.table import Table

        if self._live is None:
            console = Console(stderr=True)
            self._live = Live(
                console=console, auto_refresh=False, transient=True, redirect_stdout=False
            )
            self._live.start()
        elapsed = monotonic() - self._began
        frames = Spinner("line").frames
        spinner = frames[int(elapsed / _REFRESH_SECONDS) % len(frames)]
        bar = [ProgressBar(self.total, self.done, width=20)] if (self.total or 0) > 1 else []
        row = Table.grid(padding=(0, 1))
        row.add_row(f"{spinner} {self.doing}", *bar, self.figures(elapsed))
        self._live.update(row, refresh=True)

    def figures(self, elapsed: float) -> str:
        if self.total == 1:
            return _clock(elapsed)
        count = f"{self.done:,}" if self.total is None else f"{self.done:,}/{self.total:,}"
        rate = (self.done - self._done_before) / elapsed
        if not rate:
            return f"{count}  {_clock(elapsed)}"
        speed = f"{rate:,.1f}/s" if rate >= 1 else f"{1 / rate:,.1f} s each"
        if self.total is None:
            return f"{count}  {speed}"
        return f"{count}  {speed}  {_clock((self.total - self.done) / rate)} left"


def with_progress(
    items: Iterable[Item], doing: str, total: int | None = None
) -> Generator[Item, None, None]:
    with Progress(doing, total) as progress:
        for item in items:
            yield item
            progress.done += 1


class Terminal(Observer):
    """Shows a person how a job is going."""

    def seed_drawn(self, seed: int) -> None:
        tell(f"seed: {seed}")

    def watched(
        self, items: Iterable[Item], doing: str, total: int | None = None
    ) -> Iterable[Item]:
        return with_progress(items, doing, total)

    def warn(self, text: str) -> None:
        warn(text)


def _clock(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
