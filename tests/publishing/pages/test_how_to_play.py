import re
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kenken_cp import Cage, Puzzle, broken_rule, check
from kenken_cp.core.operators import ARITHMETIC, Op, holds, visible_operators
from kenken_cp.publishing.design import PrintOptions
from kenken_cp.publishing.pages.column import Column
from kenken_cp.publishing.pages.how_to_play import write_rules
from kenken_cp.publishing.pages.worked_example import KILLER as EXAMPLE
from kenken_cp.publishing.pages.worked_example import sample_of, worked_example
from tests.drawing.ink import ink
from tests.drawing.samples import BOXED, DIAGONAL, KILLER, SUDOKU
from tests.support import drawn

SUMS = drawn("aab ccb ddd", a="3+", b="4+", c="5+", d="6+")
HIDDEN = drawn("aa bb", a="3?", b="3+")
LONG_MINUS = drawn("aaa bbb ccc", a="0-", b="6+", c="6+")
SPLIT = drawn("ab ba", a="2+", b="4+")
TABLES = Puzzle(4, [Cage("*", 3024, [(r, c) for c in range(4)]) for r in range(4)], digits="6..9")

digit_sets = st.lists(st.integers(0, 12), min_size=3, max_size=6, unique=True).map(sorted)


def words(*puzzles):
    column = Column(PrintOptions().design, 500)
    write_rules(column, puzzles)
    return " ".join(text for text, _ in ink(column.figure().shapes) if text)


@given(digit_sets, st.lists(st.sampled_from([*visible_operators(), Op.HIDDEN]), unique=True))
def test_an_example_uses_only_what_it_is_given_and_its_steps_are_sound(digits, operators):
    puzzle = worked_example(tuple(digits), operators)
    if puzzle is None:
        assert Op.ADD not in operators
        return
    _, second, middle = puzzle.solution[0]
    assert broken_rule(puzzle, puzzle.solution) is None
    assert set(puzzle.digits) <= set(digits)
    assert {cage.op for cage in puzzle.cages} <= {*operators, Op.GIVEN}
    (cage,) = (cage for cage in puzzle.cages if cage.cells == ((1, 0), (2, 0)))
    pairs = [set(p) for p in combinations(puzzle.digits, 2) if holds(cage.op, cage.target, p)]
    assert pairs == [{middle, second}]


def test_the_steps_of_the_example_name_its_clues_and_end_with_a_full_grid():
    steps = words(SUMS).partition("A worked example")[2]
    assert re.search(r"Step 2 Only 2 and 3 make 5\+.* That makes 4\+\.", steps)
    assert "1 3 2 3 2 1 2 1 3 Step 4" in steps


def test_the_usual_example_is_on_1_2_3_and_shows_all_four_operators():
    puzzle = worked_example((1, 2, 3, 4), ARITHMETIC)
    assert puzzle.digits == (1, 2, 3)
    assert {cage.op for cage in puzzle.cages} == {*ARITHMETIC, Op.GIVEN}


@pytest.mark.parametrize("op", visible_operators())
@pytest.mark.parametrize("digits", [(1, 2, 3, 4), (0, 1, 2), (2, 3, 6, 9)])
def test_a_sample_clue_is_true(op, digits):
    left, right, target = sample_of(op, digits)
    assert {left, right} <= set(digits)
    assert holds(op, target, [left, right])


def test_only_the_books_operators_are_shown():
    assert set(re.findall("[+−×÷%^|]", words(SUMS))) == {"+"}
    assert set(re.findall("[+−×÷%^|]", words(SUMS, drawn("aa bb", a="1%", b="3|")))) == set("+%|")
    assert set(re.findall("[+−×÷%^|]", words(HIDDEN))) == set("+−×÷")


def test_only_the_books_digits_are_shown():
    text = words(TABLES)
    assert "The digits are 6 to 9" in text
    assert set(re.findall(r"(?<!Step )\b\d\b", text)) == set("6789")


@pytest.mark.parametrize(
    ("puzzle", "phrase"),
    [
        (HIDDEN, "sign is hidden"),
        (LONG_MINUS, "three or more"),
        (SPLIT, "several pieces"),
        (TABLES, "lists them underneath"),
        (drawn("aa bb", digits="0..1", a="0/", b="1+"), "one digit is 0"),
        (drawn("aa bb", digits="-2..-1", a="-3+", b="2*"), "the result must be −3"),
        (drawn("aa bb", a="3|", b="3+"), "5 is 101"),
        (drawn("aaa bbb ccc", a="8^", b="6+", c="6+"), "2^3^2 is 2^9"),
    ],
)
def test_the_unusual_is_explained_only_where_it_occurs(puzzle, phrase):
    assert phrase in words(SUMS, puzzle)
    assert phrase not in words(SUMS)


def test_a_book_that_hides_every_sign_points_to_none():
    all_hidden = words(drawn("aa bb", a="3?", b="3?"))
    assert "The sign after" not in all_hidden
    assert all_hidden.index("is hidden") < all_hidden.index("Add the digits")
    assert "The sign after" in words(HIDDEN)
    assert all_hidden.count("is hidden") == words(HIDDEN).count("is hidden") == 1


def test_the_killer_example_has_only_its_stored_solution():
    assert check(EXAMPLE).solutions == (EXAMPLE.solution,)


def test_a_book_of_killers_has_their_rules_alone():
    text = words(KILLER)
    assert "Each box" in text
    assert "No digit repeats in a cage" in text
    assert not re.search("sign|may repeat|Heavy lines divide|[+×]", text)


def test_each_kind_in_a_mixed_book_has_its_own_rules():
    text = words(KILLER, SUMS, BOXED, SUDOKU, DIAGONAL)
    order = (
        "Cage puzzles .* diagonal .* Heavy lines divide .* says so underneath.* The sign after .* "
        "Dashed cages .* must make .* may repeat .* "
        "Killer sudoku .* add up .* No digit repeats .* Sudoku .* already printed"
    )
    assert re.search(order, text)
