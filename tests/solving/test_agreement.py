"""Every backend against a brute-force counter that shares no code with any of them."""

import pytest
from hypothesis import given, settings

import kenken_cp.solving.textbook.backends
from kenken_cp import check, solve
from kenken_cp.solving.backends import BACKENDS, ENGINES
from tests.brute_force import all_solutions
from tests.strategies import any_puzzles
from tests.support import needs_shared, shared_puzzles

INCOMPLETE = ["local", "min-conflicts"]
COMPLETE = [name for name in BACKENDS if name not in INCOMPLETE]


def listed(puzzle, expected, **options):
    result = solve(puzzle, limit=len(expected) + 1, diagnose=False, **options)
    assert result.complete
    assert result.status == ("solved" if expected else "none")
    return sorted(result.solutions)


@pytest.mark.parametrize("backend", COMPLETE)
@given(any_puzzles())
def test_lists_exactly_the_solutions(backend, puzzle):
    expected = all_solutions(puzzle)
    assert listed(puzzle, expected, backend=backend) == sorted(expected)


@pytest.mark.parametrize("backend", ["auto", "sat", "cpsat"])
@settings(max_examples=12)
@given(any_puzzles(min_size=3, max_size=4, largest_cage=10))
def test_lists_exactly_the_solutions_with_large_cages(monkeypatch, backend, puzzle):
    monkeypatch.setattr("kenken_cp.solving.isolation.needs_isolation", lambda puzzle: False)
    expected = all_solutions(puzzle)
    assert listed(puzzle, expected, backend=backend) == sorted(expected)


@pytest.mark.parametrize("engine", ENGINES)
@settings(max_examples=25)
@given(any_puzzles())
def test_check_gives_the_verdict_on_every_engine(engine, puzzle):
    expected = all_solutions(puzzle)
    result = check(puzzle, backend="sat", engine=engine, diagnose=False)
    assert result.status == ("none", "unique", "multiple")[min(len(expected), 2)]
    assert set(result.solutions) <= expected
    assert len(set(result.solutions)) == min(len(expected), 2)


@settings(max_examples=30)
@given(any_puzzles(max_size=4, largest_cage=6))
def test_local_search_finds_a_solution_where_there_is_one(puzzle):
    expected = all_solutions(puzzle)
    result = solve(puzzle, backend="local", diagnose=False)
    if expected:
        assert result.solution in expected
    else:
        assert result.status == "unknown" or "No digits can meet" in result.message


@pytest.mark.parametrize("backend", INCOMPLETE)
@settings(max_examples=12)
@given(any_puzzles(max_size=4))
def test_an_incomplete_search_proves_nothing(monkeypatch, backend, puzzle):
    monkeypatch.setattr(kenken_cp.solving.textbook.backends, "MOST_STEPS", 300)
    result = check(puzzle, backend=backend, diagnose=False)
    assert set(result.solutions) <= all_solutions(puzzle)
    assert result.status in ("multiple", "unknown") or "No digits can meet" in result.message


@needs_shared
@pytest.mark.parametrize("backend", ["auto", "sat", "cpsat"])
@pytest.mark.parametrize("name", ["keen", "published", "community"])
def test_other_peoples_puzzles(backend, name):
    for puzzle, expected in shared_puzzles(name):
        result = check(puzzle, backend=backend, diagnose=False)
        assert result.status == expected["status"], puzzle.id
        if result.status == "unique":
            assert list(map(list, result.solutions[0])) == expected["solution"], puzzle.id
