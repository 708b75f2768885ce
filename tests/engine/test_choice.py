from functools import cache
from threading import Event

import pytest

from kenken_cp.engine import choice, loader
from kenken_cp.engine.choice import engine_for
from kenken_cp.engine.pure import PureEngine
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.runtime.kernel_loading import NotCachedError
from tests.runtime.executors.processes import eventually
from tests.strategies import random_puzzle

MODEL = Model.of(random_puzzle(4, seed=1))


@pytest.fixture(autouse=True)
def nothing_loaded_yet(monkeypatch):
    monkeypatch.setattr(choice, "_loader", cache(loader.Loader))
    monkeypatch.setattr(choice, "_is_much_work_expected", False)
    monkeypatch.setattr(choice, "_seconds_excused", 0.0)
    monkeypatch.setattr(PureEngine, "seconds_used", 0.0)
    monkeypatch.setattr(loader, "_LONGEST_WAIT", 600)


@pytest.fixture
def gate():
    yield (event := Event())
    event.set()


def compiled(model, deadline):
    return "compiled"


def test_the_compiled_engine_takes_over_once_the_pure_one_has_had_its_time(monkeypatch):
    monkeypatch.setattr(loader, "load_engine_maker", lambda may_compile: compiled)
    engine = engine_for(MODEL)
    assert isinstance(engine, PureEngine)
    engine.propagate()
    assert PureEngine.seconds_used > 0
    PureEngine.seconds_used += 1
    assert engine_for(MODEL, like=engine) == "compiled"


@pytest.mark.parametrize(("count", "pure_count"), [(45, 45), (200, 5)])
def test_puzzles_that_can_be_counted_get_it_early_or_never(monkeypatch, count, pure_count):
    monkeypatch.setattr(loader, "load_engine_maker", lambda may_compile: compiled)
    for clock in "monotonic", "process_time":
        monkeypatch.setattr(choice, clock, lambda: PureEngine.seconds_used)
    engines = []
    for done in choice.paced(range(count)):
        engines.append(engine_for(MODEL))
        PureEngine.seconds_used = 0.009 * (done + 1)
    assert count - engines.count("compiled") == pure_count


def test_nobody_waits_for_a_compilation(monkeypatch, gate):
    def load(may_compile):
        if not may_compile:
            raise NotCachedError
        return gate.wait() and compiled

    monkeypatch.setattr(loader, "load_engine_maker", load)
    choice.expect_much_work()
    assert isinstance(engine_for(MODEL), PureEngine)
    gate.set()
    eventually(lambda: engine_for(MODEL) == "compiled")


def test_a_short_deadline_is_not_spent_on_loading(monkeypatch, gate, clock):
    monkeypatch.setattr(loader, "load_engine_maker", lambda may_compile: gate.wait(20) and compiled)
    PureEngine.seconds_used += 1
    assert isinstance(engine_for(MODEL, Deadline(2)), PureEngine)
    assert not choice._loader()._loading.outcome.done()


def test_the_pure_engine_serves_where_numba_cannot_run(monkeypatch):
    monkeypatch.setattr("numba.config.DISABLE_JIT", 1)
    choice.expect_much_work()
    assert isinstance(engine_for(MODEL), PureEngine)
