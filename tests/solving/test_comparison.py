from dataclasses import replace

import pytest

from kenken_cp import Cage, LimitError, OptionError, Puzzle
from kenken_cp.api import comparing as comparison
from kenken_cp.api.comparing import Comparison, contradictions
from kenken_cp.model import fillings
from kenken_cp.solving.backends.textbook import min_conflicts
from tests.solving import faulty_backends
from tests.strategies import random_puzzle
from tests.support import drawn

AMBIGUOUS = drawn("aa bb", a="3+", b="3+")
CONTRADICTORY = drawn("aa bc", a="3+", b="1", c="1")


def runs(puzzle, *names, timeout=60, seed=0):
    return list(Comparison(names, timeout=timeout, seed=seed, engine="cadical").runs(puzzle))


def outcomes(puzzle, *names, **options):
    return [run.outcome for run in runs(puzzle, *names, **options)]


def test_each_backend_runs_once_in_the_order_given():
    assert [run.result.backend for run in runs(AMBIGUOUS, "mac", "bt", "mac")] == ["mac", "bt"]


def test_the_reasons_for_no_verdict_are_told_apart(monkeypatch):
    monkeypatch.setattr(min_conflicts, "MOST_STEPS", 50)
    assert outcomes(CONTRADICTORY, "mac", "min-conflicts", timeout=0) == ["none", "gave up"]
    assert outcomes(AMBIGUOUS, "mac", timeout=1e-9) == ["timeout"]
    assert outcomes(drawn("aaa aaa aaa", a="18+"), "mac") == ["refused"]


def test_a_stored_solution_is_no_help():
    stored = random_puzzle(5, seed=2)
    with_it, without = (runs(p, "bt")[0].result for p in (stored, Puzzle(5, stored.cages)))
    assert with_it.stats == without.stats
    assert with_it.stats["backtracks"] > 0


def test_timed_runs_follow_a_warm_up_and_find_the_fillings_listed(monkeypatch):
    puzzle, calls, solve = random_puzzle(5, seed=4), [], comparison.solve

    def spy(given, *, backend, **options):
        listed = len(fillings._FILLINGS)
        result = solve(given, backend=backend, **options)
        calls.append((backend, len(fillings._FILLINGS) - listed if given is puzzle else "warm-up"))
        return result

    fillings._FILLINGS.clear()
    monkeypatch.setattr(comparison, "solve", spy)
    runs(puzzle, "bt", "mac")
    assert calls == [("bt", "warm-up"), ("mac", "warm-up"), ("bt", 0), ("mac", 0)]


def test_what_auto_may_hand_over_to_is_warmed_up_even_for_small_cages(monkeypatch):
    called, solve = [], comparison.solve

    def spy(given, *, backend, **options):
        called.append(backend)
        return solve(given, backend="auto", **options)

    monkeypatch.setattr(comparison, "solve", spy)
    runs(AMBIGUOUS, "auto")
    assert called == ["auto", "sat", "local", "auto"]


def test_a_backend_that_hands_over_keeps_its_name(monkeypatch):
    solve = comparison.solve
    monkeypatch.setattr(comparison, "solve", lambda *a, **k: replace(solve(*a, **k), backend="sat"))
    result = runs(AMBIGUOUS, "auto")[0].result
    assert (result.backend, result.stats["answered_by"]) == ("auto", "sat")


def test_different_solutions_are_no_contradiction(monkeypatch):
    monkeypatch.setattr(min_conflicts, "MOST_STEPS", 50)
    found = [run for seed in range(8) for run in runs(AMBIGUOUS, "min-conflicts", seed=seed)]
    assert len({run.result.solution for run in found if run.outcome == "solved"}) == 2
    assert contradictions(found) == []


def test_solved_against_none_is_a_contradiction(monkeypatch):
    faulty_backends.deny(monkeypatch)
    assert contradictions(runs(AMBIGUOUS, "bt", "fc", "mac")) == [
        "no solution according to fc, but a verified one from bt, mac"
    ]


def test_a_grid_that_fails_the_checker_is_a_contradiction(monkeypatch):
    faulty_backends.lie(monkeypatch)
    (run,) = runs(AMBIGUOUS, "fc")
    assert (run.outcome, run.result.status, run.result.solution) == ("wrong", "unknown", None)
    assert "row 1 holds 1 more than once" in contradictions([run])[0]


@pytest.mark.parametrize("bad", [{"backends": ["dfs"]}, {"engine": "z3"}, {"timeout": -1}])
def test_bad_options_are_refused_before_any_run(bad):
    with pytest.raises(OptionError):
        Comparison(**{"backends": ["bt"], "timeout": 1, "seed": 0, "engine": "cadical", **bad})


def test_a_puzzle_too_large_for_any_backend_is_an_error():
    cells = [(r, c) for r in range(65) for c in range(65)]
    with pytest.raises(LimitError):
        runs(Puzzle(65, [Cage("+", 1, cells)]), "bt")
