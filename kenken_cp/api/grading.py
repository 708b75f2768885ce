"""`grade` and `explain`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, TypeVar

from kenken_cp.api.checking import check
from kenken_cp.core.declared_options import Option, Timeout
from kenken_cp.core.errors import GaveUpError
from kenken_cp.core.limits import DEFAULT_TIMEOUT
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.core.results import FrozenDict
from kenken_cp.logic.position import Position
from kenken_cp.logic.steps import Step
from kenken_cp.logic.walkthrough import Walkthrough
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.solving.verdicts import CheckResult

SEVERAL_SOLUTIONS = "The puzzle has several solutions, so no reasoning leads to just one."


@dataclass(frozen=True, kw_only=True)
class GradeResult(CheckResult):
    """Only a unique puzzle has a `level` and a `score`. `techniques` counts each one's uses."""

    level: str | None = None
    score: int | None = None
    techniques: Mapping[str, int] = field(default_factory=FrozenDict)


@dataclass(frozen=True, kw_only=True)
class ExplainResult(CheckResult):
    """Only a unique puzzle has a `level`, a `score` and `steps`.

    `key_steps` are the indices, in the whole solve, of the few steps that crack the puzzle.
    """

    level: str | None = None
    score: int | None = None
    key_steps: tuple[int, ...] = ()
    steps: tuple[Step, ...] = ()


def grade(puzzle: Puzzle, *, timeout: Timeout = DEFAULT_TIMEOUT) -> GradeResult:
    """The level of the hardest technique that is needed, and a score for all the effort."""

    def graded(result: GradeResult, solve: Walkthrough) -> GradeResult:
        techniques = FrozenDict(solve.techniques)
        return replace(result, level=solve.level, score=solve.score, techniques=techniques)

    return _walked_through(puzzle, timeout, GradeResult, graded)


def explain(
    puzzle: Puzzle,
    *,
    key_steps: Annotated[
        bool, Option("Only the few steps that crack the puzzle, each with its grid.")
    ] = False,
    timeout: Timeout = DEFAULT_TIMEOUT,
) -> ExplainResult:
    """The whole solve, as steps that a person can check.

    With `key_steps`, only the few that crack the puzzle, each with its `grid` and `marks`.
    """

    def explained(result: ExplainResult, solve: Walkthrough) -> ExplainResult:
        every, key = solve.explanation()
        result = replace(result, level=solve.level, score=solve.score, key_steps=tuple(key))
        return replace(result, steps=tuple(key.values()) if key_steps else every)

    return _walked_through(puzzle, timeout, ExplainResult, explained)


Walked = TypeVar("Walked", GradeResult, ExplainResult)


def _walked_through(
    puzzle: Puzzle,
    timeout: float,
    kind: type[Walked],
    filled: Callable[[Walked, Walkthrough], Walked],
) -> Walked:
    deadline = Deadline(timeout)
    verdict = check(puzzle, timeout=timeout, diagnose=False)
    result = kind(**vars(verdict))
    if verdict.status == "unique":
        try:
            start = Position.of(puzzle, verdict.solutions[0], deadline)
            result = filled(result, Walkthrough(start))
        except GaveUpError as error:
            message = f"The puzzle has exactly one solution, but no level: {error.reason}."
            result = replace(result, status="unknown", message=message, advice=error.advice)
    elif verdict.status == "multiple":
        result = replace(result, message=SEVERAL_SOLUTIONS)
    return replace(result, seconds=deadline.elapsed())
