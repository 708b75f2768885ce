"""`count`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from kenken_cp.core.advice import MORE_TIME
from kenken_cp.core.declared_options import Option, Timeout
from kenken_cp.core.errors import OutOfTimeError
from kenken_cp.core.limits import DEFAULT_TIMEOUT, require_solving_size, require_whole
from kenken_cp.core.puzzle import Puzzle, require_puzzle
from kenken_cp.core.results import Result
from kenken_cp.engine.choice import engine_for, faster_than
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import Deadline


@dataclass(frozen=True, kw_only=True)
class CountResult(Result):
    """`status` is counted, none, or unknown if time ran out.

    `count` is exact if `complete`, and otherwise a lower bound.
    """

    count: int
    complete: bool
    seconds: float


def count(
    puzzle: Puzzle,
    *,
    limit: Annotated[int | None, Option("Count no further than this.", "K", least=1)] = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
) -> CountResult:
    """How many solutions the puzzle has, up to `limit`. None of them is kept."""
    require_puzzle(puzzle)
    require_solving_size(puzzle.size)
    if limit is not None:
        require_whole("limit", limit, least=1)
    deadline = Deadline(timeout)
    found, complete = 0, False
    result = partial(CountResult, id=puzzle.id or "1", warnings=puzzle.warnings, puzzle=puzzle)
    try:
        for so_far in _running_counts(Model.of(puzzle, deadline), deadline):
            found = max(found, so_far)
            if limit is not None and found > limit:
                found = limit
                break
        else:
            complete = True
        status = "counted" if found else "none"
    except OutOfTimeError as error:
        status, message = "unknown", f"The count is only a lower bound: {error.reason}."
        result = partial(result, message=message, advice=(MORE_TIME,))
    return result(status=status, count=found, complete=complete, seconds=deadline.elapsed())


def in_words(result: CountResult) -> str:
    """`576 solutions`, or `at least 1 solution`."""
    solutions = f"{result.count:,} solution{'' if result.count == 1 else 's'}"
    return solutions if result.complete else f"at least {solutions}"


def _running_counts(model: Model, deadline: Deadline) -> Iterator[int]:
    """On moving to a faster engine the count starts again, and soon catches up."""
    engine = engine_for(model.for_long_search(), deadline)
    counts = engine.running_counts()
    while (so_far := next(counts, None)) is not None:
        yield so_far
        if faster := faster_than(engine):
            engine, counts = faster, faster.running_counts()
