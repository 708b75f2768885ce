"""The files in released/ were written by version 0.1.0, and are never to be written again."""

import json
from pathlib import Path

import pytest

from kenken_cp import Cage, Puzzle, dumps, load_all
from kenken_cp.formats.catalogue import FORMATS, READABLE
from kenken_cp.formats.writing import separator

RELEASED = Path(__file__).parent / "released"


def stored(name):
    """The puzzles of a JSON file, without our reader."""
    for record in map(json.loads, (RELEASED / name).read_text().splitlines()):
        cages = [Cage(cage["op"], int(cage["target"]), cage["cells"]) for cage in record["cages"]]
        rest = {field: record.get(field) for field in ("id", "solution", "grid")}
        yield Puzzle(record["size"], cages, **rest)


def held_by(format):
    puzzles = list(stored("json.txt"))
    return puzzles[:2] if format == "keen" else puzzles


@pytest.mark.parametrize("format", READABLE)
def test_they_open_whole(format):
    puzzles, expected = list(load_all(RELEASED / f"{format}.txt")), held_by(format)
    assert puzzles == expected
    assert not any(puzzle.warnings for puzzle in puzzles)
    if FORMATS[format].holds_solution:
        assert puzzles[0].solution == expected[0].solution is not None
    if FORMATS[format].holds_entries:
        assert (puzzles[0].id, puzzles[0].grid[3]) == ("monday", (4, 0, 0, 1))


@pytest.mark.parametrize("format", READABLE)
def test_a_classic_puzzle_is_still_written_so(format):
    written = separator(format).join(dumps(puzzle, format) for puzzle in held_by(format))
    assert written == (RELEASED / f"{format}.txt").read_text()


def test_a_data_set_opens_whole():
    found, expected = load_all(RELEASED / "data-set.jsonl"), stored("data-set.jsonl")
    assert [(p, p.id, p.solution) for p in found] == [(p, p.id, p.solution) for p in expected]
