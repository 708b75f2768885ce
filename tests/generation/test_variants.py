"""Other digits and operators, patterned cages, and a least number of givens."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kenken_cp import GaveUpError, OptionError, check, dumps, generate, grade, load, parse
from kenken_cp.generation.recipe import Recipe
from kenken_cp.logic.levels import LEVELS
from kenken_cp.model.model import Model
from tests.brute_force import all_solutions

MOVES = {
    "half-turn": lambda r, c, n: (n - 1 - r, n - 1 - c),
    "quarter-turn": lambda r, c, n: (c, n - 1 - r),
    "mirror": lambda r, c, n: (r, n - 1 - c),
    "diagonal": lambda r, c, n: (c, r),
}
LAYOUT = "AABBCC\nDEEFFG\nDHHFIG\nDJKKIL\nMJNOOL\nMMNNPP\n"


def shapes(puzzle):
    return {frozenset(cage.cells) for cage in puzzle.cages}


def is_symmetric(puzzle, symmetry):
    move = MOVES[symmetry]
    moved = {frozenset(move(*cell, puzzle.size) for cell in cells) for cells in shapes(puzzle)}
    return moved == shapes(puzzle)


def singles_in(puzzle):
    return sum(len(cage.cells) == 1 for cage in puzzle.cages)


@settings(max_examples=40)
@given(
    st.sets(st.integers(-4, 12), min_size=4, max_size=5),
    st.sampled_from(["+-*/", "+*", "+-"]),
    st.sampled_from(["", "%", "^", "|", "%^|"]),
    st.sampled_from([None, *MOVES]),
    st.integers(0, 3),
    st.integers(0, 1000),
)
def test_variants_together_are_unique_and_as_asked(digits, ops, more, symmetry, least, seed):
    ops += more if min(digits) >= 0 else ""
    options = {"digits": digits, "ops": ops, "symmetry": symmetry, "min_singles": least}
    puzzle = generate(len(digits), seed=seed, **options)
    assert set(puzzle.digits) == digits
    assert {cage.op for cage in puzzle.cages} <= {"=", *ops}
    assert symmetry is None or is_symmetric(puzzle, symmetry)
    assert singles_in(puzzle) >= least
    assert not puzzle.warnings
    assert all_solutions(puzzle) == {puzzle.solution}


@pytest.mark.parametrize(
    ("size", "options"),
    [
        (6, {"digits": "0..5", "ops": "+-*/%^|", "difficulty": "hard"}),
        (5, {"digits": "-2..2", "difficulty": "medium"}),
        (4, {"digits": "6..9", "ops": "+*", "difficulty": "easy"}),
        (9, {"symmetry": "half-turn", "difficulty": "medium"}),
        (6, {"symmetry": "quarter-turn", "difficulty": "extreme"}),
        (4, {"ops": "+", "min_singles": 3, "difficulty": "easy"}),
    ],
    ids=str,
)
def test_a_variant_has_the_level_asked_for(size, options):
    puzzle = generate(size, seed=1, **options)
    assert check(puzzle, backend="sat").status == "unique"
    assert grade(puzzle).level == options["difficulty"]


def test_every_operator_asked_for_is_used_and_powers_stay_short():
    for seed in range(5):
        puzzle = generate(8, seed=seed, ops="add, sub, x/ mod ^ or")
        assert {cage.op for cage in puzzle.cages} >= set("+-*/%^|")
        assert max(cage.target for cage in puzzle.cages) < 10**6


def test_an_operator_that_the_digits_never_meet_is_left_out():
    assert {cage.op for cage in generate(4, seed=1, digits="6..9").cages} - {"="} == set("+-*")


def test_no_cage_is_too_large_for_its_operator():
    puzzle = generate(10, seed=1, ops="+|", regions=17, unique=False)
    assert {cage.op for cage in puzzle.cages} >= set("+|")
    assert len(Model.of(puzzle).cages) == 17


@pytest.mark.parametrize("symmetry", MOVES)
@pytest.mark.parametrize(
    ("size", "options"),
    [(1, {}), (2, {}), (3, {}), (7, {}), (6, {"max_cage": 2}), (6, {"regions": 13})],
    ids=str,
)
def test_symmetric_cages(size, options, symmetry):
    puzzle = generate(size, seed=1, symmetry=symmetry, **options)
    assert is_symmetric(puzzle, symmetry)
    assert len(puzzle.cages) == options.get("regions", len(puzzle.cages))
    assert check(puzzle, backend="sat").status == "unique"


@pytest.mark.parametrize(
    ("size", "least", "options"),
    [(4, 15, {}), (5, 4, {"regions": 10}), (4, 3, {"max_cage": 2}), (6, 2, {"singles": 2})],
)
def test_a_least_number_of_givens(size, least, options):
    puzzle = generate(size, seed=1, min_singles=least, **options)
    assert least <= singles_in(puzzle) <= options.get("singles", size * size)


@pytest.mark.parametrize("level", [None, *LEVELS])
def test_a_layout_is_kept_at_any_level(level):
    puzzle = generate(seed=1, layout=LAYOUT, difficulty=level)
    rows = LAYOUT.split()
    assert [{rows[r][c] for r, c in cage.cells} for cage in puzzle.cages] == [
        {label} for label in "ABCDEFGHIJKLMNOP"
    ]
    result = grade(puzzle)
    assert (result.status, result.level) == ("unique", level or result.level)


def test_a_layout_with_one_operator_is_made_unique_by_its_digits():
    for seed in range(5):
        assert check(generate(seed=seed, layout=LAYOUT, ops="+")).status == "unique"


def test_a_layout_may_be_text_rows_a_file_or_a_puzzle(tmp_path):
    (path := tmp_path / "layout.txt").write_text(LAYOUT)
    puzzle = generate(6, seed=1, layout=LAYOUT)
    for layout in LAYOUT.split(), path, str(path), puzzle, dumps(puzzle):
        assert generate(seed=1, layout=layout) == puzzle


def test_with_a_layout_the_command_needs_no_size(run, tmp_path):
    (path := tmp_path / "layout.txt").write_text(LAYOUT)
    options = "--layout", path, "--seed", 1
    assert run("generate", tmp_path / "out.txt", *options).code == 0
    assert load(tmp_path / "out.txt") == parse(run("generate", 6, *options).out)
    assert "the layout is 6x6" in run("generate", 5, *options).err
    assert "size is missing" in run("generate").err
    assert "SIZE must be a whole number" in run("generate", "six").err


def test_a_recipe_never_opens_a_file(tmp_path):
    (path := tmp_path / "layout.txt").write_text(LAYOUT)
    with pytest.raises(ValueError, match="the layout"):
        Recipe(6, layout=str(path))


@pytest.mark.slow
def test_a_layout_whose_clues_say_too_little_is_given_up_on():
    with pytest.raises(GaveUpError, match="always left too much open"):
        generate(seed=1, layout="AAAB\nCABB\nCCDB\nCDDD\n", ops="+")


@pytest.mark.parametrize(
    ("size", "options", "reason"),
    [
        (4, {"digits": "0..5"}, "takes 4 digits"),
        (4, {"digits": "6..9", "ops": "/"}, "no two of the digits 6 to 9"),
        (5, {"digits": "-2..2", "ops": "+%"}, "remainder .* not negative"),
        (5, {"ops": "+^", "hide_operators": True}, "power .* cannot be hidden"),
        (4, {"digits": "0..3", "ops": "-", "singles": 0}, "each digit d by 3 - d"),
        (4, {"symmetry": "spiral"}, "unknown symmetry"),
        (5, {"symmetry": "quarter-turn", "singles": 0}, "at least 1 single"),
        (4, {"min_singles": 3, "singles": 2}, "singles allows 2"),
        (4, {"min_singles": 17}, "cannot include 17"),
        (4, {"min_singles": 4, "regions": 4}, "cannot cover"),
        (3, {"layout": "AAA\nBBB\nCCD\n"}, "exchanging rows 1 and 2"),
        (3, {"layout": "AAB\nCCB\nDDE\n"}, "exchanging columns 1 and 2"),
        (3, {"layout": "ABA\nCCD\nEED\n"}, "r1c1 and r1c3 .* not connected"),
        (3, {"layout": ["AAB", "CC"]}, "N rows of N labels"),
        (6, {"layout": LAYOUT, "ops": "%"}, "3 cells, too many for %"),
        (6, {"layout": LAYOUT, "max_cage": 2}, "max-cage allows 2"),
        (6, {"layout": LAYOUT, "regions": 9}, "has 16 cages"),
        (6, {"layout": LAYOUT, "min_singles": 1}, "single cells is 0"),
        (6, {"layout": LAYOUT, "symmetry": "mirror"}, "does not have mirror symmetry"),
    ],
)
def test_impossible_variants_give_the_reason(size, options, reason):
    with pytest.raises(OptionError, match=reason):
        generate(size, **options)
