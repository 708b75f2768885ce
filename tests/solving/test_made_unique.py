from dataclasses import replace

import pytest
from hypothesis import given, settings

from kenken_cp import Cage, Puzzle, broken_rule, check, dumps, generate, parse
from kenken_cp.core.puzzle import clues_only, given_digits
from kenken_cp.solving.diagnosis import ambiguous
from tests.brute_force import all_solutions
from tests.strategies import random_sudoku, solvable_puzzles
from tests.support import drawn

pytestmark = pytest.mark.slow

NO_FIX = drawn("ABBB ABCD EEDD FEGG", A="4/", B="10+", C="3", D="7+", E="12*", F="3", G="3-")


def test_two_changes_where_one_is_not_enough(clock):
    result = check(NO_FIX)
    assert (len(all_solutions(NO_FIX)), result.fix) == (4, None)
    (solution,) = all_solutions(result.made_unique)
    assert solution in all_solutions(NO_FIX)
    assert len(set(NO_FIX.cages) - set(result.made_unique.cages)) <= 2
    assert "the puzzle has exactly one solution" in result.message


def test_it_is_a_json_puzzle_in_the_record(clock):
    result = check(NO_FIX)
    assert dumps(parse(result.to_json()["made_unique"]), "json") == dumps(
        result.made_unique, "json"
    )
    assert "made_unique" not in check(NO_FIX, diagnose=False).to_json()


def test_a_fix_never_cuts_a_cage_in_two():
    puzzle = drawn("AAAB CCBB DEEB DFFF", A="12*", B="8+", C="4/", D="6*", E="2-", F="8+")
    unique = check(puzzle).made_unique
    assert (unique.warnings, len(all_solutions(unique))) == ((), 1)


@settings(max_examples=40)
@given(solvable_puzzles(min_size=2, max_size=4, largest_cage=12, variants=True))
def test_every_ambiguous_puzzle_gets_one(puzzle):
    solutions, result = all_solutions(puzzle), check(clues_only(puzzle))
    assert (result.made_unique is None) == (len(solutions) == 1)
    if len(solutions) > 1:
        (solution,) = all_solutions(result.made_unique)
        assert solution in solutions
        assert result.made_unique.warnings == ()


@pytest.mark.parametrize("seed", range(30))
def test_the_rules_stay_and_a_killer_keeps_to_sums(seed):
    puzzle = clues_only(random_sudoku(4, seed, largest_cage=7))
    puzzle = replace(puzzle, cages=puzzle.cages[: seed % 4], houses=puzzle.houses[:1])
    solutions, unique = all_solutions(puzzle), check(puzzle).made_unique or puzzle
    (solution,) = all_solutions(unique)
    assert solution in solutions
    assert (unique.houses, unique.cage_repeats) == (puzzle.houses, puzzle.cage_repeats)
    assert given_digits(puzzle).items() <= given_digits(unique).items()
    if all(cage.op in "+=" for cage in puzzle.cages):
        assert all(cage.op in "+=" for cage in unique.cages)


@pytest.mark.parametrize("options", [{"regions": 1}, {"regions": 9}, {"ops": "+", "singles": 0}])
def test_even_the_loosest_9x9(options):
    puzzle = generate(9, seed=1, unique=False, **options)
    verdict = check(check(puzzle).made_unique, backend="sat")
    assert verdict.status == "unique"
    assert broken_rule(puzzle, verdict.solutions[0]) is None


def test_on_a_large_grid_it_says_why_there_is_none(monkeypatch):
    monkeypatch.setattr(ambiguous, "_SECONDS_FOR_LARGE", 1e-6)
    square = generate(10, seed=1, unique=False).solution
    rows = [Cage("+", 55, [(row, column) for column in range(10)]) for row in range(10)]
    result = check(Puzzle(10, rows, solution=square))
    assert (result.status, result.made_unique) == ("multiple", None)
    assert "the limit for a grid larger than 9x9" in result.message
