import json
import pickle
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.grading import KEEN_LEVELS, rank_correlation
from kenken_cp import OptionError, explain, grade, parse
from kenken_cp.api import grading
from kenken_cp.logic import ladder
from kenken_cp.logic.closure import level_of
from kenken_cp.logic.levels import LEVELS
from kenken_cp.logic.techniques import TECHNIQUES
from tests.logic.replay import Reader
from tests.logic.samples import turned, unique_puzzle, unique_puzzles
from tests.support import ROOT, drawn, needs_shared, shared_puzzles

MANUAL = ROOT / "docs" / "techniques.md"
EXPERT = "6:a_a_13a_5a_3ab_a6ba_baa,m60m12s4s3d2m6s1a8d3a8a6a13s4s1m12d2"
NEEDS_NESTED_TRIALS = 7, 10, 6


def assert_explained(puzzle):
    result = explain(puzzle)
    solution, reader = result.solutions[0], Reader(puzzle)
    for index, step in enumerate(result.steps):
        assert all(solution[r][c] == digit for r, c, digit in step.placed)
        assert all(solution[r][c] != digit for r, c, digit in step.eliminated)
        assert step.placed or step.eliminated or index in result.steps[index + 1].uses
        assert all(0 <= earlier < index for earlier in step.uses)
        reader.follow(step)
    assert len(reader.placed) == puzzle.size**2
    assert result.level == max((step.level for step in result.steps), key=LEVELS.index)
    assert result.level == level_of(puzzle)
    return result


@settings(max_examples=80)
@given(unique_puzzles(variants=True))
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


def test_trials_nested_too_deep_give_no_level(monkeypatch):
    monkeypatch.setattr(ladder, "_DEEPEST", 1)
    result = grade(unique_puzzle(*NEEDS_NESTED_TRIALS))
    assert (result.status, result.level) == ("unknown", None)


@given(unique_puzzles(), st.integers(1, 7))
def test_a_turned_puzzle_has_the_same_level(puzzle, turn):
    assert grade(turned(puzzle, turn)).level == grade(puzzle).level


@given(unique_puzzles(max_size=5))
def test_grade_counts_the_deductions_of_explain(puzzle):
    graded, explained = grade(puzzle), explain(puzzle)
    assert (graded.level, graded.score) == (explained.level, explained.score)
    told = Counter(step.technique for step in explained.steps)
    assert all(told[name] >= count for name, count in graded.techniques.items())
    assert told.keys() <= {*graded.techniques, "naked single", "cage candidates"}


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


def test_key_steps_are_of_the_puzzles_level_and_come_with_their_grids():
    puzzle = parse(EXPERT)
    whole, key = explain(puzzle), explain(puzzle, key_steps=True)
    assert whole.key_steps == key.key_steps
    assert 1 <= len(key.steps) <= 9 and any(step.level == key.level for step in key.steps)
    reader = Reader(puzzle)
    for index, step in enumerate(whole.steps):
        if index in key.key_steps:
            place = key.key_steps.index(index)
            shown = key.steps[place]
            assert shown.text == step.text and all(earlier < place for earlier in shown.uses)
            for (r, c), candidates in reader.marks.items():
                assert shown.grid[r][c] == reader.placed.get((r, c))
                assert set(shown.marks[r][c] or [shown.grid[r][c]]) == candidates
        reader.follow(step)


def test_results_travel_as_json_and_between_processes():
    puzzle = unique_puzzle(4, 72, 12)
    for result in grade(puzzle), explain(puzzle):
        assert pickle.loads(pickle.dumps(result)) == result
    steps = json.loads(json.dumps(result.to_json()))["steps"]
    fields = {"technique", "level", "text", "cells", "placed", "eliminated", "cages", "uses"}
    assert {frozenset(step) for step in steps} == {frozenset(fields), frozenset({*fields, "chain"})}


def test_the_manual_quotes_a_real_step_of_every_technique():
    manual = MANUAL.read_text()
    puzzles = dict(re.findall(r"^    ([A-Z])='(.+)'$", manual, re.MULTILINE))
    steps = {name: assert_explained(parse(text)).steps for name, text in puzzles.items()}
    quoted = set()
    for name, first, quote in re.findall(r"\b([A-Z]), steps? (\d+).*:\n\n((?:>.*\n)+)", manual):
        for index, paragraph in enumerate(quote.split(">\n"), int(first) - 1):
            assert steps[name][index].text.split() == paragraph.replace("> ", "").split()
            quoted.add(steps[name][index].technique)
    for technique in *TECHNIQUES, ladder.TRIAL:
        assert technique.name in quoted
        assert f"| {technique.level} | {technique.name} | {technique.weight} |" in manual


@needs_shared
@pytest.mark.parametrize("size", [6, 9])
def test_grades_agree_with_keen(size):
    theirs, scores = [], []
    for puzzle, expected in shared_puzzles("keen"):
        if puzzle.size == size:
            result = grade(puzzle)
            assert result.level == level_of(puzzle)
            assert result.level != "extreme" or expected["keen_level"] == "unreasonable"
            theirs.append(list(KEEN_LEVELS).index(expected["keen_level"]))
            scores.append(result.score)
    assert rank_correlation(theirs, scores) >= 0.6
