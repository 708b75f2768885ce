import pytest

from kenken_cp import broken_rule
from tests.support import drawn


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
