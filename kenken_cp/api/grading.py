"""`grade` and `explain`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, TypeVar

from kenken_cp.api.checking import LanguageCode, check
from kenken_cp.core.declared_options import Option, Timeout
from kenken_cp.core.errors import GaveUpError
from kenken_cp.core.limits import DEFAULT_TIMEOUT
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.core.results import FrozenDict
from kenken_cp.language import hints as messages
from kenken_cp.language.catalogue import ENGLISH, Language, language_of
from kenken_cp.language.diagnoses import advice_in, reason_of
from kenken_cp.language.steps import Step, first_use_in, key_steps_of, steps_of
from kenken_cp.logic.explain.walkthrough import Walkthrough
from kenken_cp.logic.ladder import has_needed_trial
from kenken_cp.logic.levels import EXTREME
from kenken_cp.logic.position import Position
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.solving.backends.contract import advice_after
from kenken_cp.solving.verdicts import CheckResult


@dataclass(frozen=True, kw_only=True)
class GradeResult(CheckResult):
    """Only a unique puzzle has a `level` and a `score`. `techniques` counts each one's uses.

    If the time ran out among trials, the status is unknown and the level extreme, with no score.
    """

    level: str | None = None
    score: int | None = None
    techniques: Mapping[str, int] = field(default_factory=FrozenDict)


@dataclass(frozen=True, kw_only=True)
class ExplainResult(CheckResult):
    """Only a unique puzzle has a `level`, a `score` and `steps`.

    `key_steps` are the indices, in the whole solve, of the steps that end the few arguments that
    crack the puzzle.
    """

    level: str | None = None
    score: int | None = None
    key_steps: tuple[int, ...] = ()
    steps: tuple[Step, ...] = ()


def grade(puzzle: Puzzle, *, timeout: Timeout = DEFAULT_TIMEOUT) -> GradeResult:
    """The level of the hardest technique that is needed, and a score for all the effort."""

    def graded(result: GradeResult, solve: Walkthrough) -> GradeResult:
        return replace(result, techniques=FrozenDict(solve.techniques))

    return _walked_through(puzzle, timeout, GradeResult, graded, ENGLISH)


def explain(
    puzzle: Puzzle,
    *,
    key_steps: Annotated[
        bool, Option("Only the few steps that crack the puzzle, each with its grid.")
    ] = False,
    language: LanguageCode = "en",
    timeout: Timeout = DEFAULT_TIMEOUT,
) -> ExplainResult:
    """The whole solve, as steps that a person can check.

    With `key_steps`, only the few that crack the puzzle, each with its `grid` and `marks`.
    """
    words = language_of(language)

    def explained(result: ExplainResult, solve: Walkthrough) -> ExplainResult:
        cards, key = solve.explanation()
        steps = steps_of(cards, solve.layout, words)
        shown = key_steps_of(steps, key) if key_steps else steps
        return replace(result, steps=shown, key_steps=tuple([excerpt.span[-1] for excerpt in key]))

    return _walked_through(puzzle, timeout, ExplainResult, explained, words)


def first_use(
    puzzle: Puzzle, technique: str, *, language: str = "en", timeout: float = DEFAULT_TIMEOUT
) -> Step | None:
    """For a drill: the step at which a generated puzzle first needs a technique, if it does."""
    assert puzzle.solution
    start = Position.of(puzzle, puzzle.solution, Deadline(timeout))
    return first_use_in(start, technique, language_of(language))


Walked = TypeVar("Walked", GradeResult, ExplainResult)


def _walked_through(
    puzzle: Puzzle,
    timeout: float,
    kind: type[Walked],
    filled: Callable[[Walked, Walkthrough], Walked],
    words: Language,
) -> Walked:
    deadline = Deadline(timeout)
    verdict = check(puzzle, timeout=timeout, diagnose=False, language=words.code)
    result = kind(**vars(verdict))
    if verdict.status == "unique":
        start = None
        try:
            start = Position.of(puzzle, verdict.solutions[0], deadline)
            solve = Walkthrough(start)
            result = filled(replace(result, level=solve.level, score=solve.score), solve)
        except GaveUpError as error:
            message = words.say(messages.NO_LEVEL, reason=reason_of(error, words))
            if kind is GradeResult and start and has_needed_trial(start):
                message = f"The puzzle has exactly one solution, but no score: {error.reason}."
                result = replace(result, level=EXTREME)
            advice = advice_in(advice_after(error), words)
            result = replace(result, status="unknown", message=message, advice=advice)
    elif verdict.status == "multiple":
        result = replace(result, message=words.say(messages.SEVERAL_SOLUTIONS))
    return replace(result, seconds=deadline.elapsed())
