"""Ordinary puzzles, solved and proved unique, against the peers."""

from statistics import mean, median

from benchmarks import keen
from benchmarks.harness import COLUMNS, PEERS, Score, race
from benchmarks.processes import LAST_RELEASE
from benchmarks.report import figure, table
from kenken_cp import generate

OURS = ("auto", "pure", "sat", "cpsat")
_PEER = PEERS[0]


def measure() -> str:
    on_keen = race([*OURS, LAST_RELEASE, *PEERS, "Keen"], keen.puzzles())
    large = [generate(16, seed=seed) for seed in range(10)]
    scores = {"Keen 9×9 (200)": on_keen, "Ours 16×16 (10)": race([*OURS, *PEERS], large)}
    rows = [
        [name, solver, *score.cells()]
        for name, by_solver in scores.items()
        for solver, score in by_solver.items()
    ]
    return f"{_speed_ups(on_keen)}\n{table(['Set (puzzles)', *COLUMNS], rows)}"


def _speed_ups(scores: dict[str, Score]) -> str:
    rivals = [(_PEER, mean), ("Keen", mean), ("Keen", median), (LAST_RELEASE, mean)]
    header = [f"{rival}, by the {average.__name__}" for rival, average in rivals]
    rows = [
        [
            ours,
            *[figure(by(scores[rival].seconds) / by(scores[ours].seconds)) for rival, by in rivals],
        ]
        for ours in OURS
    ]
    return table(["On Keen's 9×9s, times as fast as", *header], rows)
