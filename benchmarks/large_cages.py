"""Puzzles with 2N-1 large cages, solved from their clues alone in the default timeout."""

from benchmarks.harness import COLUMNS, SHARED, race
from benchmarks.report import table
from kenken_cp import Puzzle, generate, load, load_all


def _generated(size: int, count: int) -> list[Puzzle]:
    return [generate(size, seed=i, unique=False, regions=2 * size - 1) for i in range(count)]


def _reference(*sizes: int) -> list[Puzzle]:
    return [load(SHARED / f"files/text/reference-{size}x{size}.txt") for size in sizes]


def measure() -> str:
    # name, backend, puzzles, seeds
    sets = [
        (f"Ours {size}×{size}", "auto", _generated(size, count), 1)
        for size, count in [(20, 10), (26, 5), (30, 20), (34, 2), (40, 1)]
    ]
    if SHARED.is_dir():
        collected = list(load_all(SHARED / "puzzles/large-cages.jsonl"))
        by_reference = [puzzle for puzzle in collected if puzzle.id.startswith("regions/")]
        sets += [
            ("Collected, 3×3 to 12×12", "auto", collected, 3),
            ("Reference, 14×14 to 20×20", "auto", _reference(14, 16, 20), 5),
            ("Reference 26×26", "auto", _reference(26), 3),
            ("Reference, to 10×10", "cpsat", [p for p in by_reference if p.size <= 10], 1),
        ]
    rows = []
    for name, backend, puzzles, seeds in sets:
        score = race([backend], puzzles, prove_unique=False, seeds=seeds)[backend]
        rows.append([name, f"{len(puzzles)} × {seeds}", backend, *score.cells()])
    return table(["Set", "Puzzles × seeds", *COLUMNS], rows)
