"""A real `dask scheduler` and `dask worker`, on loopback."""

import json
import subprocess
import sys
from contextlib import contextmanager

from tests.runtime.executors.processes import children, eventually, is_gone, started
from tests.support import ROOT

ON_LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@contextmanager
def dask(*arguments):
    quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    command = [sys.executable, "-m", "dask"]
    with started(*arguments, *ON_LOOPBACK, command=command, cwd=ROOT, **quiet) as process:
        try:
            yield process
        finally:
            family = [] if process.poll() is not None else children(process)
            process.kill()
            eventually(lambda: all(map(is_gone, family)))


@contextmanager
def scheduler(folder):
    file = folder / "scheduler.json"
    with dask("scheduler", "--port", 0, "--scheduler-file", file) as process:
        eventually(lambda: file.exists() and file.read_text().endswith("}"))
        yield process, json.loads(file.read_text())["address"]


@contextmanager
def running_cluster(folder, workers):
    with (
        scheduler(folder) as (_, address),
        dask("worker", address, "--nworkers", workers, "--nthreads", 1),
    ):
        yield address
