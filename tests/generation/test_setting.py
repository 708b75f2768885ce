"""A setter draws some cages, or writes some clues, and the generator does the rest."""

import json
from dataclasses import replace

import pytest

from kenken_cp import Cage, OptionError, check, generate, grade, parse
from kenken_cp.logic.levels import LEVELS

SHAPE = "......\n.H..H.\n.HHHH.\n..HH..\n......\n......\n"
HEART = ((1, 1), (1, 4), (2, 1), (2, 2), (2, 3), (2, 4), (3, 2), (3, 3))
DATE = "AA....\nA.....\n..BB..\n..B...\n....CC\n......\nA=14+ B=12* C=2/\n"
DATE_CAGES = {
    Cage("+", 14, [(0, 0), (0, 1), (1, 0)]),
    Cage("*", 12, [(2, 2), (2, 3), (3, 2)]),
    Cage("/", 2, [(4, 4), (4, 5)]),
}


def test_a_drawn_shape_stays_and_gets_a_clue_that_a_person_can_use():
    for seed in range(4):
        puzzle = generate(seed=seed, layout=SHAPE)
        (heart,) = [cage for cage in puzzle.cages if cage.cells == HEART]
        assert heart.target < 10_000
        assert check(puzzle, backend="sat").status == "unique"


@pytest.mark.parametrize("level", LEVELS)
def test_kept_clues_stay_at_any_level(level):
    puzzle = generate(seed=1, layout=DATE, keep_clues=True, difficulty=level)
    assert DATE_CAGES.issubset(puzzle.cages)
    assert (grade(puzzle).level, puzzle.warnings) == (level, ())


@pytest.mark.parametrize(
    "options",
    [{"rules": "boxes"}, {"regions": 14}, {"max_cage": 2}, {"max_cage": 1}, {"min_singles": 5}],
    ids=str,
)
def test_kept_clues_go_with_other_options(options):
    puzzle = generate(seed=1, layout=DATE, keep_clues=True, **options)
    assert DATE_CAGES.issubset(puzzle.cages)
    assert len(puzzle.cages) == options.get("regions", len(puzzle.cages))
    assert check(puzzle, backend="sat").status == "unique"


def test_a_kept_clue_is_hidden_only_if_a_question_mark_can_stand_for_it():
    options = {"seed": 1, "keep_clues": True, "hide_operators": True}
    assert Cage("?", 2, [(4, 4), (4, 5)]) in generate(layout=DATE, **options).cages
    with pytest.raises(OptionError, match=r"\(%\) cannot be hidden"):
        generate(layout=DATE.replace("2/", "2%"), **options)


def test_clues_that_are_not_kept_get_a_warning(run, tmp_path):
    assert "clues are ignored" in generate(seed=1, layout=DATE).warnings[0]
    (path := tmp_path / "date.txt").write_text(DATE)
    err = run("generate", "--layout", path, "--count", 2).err
    assert err.count("the layout's clues are ignored; to keep them, use --keep-clues") == 1


def test_a_record_holds_the_kept_clues(run, tmp_path):
    (path := tmp_path / "date.txt").write_text(DATE)
    for flags in [], ["--keep-clues"]:
        line = run("generate", "--layout", path, *flags, "--seed", 2, "--format", "json").out
        assert generate(seed=2, **json.loads(line)["options"]) == parse(line)


@pytest.mark.parametrize(
    ("layout", "reason"),
    [
        ("AABB\n....\n.C..\n....\nA=3+ B=2* C=3\n", r"together: 3\+ at r1c1, 2\* at r1c3$"),
        ("AA..\n....\n.C..\n....\nA=9+ C=3\n", r"cannot be met: 9\+ at r1c1$"),
    ],
)
def test_clues_that_cannot_hold_are_named(layout, reason):
    with pytest.raises(OptionError, match=reason):
        generate(layout=layout, keep_clues=True)


def test_a_killers_layout_keeps_its_houses_and_its_givens():
    killer = generate(6, seed=1, rules="killer,jigsaw")
    again = generate(seed=2, layout=killer)
    assert (again.houses, again.cage_repeats) == (killer.houses, False)
    assert {cage.op for cage in again.cages} <= {"+", "="}
    givens = [killer.solution[0], *[[None] * 6] * 5]
    draft = replace(killer, cages=killer.cages[-2:], givens=givens)
    finished = generate(seed=2, layout=draft, keep_clues=True)
    assert finished.givens == draft.givens
    assert set(draft.cages) <= set(finished.cages)
    assert check(finished, backend="sat").status == "unique"


@pytest.mark.parametrize(
    ("size", "options"),
    [
        (9, {"max_target": 40}),
        (9, {"max_target": 10}),
        (4, {"digits": "2..5", "ops": "*", "max_target": 20}),
    ],
)
def test_no_clue_is_above_the_cap(size, options):
    for seed in range(5):
        puzzle = generate(size, seed=seed, **options)
        assert max(cage.target for cage in puzzle.cages) <= options["max_target"]


def test_a_cap_that_no_clue_meets_is_refused():
    with pytest.raises(OptionError, match="of at most 5"):
        generate(4, digits="6..9", ops="*", max_target=5)
