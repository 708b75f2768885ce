import re

import pytest

from kenken_cp import broken_rule, check
from kenken_cp.operators import Op, holds
from kenken_cp.publishing.rules_page import EXAMPLE, EXAMPLE_SOLUTION, STEPS, rules_shapes
from tests.drawing.ink import collisions, ink
from tests.support import drawn

HIDDEN = drawn("aa bb", a="3?", b="3+")
LONG_MINUS = drawn("aaa bbb ccc", a="0-", b="6+", c="6+")
SPLIT = drawn("ab ba", a="2+", b="4+")


def words(*puzzles):
    return " ".join(text for text, _ in ink(rules_shapes(puzzles, 511, 668)) if text)


def test_the_example_has_the_one_solution_shown():
    assert broken_rule(EXAMPLE, EXAMPLE_SOLUTION) is None
    assert check(EXAMPLE).solutions == (EXAMPLE_SOLUTION,)


def test_the_steps_fill_each_cell_once_and_quote_the_clue_of_each_cage_they_finish():
    cells = sorted(cell for step in STEPS for cell in step.cells)
    assert cells == [(r, c) for r in range(3) for c in range(3)]
    for step in STEPS:
        finished = [c for c in EXAMPLE.cages if c.cells[-1] in step.cells and len(c.cells) > 1]
        quoted = re.findall(r"\d[-+*/]", step.text.translate(str.maketrans("−×÷", "-*/")))
        assert quoted == [cage.clue for cage in finished]


def test_the_sample_clues_are_true():
    text = words(LONG_MINUS).translate(str.maketrans("−×÷", "-*/"))
    samples = re.findall(r"(\d+)([-+*/]) [a-z ]+\1, like (\d) and (\d)", text)
    assert len(samples) == 4
    assert all(holds(Op(op), int(target), [int(a), int(b)]) for target, op, a, b in samples)
    *digits, difference, quotient = map(
        int, re.search(r"(\d), (\d) and (\d) make (\d)- and also (\d)/", text).groups()
    )
    assert holds(Op.SUB, difference, digits)
    assert holds(Op.DIV, quotient, digits)


@pytest.mark.parametrize(
    ("puzzle", "phrase"),
    [(HIDDEN, "sign is hidden"), (LONG_MINUS, "three or more"), (SPLIT, "several pieces")],
)
def test_an_unusual_cage_is_explained_only_where_there_is_one(puzzle, phrase):
    assert phrase in words(EXAMPLE, puzzle)
    assert phrase not in words(EXAMPLE)


@pytest.mark.parametrize(("width", "height"), [(511, 717), (528, 668)])
def test_the_longest_rules_fit_the_page(width, height):
    shapes = rules_shapes([HIDDEN, LONG_MINUS, SPLIT], width, height)
    assert collisions(shapes) == []
    assert all(box.right <= width + 2 and box.bottom <= height + 2 for _, box in ink(shapes))
