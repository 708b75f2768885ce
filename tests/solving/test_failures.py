"""Whatever fails beside a solver, the verdict still comes."""

from contextlib import closing

import pytest

from kenken_cp import Puzzle, broken_rule, generate, solve
from kenken_cp.core.errors import WrongAnswerError
from kenken_cp.model.model import Model
from kenken_cp.solving.backends.contract import Settings
from kenken_cp.solving.backends.isolation import IsolatedBackend
from kenken_cp.solving.backends.local.backend import LocalBackend
from kenken_cp.solving.backends.race import Race

PUZZLE = Puzzle(6, generate(6, seed=1, unique=False, regions=6).cages)
LOCAL, EXACT = (LocalBackend, "advance"), (IsolatedBackend, "is_ready")


def fail(monkeypatch, side, error):
    def failing(*_):
        raise error

    monkeypatch.setattr(*side, failing)


@pytest.mark.parametrize("error", [EOFError(), OSError(28, "full"), MemoryError()])
@pytest.mark.parametrize(("side", "winner"), [(LOCAL, "sat"), (EXACT, "local")])
@pytest.mark.slow
def test_if_one_side_of_the_race_fails_the_other_goes_on(monkeypatch, side, winner, error):
    fail(monkeypatch, side, error)
    with closing(Race(Model.of(PUZZLE), Settings())) as race:
        assert broken_rule(PUZZLE, race.find()) is None
        assert race.name == winner


def test_a_wrong_answer_is_not_passed_over(monkeypatch):
    fail(monkeypatch, LOCAL, WrongAnswerError())
    with closing(Race(Model.of(PUZZLE), Settings())) as race, pytest.raises(WrongAnswerError):
        race.find()


def test_without_numba_the_local_search_gives_up_and_says_why(monkeypatch):
    from kenken_cp.solving.backends.local import backend

    monkeypatch.setattr("numba.config.DISABLE_JIT", 1)
    monkeypatch.setattr(backend, "_kernel", backend._kernel.__wrapped__)
    result = solve(PUZZLE, backend="local")
    assert result.status == "unknown"
    assert "numba" in result.message


@pytest.mark.slow
def test_auto_does_without_the_local_search_on_a_variant(monkeypatch):
    fail(monkeypatch, (LocalBackend, "__init__"), AssertionError())
    monkeypatch.setattr("kenken_cp.solving.backends.auto._MOST_LOOSE_CANDIDATES", 0)
    classic = generate(7, seed=1, unique=False, regions=5, ops="+")
    cages = [type(c)(c.op, c.target - len(c.cells), c.cells) for c in classic.cages]
    result = solve(Puzzle(7, cages, digits="0..6"))
    assert (result.status, result.backend) == ("solved", "cpsat")
