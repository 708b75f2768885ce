"""Small puzzles with each kind of house."""

from dataclasses import replace

from kenken_cp import Cage, Puzzle
from kenken_cp.core.geometry import boxes_of
from kenken_cp.core.rules import as_rules, with_rules
from tests.support import drawn

SOLUTION = ((1, 2, 3, 4), (3, 4, 1, 2), (4, 3, 2, 1), (2, 1, 4, 3))
SUMS = drawn("abbc aadc eddf eeff", a="8+", b="5+", c="6+", d="6+", e="7+", f="8+")
KILLER = with_rules(SUMS, as_rules("killer"))
BOXED = with_rules(SUMS, as_rules("boxes"))
DIAGONAL = with_rules(SUMS, as_rules("diagonals,no-repeats"))
GIVENS = [
    [1, None, None, None],
    [None, None, None, 2],
    [None, 3, None, None],
    [None, None, 4, None],
]
SUDOKU = Puzzle(4, [], houses=boxes_of(4), givens=GIVENS)
# A cage without a sum, and a house that crosses a cage.
PARTLY_CAGED = replace(
    SUDOKU,
    cages=[Cage("+", 8, [(0, 0), (1, 0), (1, 1)])],
    houses=[*boxes_of(4), [(2, 3), (3, 2), (3, 3)], [(1, 1), (1, 2), (2, 1), (2, 2)]],
    cage_repeats=False,
)
