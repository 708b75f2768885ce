"""The tables of `kenken-cp compare`. Fixed widths let each row be printed as its run ends."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median

from kenken_cp.api.comparing import Outcome, Run
from kenken_cp.cli.inputs import InputItem
from kenken_cp.cli.output import printable
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.solving.backends.registry import BACKENDS

_RUN_ROW = "{:<13} {:<7} {:>9} {:>11} {:>10} {:>10} {:>14}"
_RUN_HEADS = "backend", "result", "ms", "assignments", "conflicts", "backtracks", "model"
_TOTAL_ROW = "{:<13} {:>6} {:>5} {:>7} {:>7} {:>7} {:>11} {:>11}"
_TOTALLED: tuple[Outcome, ...] = "solved", "none", "timeout", "gave up", "refused"


def heading(item: InputItem, puzzle: Puzzle) -> str:
    name = printable(item.place).replace("\n", "\\n")
    return f"{name} ({puzzle.size}x{puzzle.size})\n{_RUN_ROW.format(*_RUN_HEADS)}"


def run_line(run: Run) -> str:
    stats = run.result.stats
    tried = stats.get("assignments", stats.get("decisions", stats.get("steps", "-")))
    model = [stats[key] for key in ("variables", "constraints", "clauses") if key in stats]
    helper = stats.get("answered_by")
    return _RUN_ROW.format(
        f"{run.result.backend}/{helper}" if helper in BACKENDS else run.result.backend,
        run.outcome,
        _milliseconds(run.result.seconds),
        tried,
        stats.get("conflicts", "-"),
        stats.get("backtracks", "-"),
        "/".join(map(str, model)) or "-",
    )


def _milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.2f}"


class Totals:
    """Each backend's outcomes, and the times of the runs that reached a verdict."""

    def __init__(self, backends: Sequence[str]) -> None:
        self.puzzles = 0
        self.times: dict[str, list[float]] = {backend: [] for backend in backends}
        self._outcomes: Counter[tuple[str, Outcome]] = Counter()

    def add(self, runs: Sequence[Run]) -> None:
        self.puzzles += 1
        for result, outcome in runs:
            self._outcomes[result.backend, outcome] += 1
            if result.status != "unknown":
                self.times[result.backend].append(result.seconds)

    def any_timeout(self) -> bool:
        return any(outcome == "timeout" for _, outcome in self._outcomes)

    def lines(self) -> Iterator[str]:
        yield f"All {self.puzzles} puzzles (times are of the runs that reached a verdict)"
        yield _TOTAL_ROW.format("backend", *_TOTALLED, "median ms", "slowest ms")
        for backend, times in self.times.items():
            counts = [self._outcomes[backend, outcome] for outcome in _TOTALLED]
            shown = [_milliseconds(pick(times)) if times else "-" for pick in (median, max)]
            yield _TOTAL_ROW.format(backend, *counts, *shown)
