"""Run the comparison of docs/study.md and print its tables. With --update, rewrite the page's."""

import argparse
import json
import math
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import Any

from kenken_cp import load_all
from kenken_cp.runtime.files import atomic_write

ROOT = Path(__file__).parent.parent
PUZZLES = ROOT / "data" / "study.jsonl"
PAGE = ROOT / "docs" / "study.md"
PLOT = ROOT / "docs" / "images" / "study.svg"
TIMEOUT = 5
BEGIN, END = "<!-- tables -->\n", "<!-- end of tables -->\n"

Record = dict[str, Any]
# backend -> size -> its runs
Runs = dict[str, dict[int, list[Record]]]


def measure(plot: bool) -> Runs:
    command = [sys.executable, "-m", "kenken_cp", "compare", "--json", "--timeout", str(TIMEOUT)]
    command += ["--plot", str(PLOT)] if plot else []
    done = subprocess.run([*command, str(PUZZLES)], stdout=subprocess.PIPE, text=True, check=True)
    sizes = {puzzle.id: puzzle.size for puzzle in load_all(PUZZLES)}
    runs: Runs = defaultdict(lambda: defaultdict(list))
    for record in map(json.loads, done.stdout.splitlines()):
        runs[record["backend"]][sizes[record["id"]]].append(record)
    return runs


def cell(records: list[Record], figure: Callable[[Record], float], decimals: int) -> str:
    """The median, with an unsolved run as the worst; and how many were solved, if not all."""
    figures = [figure(record) if record["status"] == "solved" else math.inf for record in records]
    solved = sum(map(math.isfinite, figures))
    middle = median(figures)
    shown = f"{middle:,.{decimals}f}" if math.isfinite(middle) else "–"
    return shown if solved == len(records) else f"{shown} ({solved}/{len(records)})"


def table(
    title: str, runs: Runs, figure: Callable[[Record], float], decimals: int
) -> Iterator[str]:
    sizes = sorted(next(iter(runs.values())))
    yield f"| {title} | " + " | ".join(f"{size}×{size}" for size in sizes) + " |"
    yield "|---|" + "--:|" * len(sizes)
    for backend, by_size in runs.items():
        cells = [cell(by_size[size], figure, decimals) for size in sizes]
        yield f"| `{backend}` | " + " | ".join(cells) + " |"
    yield ""


def tables(runs: Runs) -> str:
    lines = [""]
    searches = {name: runs[name] for name in ("bt", "bt-mrv", "fc", "fc-mrv", "mac")}
    lines += table("Assignments", searches, lambda record: record["stats"]["assignments"], 0)
    lines += table("Conflicts", searches, lambda record: record["stats"]["conflicts"], 0)
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true", help="rewrite the page's tables and plot")
    update = parser.parse_args().update
    runs = measure(plot=update)
    text = tables(runs)
    print(*table("Time, ms", runs, lambda record: record["seconds"] * 1000, 1), text, sep="\n")
    if update:
        before, rest = PAGE.read_text(encoding="utf-8").split(BEGIN)
        _, after = rest.split(END)
        with atomic_write(PAGE) as stream:
            stream.write(f"{before}{BEGIN}{text}{END}{after}".encode())


if __name__ == "__main__":
    main()
