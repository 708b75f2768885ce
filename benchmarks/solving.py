"""Ordinary puzzles, solved and proved unique, against the peers."""

from statistics import mean, median

from benchmarks import keen
from benchmarks.harness import COLUMNS, PEERS, SHARED, Score, race
from benchmarks.report import figure, table
from kenken_cp import Puzzle, generate, load_all

OURS = ("auto", "pure", "sat", "cpsat")
_PEER = PEERS[0]
_FRESH_RUNS = 5


def measure() -> str:
    sets = {"Keen 9×9": ((*OURS, "mac", *PEERS, "Keen"), keen.puzzles())}
    for size, count in (6, 100), (9, 100), (16, 10):
        puzzles = [generate(size, seed=seed) for seed in range(count)]
        sets[f"Ours {size}×{size}"] = (*OURS, *PEERS), puzzles
    scores = {
        f"{name} ({len(puzzles)})": race(solvers, puzzles)
        for name, (solvers, puzzles) in sets.items()
    }
    on_keen = next(iter(scores.values()))
    if SHARED.is_dir():
        for name, file, size in ("Published", "published", 19), ("Variant", "variants", 20):
            (puzzle,) = [p for p in load_all(SHARED / f"puzzles/{file}.jsonl") if p.size == size]
            scores[f"{name} {size}×{size} (1)"] = _afresh(puzzle)
    rows = [
        [name, solver, *score.cells()]
        for name, by_solver in scores.items()
        for solver, score in by_solver.items()
    ]
    return f"{_speed_ups(on_keen)}\n{table(['Set (puzzles)', *COLUMNS], rows)}"


def _afresh(puzzle: Puzzle) -> dict[str, Score]:
    """One puzzle several times, each in a new process that remembers nothing of its clues."""
    runs = [race(OURS, [puzzle]) for _ in range(_FRESH_RUNS)]
    return {
        solver: Score(
            [run[solver].seconds[0] for run in runs],
            sum(run[solver].timeouts for run in runs),
            max(run[solver].peak_mib for run in runs),
        )
        for solver in OURS
    }


def _speed_ups(scores: dict[str, Score]) -> str:
    rivals = [(_PEER, mean), ("Keen", mean), ("Keen", median)]
    header = [f"{rival}, by the {average.__name__}" for rival, average in rivals]
    rows = [
        [
            ours,
            *[figure(by(scores[rival].seconds) / by(scores[ours].seconds)) for rival, by in rivals],
        ]
        for ours in OURS
    ]
    return table(["On Keen's 9×9s, times as fast as", *header], rows)
