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
    return "\n".join([_speed_ups(on_keen), _warm(), table(["Set (puzzles)", *COLUMNS], rows)])


def _warm() -> str:
    """In a first pass, much of the time goes to listing the fillings of each new clue."""
    puzzles = keen.puzzles()
    scores = race(["auto", LAST_RELEASE], puzzles * 11)
    now, before = (mean(score.seconds[len(puzzles) :]) for score in scores.values())
    return (
        f"Over ten more passes, with every clue met before, `auto` takes {figure(1000 * now)} ms, "
        f"and is {figure(before / now)} times as fast as {LAST_RELEASE}.\n"
    )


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
