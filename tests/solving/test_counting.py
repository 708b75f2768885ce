import pytest
from hypothesis import given

from kenken_cp import Cage, Puzzle, count, dumps
from kenken_cp.engine import choice
from kenken_cp.engine.loader import load_engine_maker
from kenken_cp.engine.pure import PureEngine
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import NO_DEADLINE
from tests.brute_force import all_solutions
from tests.strategies import any_puzzles, any_sudokus
from tests.support import drawn


def latin(size):
    rows = [[(row, column) for column in range(size)] for row in range(size)]
    return Puzzle(size, [Cage("+", size * (size + 1) // 2, row) for row in rows])


@pytest.fixture(scope="module")
def make():
    return load_engine_maker(may_compile=True)


@given(any_puzzles(max_size=4, largest_cage=10, variants=True) | any_sudokus(max_size=4))
def test_both_engines_count_what_brute_force_finds(make, puzzle):
    expected, model = len(all_solutions(puzzle)), Model.of(puzzle)
    for engine in PureEngine(model), make(model, NO_DEADLINE):
        assert list(engine.running_counts())[-1] == expected
    assert count(puzzle).count == expected


@pytest.mark.parametrize(("size", "squares"), [(1, 1), (3, 12), (4, 576), (5, 161_280)])
def test_latin_squares_on_moving_to_the_compiled_engine(make, monkeypatch, size, squares):
    asked = []

    def after_a_while(model, deadline):
        asked.append(model)
        return make(model, deadline) if len(asked) > 100 else None

    monkeypatch.setattr(choice, "_compiled_if_worthwhile", after_a_while)
    result = count(latin(size))
    assert (result.status, result.count, result.complete) == ("counted", squares, True)
    assert len(asked) <= 101


@pytest.mark.parametrize(("limit", "expected"), [(11, (11, False)), (12, (12, True))])
def test_a_limit_that_is_just_met_is_complete(limit, expected):
    result = count(latin(3), limit=limit)
    assert (result.count, result.complete) == expected


def test_the_command_marks_a_lower_bound(run, tmp_path, monkeypatch, clock):
    monkeypatch.setattr(choice, "_compiled_if_worthwhile", lambda model, deadline: None)
    (path := tmp_path / "puzzle.txt").write_text(dumps(latin(4)))
    assert run("count", path)[:2] == (0, f"{path}: 576 solutions\n")
    assert run("count", path, "--limit", 1)[:2] == (0, f"{path}: at least 1 solution\n")
    path.write_text(dumps(drawn("aa aa", a="7+")))
    assert run("count", path)[:2] == (1, f"{path}: 0 solutions\n")
    path.write_text(dumps(latin(6)))
    clock.expire_after(2000)
    late = run("count", path, "--json")
    (record,) = late.records
    assert (late.code, record["status"], record["complete"]) == (3, "unknown", False)
    assert record["count"] > 0 and "lower bound" in record["message"]
