"""A prompt states, and a score judges, houses, givens and cages without repeats."""

from dataclasses import replace
from itertools import permutations

import pytest

from kenken_cp import Cage, Puzzle, broken_rule, prompt, score_answer
from kenken_cp.core.geometry import boxes_of, diagonals_of

CAGE = Cage("+", 7, [(1, 1), (1, 2), (2, 1)])
KILLER = Puzzle(4, [CAGE], houses=boxes_of(4), cage_repeats=False)
SUDOKU = Puzzle(4, [], houses=boxes_of(4), givens=[[1, 0, 0, 0], [0] * 4, [0] * 4, [0, 0, 0, 2]])
PUZZLES = [
    KILLER,
    SUDOKU,
    replace(KILLER, houses=()),
    replace(KILLER, houses=[*diagonals_of(4), [(0, 1), (1, 0)]], cage_repeats=True),
]


def latin_squares(rows=()):
    if len(rows) == 4:
        yield rows
        return
    for row in permutations(range(1, 5)):
        if all(a != b for other in rows for a, b in zip(row, other, strict=True)):
            yield from latin_squares((*rows, row))


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_only_a_solution_gets_full_marks(puzzle):
    for grid in list(latin_squares())[::5]:
        score = score_answer(puzzle, "\n".join(" ".join(map(str, row)) for row in grid))
        assert score == 1 if broken_rule(puzzle, grid) is None else score < 0.5


def test_the_prompt_states_the_rules():
    killer, sudoku = prompt(KILLER), prompt(SUDOKU)
    assert "4x4 killer sudoku" in killer
    assert "No digit may repeat within a cage." in killer
    assert "Box 2: r1c3 r1c4 r2c3 r2c4\n" in killer
    assert "r1c1 = 1, r4c4 = 2\n" in sudoku
    assert "cage" not in sudoku.lower()
