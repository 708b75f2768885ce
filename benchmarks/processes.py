"""Running a command while watching its time and memory."""

import io
import os
import subprocess
import sys
import tarfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import psutil

_ROOT = Path(__file__).parent.parent
CLI = str(Path(sys.executable).with_name("kenken-cp"))
MODULE = [sys.executable, "-m", "kenken_cp"]
# Each earlier release, and its commit.
RELEASES = {"0.1.0": "95dd6d2", "0.2.0": "8c88e0f"}
LAST_RELEASE = "0.2.0"
_COMPILE = "from kenken_cp.engine.loader import compile_kernels; compile_kernels()"


class MemoryWatch:
    """The peak resident memory of a process and its children together, sampled every 250 ms."""

    def __init__(self, pid: int) -> None:
        self.peak_mib = 0.0
        self._process = psutil.Process(pid)
        threading.Thread(target=self._watch, daemon=True).start()

    def sample(self) -> None:
        with suppress(psutil.Error):
            family = [self._process, *self._process.children(recursive=True)]
            resident = sum(process.memory_info().rss for process in family)
            self.peak_mib = max(self.peak_mib, resident / 2**20)

    def _watch(self) -> None:
        while self._process.is_running():
            self.sample()
            threading.Event().wait(0.25)


class Run(NamedTuple):
    seconds: float
    peak_mib: float


def timed(command: Sequence[object], *, watch_memory: bool = False, **how: Any) -> Run:
    """The command must succeed. Its output is thrown away. `how` goes to Popen."""
    quiet = subprocess.DEVNULL
    began = perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=quiet, stderr=quiet, **how) as process:
        watch = MemoryWatch(process.pid) if watch_memory else None
    if process.returncode:
        raise RuntimeError(f"{command} ended with status {process.returncode}")
    return Run(perf_counter() - began, watch.peak_mib if watch else 0)


@cache
def unpacked(release: str) -> Path:
    """The source of an earlier release, kept under build/. It and today's are compiled."""
    source = _ROOT / "build" / "releases" / release
    if not source.is_dir():
        archive = subprocess.check_output(["git", "archive", RELEASES[release]], cwd=_ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(source, filter="data")
    timed([sys.executable, "-m", "compileall", "-q", source, _ROOT / "kenken_cp"])
    if release != "0.1.0":  # which had no compiled engine
        timed([sys.executable, "-c", _COMPILE], **running(source))
    return source


def running(source: Path, **variables: object) -> dict:
    """What makes `timed` run MODULE from this source."""
    settings = {"PYTHONPATH": source, **variables}
    return {"cwd": source, "env": os.environ | {k: str(v) for k, v in settings.items()}}
