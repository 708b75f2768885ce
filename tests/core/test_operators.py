from itertools import combinations, combinations_with_replacement

import pytest

from kenken_cp import Cage, LimitError, Op, Puzzle, PuzzleError, check, solve
from kenken_cp.core.digits import as_digits, digits_text
from kenken_cp.core.operators import holds, results
from tests.brute_force import targets
from tests.strategies import operators_for
from tests.support import drawn


@pytest.mark.parametrize(
    ("op", "target", "digits", "expected"),
    [
        ("-", 0, [1, 3, 2], True),
        ("-", 2, [1, 6, 3], True),
        ("-", 2, [3, 3, 4], False),
        ("-", -3, [-1, 2], True),
        ("-", 3, [-1, 2], True),
        ("/", 1, [2, 6, 3], True),
        ("/", 2, [5, 2], False),
        ("/", 0, [2, 3], False),
        ("/", 0, [2, 0], True),
        ("/", 0, [2, 0, 0], False),
        ("/", -2, [-1, 2], True),
        ("?", 2, [4, 2], True),
        ("?", 5, [4, 2], False),
        ("?", 16, [4, 2], False),
        ("*", 19**22, [19] * 22, True),
        ("*", 19**22 + 1, [19] * 22, False),
        ("%", 3, [3, 0], False),
        ("%", 0, [3, 0], True),
        ("^", 2**16, [2, 2, 4], True),
        ("^", 1, [0, 0], False),
        ("^", 1, [0, 5], True),
        ("^", 1, [9, 9, 9, 1], True),
        ("^", 9, [9, 9, 9, 1], True),
        ("^", 9**9, [9, 9, 9], False),
        ("|", 7, [4, 2, 3], True),
    ],
)
def test_holds(op, target, digits, expected):
    assert holds(Op(op), target, digits) is expected


def test_the_publishers_counts_of_pairs():
    def count(op, target):
        return sum(holds(op, target, pair) for pair in combinations(range(1, 9), 2))

    assert [count(Op.MOD, target) for target in range(8)] == [12, 16, 11, 7, 4, 3, 2, 1]
    assert count(Op.OR, 7) == 12


@pytest.mark.parametrize("digits", [range(5), range(-3, 3)])
@pytest.mark.parametrize("cell_count", [2, 3, 4])
def test_each_operator_means_what_the_judge_says(digits, cell_count):
    for op in operators_for(cell_count, digits):
        for row in combinations_with_replacement(digits, cell_count):
            short = {target for target in results(Op(op), row) if target < 2**300}
            assert short == {target for target in targets(op, row) if target < 2**300}, (op, row)


def test_a_tower_too_long_for_any_target_has_no_result():
    assert results(Op.POW, [999, 998, 997, 996]) == set()
    assert max(results(Op.POW, [2, 2, 13])) == 2 ** (2**13)


@pytest.mark.parametrize(("op", "count"), [("%", 3), ("^", 5), ("|", 7)])
def test_an_operator_goes_only_on_its_cages(op, count):
    with pytest.raises(PuzzleError, match=f"has {count} cells, but a .* at most {count - 1}"):
        Cage(op, 1, [(0, column) for column in range(count)])


def test_negative_numbers_go_only_where_the_rules_allow():
    with pytest.raises(PuzzleError, match="cannot be negative unless a digit is"):
        drawn("aa bb", a="-1-", b="1-", digits="0..1")
    with pytest.raises(PuzzleError, match="a remainder needs digits that are not negative"):
        drawn("aa bb", a="0%", b="1-", digits="-1..0")


@pytest.mark.parametrize(
    ("text", "digits"),
    [
        ("0..3", (0, 1, 2, 3)),
        ("0-3", (0, 1, 2, 3)),
        ("-2..0", (-2, -1, 0)),
        ("-3--1", (-3, -2, -1)),
        ("−1 – 1", (-1, 0, 1)),
        ("7, 2,3", (2, 3, 7)),
        ("-5 -1", (-5, -1)),
    ],
)
def test_digits_as_typed(text, digits):
    assert as_digits(text) == digits == as_digits(digits_text(digits))


@pytest.mark.parametrize(
    ("digits", "words"),
    [
        ("3..0", "expected such as"),
        ("1,1", "1 twice"),
        ("0..2", "takes 2 digits, but 0..2 has 3"),
        ([0, 1000], "from -999 to 999"),
        ("1..999999999", "from -999 to 999"),
        (5, "a list of numbers"),
        ([0, 1.5], "whole number"),
    ],
)
def test_bad_digits(digits, words):
    with pytest.raises(PuzzleError, match=words):
        drawn("aa bb", a="1-", b="1-", digits=digits)


def test_the_digits_are_part_of_equality_and_decide_what_is_empty():
    usual, other = (drawn("aa bb", a="1-", b="1-", digits=digits) for digits in ("1..2", "0..1"))
    assert usual == drawn("aa bb", a="1-", b="1-") != other
    assert Puzzle(2, usual.cages, grid=[[None, 0], [1, 0]]).grid == ((0, 0), (1, 0))
    assert Puzzle(2, usual.cages, digits=[0, 1], grid=[[None, 0], [0, 1]]).grid[0] == (None, 0)


@pytest.mark.parametrize("backend", ["auto", "cpsat", "sat", "mac"])
@pytest.mark.parametrize(("op", "target", "count"), [("|", 31, 6), ("^", 64, 4)])
def test_a_cage_too_large_to_list_is_refused_by_its_limit(backend, op, target, count):
    cells = [divmod(cell, 30) for cell in range(900)]
    puzzle = Puzzle(30, [Cage(op, target, cells[:count]), Cage("+", 13_000, cells[count:])])
    for function in solve, check:
        with pytest.raises(LimitError, match=r"cage 1 \(.* is too large.* limit of 300,000"):
            function(puzzle, backend=backend)
