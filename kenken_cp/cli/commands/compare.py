"""`kenken-cp compare`"""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median
from typing import Annotated

from kenken_cp.api.checking import SatSolver, SearchSeed
from kenken_cp.api.comparing import Comparison, Outcome, Run, contradictions
from kenken_cp.api.job_files import Outputs
from kenken_cp.cli.batch import failure_line, report_failure
from kenken_cp.cli.flags import Files, flag, sources
from kenken_cp.cli.inputs import InputItem, input_items
from kenken_cp.cli.output import Exit, complain, printable, require_ending, warn, worded
from kenken_cp.core.errors import KenKenError
from kenken_cp.core.limits import DEFAULT_TIMEOUT
from kenken_cp.drawing.plot import plot_svg
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.runtime.files import AbandonedWrite, atomic_write
from kenken_cp.solving.backends.contract import DEFAULT_SAT_SOLVER
from kenken_cp.solving.backends.registry import BACKENDS

_RUN_ROW = "{:<13} {:<7} {:>9} {:>11} {:>10} {:>10} {:>14}"
_RUN_HEADS = "backend", "result", "ms", "assignments", "conflicts", "backtracks", "model"
_TOTAL_ROW = "{:<13} {:>6} {:>5} {:>7} {:>7} {:>7} {:>11} {:>11}"
_TOTALLED: tuple[Outcome, ...] = "solved", "none", "timeout", "gave up", "refused"


def compare_command(
    files: Files,
    backend: Annotated[
        list[str] | None,
        flag(f"Repeat for several. All by default: {', '.join(BACKENDS)}.", "NAME"),
    ] = None,
    timeout: Annotated[float, flag("Seconds for each run; 0 for no limit.", "S")] = DEFAULT_TIMEOUT,
    plot: Annotated[str | None, flag("Draw puzzles solved against time.", "OUT.svg")] = None,
    seed: SearchSeed = 0,
    engine: SatSolver = DEFAULT_SAT_SOLVER,
    as_json: Annotated[
        bool, flag("Print one JSON object per puzzle and backend.", None, "--json")
    ] = False,
    *,
    reading: ReadOptions,
) -> Exit:
    """Run several backends on each puzzle, and print their times and counts.

    Every answer is verified. Exits 0 whatever the verdicts and timeouts, and 5 if backends
    contradict each other.

    The column `assignments` shows a solver's decisions or steps where it counts those instead.
    `model` is variables/constraints, or variables/clauses.

    Examples:
      compare --timeout 5 puzzle.txt
      compare --backend fc-mrv --backend mac --plot times.svg puzzles.jsonl
      compare --backend cpsat --backend sat --engine glucose --json puzzles.jsonl
    """
    comparison = Comparison(backend or list(BACKENDS), timeout=timeout, seed=seed, engine=engine)
    if plot is not None:
        require_ending(plot, ".svg", "the plot is an SVG, so its")
        Outputs(plot).protect(*sources(files))
        with atomic_write(plot):  # to find out before the long run that it could not be kept
            raise AbandonedWrite
    totals, code = _Totals(comparison.backends), Exit.DONE
    for item in input_items(files, reading):
        try:
            pending = comparison.runs(item.require_puzzle())
        except KenKenError as error:
            report_failure(failure := error if error is item.puzzle else error.within(item.place))
            if as_json:
                print(failure_line(item.id, failure), flush=True)
            code = max(code, Exit.BAD_INPUT)
            continue
        totals.add(runs := _printed(pending, item, as_json, is_first=not totals.puzzles))
        for contradiction in contradictions(runs):
            complain(f"{item.place}: the backends contradict each other: {contradiction}")
            code = Exit.CONTRADICTION
    if plot is not None and totals.puzzles:
        svg = plot_svg(totals.times, totals.puzzles, timeout if totals.any_timeout() else 0)
        with atomic_write(plot) as stream:
            stream.write(svg.encode())
    if totals.puzzles > 1 and not as_json:
        print("", *totals.lines(), sep="\n")
    return code


def _printed(pending: Iterator[Run], item: InputItem, as_json: bool, is_first: bool) -> list[Run]:
    """Print each run as it ends."""
    if not as_json:
        size = item.require_puzzle().size
        print("\n" * (not is_first) + printable(f"{item.place} ({size}x{size})"))
        print(_RUN_ROW.format(*_RUN_HEADS), flush=True)
    runs = []
    for run in pending:
        runs.append(run)
        record = run.result.to_json() | {"id": item.id}
        print(json.dumps(record) if as_json else run_line(run), flush=True)
    for warning in dict.fromkeys(note for run in runs for note in _notes(run)):
        warn(warning, item.place)
    return runs


def _notes(run: Run) -> Iterator[str]:
    yield from run.result.warnings
    if run.outcome == "refused" and run.result.message:
        yield worded(run.result)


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


class _Totals:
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
