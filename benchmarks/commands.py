"""Whole processes: one puzzle against importing a solver, and a batch against release 0.1.0."""

import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from statistics import median

from benchmarks import keen
from benchmarks.harness import ROOT
from benchmarks.processes import timed
from benchmarks.report import Row, figure, table
from kenken_cp import dumps

FIRST_RELEASE = "95dd6d2"
BATCH = 20_000
_OURS = [sys.executable, "-m", "kenken_cp"]


def measure() -> str:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        released = _unpack_release(folder)
        one = table(
            ["One 9×9, a whole process", "ms", "Share of the import"], _one(folder, released)
        )
        batch = table(
            [f"`check --json` on {BATCH:,} 9×9s", "s", "Times as fast", "Peak MiB"],
            _batch(folder, released),
        )
    return f"{one}\n{batch}"


def _unpack_release(folder: Path) -> Path:
    archive, released = folder / "release.tar", folder / "release"
    subprocess.run(["git", "archive", "-o", archive, FIRST_RELEASE], cwd=ROOT, check=True)
    with tarfile.open(archive) as files:
        files.extractall(released, filter="data")
    subprocess.run(
        [sys.executable, "-m", "compileall", "-q", released, ROOT / "kenken_cp"], check=True
    )
    return released


def _running(source: Path, **variables: object) -> dict:
    settings = {"PYTHONPATH": source, **variables}
    return {"cwd": source, "env": os.environ | {k: str(v) for k, v in settings.items()}}


def _one(folder: Path, released: Path) -> list[Row]:
    path = folder / "puzzle.txt"
    path.write_text(dumps(keen.puzzles()[2 * keen.PER_LEVEL]))
    solving = [*_OURS, "solve", path]
    ways = {
        "Importing `cp_model`": ([sys.executable, "-c", "import ortools.sat.python.cp_model"], {}),
        "`solve`": (solving, _running(ROOT)),
        "`solve`, with nothing compiled": (solving, _running(ROOT, NUMBA_CACHE_DIR=folder / "no")),
        "`solve` in 0.1.0": (solving, _running(released)),
    }
    turns = [[timed(command, **how).seconds for command, how in ways.values()] for _ in range(21)]
    times = list(map(median, zip(*turns, strict=True)))
    return [
        [name, figure(1000 * s), f"{s / times[0]:.2f}"] for name, s in zip(ways, times, strict=True)
    ]


def _batch(folder: Path, released: Path) -> list[Row]:
    path = folder / "batch.jsonl"
    making = ["generate", "9", path, "--count", BATCH, "--seed", 1, "--format", "json", "--jobs", 2]
    timed([*_OURS, *making], **_running(ROOT))
    ways = {
        "0.1.0": ([], _running(released)),
        "One job": ([], _running(ROOT)),
        "One job, with nothing compiled": ([], _running(ROOT, NUMBA_CACHE_DIR=folder / "empty")),
        "Two jobs": (["--jobs", 2], _running(ROOT)),
    }
    runs = [
        timed([*_OURS, "check", "--json", path, *options], watch_memory=True, **how)
        for options, how in ways.values()
    ]
    return [
        [name, figure(run.seconds), figure(runs[0].seconds / run.seconds), figure(run.peak_mib)]
        for name, run in zip(ways, runs, strict=True)
    ]
