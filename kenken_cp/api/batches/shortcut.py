"""`check_all`, and the short way that it and the command line take for ordinary puzzles."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby, islice
from time import perf_counter
from typing import Any, Generic, TypeVar

from kenken_cp.api.checking import check, solve
from kenken_cp.core.errors import PuzzleError
from kenken_cp.core.limits import DEFAULT_TIMEOUT
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Cage, Puzzle
from kenken_cp.core.quoting import short_repr
from kenken_cp.engine.choice import compiled_if_due, paced
from kenken_cp.engine.interface import MOST_BATCH_SECONDS, PlainPuzzle, Settled, if_plain
from kenken_cp.solving.backends.contract import DEFAULT_SAT_SOLVER
from kenken_cp.solving.verdicts import CheckResult, SolveResult

Verdict = TypeVar("Verdict", CheckResult, SolveResult)
# Those fields of a result that depend on the puzzle.
Fields = dict[str, Any]

# Enough to share the cost of a call, and few enough to stay in the processor's cache.
BATCH_LENGTH = 128


class Shortcut(Generic[Verdict]):
    """Where it `applies`, it gives what `job` would give with these options."""

    def __init__(self, job: Callable[..., Verdict], options: Mapping[str, Any]) -> None:
        self._job: Callable[..., Verdict] = job
        self._options = options
        timeout = options.get("timeout", DEFAULT_TIMEOUT)
        self.applies = (
            job in (check, solve)
            and options.get("backend", "auto") == "auto"
            and not options.keys() & {"certificate", "limit", "warm_start"}
            and (
                timeout == 0 or (isinstance(timeout, int | float) and timeout > MOST_BATCH_SECONDS)
            )
        )

    @cached_property
    def pattern(self) -> Verdict:
        """The job's own result for the smallest puzzle. Making it also checks the options."""
        return self._job(Puzzle(1, [Cage(Op.GIVEN, 1, [(0, 0)])]), **self._options)

    def fields(self, puzzles: Sequence[PlainPuzzle | None]) -> Iterator[Fields | None]:
        """For each puzzle, what to change in `pattern`. None if the job itself must see to it."""
        compiled = compiled_if_due() if self.applies else None
        for size, group in groupby(puzzles, lambda puzzle: puzzle.size if puzzle else None):
            alike: list[Any] = list(group)
            if compiled is None or size is None:
                yield from [None] * len(alike)
                continue
            began, is_check = perf_counter(), isinstance(self.pattern, CheckResult)
            found = compiled.settle(size, alike, must_be_unique=is_check)
            seconds = (perf_counter() - began) / len(alike)
            for settled in found:
                yield None if settled is None else _fields(settled, seconds, is_check)


def _fields(settled: Settled, seconds: float, is_check: bool) -> Fields:
    return {
        **({"solutions": (settled.grid,)} if is_check else {"solution": settled.grid}),
        "backend": settled.stage,
        "seconds": seconds,
        "stats": settled.stats,
    }


def check_all(
    puzzles: Iterable[Puzzle],
    *,
    backend: str = "auto",
    timeout: float = DEFAULT_TIMEOUT,
    seed: int = 0,
    engine: str = DEFAULT_SAT_SOLVER,
    diagnose: bool = True,
    language: str = "en",
) -> Iterator[CheckResult]:
    """The results that `check` gives, in order. `timeout` is for each puzzle.

    A list is fastest, since its puzzles are taken many at a time. An iterator is never read ahead.
    """
    options = {name: value for name, value in locals().items() if name != "puzzles"}
    if isinstance(puzzles, str | bytes) or not isinstance(puzzles, Iterable):
        raise PuzzleError(
            f"expected a list of Puzzle, not {short_repr(puzzles)}; load_all(path) reads a file's"
        )
    return _checked(puzzles, options)


def _checked(puzzles: Iterable[Puzzle], options: Mapping[str, Any]) -> Iterator[CheckResult]:
    shortcut, is_at_hand = Shortcut(check, options), isinstance(puzzles, Sequence)
    coming = paced(puzzles) if is_at_hand else iter(puzzles)
    while some := list(islice(coming, BATCH_LENGTH if is_at_hand and compiled_if_due() else 1)):
        plain = list(map(if_plain, some))
        for puzzle, fields in zip(some, shortcut.fields(plain), strict=True):
            if fields is None:
                yield check(puzzle, **options)
            else:
                own: Fields = {
                    "id": puzzle.id or "1",
                    "warnings": puzzle.warnings,
                    "puzzle": puzzle,
                }
                yield replace(shortcut.pattern, **own, **fields)
