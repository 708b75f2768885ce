"""Killer sudokus, solved and proved unique: ordinary ones, and the hardest that are known."""

from statistics import mean

from benchmarks.harness import COLUMNS, PEERS, SHARED, race
from benchmarks.report import figure, table
from kenken_cp import Puzzle, load_all

_LONGEST_RUN = 120


def ordinary_killers() -> list[Puzzle]:
    """9x9 with boxes alone, which is what both peers take."""
    puzzles = load_all(SHARED / "puzzles/killer.jsonl")
    return [puzzle for puzzle in puzzles if puzzle.size == len(puzzle.houses) == 9]


def measure(step: int = 1) -> str:
    """Of every `step`-th puzzle. puzzlekit only finds a solution, and proves nothing."""
    if not SHARED.is_dir():
        return "The killer sudokus are not beside the checkout, in ../shared.\n"
    puzzles = ordinary_killers()[::step]
    hardest = list(load_all(SHARED / "puzzles/killer-hard.jsonl"))[::step]
    ordinary = race(["auto", "pure", "sat", "cpsat", "CNF", *PEERS], puzzles)
    hard = race(["auto", "CNF"], hardest, timeout=_LONGEST_RUN)
    faster_peer = min(mean(ordinary[peer].seconds) for peer in PEERS)
    ratios = [
        [
            "Ordinary killers: times as fast as the faster peer",
            figure(faster_peer / mean(ordinary["auto"].seconds)),
        ],
        [
            "The hardest: share of the reference CNF's total time",
            figure(sum(hard["auto"].seconds) / sum(hard["CNF"].seconds)),
        ],
    ]
    sets = {f"Ordinary 9×9 ({len(puzzles)})": ordinary, f"The hardest ({len(hardest)})": hard}
    rows = [
        [name, solver, *score.cells()]
        for name, by_solver in sets.items()
        for solver, score in by_solver.items()
    ]
    return f"{table(['`auto`', 'Ratio'], ratios)}\n{table(['Set (puzzles)', *COLUMNS], rows)}"
