"""Generating, hinting and laying out books, in units of K."""

import gc
import tempfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import mean
from time import perf_counter
from typing import Any

from benchmarks import keen
from benchmarks.processes import CLI, timed
from benchmarks.report import TARGET_COLUMNS, TIME_COLUMNS, Row, figure, table, time_cells
from kenken_cp import check, generate, grade, hint, write_book
from kenken_cp.logic.levels import LEVELS


def _each(calls: Iterable[Callable[[], Any]]) -> tuple[list[Any], list[float]]:
    results, seconds = [], []
    for call in calls:
        began = perf_counter()
        results.append(call())
        seconds.append(perf_counter() - began)
    return results, seconds


def _generated(size: int, count: int, level: str | None) -> tuple[list[Any], list[float]]:
    puzzles, seconds = _each(
        partial(generate, size, seed=i, difficulty=level) for i in range(count)
    )
    for puzzle in puzzles:
        assert check(puzzle, backend="sat").status == "unique"
        assert level is None or grade(puzzle).level == level
    return puzzles, seconds


def measure() -> str:
    plan: list[tuple[int, int, str | None]] = [(9, 300, None), (20, 10, None), (30, 5, None)]
    plan += [(9, 40, level) for level in LEVELS] + [(16, 5, level) for level in LEVELS]
    plan += [(20, 3, level) for level in LEVELS]
    made = {(size, level): _generated(size, count, level) for size, count, level in plan}
    rows: list[Row] = [
        [f"Generate {size}×{size} {level or ''}".strip(), len(seconds), *time_cells(seconds)]
        for (size, level), (_, seconds) in made.items()
    ]
    _, hints = _each(partial(hint, puzzle) for puzzle in keen.puzzles())
    rows.append(["First hint on a Keen 9×9", len(hints), *time_cells(hints)])

    def in_k(*samples: list[float]) -> str:
        return f"{figure(mean(map(mean, samples)) / keen.k())} K"

    peak = timed([CLI, "generate", 30, "--seed", 1], watch_memory=True).peak_mib
    targets = [
        ["A unique 9×9, in a batch", "0.5 K", "0.1 K", in_k(made[9, None][1])],
        ["A unique 20×20", "100 K", "10 K", in_k(made[20, None][1])],
        ["A unique 30×30", "600 K", "100 K", in_k(made[30, None][1])],
        ["Peak memory for the 30×30", "1 GiB", "", f"{figure(peak)} MiB"],
        ["A 9×9, over five levels", "2 K", "0.25 K", in_k(*[made[9, x][1] for x in LEVELS])],
        ["A medium 16×16", "100 K", "", in_k(made[16, "medium"][1])],
        ["A hard 16×16", "100 K", "", in_k(made[16, "hard"][1])],
        ["A 9×9 hint", "K", "", in_k(hints)],
        *_book(*made[9, None]),
    ]
    return (
        f"K is {figure(1000 * keen.k())} ms.\n\n{table(TARGET_COLUMNS, targets)}\n"
        f"{table(['Work', 'Runs', *TIME_COLUMNS], rows)}"
    )


def _book(puzzles: list[Any], seconds: list[float]) -> list[Row]:
    levels = [grade(puzzle).level for puzzle in puzzles[:100]]
    with tempfile.TemporaryDirectory() as folder:
        write = partial(write_book, Path(folder, "book.pdf"), puzzles[:100])
        gc.collect()  # or the first call would pay for a collection over all the puzzles above
        _, times = _each([partial(write, levels=levels), write])
    layout, with_grading = (figure(time / sum(seconds[:100])) for time in times)
    return [
        ["Laying out 100 9×9s, against generating them", "below 1", "", layout],
        ["The same, also proving and scoring each", "", "", with_grading],
    ]
