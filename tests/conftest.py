import math
import signal
import subprocess
import sys
import time

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_configure(config):
    """Compile the engine once, or any test might start the process that does, and then count it."""
    if not hasattr(config, "workerinput"):
        program = "from kenken_cp.engine.loader import compile_kernels; compile_kernels()"
        subprocess.run([sys.executable, "-c", program], cwd=config.rootpath, check=True)


@pytest.fixture
def run(capsys):
    """Run the CLI in this process: `run("solve", path)` gives (code, stdout, stderr)."""
    from kenken_cp.cli.app import run_command_line
    from tests.support import Outcome

    def run_cli(*arguments):
        code = run_command_line([str(argument) for argument in arguments])
        return Outcome(code, *capsys.readouterr())

    return run_cli


@pytest.fixture
def check_by_backend(monkeypatch):
    """For a test that alters a backend, which `check` skips once the batch kernel is loaded."""
    monkeypatch.setattr("kenken_cp.api.checking.compiled_if_due", lambda deadline: None)


@pytest.fixture(scope="session")
def compiled_local_search():
    """For tests that count processes: on first use, one would be started to compile it."""
    from kenken_cp.solving.backends.local.backend import _kernel

    _kernel().result()


class Clock:
    """Time as the deadlines of this process see it. It stands still unless a test drives it."""

    def __init__(self):
        self._now = time.monotonic()  # so that a deadline makes sense in a child process too
        self._tick = 0
        self._readings_left = math.inf

    def __call__(self):
        self._readings_left -= 1
        if self._readings_left == -1:
            self.expire()
        self._now += self._tick
        return self._now

    def advance(self, seconds):
        self._now += seconds

    def tick(self, seconds):
        """Let each reading take this long: with 1, a timeout of 50 ends after 50 readings."""
        self._tick = seconds

    def expire(self):
        """End every deadline that is running now."""
        self.advance(10**7)

    def expire_after(self, readings):
        self._readings_left = readings


@pytest.fixture
def clock(monkeypatch, check_by_backend):
    """The batch kernel never reads it, and is loaded or not by chance, so `check` does without."""
    monkeypatch.setattr("kenken_cp.runtime.deadline.clock", driven := Clock())
    return driven
