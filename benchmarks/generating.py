"""Generating, beside Simon Tatham's Keen; variants, beside the same puzzle without; and a hint."""

import subprocess
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import mean
from time import perf_counter
from typing import Any

from benchmarks import keen
from benchmarks.harness import ROOT
from benchmarks.processes import LAST_RELEASE, running, unpacked
from benchmarks.report import TIME_COLUMNS, Row, figure, table, time_cells
from kenken_cp import check, generate, grade, hint
from kenken_cp.engine.choice import expect_much_work
from kenken_cp.engine.loader import compile_kernels
from kenken_cp.logic.levels import HARD, LEVELS

# Each size and level, with the number of puzzles to make.
PLAN: dict[tuple[int, str | None], int] = {
    (9, None): 300,
    **{(9, level): 60 for level in LEVELS},
    (20, None): 5,
    (64, None): 1,
}
VARIANTS: list[tuple[int, str | None, dict[str, str]]] = [
    (6, HARD, {"digits": "0..5", "ops": "+-*/%^|"}),
    *[(9, level, {"rules": "killer"}) for level in LEVELS],
]
PUZZLES_PER_VARIANT = 30
_GRADED = f"""
from time import perf_counter
from kenken_cp import generate
from kenken_cp.engine.choice import expect_much_work

expect_much_work()
began = perf_counter()
puzzles = [generate(9, seed=seed, difficulty=level) for level in {LEVELS} for seed in range(60)]
print((perf_counter() - began) / len(puzzles))
"""


def _each(calls: Iterable[Callable[[], Any]]) -> tuple[list[Any], list[float]]:
    results, seconds = [], []
    for call in calls:
        began = perf_counter()
        results.append(call())
        seconds.append(perf_counter() - began)
    return results, seconds


def _times(size: int, level: str | None, count: int, **options: Any) -> list[float]:
    make = partial(generate, size, difficulty=level, timeout=0, **options)
    puzzles, seconds = _each(partial(make, seed=seed) for seed in range(count))
    for puzzle in puzzles:
        # The CNF of a larger grid would take most of the suite's time.
        assert check(puzzle, backend="sat" if size <= 30 else "auto").status == "unique"
        assert level is None or grade(puzzle).level == level
    return seconds


def _graded_seconds(source: Path) -> float:
    """The mean of the five levels, in a process of its own."""
    return float(subprocess.check_output([sys.executable, "-c", _GRADED], **running(source)))


def _name(size: int, level: str | None) -> str:
    return f"{size}×{size} {level or ''}".strip()


def _variant_row(size: int, level: str | None, options: dict[str, str]) -> Row:
    plain = mean(_times(size, level, PUZZLES_PER_VARIANT))
    varied = mean(_times(size, level, PUZZLES_PER_VARIANT, **options))
    flags = " ".join(f"--{name} {value}" for name, value in options.items()).replace("|", r"\|")
    figures = map(figure, [1000 * varied, 1000 * plain, varied / plain])
    return [f"{_name(size, level)}, `{flags}`", *figures]


def measure() -> str:
    compile_kernels()
    expect_much_work()
    times = {request: _times(*request, count) for request, count in PLAN.items()}
    rows: list[Row] = [
        [f"Generate {_name(*request)}", len(seconds), *time_cells(seconds)]
        for request, seconds in times.items()
    ]
    _, hints = _each(partial(hint, puzzle) for puzzle in keen.puzzles())
    rows.append(["First hint on a Keen 9×9", len(hints), *time_cells(hints)])
    variants = [_variant_row(*variant) for variant in VARIANTS]
    graded, before = map(_graded_seconds, [ROOT, unpacked(LAST_RELEASE)])
    return (
        f"A 9×9 to a level takes {figure(1000 * graded)} ms, as a mean over the five levels. "
        f"Version {LAST_RELEASE} takes {figure(1000 * before)} ms for the same puzzles, and "
        f"Keen takes {figure(1000 * keen.k())} ms over its five levels.\n\n"
        f"{table(['Work', 'Runs', *TIME_COLUMNS], rows)}\n"
        f"{table(['Variant', 'Mean ms', 'Without it: mean ms', 'Ratio'], variants)}"
    )
