import os
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from threading import Event

import pytest

from kenken_cp.engine import choice, loader
from kenken_cp.engine.choice import engine_for
from kenken_cp.engine.pure import PureEngine
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import Deadline
from tests.strategies import random_puzzle

MODEL = Model.of(random_puzzle(4, seed=1))


class Child:
    """Stands in for the process that compiles."""

    def __init__(self):
        self.compiling, self.is_killed = Future(), False

    def submit(self, _):
        return self.compiling

    def kill(self):
        self.is_killed = True


@pytest.fixture
def child(monkeypatch):
    """A process that has done nothing yet."""
    child = Child()
    monkeypatch.setattr(choice, "_loader", cache(loader.Loader))
    monkeypatch.setattr(choice, "_is_much_work_expected", False)
    monkeypatch.setattr(PureEngine, "seconds_used", 0.0)
    monkeypatch.setattr(loader, "Worker", lambda: child)
    return child


def compiled(model, deadline):
    return "compiled"


def test_the_compiled_engine_takes_over_once_the_pure_one_has_had_its_time(child, monkeypatch):
    monkeypatch.setattr(loader, "load_engine_maker", lambda may_compile: compiled)
    engine = engine_for(MODEL)
    engine.propagate()
    assert 0 < PureEngine.seconds_used < choice._SECONDS_BEFORE_LOADING
    assert isinstance(engine_for(MODEL, like=engine), PureEngine)
    PureEngine.seconds_used += 1
    assert engine_for(MODEL, like=engine) == "compiled"


def test_nobody_waits_for_a_compilation(child, monkeypatch):
    monkeypatch.setattr(
        loader, "load_engine_maker", lambda may_compile: compiled if may_compile else None
    )
    choice.expect_much_work()
    assert isinstance(engine_for(MODEL), PureEngine)
    child.compiling.set_result(None)
    assert child.is_killed
    assert engine_for(MODEL) == "compiled"


def test_a_short_deadline_is_not_spent_on_loading(child, monkeypatch):
    gate = Future()
    monkeypatch.setattr(loader, "load_engine_maker", lambda may_compile: gate.result())
    monkeypatch.setattr(loader, "wait", lambda *_: pytest.fail("it waited"))
    PureEngine.seconds_used += 1
    try:
        assert isinstance(engine_for(MODEL, Deadline(2)), PureEngine)
    finally:
        gate.set_result(compiled)


def test_the_pure_engine_serves_where_numba_cannot_run(child, monkeypatch):
    monkeypatch.setattr("numba.config.DISABLE_JIT", 1)
    monkeypatch.setattr(loader, "Worker", lambda: pytest.fail("there is nothing to compile with"))
    choice.expect_much_work()
    assert isinstance(engine_for(MODEL), PureEngine)


def test_a_short_deadline_does_not_queue_behind_a_thread_that_waits(child, monkeypatch):
    gate, is_waiting = Future(), Event()
    monkeypatch.setattr(loader, "load_engine_maker", lambda may_compile: gate.result())
    monkeypatch.setattr(loader, "wait", lambda *_: is_waiting.set() or gate.result())
    PureEngine.seconds_used += 1
    with ThreadPoolExecutor() as threads:
        try:
            threads.submit(engine_for, MODEL)
            assert is_waiting.wait(30)
            hurried = threads.submit(engine_for, MODEL, Deadline(2))
            assert isinstance(hurried.result(30), PureEngine)
        finally:
            gate.set_result(compiled)


def test_children_compile_one_at_a_time(monkeypatch, tmp_path):
    fcntl = pytest.importorskip("fcntl")
    monkeypatch.setattr(loader, "__file__", str(tmp_path / "loader.py"))
    rival = os.open(tmp_path, os.O_RDONLY)

    def take_turn():
        fcntl.flock(rival, fcntl.LOCK_EX | fcntl.LOCK_NB)

    monkeypatch.setattr(loader, "compile_kernels", take_turn)
    with pytest.raises(BlockingIOError):
        loader._compile_in_turn()
    take_turn()
    os.close(rival)
