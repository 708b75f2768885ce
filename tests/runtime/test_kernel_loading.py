"""Programs that end while their kernels are being compiled."""

import subprocess
import sys
import threading
from functools import partial

import pytest

from kenken_cp.runtime.kernel_loading import KernelLoading, NotCachedError
from tests.runtime.executors.processes import LONGEST_WAIT, eventually
from tests.support import ROOT

pytestmark = pytest.mark.slow


def load_once_let_through(folder, may_compile):
    if not (folder / "compiled").exists():
        if not may_compile:
            raise NotCachedError(folder)
        with (folder / "compilers").open("a") as compilers:
            compilers.write("x")
        eventually((folder / "gate").exists)
        (folder / "compiled").touch()
    return "kernel"


COMPILING = threading.Event()


def compile_for_ever(may_compile):
    from kenken_cp.runtime.compiling import kernel

    if not may_compile:
        raise NotCachedError(None)
    while True:
        COMPILING.set()
        kernel(eval("lambda: 1"))  # numba can cache nothing that has no file


def run_to_its_end(statements):
    """It would not return while anything held the program's output open."""
    program = f"from pathlib import Path; from {__name__} import *; {statements}"
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, cwd=ROOT, timeout=LONGEST_WAIT
    )
    assert (done.returncode, done.stderr) == (0, b"")


def test_short_runs_share_one_compiler_that_outlives_them(tmp_path):
    load = f"partial(load_once_let_through, Path({str(tmp_path)!r}))"
    try:
        for _ in range(2):
            run_to_its_end(f"KernelLoading({load}).tried_cache.wait()")
            eventually((tmp_path / "compilers").exists)
        longer_run = KernelLoading(partial(load_once_let_through, tmp_path))
        longer_run.tried_cache.wait()
        assert not longer_run.outcome.done()
    finally:
        (tmp_path / "gate").touch()
    assert longer_run.outcome.result() == "kernel"
    assert (tmp_path / "compilers").read_text() == "x"


def test_with_no_cache_a_program_does_not_wait_for_the_compilation():
    run_to_its_end("KernelLoading(compile_for_ever); COMPILING.wait()")


def test_without_threads_loading_fails_and_nothing_else(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert isinstance(KernelLoading(bool).outcome.exception(), RuntimeError)
