"""Each folder of released/ was written by that version, and is never to be written again."""

import json
from pathlib import Path

import pytest

from kenken_cp import Cage, Puzzle, dumps, load_all
from kenken_cp.formats.catalogue import FORMATS
from kenken_cp.formats.writing import separator

RELEASES = sorted((Path(__file__).parent / "released").iterdir())
every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
every_format = pytest.mark.parametrize(
    "format", ["text", "json", "clue-grid", "keen", "cages", "labels"]
)


def stored(path):
    """The puzzles of a JSON file, without our reader."""
    for record in map(json.loads, path.read_text().splitlines()):
        cages = [Cage(cage["op"], int(cage["target"]), cage["cells"]) for cage in record["cages"]]
        rest = {field: record.get(field) for field in ("id", "digits", "solution", "grid", "marks")}
        yield Puzzle(record["size"], cages, **rest)


def held_by(format, release):
    puzzles = list(stored(release / "json.txt"))
    return puzzles[:2] if format == "keen" else puzzles


@every_release
@every_format
def test_they_open_whole(format, release):
    puzzles, expected = list(load_all(release / f"{format}.txt")), held_by(format, release)
    assert puzzles == expected
    assert not any(puzzle.warnings for puzzle in puzzles)
    if FORMATS[format].holds_solution:
        assert [p.solution for p in puzzles] == [p.solution for p in expected]
    if FORMATS[format].holds_entries:
        assert (puzzles[0].id, puzzles[0].grid[3]) == ("monday", (4, 0, 0, 1))
        assert [(p.grid, p.marks) for p in puzzles] == [(p.grid, p.marks) for p in expected]


@every_release
@every_format
def test_they_are_still_written_so(format, release):
    written = separator(format).join(dumps(puzzle, format) for puzzle in held_by(format, release))
    assert written == (release / f"{format}.txt").read_text()


@every_release
def test_a_data_set_opens_whole(release):
    found, expected = load_all(release / "data-set.jsonl"), stored(release / "data-set.jsonl")
    assert [(p, p.id, p.solution) for p in found] == [(p, p.id, p.solution) for p in expected]
