"""How long after a timeout, or after Ctrl-C, the command has ended."""

import os
import signal
import subprocess
import tempfile
from pathlib import Path
from time import perf_counter, sleep

from benchmarks.processes import CLI
from benchmarks.report import table
from kenken_cp import Puzzle, dumps, generate

_AFTER = (1, 3, 8)


def _lateness(command: list[str], seconds: float, interrupt: bool) -> float:
    quiet = subprocess.DEVNULL
    with tempfile.TemporaryDirectory() as empty_cache:
        began = perf_counter()
        with subprocess.Popen(
            [*command, "--timeout", "0" if interrupt else str(seconds)],
            stdout=quiet,
            stderr=quiet,
            env={**os.environ, "NUMBA_CACHE_DIR": empty_cache},
            # A job in the background inherits SIGINT as ignored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            if interrupt:
                sleep(seconds)
                process.send_signal(signal.SIGINT)
        assert process.returncode == (130 if interrupt else 3)
        return perf_counter() - began - seconds


def measure() -> str:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "puzzle.txt")
        path.write_text(dumps(Puzzle(64, generate(64, seed=1, unique=False, regions=127).cages)))
        for backend in "auto", "cpsat", "sat", "local":
            command = [CLI, "solve", "--backend", backend, str(path)]
            worst = [max(_lateness(command, s, interrupt) for s in _AFTER) for interrupt in (0, 1)]
            rows.append([f"`{backend}`", *[f"{seconds:.2f}" for seconds in worst]])
    return table(["Backend", "Worst s after a timeout", "Worst s after Ctrl-C"], rows)
