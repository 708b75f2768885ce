"""Whole processes: one puzzle, against importing a solver and against the releases."""

import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks import keen
from benchmarks.harness import ROOT
from benchmarks.processes import MODULE, RELEASES, running, timed, unpacked
from benchmarks.report import Row, figure, table
from kenken_cp import dumps


def measure() -> str:
    with tempfile.TemporaryDirectory() as name:
        rows = _one(Path(name))
    return table(["One 9×9, a whole process", "ms", "Share of the import"], rows)


def _one(folder: Path) -> list[Row]:
    path = folder / "puzzle.txt"
    path.write_text(dumps(keen.puzzles()[2 * keen.PER_LEVEL]))
    solving = [*MODULE, "solve", path]
    ways = {
        "Importing `cp_model`": ([sys.executable, "-c", "import ortools.sat.python.cp_model"], {}),
        "`solve`": (solving, running(ROOT)),
        "`solve`, with nothing compiled": (solving, running(ROOT, NUMBA_CACHE_DIR=folder / "no")),
        **{f"`solve` in {name}": (solving, running(unpacked(name))) for name in RELEASES},
    }
    turns = [[timed(command, **how).seconds for command, how in ways.values()] for _ in range(21)]
    times = list(map(median, zip(*turns, strict=True)))
    return [
        [name, figure(1000 * s), f"{s / times[0]:.2f}"] for name, s in zip(ways, times, strict=True)
    ]
