"""Killers, jigsaws and other houses, and puzzles made for a technique."""

import json

import pytest

from kenken_cp import OptionError, Puzzle, check, generate, grade, parse
from kenken_cp.core.geometry import boxes_of, diagonals_of, pieces
from kenken_cp.core.puzzle import geometry_of
from kenken_cp.generation.fingerprints import fingerprint
from kenken_cp.logic.ladder import TRIAL
from kenken_cp.logic.levels import LEVELS
from kenken_cp.logic.techniques import TECHNIQUES, techniques_for
from tests.brute_force import all_solutions


@pytest.mark.parametrize(
    "rules", ["killer", "boxes", "diagonals", "no-repeats", "jigsaw", "killer,jigsaw,diagonals"]
)
def test_a_puzzle_has_the_rules_asked_for_and_one_solution(rules):
    for seed in range(5):
        puzzle = generate(4, seed=seed, rules=rules)
        assert all_solutions(puzzle) == {puzzle.solution}
        assert puzzle.cage_repeats == ("killer" not in rules and "repeats" not in rules)
        assert set(diagonals_of(4)).issubset(puzzle.houses) == ("diagonals" in rules)
        assert bool(geometry_of(puzzle).regions) == (rules not in ("diagonals", "no-repeats"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "level"),
    [(4, "medium"), *[(6, level) for level in LEVELS], (8, "hard"), (9, "expert"), (12, "easy")],
)
def test_a_killer_has_its_level_only_sums_and_few_single_cells(size, level):
    puzzle = generate(size, seed=1, rules="killer", difficulty=level)
    assert (puzzle.houses, puzzle.givens) == (boxes_of(size), None)
    assert sum(cage.op != "+" for cage in puzzle.cages) <= 2
    assert grade(puzzle).level == level
    assert check(puzzle, backend="sat").status == "unique"


@pytest.mark.parametrize("size", [5, 7, 9])
def test_a_jigsaws_regions_are_connected_and_differ_by_seed(size):
    first, second = (generate(size, seed=seed, rules="jigsaw").houses for seed in (1, 2))
    assert first != second
    assert [[len(piece) for piece in pieces(region)] for region in first] == [[size]] * size


@pytest.mark.parametrize("rules", ["killer", "killer,jigsaw"])
def test_the_command_writes_what_reads_back_with_its_rules(run, rules):
    out = run("generate", 6, "--rules", rules, "--seed", 1).out
    assert parse(out) == generate(6, seed=1, rules=rules)


def test_a_data_set_of_killers_resumes_and_its_options_make_a_record_again(run, tmp_path):
    arguments = "generate", 4, "--rules", "Killer", "--seed", 3, "--count", 4
    whole = run(*arguments, "--format", "json").out
    (path := tmp_path / "set.jsonl").write_text(whole[:-100])
    assert (run(*arguments, path, "--resume").code, path.read_text()) == (0, whole)
    record = json.loads(line := whole.splitlines()[2])
    assert generate(4, seed=3, index=2, **record["options"]) == parse(line)


def test_the_same_cages_under_other_rules_are_not_a_repeat():
    killer = generate(4, seed=1, rules="killer")
    assert fingerprint(killer) != fingerprint(Puzzle(4, killer.cages))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "technique"),
    [
        *[(None, each) for each in (*techniques_for(False, True, False), TRIAL)],
        *[("killer", t) for t in TECHNIQUES if t not in techniques_for(False, True, False)],
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_grade_lists_the_technique_asked_for_and_no_harder_one(rules, technique):
    used = grade(
        generate(9 if rules else 6, seed=1, rules=rules, technique=technique.name)
    ).techniques
    assert technique.name in used
    assert not [t for t in (*TECHNIQUES, TRIAL) if t.name in used and t.weight > technique.weight]


@pytest.mark.parametrize(
    ("size", "options", "reason"),
    [
        (7, {"rules": "killer"}, "7x7 grid cannot be cut into boxes"),
        (4, {"rules": "killer", "difficulty": "hard"}, "no hard 4x4 killer exists"),
        (9, {"rules": "thermo"}, "unknown rule 'thermo'"),
        (9, {"rules": "boxes,jigsaw"}, "only one of them"),
        (9, {"rules": "killer", "ops": "+*"}, "only sums"),
        (25, {"rules": "boxes"}, "sizes go up to 16"),
        (3, {"rules": "diagonals"}, "at least 4x4"),
        (6, {"technique": "guessing"}, "unknown technique"),
        (6, {"technique": "fish", "difficulty": "easy"}, "expert, not easy"),
        (6, {"technique": "rule-of-45"}, "belongs to killers"),
    ],
)
def test_what_cannot_be_made_is_refused_with_the_reason(size, options, reason):
    with pytest.raises(OptionError, match=reason):
        generate(size, **options)
