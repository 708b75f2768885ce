import os
from collections import Counter
from itertools import combinations, islice
from random import Random

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from kenken_cp import (
    GaveUpError,
    LimitError,
    OptionError,
    broken_rule,
    check,
    generate,
    grade,
    parse,
)
from kenken_cp.core.errors import WrongAnswerError
from kenken_cp.generation.duplicates import DuplicateFilter
from kenken_cp.generation.generator import PROVING_BACKENDS, admitted_puzzles
from kenken_cp.generation.parts.squares import random_square
from kenken_cp.generation.recipe import Recipe
from kenken_cp.logic.levels import LEVELS
from kenken_cp.runtime.deadline import NO_DEADLINE
from kenken_cp.solving.backends.registry import backend_class
from tests.brute_force import all_solutions
from tests.support import run_process

seeds = st.integers(0, 2**64)


@given(st.sampled_from([5, 4, 3, 2, 1]), seeds)
def test_every_puzzle_has_exactly_one_solution(size, seed):
    puzzle = generate(size, seed=seed)
    assert all_solutions(puzzle) == {puzzle.solution}


@pytest.mark.parametrize(("size", "count"), [(3, 30), (4, 30), (6, 30), (9, 10), (20, 1)])
@pytest.mark.slow
def test_the_defaults_are_what_a_newspaper_prints(size, count):
    for seed in range(count):
        puzzle = generate(size, seed=seed)
        ops = Counter(cage.op for cage in puzzle.cages)
        assert not puzzle.warnings
        assert ops.pop("=", 0) <= (size + 1) // 2
        assert set(ops) == set("+-*/")
        assert 2 * max(ops.values()) <= len(puzzle.cages)
        assert size == 3 or size * size / len(puzzle.cages) >= 2.2
        assert all(len(cage.cells) <= (2 if cage.op in "-/" else 4) for cage in puzzle.cages)


def test_an_independent_backend_agrees_that_a_large_puzzle_is_unique():
    assert check(generate(16, seed=1), backend="sat").status == "unique"


def test_a_pair_that_divides_sometimes_gets_a_difference():
    ops = Counter()
    for seed in range(30):
        puzzle = generate(6, seed=seed)
        for cage in puzzle.cages:
            low, *high = sorted(puzzle.solution[r][c] for r, c in cage.cells)
            ops[cage.op] += len(high) == 1 and high[0] % low == 0
    assert ops["/"] > ops["-"] > ops["/"] / 5


@pytest.mark.slow
def test_every_latin_square_of_size_4_comes_out():
    rng = Random(1)
    assert len({tuple(random_square((1, 2, 3, 4), rng, NO_DEADLINE)) for _ in range(12_000)}) == 576


def test_squares_are_not_shuffled_cyclic_ones():
    """A cyclic square of odd size has no a b / b a rectangle, however it is shuffled."""

    def has_rectangle(grid):
        pairs = [set(zip(a, b, strict=True)) for a, b in combinations(grid, 2)]
        return any((y, x) in pair for pair in pairs for x, y in pair)

    assert all(has_rectangle(generate(9, seed=seed).solution) for seed in range(10))


@pytest.mark.slow
@settings(max_examples=40)
@given(
    st.integers(3, 4),
    seeds,
    st.sampled_from(["+-*/", "+", "*", "-", "/", "+*", "+-", "*/"]),
    st.none() | st.integers(1, 6),
    st.none() | st.integers(0, 6),
    st.none() | st.integers(4, 12),
    st.booleans(),
)
def test_options_are_honoured_or_refused(size, seed, ops, max_cage, singles, regions, hide):
    options = {"ops": ops, "max_cage": max_cage, "singles": singles, "regions": regions}
    try:
        puzzle = generate(size, seed=seed, hide_operators=hide, timeout=0, **options)
    except (OptionError, GaveUpError):
        reject()  # so that it does not count as an example
    sizes = [len(cage.cells) for cage in puzzle.cages]
    assert {cage.op for cage in puzzle.cages} <= {"=", *("?" if hide else ops)}
    assert max_cage is None or max(sizes) <= max_cage
    assert singles is None or sizes.count(1) <= singles
    assert regions is None or len(sizes) == regions
    assert not puzzle.warnings
    assert all_solutions(puzzle) == {puzzle.solution}


@pytest.mark.parametrize(
    "options",
    [
        *[{"ops": ops} for ops in ["+", "-", "*", "/", "+-", "*/", "-/"]],
        {"ops": "*", "max_cage": 2},
        {"ops": "+", "max_cage": 2, "singles": 0},
        {"singles": 0},
        {"max_cage": 1},
        {"max_cage": 7},
        {"hide_operators": True},
        {"regions": 10},
        {"regions": 12, "max_cage": 3},
        {"regions": 18, "singles": 0},
        {"regions": 30},
    ],
    ids=str,
)
def test_options_that_can_be_met_are_met(options):
    assert check(generate(6, seed=1, **options), backend="sat").status == "unique"


@pytest.mark.parametrize("options", [{"regions": 2}, {"ops": "-"}, {"ops": "/"}, {"max_cage": 2}])
def test_the_few_2x2_puzzles_are_found(options):
    assert len(all_solutions(generate(2, seed=1, **options))) == 1


def test_division_alone_on_a_large_grid():
    assert {cage.op for cage in generate(40, seed=0, ops="/").cages} == {"/", "="}


@pytest.mark.parametrize(
    ("size", "options", "reason"),
    [
        (2, {"ops": "+", "max_cage": 2, "singles": 0}, "exchanging 1 and 2"),
        (5, {"max_cage": 2, "singles": 0}, "at least 1 single"),
        (4, {"ops": "-", "singles": 0}, "replacing each digit"),
        (6, {"ops": "-", "singles": 1}, "replacing each digit"),
        (9, {"ops": "/", "singles": 5}, "at least 9 single"),
        (4, {"regions": 17}, "cannot make 17 regions"),
        (4, {"regions": 3, "max_cage": 5}, "cannot cover 16 cells"),
        (4, {"regions": 1}, "every Latin square"),
        (4, {"backend": "local"}, "must be one of auto, cpsat, sat"),
        (4, {"seed": 10**5000}, "at most 4,300 digits"),
        (4, {"index": -1}, "at least 0"),
        (4, {"ops": "&"}, "ops must be"),
        (4, {"difficulty": "nightmare"}, "unknown difficulty"),
        (4, {"difficulty": "hard", "unique": False}, "needs a unique solution"),
    ],
)
def test_impossible_options_give_the_reason(size, options, reason):
    with pytest.raises(OptionError, match=reason):
        generate(size, **options)


@pytest.mark.parametrize(("size", "unique"), [(0, True), (65, True), (257, False)])
def test_size_limits(size, unique):
    with pytest.raises(LimitError):
        generate(size, unique=unique)


@pytest.mark.parametrize(("size", "regions"), [(20, 39), (128, 255), (64, 1)])
def test_large_cages_never_overflow(size, regions):
    puzzle = generate(size, seed=1, unique=False, regions=regions)
    assert len(puzzle.cages) == regions
    assert not puzzle.warnings
    assert broken_rule(puzzle, puzzle.solution) is None


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("size", [4, 6, 9, 12])
@pytest.mark.slow
def test_a_puzzle_has_exactly_the_level_asked_for(size, level):
    result = grade(generate(size, seed=size, difficulty=level))
    assert (result.status, result.level) == ("unique", level)


@pytest.mark.parametrize("level", LEVELS[3:])
@pytest.mark.slow
def test_the_hardest_4x4s_have_their_level_and_differ_in_their_cages(level):
    puzzles = [generate(4, seed=seed, difficulty=level) for seed in range(4)]
    assert {grade(puzzle).level for puzzle in puzzles} == {level}
    assert len({tuple(cage.cells for cage in puzzle.cages) for puzzle in puzzles}) == 4


@pytest.mark.slow
def test_a_level_that_is_not_found_is_never_replaced_by_an_easier_one():
    with pytest.raises(GaveUpError, match="no hard 4x4 puzzle"):
        generate(4, seed=1, difficulty="hard", min_singles=12)


@pytest.mark.parametrize("level", LEVELS[2:])
@pytest.mark.parametrize("caught_as", [OptionError, GaveUpError])
def test_a_level_that_no_3x3_has_is_refused_at_once(level, caught_as):
    with pytest.raises(caught_as, match=f"no {level} 3x3 puzzle exists"):
        Recipe(3, difficulty=level)


def test_every_unique_3x3_among_many_random_ones_is_easy_or_medium():
    drafts = (generate(3, seed=seed, unique=False, regions=2 + seed % 4) for seed in range(300))
    assert {grade(puzzle).level for puzzle in drafts} == {None, "easy", "medium"}


@pytest.mark.parametrize("seed", [3, 6, 7])
def test_there_are_always_ten_different_medium_3x3s(seed):
    with DuplicateFilter() as duplicates:
        puzzles = list(
            islice(admitted_puzzles(Recipe(3, difficulty="medium"), seed, duplicates), 10)
        )
    assert [grade(puzzle).level for puzzle in puzzles] == ["medium"] * 10


@pytest.mark.parametrize("backend", PROVING_BACKENDS)
def test_the_last_word_is_the_backends_blocked_second_solve(monkeypatch, backend):
    assert generate(5, seed=1, backend=backend) == generate(5, seed=1)
    monkeypatch.setattr("kenken_cp.generation.generator.repair", lambda *_: True)
    with pytest.raises(WrongAnswerError, match="second solution"):
        generate(5, seed=1, regions=7, ops="+", backend=backend)


@pytest.mark.parametrize("backend", ["cpsat", "sat"])
def test_the_backend_asked_for_is_the_one_that_solves(monkeypatch, run, backend):
    blocked = []
    monkeypatch.setattr(backend_class(backend), "block", lambda _, grid: blocked.append(grid))
    monkeypatch.setattr(backend_class(backend), "find", lambda _: None)
    out = run("generate", 4, "-s", "--backend", backend).out
    assert blocked == [parse(out).solution]


@pytest.mark.slow
def test_the_same_seed_gives_the_same_bytes_in_any_process():
    arguments = [
        "generate",
        7,
        "--seed",
        5,
        "--count",
        2,
        "--difficulty",
        "hard",
        "--rules",
        "jigsaw",
    ]
    first, second = (
        run_process(*arguments, env={**os.environ, "PYTHONHASHSEED": salt}) for salt in "12"
    )
    assert first == second
    assert first.code == 0
