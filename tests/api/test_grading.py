import json
import pickle
import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.grading import KEEN_LEVELS, rank_correlation
from kenken_cp import OptionError, Puzzle, explain, generate, grade, hint, parse
from kenken_cp.api import grading
from kenken_cp.core.geometry import boxes_of
from kenken_cp.language.catalogue import ENGLISH
from kenken_cp.language.techniques import example_of
from kenken_cp.logic import ladder
from kenken_cp.logic.closure import level_of
from kenken_cp.logic.levels import LEVELS
from kenken_cp.logic.techniques import TECHNIQUES
from tests.logic.replay import Reader
from tests.logic.samples import turned, unique_puzzle, unique_puzzles, unique_sudokus
from tests.support import ROOT, drawn, needs_shared, shared_puzzles

pytestmark = pytest.mark.slow

MANUAL = ROOT / "docs" / "techniques.md"
EXPERT = "6:a_a_13a_5a_3ab_a6ba_baa,m60m12s4s3d2m6s1a8d3a8a6a13s4s1m12d2"
NEEDS_NESTED_TRIALS = 7, 10, 6


def assert_explained(puzzle):
    result = explain(puzzle)
    solution, reader = result.solutions[0], Reader(replace(puzzle, solution=result.solutions[0]))
    for index, step in enumerate(result.steps):
        assert all(solution[r][c] == digit for r, c, digit in step.placed)
        assert all(solution[r][c] != digit for r, c, digit in step.eliminated)
        assert step.placed or step.eliminated or index in result.steps[index + 1].uses
        assert all(0 <= earlier < index for earlier in step.uses)
        reader.follow(step)
    assert len(reader.placed) == puzzle.size**2
    assert result.level == max(
        (step.level for step in result.steps), key=LEVELS.index, default="easy"
    )
    assert result.level == level_of(puzzle)
    return result


@settings(max_examples=80)
@given(unique_puzzles(variants=True) | unique_sudokus())
def test_the_steps_are_sound_and_reach_the_solution(puzzle):
    assert_explained(puzzle)


@pytest.mark.parametrize("sample", [(4, 72, 12), (5, 107, 12), (5, 273, 12)])
def test_large_cages_are_finished_too(sample):
    puzzle = unique_puzzle(*sample)
    assert max(len(cage.cells) for cage in puzzle.cages) > 8
    assert_explained(puzzle)


def test_trials_nest_where_they_must():
    steps = assert_explained(unique_puzzle(*NEEDS_NESTED_TRIALS)).steps
    assert any(inner.chain for step in steps for inner in step.chain or ())


def test_trials_nested_too_deep_give_the_level_but_no_score(monkeypatch):
    monkeypatch.setattr(ladder, "_DEEPEST", 1)
    result = grade(unique_puzzle(*NEEDS_NESTED_TRIALS))
    assert (result.status, result.level, result.score) == ("unknown", "extreme", None)


@settings(max_examples=20)
@given(unique_puzzles() | unique_sudokus(), st.integers(1, 7))
def test_a_turned_puzzle_has_the_same_level(puzzle, turn):
    assert grade(turned(puzzle, turn)).level == grade(puzzle).level


def test_grades_are_those_of_the_last_release():
    for line in Path(__file__).with_name("grades_by_0_2_0.jsonl").read_text().splitlines():
        record = json.loads(line)
        puzzle = parse(json.dumps(record["puzzle"]))
        result, explained = grade(puzzle), assert_explained(puzzle)
        assert (result.level, result.score) == (record["level"], record["score"])
        assert (explained.level, explained.score) == (record["level"], record["score"])
        assert [*result.techniques.items()] == [*record["techniques"].items()]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("rules", ["killer", "killer,jigsaw", "boxes,diagonals"])
def test_puzzles_with_houses_are_explained_at_every_level(rules, level):
    assert assert_explained(generate(6, rules=rules, difficulty=level, seed=1)).level == level


def test_a_plain_sudoku_is_explained_from_its_givens():
    rows = ["1...", "..2.", ".3..", "...4"]
    givens = [[None if x == "." else int(x) for x in row] for row in rows]
    puzzle = Puzzle(4, [], houses=boxes_of(4), givens=givens)
    result = assert_explained(puzzle)
    assert len(result.steps) == 12 and not any(step.cages for step in result.steps)
    assert explain(replace(puzzle, givens=result.solutions[0])).steps == ()


@pytest.mark.parametrize("call", [grade, explain])
@pytest.mark.parametrize(
    ("status", "puzzle"),
    [("multiple", drawn("aa bb", a="3+", b="3+")), ("none", drawn("ab cc", a="1", b="1", c="3+"))],
)
def test_only_a_unique_puzzle_has_a_level(call, status, puzzle):
    record = call(puzzle).to_json()
    assert (record["status"], record["level"], record["score"]) == (status, None, None)
    assert record["message"]


@pytest.mark.parametrize("call", [grade, explain])
def test_a_timeout_is_no_grade(call, monkeypatch):
    puzzle = unique_puzzle(6, 1)
    assert call(puzzle, timeout=1e-9).status == "unknown"
    # Now the time runs out only after the verdict.
    check = grading.check
    monkeypatch.setattr(grading, "check", lambda puzzle, **_: check(puzzle))
    result = call(puzzle, timeout=1e-9)
    assert (result.status, result.level, result.score) == ("unknown", None, None)
    with pytest.raises(OptionError):
        call(puzzle, timeout=-1)


def test_key_steps_are_whole_arguments_of_the_puzzles_level_with_their_grids():
    puzzle = parse(EXPERT)
    whole, key = explain(puzzle), explain(puzzle, key_steps=True)
    assert whole.key_steps == key.key_steps
    assert 1 <= len(key.steps) <= 3 and any(step.parts for step in key.steps)
    for place, (last, shown) in enumerate(zip(key.key_steps, key.steps, strict=True)):
        first = last + 1 - len(shown.parts or [shown])
        assert shown.level == key.level and shown.eliminated
        assert shown.text == " ".join(step.text for step in whole.steps[first : last + 1])
        assert all(earlier < place for earlier in shown.uses)
        reader = Reader(puzzle)
        for step in whole.steps[:first]:
            reader.take_on_trust(step)
        for (r, c), candidates in reader.marks.items():
            assert shown.grid[r][c] == reader.placed.get((r, c))
            assert set(shown.marks[r][c] or [shown.grid[r][c]]) == candidates


def test_a_drill_opens_where_the_hardest_technique_is_needed():
    puzzle = replace(parse(EXPERT), solution=grade(parse(EXPERT)).solutions[0])
    step = grading.first_use(puzzle, "forcing chain")
    assert step.technique == hint(puzzle, step.grid, marks=step.marks).technique == "forcing chain"
    assert grading.first_use(puzzle, "trial") is None


def test_results_travel_as_json_and_between_processes():
    puzzle = unique_puzzle(4, 72, 12)
    for result in grade(puzzle), explain(puzzle):
        assert pickle.loads(pickle.dumps(result)) == result
    steps = json.loads(json.dumps(result.to_json()))["steps"]
    fields = {"technique", "level", "text", "cells", "placed", "eliminated", "cages", "uses"}
    assert {frozenset(step) for step in steps} == {frozenset(fields), frozenset({*fields, "chain"})}


def test_the_manual_lists_every_technique_and_quotes_real_steps():
    manual = MANUAL.read_text()
    for technique in *TECHNIQUES, ladder.TRIAL:
        assert f"| {technique.level} | {technique.name} | {technique.weight} |" in manual
    quotes = {
        " ".join(q.replace("> ", "").split()) for q in re.findall(r"(?m)(?:^> .*\n)+", manual)
    }
    assert quotes and quotes <= {example_of(each.name, ENGLISH)[1].text for each in TECHNIQUES}


@needs_shared
def test_published_killers_need_no_trial():
    killers = [puzzle for puzzle, _ in shared_puzzles("killer") if "krazydad" in puzzle.id]
    assert sum(level_of(puzzle) != "extreme" for puzzle in killers) >= 0.95 * len(killers) > 0
    for puzzle in killers[::25]:
        assert_explained(puzzle)


@needs_shared
@pytest.mark.parametrize("size", [6, 9])
def test_grades_agree_with_keen(size):
    theirs, scores = [], []
    for puzzle, expected in list(shared_puzzles("keen"))[::3]:
        if puzzle.size == size:
            result = grade(puzzle)
            assert result.level == level_of(puzzle)
            assert result.level != "extreme" or expected["keen_level"] == "unreasonable"
            theirs.append(list(KEEN_LEVELS).index(expected["keen_level"]))
            scores.append(result.score)
    assert rank_correlation(theirs, scores) >= 0.6
