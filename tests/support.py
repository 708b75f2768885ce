"""Helpers for all the tests: sample puzzles, outside data, and the CLI as a process."""

import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from kenken_cp import Cage, Puzzle

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
COMMAND = [sys.executable, "-m", "kenken_cp"]

needs_shared = pytest.mark.skipif(
    not SHARED.is_dir(), reason="other people's puzzles are not beside the checkout, in ../shared"
)


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


def run_process(*arguments, stdin="", **options):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], input=stdin, capture_output=True, text=True, **options
    )
    return Outcome(done.returncode, done.stdout, done.stderr)


def shared_puzzles(name):
    """(puzzle, expected) for each line of ../shared/puzzles/NAME.jsonl."""
    for line in (SHARED / "puzzles" / f"{name}.jsonl").read_text().splitlines():
        record = json.loads(line)
        cages = [Cage(cage["op"], int(cage["target"]), cage["cells"]) for cage in record["cages"]]
        fields = record.keys() & {"id", "digits", "houses", "cage_repeats", "givens"}
        yield Puzzle(record["size"], cages, **{f: record[f] for f in fields}), record["expected"]


def drawn(rows, *, digits=None, **clues):
    """A puzzle from rows of letters and their clues: `drawn("ab bb", a="1", b="5+")`."""
    rows = rows.split()
    cages = []
    for letter, clue in clues.items():
        cells = [(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x == letter]
        op, target = ("=", clue) if clue[-1].isdigit() else (clue[-1], clue[:-1])
        cages.append(Cage(op, int(target), cells))
    return Puzzle(len(rows), cages, digits=digits)
