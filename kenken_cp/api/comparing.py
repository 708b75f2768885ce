"""Running several backends on the same puzzles, on equal terms."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

from kenken_cp.api.checking import solve
from kenken_cp.core.errors import LimitError, OutOfTimeError, WrongAnswerError
from kenken_cp.core.limits import require_among, require_solving_size, require_timeout
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Cage, Puzzle
from kenken_cp.core.results import FrozenDict
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.solving.backends.registry import BACKENDS, SAT_SOLVERS
from kenken_cp.solving.verdicts import SolveResult

# The last four are the reasons for the status `unknown`. A `wrong` run's grid failed the checker.
Outcome = Literal["solved", "none", "timeout", "gave up", "refused", "wrong"]


class Run(NamedTuple):
    """One backend on one puzzle. `result.backend` is the backend that was asked for."""

    result: SolveResult
    outcome: Outcome


class Comparison:
    """`runs` keeps what the backends share, and what a process pays only once, out of the times."""

    def __init__(self, backends: Sequence[str], *, timeout: float, seed: int, engine: str) -> None:
        for backend in backends:
            require_among("backend", backend, BACKENDS)
        require_among("engine", engine, SAT_SOLVERS)
        require_timeout(timeout)
        self.backends = tuple(dict.fromkeys(backends))
        self._timeout = timeout
        self._solve = partial(solve, seed=seed, engine=engine, diagnose=False)
        self._warm: set[str] = set()

    def runs(self, puzzle: Puzzle) -> Iterator[Run]:
        """Each backend runs when its turn comes. A puzzle that none takes raises LimitError."""
        require_solving_size(puzzle.size)
        _list_fillings(puzzle, Deadline(self._timeout))
        self._warm_up(self.backends)
        if "auto" in self.backends:
            # It may hand any puzzle to these. Its CP-SAT runs in a new process, which starts cold.
            self._warm_up(["sat", "local"])
        return (self._run(puzzle, backend) for backend in self.backends)

    def _warm_up(self, backends: Sequence[str]) -> None:
        """Import each backend's library and compile its code."""
        cages = [Cage(Op.GIVEN, 1, [(0, 0)]), Cage(Op.ADD, 5, [(0, 1), (1, 0), (1, 1)])]
        for backend in backends:
            if backend not in self._warm:
                self._warm.add(backend)
                # A faulty backend is reported on the user's puzzles, not on this one.
                with suppress(WrongAnswerError):
                    self._solve(Puzzle(2, cages), backend=backend)
                # Or some unlucky run would pay for a collection over the library's objects.
                gc.freeze()

    def _run(self, puzzle: Puzzle, backend: str) -> Run:
        gc.collect()
        clock = Deadline()
        try:
            result = self._solve(puzzle, backend=backend, timeout=self._timeout)
        except (LimitError, WrongAnswerError) as error:
            failure = SolveResult(
                id=puzzle.id or "1",
                status="unknown",
                warnings=puzzle.warnings,
                message=str(error),
                solution=None,
                backend=backend,
                seconds=clock.elapsed(),
            )
            return Run(failure, "refused" if isinstance(error, LimitError) else "wrong")
        if result.backend != backend:
            stats = FrozenDict({**result.stats, "answered_by": result.backend})
            result = replace(result, backend=backend, stats=stats)
        if result.status == "unknown":
            return Run(result, "timeout" if 0 < self._timeout <= result.seconds else "gave up")
        return Run(result, "solved" if result.status == "solved" else "none")


def contradictions(runs: Sequence[Run]) -> list[str]:
    """What cannot be true among the runs on one puzzle. Different solutions can all be right."""
    found = [
        f"{run.result.backend}: {run.result.message}" for run in runs if run.outcome == "wrong"
    ]
    solved = ", ".join(run.result.backend for run in runs if run.outcome == "solved")
    denied = ", ".join(run.result.backend for run in runs if run.outcome == "none")
    if solved and denied:
        found.append(f"no solution according to {denied}, but a verified one from {solved}")
    return found


def _list_fillings(puzzle: Puzzle, deadline: Deadline) -> None:
    """Fill the shared cache, which the first backend would otherwise fill for the others."""
    with suppress(OutOfTimeError):
        for cage in Model.of(puzzle, deadline).cages:
            deadline.check()
            _ = cage.domains  # these are cached too
