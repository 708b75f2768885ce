import math
from itertools import product

import pytest

from kenken_cp import Op, broken_rule
from kenken_cp.model.forms import equations, most_repeats, readings
from kenken_cp.operators import holds
from tests.brute_force import meets
from tests.support import drawn


@pytest.mark.parametrize(
    ("op", "target", "digits", "expected"),
    [
        ("-", 0, [1, 3, 2], True),
        ("-", 2, [1, 6, 3], True),
        ("-", 2, [3, 3, 4], False),
        ("/", 1, [2, 6, 3], True),
        ("/", 2, [5, 2], False),
        ("/", 0, [2, 3], False),
        ("?", 2, [4, 2], True),
        ("?", 5, [4, 2], False),
        ("*", 19**22, [19] * 22, True),
        ("*", 19**22 + 1, [19] * 22, False),
    ],
)
def test_holds(op, target, digits, expected):
    assert holds(Op(op), target, digits) is expected


@pytest.mark.parametrize("op", "+-*/?")
@pytest.mark.parametrize("cell_count", [2, 3, 4])
def test_readings_and_equations_restate_the_operators(op, cell_count):
    size = 4
    for target in range(19):
        options = readings(Op(op), target, size, cell_count)
        for digits in product(range(1, size + 1), repeat=cell_count):
            possible = [r for r in options if not r.largest or r.largest in digits]
            by_total = any(
                (math.prod if r.multiplies else sum)(digits) == r.total for r in possible
            )
            by_equations = any(
                all(
                    sum(weights[d] for d in digits) == total
                    for weights, total in equations(r, size)
                )
                for r in possible
            )
            assert by_total == by_equations == meets(op, target, digits), (target, digits)


@pytest.mark.parametrize(
    ("grid", "rule"),
    [
        ([[1, 2], [2, 1]], None),
        ([[1, 1], [2, 2]], "row 1 holds 1 more than once"),
        ([[1, 2], [1, 2]], "column 1 holds 1 more than once"),
        ([[2, 1], [1, 2]], "cage 1 (1 at r1c1) is not met by 2"),
        ([[1, 3], [3, 1]], "the grid has 3 at r1c2; expected 1 to 2"),
        ([[1, 2]], "the grid must have 2 rows of 2 digits"),
    ],
)
def test_the_checker_names_the_rule(grid, rule):
    assert broken_rule(drawn("ab bb", a="1", b="5+"), grid) == rule


def test_most_repeats_is_a_matching_and_not_a_count_of_lines():
    cross = [(0, 1), (1, 0), (1, 1), (1, 2), (2, 1)]
    assert most_repeats(cross) == 2
    assert most_repeats([(0, 0), (0, 1), (1, 0)]) == 2
    assert most_repeats([(0, 0), (0, 1), (0, 2)]) == 1
