"""Every solver behind one signature, taking turns on the same puzzles."""

import json
import os
import select
import subprocess
import sys
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

from benchmarks import keen
from benchmarks.processes import RELEASES, MemoryWatch, running, unpacked
from benchmarks.report import TIME_COLUMNS, Row, figure, time_cells
from kenken_cp import Puzzle, broken_rule, dumps, generate
from kenken_cp.core.limits import DEFAULT_TIMEOUT
from kenken_cp.core.puzzle import clues_only

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
PEERS = ("multi-puzzle-solver", "puzzlekit")
PEER_PYTHON = os.environ.get("PEER_PYTHON", str(ROOT / ".venv-peers/bin/python"))
COLUMNS = ("Solver", *TIME_COLUMNS, "Timeouts", "Peak MiB")
_GRACE_SECONDS = 5
_TURN = 20


@dataclass
class Score:
    """A run that timed out counts with the whole of its timeout."""

    seconds: list[float] = field(default_factory=list)
    timeouts: int = 0
    peak_mib: float = 0

    def cells(self) -> Row:
        return [*time_cells(self.seconds), self.timeouts, figure(self.peak_mib)]


class Contender:
    """A solver in a fresh process, warmed up on one puzzle that is not in any set."""

    def __init__(self, name: str) -> None:
        """`auto` starts with its compiled engine loaded, as in a batch, and `pure` never has it."""
        self.name, self.score = name, Score()
        self._process: subprocess.Popen[str] | None = None

    def _start(self, is_killer: bool) -> subprocess.Popen[str]:
        python = PEER_PYTHON if self.name in PEERS else sys.executable
        command = [python, str(ROOT / "benchmarks/contender.py"), self.name]
        pipe = subprocess.PIPE
        source = running(unpacked(self.name) if self.name in RELEASES else ROOT)
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, **source)
        self._memory = MemoryWatch(self._process.pid)
        warm_up = generate(9, seed=-1, rules="killer") if is_killer else generate(4, seed=-1)
        self._ask(warm_up, 1, DEFAULT_TIMEOUT)
        return self._process

    def _ask(self, puzzle: Puzzle, wanted: int, timeout: float) -> tuple[list | None, float]:
        if self.name == "Keen":
            grid, seconds = keen.solve(puzzle)
            return [grid], seconds
        process = self._process or self._start(is_killer=bool(puzzle.houses))
        record = json.loads(dumps(clues_only(puzzle), "json"))
        request = {**record, "wanted": wanted, "timeout": timeout}
        print(json.dumps(request), file=process.stdin, flush=True)
        if not select.select([process.stdout], [], [], timeout + _GRACE_SECONDS)[0]:
            self.close()
            return None, timeout
        answer = json.loads(process.stdout.readline())
        return answer["solutions"], answer["seconds"]

    def run(self, puzzle: Puzzle, wanted: int, timeout: float) -> None:
        """Every puzzle is solvable; where two solutions are `wanted`, it has exactly one."""
        solutions, seconds = self._ask(puzzle, wanted, timeout)
        self.score.seconds.append(min(seconds, timeout))
        if solutions is None or seconds > timeout:
            self.score.timeouts += 1
        elif not solutions or (wanted > 1 and len(solutions) > 1):
            raise AssertionError(f"{self.name} found {len(solutions)} solutions of {puzzle}")
        elif rule := broken_rule(puzzle, solutions[0]):
            raise AssertionError(f"{self.name} broke a rule: {rule}")

    def close(self) -> None:
        if self._process is not None:
            self._memory.sample()
            self.score.peak_mib = max(self.score.peak_mib, self._memory.peak_mib)
            self._process.kill()
            self._process.communicate()
            self._process = None


def race(
    names: Iterable[str],
    puzzles: Sequence[Puzzle],
    *,
    prove_unique: bool = True,
    timeout: float = DEFAULT_TIMEOUT,
) -> dict[str, Score]:
    """The solvers take short turns, so that a busy moment costs them all alike."""
    with ExitStack() as stack:
        contenders = [stack.enter_context(closing(Contender(name))) for name in names]
        for start, contender in product(range(0, len(puzzles), _TURN), contenders):
            for puzzle in puzzles[start : start + _TURN]:
                contender.run(puzzle, 2 if prove_unique else 1, timeout)
    return {contender.name: contender.score for contender in contenders}
