"""An operator is one entry in the table."""

import math

import pytest

from kenken_cp import Cage, Puzzle, broken_rule, check, dumps, explain, generate, parse, solve
from kenken_cp.core.operators import OPERATORS, Operator
from kenken_cp.encoders import cnf
from kenken_cp.solving.backends.registry import BACKENDS
from tests.brute_force import all_solutions
from tests.strategies import random_puzzle

COMPLETE = [name for name in BACKENDS if name not in ("local", "min-conflicts")]


@pytest.fixture(autouse=True)
def gcd(monkeypatch):
    entry = Operator(
        name="greatest common divisor",
        rule="The target is the largest number that divides all the digits.",
        sign="g",
        value=lambda digits: math.gcd(*digits),
    )
    monkeypatch.setitem(OPERATORS, "g", entry)


def with_gcds(seed):
    """Every other cage has the new operator, and in some puzzles the first target is wrong."""
    puzzle = random_puzzle(4, seed)
    cages = list(puzzle.cages)
    for index in range(0, len(cages), 2):
        cells = cages[index].cells
        target = math.gcd(*[puzzle.solution[row][column] for row, column in cells])
        cages[index] = Cage("g", target + (index == 0 and seed % 3 == 0), cells)
    return Puzzle(4, cages)


@pytest.mark.parametrize("backend", COMPLETE)
@pytest.mark.slow
def test_every_complete_backend_agrees_with_the_judge(backend, monkeypatch):
    counts = set()
    for seed in range(12):
        monkeypatch.setattr(cnf, "_MOST_SELECTORS", seed % 2 * 1500)
        puzzle = with_gcds(seed)
        expected = all_solutions(puzzle)
        result = solve(puzzle, backend=backend, limit=600)
        assert (sorted(result.solutions), result.complete) == (sorted(expected), True)
        counts.add(min(len(expected), 2))
    assert counts == {0, 1, 2}


def test_the_checker_knows_it():
    cages = [Cage("g", 2, [(0, 0), (0, 1)]), Cage("g", 1, [(1, 0), (1, 1)])]
    broken = broken_rule(Puzzle(2, cages, digits=[2, 4]), [[2, 4], [4, 2]])
    assert broken == "cage 2 (1g at r2c1) is not met by 4 2"


def test_the_generator_makes_unique_puzzles_with_it():
    for seed in range(4):
        puzzle = generate(5, seed=seed, ops="+g")
        assert any(cage.op == "g" for cage in puzzle.cages)
        assert all_solutions(puzzle) == {puzzle.solution}
        assert check(puzzle, backend="cpsat").status == explain(puzzle).status == "unique"
        assert parse(dumps(puzzle, "json")) == puzzle
