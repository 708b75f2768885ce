"""Every backend against a brute-force counter that shares no code with any of them."""

from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kenken_cp import Cage, LimitError, Puzzle, check, count, solve
from kenken_cp.core.puzzle import is_classic
from kenken_cp.engine.loader import load_engine_maker
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.solving.backends.local.backend import why_local_declines
from kenken_cp.solving.backends.registry import BACKENDS, SAT_SOLVERS
from kenken_cp.solving.backends.textbook import min_conflicts
from tests.brute_force import all_solutions, targets
from tests.strategies import any_puzzles, any_sudokus, cut_up, random_houses, solvable_puzzles
from tests.support import drawn, needs_shared, shared_puzzles

pytestmark = pytest.mark.slow

INCOMPLETE = ["local", "min-conflicts"]
COMPLETE = [name for name in BACKENDS if name not in INCOMPLETE]


@cache
def compiled():
    return load_engine_maker(may_compile=True)


def has_a_large_cage(puzzle):
    return Model.of(puzzle).large_cages


def suits_local(puzzle):
    return why_local_declines(Model.of(puzzle)) is None


def listed(puzzle, expected, **options):
    result = solve(puzzle, limit=len(expected) + 1, diagnose=False, **options)
    assert result.complete
    assert result.status == ("solved" if expected else "none")
    return sorted(result.solutions)


@pytest.mark.parametrize("backend", COMPLETE)
@settings(max_examples=40)
@given(any_puzzles(variants=True) | any_sudokus())
def test_lists_exactly_the_solutions(backend, puzzle):
    expected = all_solutions(puzzle)
    assert listed(puzzle, expected, backend=backend) == sorted(expected)


@pytest.mark.parametrize("backend", ["auto", "sat", "cpsat"])
@settings(max_examples=6)
@given(any_puzzles(min_size=4, max_size=4, largest_cage=14, variants=True).filter(has_a_large_cage))
def test_lists_exactly_the_solutions_with_large_cages(monkeypatch, backend, puzzle):
    monkeypatch.setattr(
        "kenken_cp.solving.backends.isolation.needs_isolation", lambda puzzle: False
    )
    expected = all_solutions(puzzle)
    assert listed(puzzle, expected, backend=backend) == sorted(expected)


@pytest.mark.parametrize("engine", SAT_SOLVERS)
@settings(max_examples=25)
@given(any_puzzles(variants=True))
def test_check_gives_the_verdict_on_every_engine(engine, puzzle):
    expected = all_solutions(puzzle)
    result = check(puzzle, backend="sat", engine=engine, diagnose=False)
    assert result.status == ("none", "unique", "multiple")[min(len(expected), 2)]
    assert set(result.solutions) <= expected
    assert len(set(result.solutions)) == min(len(expected), 2)


@settings(max_examples=150)
@given(any_puzzles() | solvable_puzzles())
def test_check_gives_the_verdict_with_the_batch_kernel_loaded(monkeypatch, puzzle):
    monkeypatch.setattr("kenken_cp.api.checking.compiled_if_due", lambda deadline: compiled())
    expected, result = all_solutions(puzzle), check(puzzle, diagnose=False)
    assert result.status == ("none", "unique", "multiple")[min(len(expected), 2)]
    assert set(result.solutions) <= expected


@settings(max_examples=80)
@given(
    solvable_puzzles(max_size=4, variants=True),
    st.sampled_from(list(BACKENDS)) | st.sampled_from(["cpsat", "sat", "auto"]),
    st.sampled_from(SAT_SOLVERS),
    st.booleans(),
    st.sampled_from([None, 1, 2, 600]),
    st.sampled_from(["right", "right", "wrong", "absent"]),
)
def test_the_options_work_together(monkeypatch, puzzle, backend, engine, warm_start, limit, stored):
    monkeypatch.setattr(min_conflicts, "MOST_STEPS", 300)
    expected, first = all_solutions(puzzle), puzzle.solution
    wrong = [[puzzle.digits[0]] * puzzle.size] * puzzle.size
    puzzle = replace(puzzle, solution={"right": first, "wrong": wrong, "absent": None}[stored])
    options = {"backend": backend, "engine": engine, "warm_start": warm_start, "limit": limit}
    if backend == "local" and not is_classic(puzzle):
        with pytest.raises(LimitError, match=r"the local search cannot take (the digits|a \w+)"):
            solve(puzzle, **options)
        return
    result = solve(puzzle, **options)
    assert set(result.solutions or ()) <= expected
    if warm_start and stored == "right":
        assert result.solution == first
    if backend in COMPLETE:
        assert result.solution in expected
        assert limit is None or len(result.solutions) == min(limit, len(expected))
        assert result.complete == (limit and limit >= len(expected))


@pytest.mark.parametrize("backend", INCOMPLETE)
def test_an_incomplete_search_gives_no_verdict_on_an_unsolvable_puzzle(monkeypatch, backend):
    monkeypatch.setattr(min_conflicts, "MOST_STEPS", 300)
    puzzle = drawn("aab ccb ddd", a="3+", b="3+", c="3+", d="6+")
    assert not all_solutions(puzzle)
    assert not Model.of(puzzle).hopeless_cages(Deadline())
    assert check(puzzle, backend=backend).status == "unknown"
    assert solve(puzzle, backend=backend).status == "unknown"


@settings(max_examples=30)
@given(any_puzzles(max_size=4, largest_cage=6) | any_sudokus(max_size=4).filter(suits_local))
def test_local_search_finds_a_solution_where_there_is_one(puzzle):
    expected = all_solutions(puzzle)
    result = solve(puzzle, backend="local", diagnose=False)
    if expected:
        assert result.solution in expected
    else:
        assert result.status == "unknown" or "No digits can meet" in result.message


@pytest.mark.parametrize("backend", INCOMPLETE)
@settings(max_examples=6)
@given(any_puzzles(max_size=4))
def test_an_incomplete_search_proves_nothing(monkeypatch, backend, puzzle):
    monkeypatch.setattr(min_conflicts, "MOST_STEPS", 300)
    result = check(puzzle, backend=backend, diagnose=False)
    assert set(result.solutions) <= all_solutions(puzzle)
    assert result.status in ("multiple", "unknown") or "No digits can meet" in result.message


@pytest.mark.parametrize("backend", COMPLETE)
@pytest.mark.parametrize(("size", "length"), [(9, 6), (9, 9), (18, 9)])
def test_a_long_cage_without_repeats(monkeypatch, backend, size, length):
    """It goes by its sets of digits or, with too many of those, by its bounds."""
    monkeypatch.setattr("kenken_cp.solving.backends.isolation.needs_isolation", lambda model: False)
    square = [[(row + column) % size + 1 for column in range(size)] for row in range(size)]
    stairs = [(step // 2, (step + 1) // 2) for step in range(length)]
    givens = [[None if r < 2 else digit for digit in row] for r, row in enumerate(square)]

    def status(cells):
        cage = Cage("+", sum(square[r][c] for r, c in cells), cells)
        puzzle = Puzzle(size, [cage], givens=givens, cage_repeats=False)
        return check(puzzle, backend=backend, diagnose=False).status

    if size > 9 and backend not in ("auto", "sat", "cpsat"):
        with pytest.raises(LimitError, match="too many fillings"):
            status(stairs)
    elif backend not in ("bt", "fc", "bt-mrv"):
        assert status(stairs) == "unique"
        assert status([*stairs[1:], (2, 0)]) == "none"


def nearly_filled_sudoku(size, seed):
    """Long cages, odd digits and stray houses, with so many givens that brute force is quick."""
    rng = Random(seed)
    digits = rng.choice([range(1, size + 1), range(-3, size - 3), range(-size, 2 * size, 3)])
    rows, columns, order = (rng.sample(range(size), size) for _ in range(3))
    grid = [[digits[order[(row + column) % size]] for column in columns] for row in rows]
    repeats = rng.random() < 0.3
    cages = []
    for cells in cut_up(grid, rng, rng.choice([4, size + 2]), repeats):
        op, held = rng.choice("+-*/?"), tuple(grid[r][c] for r, c in cells)
        met = sorted(t for t in targets(op, held) if t >= 0 or digits[0] < 0)
        if met and rng.random() < 0.8:
            cages.append(Cage(op, rng.choice(met), cells) if held[1:] else Cage("=", *held, cells))
    if seed % 2:
        cages = [Cage("+", sum(grid[r][c] for r, c in x.cells), x.cells) for x in cages]
    if cages and seed % 5 == 0:
        cages[0] = Cage(cages[0].op, cages[0].target + 1, cages[0].cells)
    empty = rng.sample(rows, 2)
    givens = [[None] * size if r in empty else row for r, row in enumerate(grid)]
    repeats &= seed % 7 > 0
    houses = random_houses(grid, rng)[:4]
    return Puzzle(size, cages, digits=digits, houses=houses, givens=givens, cage_repeats=repeats)


@pytest.mark.parametrize(("size", "seed"), [(7, 0), (9, 1), (12, 2), (12, 3), (16, 9)])
def test_larger_grids_with_sudoku_rules(size, seed):
    puzzle = nearly_filled_sudoku(size, seed)
    expected = all_solutions(puzzle)
    assert listed(puzzle, expected) == sorted(expected)
    assert count(puzzle).count == len(expected)


@needs_shared
@pytest.mark.parametrize("backend", ["auto", "sat", "cpsat"])
@pytest.mark.parametrize("name", ["keen", "published", "community", "variants", "killer"])
def test_other_peoples_puzzles(backend, name):
    for puzzle, expected in islice(shared_puzzles(name), 0, None, 1 if backend == "auto" else 8):
        result = check(puzzle, backend=backend, diagnose=False)
        assert result.status == expected["status"], puzzle.id
        if result.status == "unique":
            assert list(map(list, result.solutions[0])) == expected["solution"], puzzle.id
