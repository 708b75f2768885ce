import subprocess
import sys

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
