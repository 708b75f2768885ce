"""What the steps say: each gives its reason, briefly, and names the steps that it needs."""

import math
import re

import pytest
from hypothesis import given, settings

from benchmarks.explaining import hinted_steps, share_short, words_in
from kenken_cp import Cage, Puzzle, explain, generate, hint, parse
from kenken_cp.core.operators import OPERATORS, Operator
from kenken_cp.logic.explain import routes
from kenken_cp.logic.levels import LEVELS
from tests.logic.replay import Reader
from tests.logic.samples import HARD, unique_puzzles


def texts(puzzle):
    return [step.text for step in explain(puzzle).steps]


@pytest.mark.parametrize("level", LEVELS)
def test_steps_are_short(level):
    puzzles = [generate(6, difficulty=level, seed=seed) for seed in range(5)]
    assert share_short(words_in(step for p in puzzles for step in explain(p).steps)) >= 0.99


@pytest.mark.parametrize(
    "fact",
    [
        "24 ÷ 6 = 4, so r3c5 is 4",
        "would be 1+3+4, but columns 5 and 6 have 4",
        "would be 1×5×6×6, which repeats a digit in row 6",
        "In row 6, r6c2 must be 2 or 6.",
        "Taking away the 4 in r4c6 and the 9+ cage leaves 8.",
        "Row 5 lacks only 5",
    ],
)
def test_a_step_gives_the_fact_that_it_rests_on(fact):
    assert any(fact in text for text in texts(HARD))


def test_the_level_and_the_score_do_not_depend_on_the_wording():
    result = explain(HARD)
    assert (result.level, result.score) == ("hard", 219)


@settings(max_examples=25)
@given(unique_puzzles(max_size=5, variants=True))
def test_a_cages_step_follows_from_the_steps_that_it_uses(puzzle):
    steps = explain(puzzle).steps
    needed = []
    for index, step in enumerate(steps):
        needed.append(set(step.uses).union(*(needed[earlier] for earlier in step.uses)))
        if step.technique in ("cage digits", "cage candidates") and step.eliminated:
            reader = Reader(puzzle)
            for earlier in sorted(needed[index]):
                reader.take_on_trust(steps[earlier])
            reader.check_cage(step)


def test_a_hint_takes_a_shorter_way_than_the_lightest_steps_do(monkeypatch):
    puzzle = parse("6:_b_4aa_6a_4c_bab_a_aa__ac_baa,s3a16a11d2d2a10m30s4d2s3a13s5a15")
    short = hint(puzzle).steps
    monkeypatch.setattr(routes, "_MOST_ROUTES", 0)
    assert 2 * len(short) < len(hint(puzzle).steps)


def test_a_long_hint_from_marks_comes_in_short_parts():
    steps = list(hinted_steps(HARD))
    assert share_short(words_in(steps)) == 1
    long = [step for step in steps if step.parts]
    assert long
    for step in long:
        *leading, last = step.parts
        assert step.text == " ".join(part.text for part in step.parts)
        assert (last.placed, last.eliminated) == (step.placed, step.eliminated)
        assert not any(part.placed or part.eliminated for part in leading)


def test_no_step_repeats_its_grounds_or_runs_a_cages_name_into_a_list():
    puzzle = parse("6:b_3a_6baa__bb__baa_a_bb__aaba__,a10a9d2s1m72a10a16a13m5m144a16a1")
    told = " ".join(step.text for step in hinted_steps(puzzle))
    assert "For the same reason" in told
    assert not re.search(r"(Since [^.]*), the [^.]*\. \1, the cage puts", told)
    assert re.search(r"cage at r\dc\d, cells r", told)
    assert not re.search(r"In the \S+ cage at r\dc\d, [rc\d, ]+ and r\dc\d (add|multiply)", told)


@pytest.mark.parametrize(
    ("op", "target", "digits", "way"),
    [
        ("^", 8, (2, 3, 1), "2^3"),
        ("%", 2, (2, 3, 1), "2%3"),
        ("|", 2, (0, 2, 1), "0|2"),
        ("*", -1, (-1, 1, 0), "(−1)×1"),
        ("?", 6, (2, 3, 1), "2×3"),
    ],
)
def test_every_operator_is_worded(op, target, digits, way):
    assert f"can only be {way}" in " ".join(texts(led_by(op, target, digits)))


def test_an_operator_is_worded_from_its_entry_alone(monkeypatch):
    entry = Operator(name="gcd", rule="", sign="gcd", value=lambda digits: math.gcd(*digits))
    monkeypatch.setitem(OPERATORS, "g", entry)
    assert "can only be 3 gcd 6" in " ".join(texts(led_by("g", 3, (3, 6, 2))))


def led_by(op, target, digits):
    """A 3x3 with these digits in its first row, which that clue on the first two must start."""
    a, b, c = digits
    cages = [
        Cage(op, target, [(0, 0), (0, 1)]),
        Cage("+", c + a, [(0, 2), (1, 2)]),
        Cage("+", b + c, [(1, 0), (2, 0)]),
        Cage("+", c + a + b, [(1, 1), (2, 1), (2, 2)]),
    ]
    return Puzzle(3, cages, digits=digits)
