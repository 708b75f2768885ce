"""Puzzles with 2N-1 large cages, solved from their clues alone in the default timeout."""

from benchmarks.harness import COLUMNS, SHARED, race
from benchmarks.report import table
from kenken_cp import generate, load_all


def measure() -> str:
    sets = {
        f"Ours {size}×{size}": [
            generate(size, seed=seed, unique=False, regions=2 * size - 1) for seed in range(10)
        ]
        for size in (20, 30, 40)
    }
    if SHARED.is_dir():
        sets["Collected, 3×3 to 12×12"] = list(load_all(SHARED / "puzzles/large-cages.jsonl"))
    rows = []
    for name, puzzles in sets.items():
        score = race(["auto"], puzzles, prove_unique=False)["auto"]
        rows.append([f"{name} ({len(puzzles)})", "auto", *score.cells()])
    return table(["Set (puzzles)", *COLUMNS], rows)
