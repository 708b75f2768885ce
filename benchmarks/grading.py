"""Our levels and scores against the levels of Simon Tatham's Keen.

python benchmarks/grading.py            the Keen puzzles in ../shared, if they are there
python benchmarks/grading.py --fresh 40   40 of each size and level, made by sgt-keen
"""

import argparse
import json
import os
import shutil
import subprocess
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import correlation

from kenken_cp import Puzzle, grade, parse
from kenken_cp.logic.levels import EXTREME, LEVELS

STORED = Path(__file__).resolve().parents[2] / "shared" / "puzzles" / "keen.jsonl"
# Keen's levels, easiest first, with their letters on its command line.
KEEN_LEVELS = {"easy": "e", "normal": "n", "hard": "h", "extreme": "x", "unreasonable": "u"}
SIZES = (6, 9)


def stored_puzzles() -> Iterator[tuple[Puzzle, str]]:
    for line in STORED.read_text().splitlines():
        yield parse(line), json.loads(line)["expected"]["keen_level"]


def fresh_puzzles(count: int) -> Iterator[tuple[Puzzle, str]]:
    keen = shutil.which("sgt-keen", path=f"{os.environ.get('PATH', '')}{os.pathsep}/usr/games")
    if keen is None:
        raise SystemExit("sgt-keen is not installed; on Debian it is in the package sgt-puzzles")
    for size in SIZES:
        for level, letter in KEEN_LEVELS.items():
            command = [keen, "--generate", str(count), f"{size}d{letter}#1"]
            made = subprocess.run(command, capture_output=True, text=True, check=True)
            yield from ((parse(game_id), level) for game_id in made.stdout.split())


def ranks(values: Sequence[int]) -> list[float]:
    """Equal values share the mean of their ranks."""
    ordered, counts = sorted(values), Counter(values)
    return [ordered.index(value) + (counts[value] - 1) / 2 for value in values]


def rank_correlation(first: Sequence[int], second: Sequence[int]) -> float:
    """Spearman's."""
    return correlation(ranks(first), ranks(second))


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare our grades with Keen's.")
    parser.add_argument("--fresh", type=int, metavar="K", help="make K per size and level")
    fresh = parser.parse_args().fresh
    puzzles = fresh_puzzles(fresh or 20) if fresh or not STORED.exists() else stored_puzzles()
    graded = [(puzzle.size, theirs, grade(puzzle)) for puzzle, theirs in puzzles]
    counts = Counter((size, theirs, ours.level) for size, theirs, ours in graded)
    sizes = sorted({size for size, _, _ in graded})

    print(f"| Size | Keen | {' | '.join(LEVELS)} |\n|---|---|{'--:|' * len(LEVELS)}")
    for size in sizes:
        for theirs in KEEN_LEVELS:
            row = " | ".join(str(counts[size, theirs, level]) for level in LEVELS)
            print(f"| {size} | {theirs} | {row} |")
    print()
    for size in sizes:
        keen = [list(KEEN_LEVELS).index(theirs) for n, theirs, _ in graded if n == size]
        scores = [ours.score for n, _, ours in graded if n == size]
        hardest = [
            ours.level for n, theirs, ours in graded if (n, theirs) == (size, "unreasonable")
        ]
        print(
            f"{size}x{size}: rank correlation {rank_correlation(keen, scores):.2f}; "
            f"{len(hardest) - hardest.count(EXTREME)} of {len(hardest)} unreasonable need no trial"
        )


if __name__ == "__main__":
    main()
