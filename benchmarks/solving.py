"""Ordinary puzzles, solved and proved unique, against the peers."""

import sys
import tempfile
from pathlib import Path
from statistics import mean, median

from benchmarks import keen
from benchmarks.harness import COLUMNS, PEERS, SHARED, race
from benchmarks.processes import CLI, timed
from benchmarks.report import TARGET_COLUMNS, Row, figure, table
from kenken_cp import Puzzle, dumps, generate, load, load_all

OURS = ("auto", "sat", "cpsat")
_PEER = PEERS[0]


def measure() -> str:
    everyone = (*OURS, "mac", *PEERS, "Keen")
    sets = {"Keen 9×9": (everyone, keen.puzzles())}
    for size, count in (6, 100), (9, 100), (16, 10):
        puzzles = [generate(size, seed=seed) for seed in range(count)]
        sets[f"Ours {size}×{size}"] = (*OURS, *PEERS), puzzles
    if SHARED.is_dir():
        stored = [p for p in load_all(SHARED / "puzzles/keen.jsonl") if p.size == 9]
        sets["Stored Keen 9×9"] = (*OURS, _PEER), stored
        published = load_all(SHARED / "puzzles/published.jsonl")
        sets["Published 19×19"] = OURS, [p for p in published if p.size == 19]
    scores = {name: race(solvers, puzzles) for name, (solvers, puzzles) in sets.items()}
    rows = [
        [f"{name} ({len(sets[name][1])})", solver, *score.cells()]
        for name, by_solver in scores.items()
        for solver, score in by_solver.items()
    ]

    on_keen = {solver: mean(score.seconds) for solver, score in scores["Keen 9×9"].items()}
    targets: list[Row] = [
        [f"`{ours}` faster than {rival}", must, aim, f"{figure(on_keen[rival] / on_keen[ours])}×"]
        for ours, rival, must, aim in [
            ("auto", _PEER, "5×", "20×"),
            ("auto", "Keen", "", "1×"),
            ("sat", _PEER, "2×", "4×"),
            ("cpsat", _PEER, "1×", "2×"),
        ]
    ]
    targets.append(_whole_process(keen.puzzles()[2 * keen.PER_LEVEL]))
    if SHARED.is_dir():
        in_k = scores["Published 19×19"]["auto"].seconds[0] / keen.k()
        targets.append(["The published 19×19, proved unique", "5 K", "K", f"{figure(in_k)} K"])
        study = load(SHARED / "files/cages/study-7-master.txt")
        times = [race(["mac"], [study], prove_unique=False)["mac"].seconds[0] for _ in range(5)]
        ratio = figure(median(times) / on_keen[_PEER])
        targets.append([f"`mac` on the study's 7×7, against {_PEER} on a 9×9", "2", "", ratio])
    return f"{table(TARGET_COLUMNS, targets)}\n{table(['Set (puzzles)', *COLUMNS], rows)}"


def _whole_process(puzzle: Puzzle) -> Row:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "puzzle.txt")
        path.write_text(dumps(puzzle))
        importing = [sys.executable, "-c", "from ortools.sat.python import cp_model"]
        pairs = [(timed([CLI, "solve", path]).seconds, timed(importing).seconds) for _ in range(15)]
    ours, theirs = map(median, zip(*pairs, strict=True))
    measured = f"{ours / theirs:.2f} ({figure(1000 * ours)} ms against {figure(1000 * theirs)} ms)"
    return ["A whole `solve` process, against importing `cp_model`", "0.4", "0.25", measured]
