"""Other people's files, against what is known of them."""

import json
import re

import pytest

from kenken_cp import ReadError, check, dumps, load, load_all, parse
from tests.support import SHARED, needs_shared, shared_puzzles

pytestmark = [needs_shared, pytest.mark.slow]
FILES = SHARED / "files"
LINES = (FILES / "expected.jsonl").read_text().splitlines() if FILES.is_dir() else []
ENTRIES = {entry["file"]: entry for entry in map(json.loads, LINES)}


@pytest.mark.parametrize("name", ENTRIES)
def test_each_file_gives_what_is_expected(name):
    entry = ENTRIES[name]
    letter_is = entry.get("options", "").removeprefix("--letter-is ") or None
    if "error" in entry:
        with pytest.raises(ReadError, match=re.escape(entry["error"])):
            load(FILES / name)
        return
    puzzles = list(load_all(FILES / name, letter_is=letter_is))
    assert puzzles == list(
        load_all(FILES / name, letter_is=letter_is, input_format=name.split("/")[0])
    )
    for puzzle, expected in zip(puzzles, entry["puzzles"], strict=True):
        assert puzzle.size == expected["size"]
        assert (puzzle.solution is not None) == name.startswith("text/")
        if max(len(cage.cells) for cage in puzzle.cages) <= 7:
            result = check(puzzle, diagnose=False)
            assert result.status == expected["status"]
            if "solution" in expected:
                assert [list(row) for row in result.solutions[0]] == expected["solution"]


@pytest.mark.parametrize("name", [name for name in ENTRIES if name.startswith("text/")])
def test_repairs_with_and_without_the_solution(name):
    header, _, *rest = (FILES / name).read_text().split("\n\n")
    puzzle, from_clues = load(FILES / name), parse("\n\n".join([header, *rest]))
    assert puzzle == from_clues
    for warnings in puzzle.warnings, from_clues.warnings:
        repairs = re.findall(r"cage (\d+) .* repaired to (.*)", "\n".join(warnings))
        assert dict(repairs) == ENTRIES[name].get("repaired", {})


def test_files_in_the_shapes_of_other_programs():
    entries = map(json.loads, (SHARED / "real" / "expected.jsonl").read_text().splitlines())
    for entry in (entry for entry in entries if entry["file"].startswith("files/")):
        pairs = entry.get("options", [None])[-1]
        assert load(SHARED / "real" / entry["file"], pairs=pairs) == parse(entry["puzzle"]), entry


@pytest.mark.parametrize("name", ["ps", "solo", "sudokuwiki"])
def test_a_killer_in_one_line_covers_its_grid(name):
    puzzle = load(SHARED / "real" / "killer-strings" / f"{name}.txt")
    assert (sum(cage.target for cage in puzzle.cages), len(puzzle.houses)) == (405, 9)


def test_a_link_of_f_puzzles_is_written_as_it_came():
    path = SHARED / "real" / "killer-strings" / "f-puzzles.txt"
    assert dumps(load(path), "f-puzzles").strip() == path.read_text().strip()


def test_keen_ids():
    for puzzle, expected in shared_puzzles("keen"):
        assert parse(expected["keen_id"]) == puzzle
        assert dumps(puzzle, "keen").strip() == expected["keen_id"]
