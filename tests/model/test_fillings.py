from itertools import combinations, product

import pytest

from kenken_cp import Cage
from kenken_cp.model.fillings import fillings_of, has_no_filling
from kenken_cp.runtime.caches import BoundedCache
from tests.brute_force import meets

SHAPES = [
    [(2, 2), (2, 3)],
    [(0, 0), (1, 1)],
    [(0, 1), (1, 0), (1, 1)],
    [(0, 0), (0, 1), (1, 1), (1, 2)],
]


@pytest.mark.parametrize("op", "+-*/?")
@pytest.mark.parametrize("cells", SHAPES)
def test_fillings_are_those_that_meet_the_clue_and_the_lines(op, cells):
    lines = [
        (i, j)
        for (i, a), (j, b) in combinations(enumerate(cells), 2)
        if a[0] == b[0] or a[1] == b[1]
    ]
    rows = [
        digits
        for digits in product(range(1, 6), repeat=len(cells))
        if all(digits[i] != digits[j] for i, j in lines)
    ]
    for target in range(21):
        fillings = fillings_of(Cage(op, target, cells), 5)
        assert fillings.all_listed == [row for row in rows if meets(op, target, row)]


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
    assert fillings_of(cage, 12) is None
    assert has_no_filling(cage, 12) is expected


def test_a_cache_starts_afresh_when_full():
    cache = BoundedCache(megabytes=1)
    for key in range(100):
        assert cache.store(key, -key, 300_000) == -key
        assert key in cache
        assert len(cache) <= 3
