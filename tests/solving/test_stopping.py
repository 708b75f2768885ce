"""A timeout or Ctrl-C ends a search that would otherwise run for hours, and leaves nothing behind.

How soon they do is measured in the benchmark.
"""

import os
import signal
import subprocess
import sys
import threading
import time

import psutil
import pytest

from kenken_cp import Puzzle, check, dumps, generate, solve
from tests.support import COMMAND

BACKENDS = ["auto", "cpsat", "sat", "local"]


@pytest.fixture(scope="module")
def too_hard():
    return Puzzle(48, generate(48, seed=1, unique=False, regions=95).cages)


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_timeout_is_no_verdict_and_leaves_no_process(too_hard, backend):
    before = set(psutil.Process().children())
    solved = solve(too_hard, backend=backend, timeout=0.6)
    assert (solved.status, solved.solution) == ("unknown", None)
    assert "out of time" in solved.message
    assert [advice.option for advice in solved.advice] == ["timeout"]
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize("backend", ["cpsat", "sat"])
def test_a_timeout_inside_this_process(monkeypatch, backend):
    monkeypatch.setattr(
        "kenken_cp.solving.backends.isolation.needs_isolation", lambda puzzle: False
    )
    puzzle = Puzzle(16, generate(16, seed=1, unique=False, regions=31).cages)
    assert check(puzzle, backend=backend, timeout=1).status == "unknown"


@pytest.mark.parametrize(
    ("backend", "sent"), [*[(name, signal.SIGINT) for name in BACKENDS], ("sat", signal.SIGKILL)]
)
def test_a_signal_ends_the_command_and_its_children(too_hard, tmp_path, backend, sent):
    path = tmp_path / "hard.txt"
    path.write_text("1 1\n1\n1\n\n" + dumps(too_hard))
    arguments = ["solve", "--timeout", "0", "--backend", backend, path]
    with subprocess.Popen(
        [*COMMAND, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        assert process.stdout.readline() == b"1\n"
        time.sleep(0.7)
        children = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(sent)
        _, errors = process.communicate(timeout=20)
    assert process.returncode == (130 if sent == signal.SIGINT else -sent)
    assert errors.strip() == b""
    _, left = psutil.wait_procs(children, timeout=0.3)
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in left)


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
def test_ctrl_c_inside_a_sat_engine_is_pythons_own(monkeypatch, engine):
    monkeypatch.setattr("kenken_cp.solving.backends.isolation.needs_isolation", lambda model: False)
    puzzle = Puzzle(14, generate(14, seed=1, unique=False, regions=27).cages)
    threading.Timer(1.0, os.kill, [os.getpid(), signal.SIGINT]).start()
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            solve(puzzle, backend="sat", engine=engine, limit=10**6)
    finally:
        signal.signal(signal.SIGINT, previous)
