from itertools import combinations, combinations_with_replacement, product

import pytest

from kenken_cp import Cage
from kenken_cp.core.geometry import most_repeats
from kenken_cp.core.operators import Op
from kenken_cp.model.cages import CageModel
from kenken_cp.model.fillings import choices_of
from kenken_cp.model.forms import equations, forms_of
from kenken_cp.model.masks import digit_set
from kenken_cp.runtime.caches import BoundedCache
from tests.brute_force import meets
from tests.strategies import operators_for

DIGIT_SETS = [(1, 2, 3, 4, 5), (0, 1, 2, 3), (-2, -1, 0, 1, 2), (-6, -3, 2, 4), (0, 2, 3, 7)]
SHAPES = [
    [(2, 2), (2, 3)],
    [(0, 0), (1, 1)],
    [(0, 1), (1, 0), (1, 1)],
    [(0, 0), (0, 1), (1, 1), (1, 2)],
]


@pytest.mark.parametrize("digits", DIGIT_SETS)
@pytest.mark.parametrize("cells", SHAPES)
def test_fillings_are_those_that_meet_the_clue_and_the_lines(digits, cells):
    lines = [
        (i, j)
        for (i, a), (j, b) in combinations(enumerate(cells), 2)
        if a[0] == b[0] or a[1] == b[1]
    ]
    rows = [
        row for row in product(digits, repeat=len(cells)) if all(row[i] != row[j] for i, j in lines)
    ]
    for op, target in product(operators_for(len(cells), digits), range(min(digits[0], 0) * 4, 21)):
        cage = CageModel(Cage(op, target, cells), digit_set(digits))
        listed = [tuple(digits[index] for index in row) for row in cage.fillings.all_listed]
        assert listed == [row for row in rows if meets(op, target, row)], (op, target)
        every = combinations_with_replacement(range(len(digits)), len(cells))
        choices = {each for each in every if meets(op, target, [digits[index] for index in each])}
        assert choices_of(*cage.clue[:4]) == choices, (op, target)
        if cage.forms is None:
            unlined = product(digits, repeat=len(cells))
            assert cage.rough_filling_count == sum(meets(op, target, row) for row in unlined)
        assert cage.is_hopeless == (not listed)
        assert cage.forms is None or cage.forms or not listed


@pytest.mark.parametrize("digits", DIGIT_SETS)
@pytest.mark.parametrize("cell_count", [2, 3, 4])
def test_the_equations_restate_the_operators(digits, cell_count):
    known = digit_set(digits)
    for op, target in product("+-*/?", range(min(digits[0], 0) * 4, 19)):
        forms = forms_of(Op(op), target, cell_count, known)
        systems = [(form.held, equations(form, cell_count, known)) for form in forms]
        for row in combinations_with_replacement(digits, cell_count):
            indices = [digits.index(digit) for digit in row]
            assert meets(op, target, row) == any(
                all(sum(weights[i] for i in indices) in totals for weights, totals in system)
                for held, system in systems
                if held is None or held in row
            ), (op, target, row)


def test_most_repeats_is_a_matching_and_not_a_count_of_lines():
    assert most_repeats(((0, 1), (1, 0), (1, 1), (1, 2), (2, 1))) == 2
    assert most_repeats(((0, 0), (0, 1), (1, 0))) == 2
    assert most_repeats(((0, 0), (0, 1), (0, 2))) == 1


@pytest.mark.parametrize(
    ("op", "target", "expected"),
    [
        ("+", 54, True),
        ("+", 55, False),
        ("*", 13 * 10**6, True),
        ("-", 0, True),
        ("*", 10**7, False),
    ],
)
def test_a_large_cage_is_judged_without_a_list(op, target, expected):
    cage = Cage(op, target, [(0, column) for column in range(10)])
    model = CageModel(cage, digit_set(tuple(range(1, 13))))
    assert model.fillings is None
    assert model.is_hopeless is expected


def test_a_cache_starts_afresh_when_full():
    cache = BoundedCache(megabytes=1)
    for key in range(100):
        assert cache.store(key, -key, 300_000) == -key
        assert key in cache
        assert len(cache) <= 3
