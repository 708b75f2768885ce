"""A timeout or Ctrl-C ends a search that would otherwise run for hours, and leaves nothing behind.

How soon they do is measured in the benchmark.
"""

import os
import signal
import subprocess
import sys
import threading
from functools import cache

import psutil
import pytest
from pysat.solvers import Solver

from kenken_cp import Puzzle, check, dumps, generate, solve
from kenken_cp.runtime.workers import Worker
from kenken_cp.solving.backends.local.backend import LocalBackend
from tests.runtime.executors.processes import children, eventually, is_gone, started

BACKENDS = ["auto", "cpsat", "sat", "local"]

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("compiled_local_search")]


def large_cages(size):
    return Puzzle(size, generate(size, seed=1, unique=False, regions=2 * size - 1).cages)


@pytest.fixture(scope="module")
def too_hard():
    return large_cages(48)


@pytest.fixture
def in_this_process(monkeypatch):
    monkeypatch.setattr("kenken_cp.solving.backends.isolation.needs_isolation", lambda model: False)


def after_each_call(monkeypatch, owner, name, action):
    method = getattr(owner, name)

    def followed(*arguments, **keywords):
        value = method(*arguments, **keywords)
        action()
        return value

    monkeypatch.setattr(owner, name, followed)


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_timeout_is_no_verdict_and_leaves_no_process(too_hard, backend, monkeypatch, clock):
    after_each_call(monkeypatch, Worker, "submit", clock.expire)
    after_each_call(monkeypatch, LocalBackend, "advance", clock.expire)
    before = set(psutil.Process().children())
    solved = solve(too_hard, backend=backend, timeout=600)
    assert (solved.status, solved.solution) == ("unknown", None)
    assert "out of time" in solved.message
    assert [advice.option for advice in solved.advice] == ["timeout"]
    assert set(psutil.Process().children()) <= before


def test_sat_looks_at_the_clock_between_slices(in_this_process, monkeypatch, clock):
    after_each_call(monkeypatch, Solver, "solve_limited", clock.expire)
    assert check(large_cages(14), backend="sat").status == "unknown"


def test_cpsat_is_told_the_time_that_is_left(in_this_process, clock):
    """The clock stands still, so only the solver's own limit can stop it."""
    assert check(large_cages(14), backend="cpsat", timeout=1e-6).status == "unknown"


@pytest.mark.parametrize(
    ("backend", "sent"),
    [
        ("auto", signal.SIGINT),
        ("cpsat", signal.SIGINT),
        ("local", signal.SIGINT),
        ("sat", signal.SIGKILL),
    ],
)
def test_a_signal_ends_the_command_and_its_children(too_hard, tmp_path, backend, sent):
    (path := tmp_path / "hard.txt").write_text("1 1\n1\n1\n\n" + dumps(too_hard))
    with started("solve", "--timeout", 0, "--backend", backend, path) as process:
        assert process.stdout.readline() == b"1\n"
        family = [] if backend == "local" else eventually(lambda: children(process))
        process.send_signal(sent)
        _, errors = process.communicate(timeout=120)
    assert process.returncode == (130 if sent == signal.SIGINT else -sent)
    assert errors.strip() == b""
    eventually(lambda: all(map(is_gone, family)))


def test_a_plain_solve_imports_no_heavy_library():
    program = (
        "import sys; from kenken_cp.cli.app import run_command_line;"
        "run_command_line(['solve', '-']);"
        "print(*{'numpy', 'ortools', 'pydantic', 'pysat', 'rich', 'reportlab'} & set(sys.modules))"
    )
    done = subprocess.run(
        [sys.executable, "-c", program], input=b"1 1\n1\n1\n", capture_output=True
    )
    assert done.stdout == b"1\n\n"


@pytest.mark.parametrize("engine", ["cadical", "glucose", "minisat"])
def test_ctrl_c_inside_a_sat_engine_is_pythons_own(in_this_process, monkeypatch, engine):
    ctrl_c = threading.Timer(0.01, os.kill, [os.getpid(), signal.SIGINT])
    after_each_call(monkeypatch, Solver, "conf_budget", cache(ctrl_c.start))
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            solve(large_cages(14), backend="sat", engine=engine, limit=10**6, timeout=0)
    finally:
        signal.signal(signal.SIGINT, previous)
