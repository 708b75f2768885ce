"""The second core goes to whoever can use it, and no verdict is lost by that."""

import time
from contextlib import closing

import psutil
import pytest

from kenken_cp import Cage, Puzzle, broken_rule, generate
from kenken_cp.core.errors import GaveUpError, OutOfTimeError
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.solving.backends import race as racing
from kenken_cp.solving.backends.contract import Settings
from kenken_cp.solving.backends.cpsat import CpSatBackend
from kenken_cp.solving.backends.local.backend import LocalBackend
from kenken_cp.solving.backends.race import Race

PUZZLE = Puzzle(6, generate(6, seed=1, unique=False, regions=5).cages)

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("compiled_local_search")]


@pytest.fixture
def taking_turns(monkeypatch):
    """Even a small puzzle gets the three turns, and the exact solver's first finds nothing."""
    monkeypatch.setattr(racing, "_is_beyond_exact", lambda model: True)
    monkeypatch.setattr(racing, "_BRIEF_EFFORT", 0.0)


@pytest.fixture
def stalled(monkeypatch):
    """The local search of this process finds nothing. A rival has a process of its own."""
    monkeypatch.setattr(LocalBackend, "advance", lambda self: time.sleep(0.01))


@pytest.mark.parametrize(
    ("size", "regions", "expected"), [(30, 59, True), (30, 300, False), (12, 23, False)]
)
def test_only_a_large_grid_of_large_cages_is_beyond_the_exact_solver(size, regions, expected):
    puzzle = generate(size, seed=1, unique=False, regions=regions)
    assert racing._is_beyond_exact(Model.of(puzzle)) == expected


def test_a_second_seed_takes_the_exact_solvers_core(taking_turns, stalled):
    children = set(psutil.Process().children())
    with closing(Race(Model.of(PUZZLE), Settings())) as race:
        first = race.find()
        race.block(first)
        second = race.find()
        assert race.name == "local"
        assert race.stats()["steps"] > 0
        assert len(set(psutil.Process().children()) - children) == 1
    assert first != second
    assert broken_rule(PUZZLE, first) is broken_rule(PUZZLE, second) is None
    assert set(psutil.Process().children()) <= children


def test_the_exact_solver_comes_back_and_knows_what_is_blocked(monkeypatch, taking_turns, stalled):
    monkeypatch.setattr(racing, "_SECOND_SEED_SECONDS", 0)
    puzzle = Puzzle(3, [Cage("+", 18, [(r, c) for r in range(3) for c in range(3)])])
    with closing(Race(Model.of(puzzle), Settings())) as race:
        grids = []
        race.block(((1, 2, 3), (2, 3, 1), (3, 1, 2)))
        while (grid := race.find()) is not None:
            grids.append(grid)
            race.block(grid)
        assert (len(set(grids)), race.name) == (11, "cpsat")


def test_the_exact_solver_comes_back_at_once_if_the_local_search_fails(monkeypatch, taking_turns):
    monkeypatch.setattr(LocalBackend, "advance", lambda self: 1 / 0)
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")  # for the second seed's process
    with closing(Race(Model.of(PUZZLE), Settings())) as race:
        assert broken_rule(PUZZLE, race.find()) is None
        assert race.name == "cpsat"


def test_the_counts_are_refuted_however_brief_the_turn():
    first, *rest = generate(12, seed=2, unique=False, regions=9, ops="+").cages
    model = Model.of(Puzzle(12, [Cage("+", first.target + 1, first.cells), *rest]))
    assert CpSatBackend(model, Settings(), most_effort=0.0).find() is None


def test_a_spent_effort_is_not_called_a_timeout():
    model = Model.of(generate(12, seed=2, unique=False, regions=23))
    with pytest.raises(GaveUpError) as caught:
        CpSatBackend(model, Settings(Deadline(600)), most_effort=0.01).find()
    assert not isinstance(caught.value, OutOfTimeError)
