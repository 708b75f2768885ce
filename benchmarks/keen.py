"""Simon Tatham's Keen, from Debian's sgt-puzzles, run without a screen."""

import re
import shutil
import subprocess
from functools import cache
from statistics import median
from time import perf_counter

from kenken_cp import Puzzle, dumps, parse

PROGRAM = shutil.which("sgt-keen") or "/usr/games/sgt-keen"
LEVELS = "enhxu"
PER_LEVEL = 40
_REPEATS = 20


def _run(*arguments: str, stdin: str = "") -> tuple[str, float]:
    began = perf_counter()
    done = subprocess.run(
        [PROGRAM, *arguments], input=stdin, capture_output=True, encoding="latin-1", check=True
    )
    return done.stdout, perf_counter() - began


@cache
def _start_up() -> float:
    return median(_run("--print", "1x1")[1] for _ in range(21))


@cache
def _generated() -> tuple[list[Puzzle], float]:
    runs = [_run("--generate", str(PER_LEVEL), f"9d{level}#2026") for level in LEVELS]
    puzzles = [parse(line) for ids, _ in runs for line in ids.split()]
    return puzzles, sum(seconds - _start_up() for _, seconds in runs) / len(puzzles)


def puzzles() -> list[Puzzle]:
    """9x9 puzzles, as many of each level."""
    return _generated()[0]


def k() -> float:
    """K: the mean seconds that Keen takes to generate a 9x9, over its five levels."""
    return _generated()[1]


def solve(puzzle: Puzzle) -> tuple[list[list[int]], float]:
    """The solution and the time, with printing and less start-up. Keen refuses an ambiguous one."""
    script, seconds = _run(
        "--print", "1x1", "--with-solutions", stdin=dumps(puzzle, "keen") * _REPEATS
    )
    digits = [int(digit) for digit in re.findall(r"^\((\d)\) dup stringwidth", script, re.M)]
    size = puzzle.size
    grid = [digits[start : start + size] for start in range(0, size * size, size)]
    return grid, (seconds - _start_up()) / _REPEATS
