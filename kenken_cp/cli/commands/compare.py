"""`kenken-cp compare`"""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import typer

from kenken_cp.api.comparing import Comparison, Run, contradictions
from kenken_cp.cli import options
from kenken_cp.cli.compare_table import Totals, heading, run_line
from kenken_cp.cli.failures import failure_record, report_failure
from kenken_cp.cli.inputs import InputItem, input_items
from kenken_cp.cli.output import Exit, complain, warn
from kenken_cp.cli.wording import worded
from kenken_cp.core.errors import KenKenError, LimitError, OptionError
from kenken_cp.core.limits import DEFAULT_TIMEOUT
from kenken_cp.drawing.plot import plot_svg
from kenken_cp.runtime.files import AbandonedWrite, atomic_write
from kenken_cp.solving.backends.contract import DEFAULT_ENGINE
from kenken_cp.solving.backends.registry import BACKENDS

EXAMPLES = (
    "compare --timeout 5 puzzle.txt",
    "compare --backend fc-mrv --backend mac --plot times.svg puzzles.jsonl",
    "compare --backend cpsat --backend sat --engine glucose --json puzzles.jsonl",
)


def command(
    files: options.Files,
    backend: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help=f"Repeat for several. All by default: {', '.join(BACKENDS)}."
        ),
    ] = None,
    timeout: Annotated[
        float, typer.Option(metavar="S", help="Seconds per puzzle and backend; 0 for no limit.")
    ] = DEFAULT_TIMEOUT,
    plot: Annotated[
        str | None, typer.Option(metavar="OUT.svg", help="Draw puzzles solved against time.")
    ] = None,
    seed: options.SearchSeed = 0,
    engine: options.Engine = DEFAULT_ENGINE,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print one JSON object per puzzle and backend.")
    ] = False,
    *,
    reading: options.Reading,
) -> Exit:
    """Run several backends on each puzzle, and print their times and counts.

    Every answer is verified. Exits 0 whatever the verdicts and timeouts, and 5 if backends
    contradict each other.

    The column `assignments` shows a solver's decisions or steps where it counts those instead.
    `model` is variables/constraints, or variables/clauses.
    """
    comparison = Comparison(backend or list(BACKENDS), timeout=timeout, seed=seed, engine=engine)
    if plot is not None:
        _require_plot_path(plot)
    totals = Totals(comparison.backends)
    code = Exit.DONE
    for item in input_items(files, reading):
        runs = _compare(comparison, item, as_json, is_first=not totals.puzzles)
        if not runs:
            code = max(code, Exit.BAD_INPUT)
            continue
        totals.add(runs)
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


def _require_plot_path(path: str) -> None:
    """Find out before the long run that its plot could not be kept."""
    if not path.lower().endswith(".svg"):
        raise OptionError(f"the plot is an SVG, so its name must end in .svg, not {path!r}")
    with atomic_write(path):
        raise AbandonedWrite


def _compare(comparison: Comparison, item: InputItem, as_json: bool, is_first: bool) -> list[Run]:
    """Print each run as it ends. There are none for a puzzle that is in error."""
    if isinstance(item.puzzle, KenKenError):
        _show_error(item, item.puzzle, as_json)
        return []
    try:
        pending = comparison.runs(item.puzzle)
    except LimitError as error:
        _show_error(item, error.within(item.place), as_json)
        return []
    if not as_json:
        print(("" if is_first else "\n") + heading(item, item.puzzle), flush=True)
    runs = []
    for run in pending:
        runs.append(run)
        record = replace(run.result, id=item.id).to_json()
        print(json.dumps(record) if as_json else run_line(run), flush=True)
    for warning in dict.fromkeys(note for run in runs for note in _notes(run)):
        warn(warning, item.place)
    return runs


def _show_error(item: InputItem, error: KenKenError, as_json: bool) -> None:
    report_failure(error)
    if as_json:
        print(json.dumps(failure_record(item.id, error)), flush=True)


def _notes(run: Run) -> Iterator[str]:
    yield from run.result.warnings
    if run.outcome == "refused" and run.result.message:
        yield worded(run.result)
