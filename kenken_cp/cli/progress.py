"""Progress on standard error, if that is a terminal and the wait is long enough to notice."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from threading import Timer
from time import perf_counter
from typing import TYPE_CHECKING

from kenken_cp.api.observer import Item, Observer
from kenken_cp.cli.output import tell, warn

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_BEFORE_SHOWING = 0.4


def with_progress(
    items: Iterable[Item],
    doing: str,
    total: int | None = None,
    done: int = 0,
    shares_screen: bool = False,
) -> Iterator[Item]:
    """`done` of the `total` came before. A caller that prints each item `shares_screen`."""
    if not sys.stderr.isatty():
        yield from items
        return
    bar, began = _bar(total), perf_counter()
    task = bar.add_task(doing, total=total, completed=done, rate="")
    with ExitStack() as showing:
        showing.enter_context(_shown_soon(bar))
        for count, item in enumerate(items, 1):
            if shares_screen:
                showing.close()
            yield item
            if shares_screen:
                showing.enter_context(_shown_soon(bar))
            rate = count / (perf_counter() - began)
            speed = f"{rate:,.1f}/s" if rate >= 1 else f"{1 / rate:,.1f} s each"
            bar.update(task, advance=1, rate=speed)


def _bar(total: int | None) -> "Progress":
    from rich import progress
    from rich.console import Console

    columns: list[str | progress.ProgressColumn]
    columns = [progress.SpinnerColumn("line"), "{task.description}", progress.TimeElapsedColumn()]
    if total is None:
        columns += ["{task.completed:,}  {task.fields[rate]}"]
    elif total > 1:
        count = "{task.completed:,}/{task.total:,}  {task.fields[rate]}"
        columns += [progress.BarColumn(20), count, progress.TimeRemainingColumn(), "left"]
    console = Console(stderr=True)
    return progress.Progress(*columns, console=console, transient=True, redirect_stdout=False)


@contextmanager
def _shown_soon(bar: "Progress") -> Iterator[None]:
    timer = Timer(_SECONDS_BEFORE_SHOWING, bar.live.start)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
        bar.live.stop()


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
