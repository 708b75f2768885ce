"""`grade` and `explain`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from kenken_cp.errors import GaveUpError
from kenken_cp.limits import DEFAULT_TIMEOUT
from kenken_cp.logic.steps import Step
from kenken_cp.logic.walkthrough import Walkthrough
from kenken_cp.puzzle import Puzzle
from kenken_cp.results import FrozenDict
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.solving.results import CheckResult
from kenken_cp.solving.verdicts import check

SEVERAL_SOLUTIONS = "The puzzle has several solutions, so no reasoning leads to just one."


@dataclass(frozen=True, kw_only=True)
class GradeResult(CheckResult):
    """Only a unique puzzle has a `level` and a `score`. `techniques` counts the steps by name."""

    level: str | None = None
    score: int | None = None
    techniques: Mapping[str, int] = field(default_factory=FrozenDict)


@dataclass(frozen=True, kw_only=True)
class ExplainResult(CheckResult):
    """Only a unique puzzle has a `level`, a `score` and `steps`."""

    level: str | None = None
    score: int | None = None
    steps: tuple[Step, ...] = ()


def grade(puzzle: Puzzle, *, timeout: float = DEFAULT_TIMEOUT) -> GradeResult:
    """The level of the hardest technique that is needed, and a score for all the effort."""

    def graded(result: GradeResult, solve: Walkthrough) -> GradeResult:
        techniques = FrozenDict(solve.techniques)
        return replace(result, level=solve.level, score=solve.score, techniques=techniques)

    return _walked_through(puzzle, timeout, GradeResult, graded)


def explain(puzzle: Puzzle, *, timeout: float = DEFAULT_TIMEOUT) -> ExplainResult:
    """The whole solve, as steps that a person can check."""

    def explained(result: ExplainResult, solve: Walkthrough) -> ExplainResult:
        return replace(result, level=solve.level, score=solve.score, steps=solve.steps)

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
            result = filled(result, Walkthrough(puzzle, verdict.solutions[0], deadline))
        except GaveUpError as reason:
            message = f"No level: {reason}. The puzzle has exactly one solution."
            result = replace(result, status="unknown", message=message)
    elif verdict.status == "multiple":
        result = replace(result, message=SEVERAL_SOLUTIONS)
    return replace(result, seconds=deadline.elapsed())
