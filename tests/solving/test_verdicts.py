from dataclasses import FrozenInstanceError

import pytest

from kenken_cp import (
    Cage,
    LimitError,
    OptionError,
    Puzzle,
    PuzzleError,
    broken_rule,
    check,
    generate,
    solve,
)
from kenken_cp.core.errors import WrongAnswerError
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import NO_DEADLINE
from kenken_cp.solving.backends import auto
from kenken_cp.solving.nearby import nearby_solutions
from tests.brute_force import all_solutions
from tests.strategies import random_puzzle
from tests.support import drawn, needs_shared, shared_puzzles

UNIQUE = drawn("ab bb", a="1", b="5+")
ANY_3X3 = drawn("aaa aaa aaa", a="18+")
EXACT = ["auto", "cpsat", "sat"]


def without_solution(puzzle):
    return Puzzle(puzzle.size, puzzle.cages)


@pytest.mark.parametrize("backend", EXACT)
def test_a_grid_is_one_solution_however_many_operators_hold(backend):
    # 1 + 2 + 3 = 1 * 2 * 3, and 2 * 1 = 2 / 1.
    puzzle = drawn("abb acc ddd", a="2?", b="3?", c="1?", d="6?")
    assert len(solve(puzzle, backend=backend, limit=20).solutions) == len(all_solutions(puzzle))


@pytest.mark.parametrize(("limit", "count", "complete"), [(11, 11, False), (12, 12, True)])
def test_complete_means_that_there_are_no_more(limit, count, complete):
    result = solve(ANY_3X3, limit=limit)
    assert (len(set(result.solutions)), result.complete) == (count, complete)


def test_check_names_the_cells_that_differ():
    result = check(ANY_3X3)
    first, second = result.solutions
    assert result.differing_cells == tuple(
        (r, c) for r in range(3) for c in range(3) if first[r][c] != second[r][c]
    )


@pytest.mark.parametrize("clue", ["0/", "11*", "12+", "6-"])
def test_a_clue_that_nothing_meets_is_named_before_any_backend_runs(monkeypatch, clue):
    monkeypatch.delattr("kenken_cp.solving.solutions.open_backend")
    puzzle = drawn("aabbbb" + " cccccc" * 5, a=clue, b="18+", c="105+")
    result = solve(puzzle, backend="cpsat")
    assert (result.status, result.conflict) == ("none", (0,))
    assert f"cage 1 ({clue} at r1c1)" in result.message


@pytest.mark.parametrize("grid", [((2, 1), (1, 2)), ((1, 2), (2, 1))], ids=["wrong", "repeated"])
def test_no_grid_gets_past_the_checker(monkeypatch, check_by_backend, grid):
    monkeypatch.setattr(auto.AutoBackend, "find", lambda self: grid)
    with pytest.raises(WrongAnswerError):
        check(UNIQUE)


def test_a_stored_solution_that_breaks_a_rule_is_dropped():
    puzzle = Puzzle(2, UNIQUE.cages, solution=[[2, 1], [1, 2]])
    for result in check(puzzle), solve(puzzle, warm_start=True, limit=2):
        assert result.solutions == (((1, 2), (2, 1)),)
        assert "cage 1 (1 at r1c1) is not met by 2" in result.warnings[0]


@pytest.mark.parametrize("backend", [*EXACT, "local"])
@pytest.mark.slow
def test_only_a_warm_start_uses_the_stored_solution(backend):
    cold = solve(ANY_3X3, backend=backend).solution
    stored = min(all_solutions(ANY_3X3) - {cold})
    puzzle = Puzzle(3, ANY_3X3.cages, solution=stored)
    assert solve(puzzle, backend=backend).solution == cold
    assert solve(puzzle, backend=backend, warm_start=True).solution == stored


@pytest.mark.parametrize("backend", EXACT)
@pytest.mark.slow
def test_a_second_solution_is_looked_for_near_the_stored_one(backend):
    result = check(generate(26, seed=1, unique=False, regions=51), backend=backend)
    assert (result.status, result.stats["answered_by"]) == ("multiple", "nearby")


@pytest.mark.parametrize("seed", range(10))
def test_nearby_solutions_are_other_solutions(seed):
    puzzle = random_puzzle(4, seed, largest_cage=8)
    nearby = set(nearby_solutions(Model.of(puzzle), puzzle.solution, NO_DEADLINE))
    others = all_solutions(puzzle) - {puzzle.solution}
    assert nearby <= others
    assert nearby >= {grid for grid in others if grid[3] == puzzle.solution[3]}


@pytest.mark.parametrize("stage", ["sat", "race"])
@pytest.mark.parametrize("seed", range(2))
def test_auto_loses_no_solution_when_it_hands_over(monkeypatch, stage, seed):
    monkeypatch.setattr(auto, "_SEARCH_CONFLICTS", 0)
    monkeypatch.setattr(auto, "needs_isolation", lambda puzzle: stage == "race")
    puzzle = drawn("aabb accb dcce ddee", a="7+", b="8+", c="10+", d="8+", e="7+")
    result = solve(puzzle, limit=600, seed=seed)
    assert result.backend == "sat"
    assert result.complete
    assert sorted(result.solutions) == sorted(all_solutions(puzzle))


def test_auto_says_which_engine_answered():
    assert solve(UNIQUE).backend == "propagation"
    assert solve(ANY_3X3).backend == "search"


def test_auto_solves_large_cages_from_the_clues():
    puzzle = without_solution(generate(14, seed=2, unique=False, regions=27))
    result = check(puzzle, diagnose=False)
    assert (result.status, result.backend in ("local", "cpsat")) == ("multiple", True)
    assert [broken_rule(puzzle, grid) for grid in result.solutions] == [None, None]


@pytest.mark.slow
def test_auto_finds_out_an_unsolvable_puzzle_with_large_cages():
    first, *rest = generate(12, seed=2, unique=False, regions=9, ops="+").cages
    puzzle = Puzzle(12, [Cage("+", first.target + 1, first.cells), *rest])
    result = solve(puzzle, diagnose=False)
    assert (result.status, result.backend) == ("none", "cpsat")


def test_the_local_search_follows_its_seed():
    puzzle = generate(9, seed=3, unique=False, regions=12)
    grids = [solve(puzzle, backend="local", seed=seed).solution for seed in (1, 1, 2)]
    assert grids[0] == grids[1] != grids[2]


@pytest.mark.slow
def test_the_local_search_needs_few_steps_for_large_cages():
    puzzles = [generate(18, seed=seed, unique=False, regions=35) for seed in range(4)]
    results = [solve(without_solution(puzzle), backend="local", seed=1) for puzzle in puzzles]
    assert {result.status for result in results} == {"solved"}
    # It takes under half of this.
    assert sum(result.stats["steps"] for result in results) < 7_000_000


@needs_shared
@pytest.mark.slow
def test_other_peoples_large_cages():
    for puzzle, expected in shared_puzzles("large-cages"):
        if puzzle.size <= 10:
            assert check(puzzle, diagnose=False).status == expected["status"], puzzle.id


@pytest.mark.parametrize(
    "options",
    [
        {"backend": "magic"},
        {"engine": "steam"},
        {"timeout": -1},
        {"timeout": float("nan")},
        {"timeout": 10**400},
        {"backend": ["sat"]},
        {"limit": 0},
        {"seed": "1"},
    ],
)
def test_bad_options(options):
    with pytest.raises(OptionError, match=next(iter(options))):
        solve(UNIQUE, **options)


def test_a_path_is_not_a_puzzle():
    with pytest.raises(PuzzleError, match=r"load\(path\)"):
        solve("puzzle.txt")


def test_the_size_limit():
    with pytest.raises(LimitError, match="1 to 64"):
        check(generate(65, seed=1, unique=False))


def test_results_are_immutable():
    result = solve(UNIQUE)
    with pytest.raises(FrozenInstanceError):
        result.status = "none"
    with pytest.raises(TypeError):
        result.stats["conflicts"] = 1
