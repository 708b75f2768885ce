"""Generating, beside Simon Tatham's Keen; variants, beside the same puzzle without; and a hint."""

from collections.abc import Callable, Iterable
from functools import partial
from statistics import mean
from time import perf_counter
from typing import Any

from benchmarks import keen
from benchmarks.processes import CLI, timed
from benchmarks.report import TIME_COLUMNS, Row, figure, table, time_cells
from kenken_cp import check, generate, grade, hint
from kenken_cp.engine.choice import expect_much_work
from kenken_cp.engine.loader import compile_kernels
from kenken_cp.logic.levels import EXPERT, EXTREME, HARD, LEVELS, MEDIUM

# Each size and level, with the number of puzzles to make.
PLAN: dict[tuple[int, str | None], int] = {
    (9, None): 300,
    (20, None): 10,
    (30, None): 5,
    (64, None): 2,
    (4, EXPERT): 50,
    (4, EXTREME): 50,
    **{(9, level): 60 for level in LEVELS},
    **{(16, level): 5 for level in LEVELS},
    **{(20, level): 3 for level in LEVELS},
}
VARIANTS: list[tuple[int, str | None, dict[str, str]]] = [
    (6, HARD, {"digits": "0..5", "ops": "+-*/%^|"}),
    (5, None, {"digits": "-2..2"}),
    (4, None, {"digits": "6..9", "ops": "+*"}),
    (9, MEDIUM, {"symmetry": "half-turn"}),
    *[(9, level, {"rules": "killer"}) for level in LEVELS],
    (6, None, {"technique": "fish"}),
]
PUZZLES_PER_VARIANT = 40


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
    graded = mean(mean(times[9, level]) for level in LEVELS)
    peak = timed([CLI, "generate", 64, "--seed", 1], watch_memory=True).peak_mib
    return (
        f"A 9×9 to a level takes {figure(1000 * graded)} ms, as a mean over the five levels. "
        f"Keen takes {figure(1000 * keen.k())} ms over its five. "
        f"Generating a 64×64 peaks at {figure(peak)} MiB.\n\n"
        f"{table(['Work', 'Runs', *TIME_COLUMNS], rows)}\n"
        f"{table(['Variant', 'Mean ms', 'Without it: mean ms', 'Ratio'], variants)}"
    )
