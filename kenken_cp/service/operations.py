"""The routes under /v1: one table, from which both the server and its OpenAPI document are made."""

from dataclasses import dataclass, replace
from functools import cached_property

from pydantic import BaseModel

from kenken_cp.api.counting import CountResult
from kenken_cp.api.grading import ExplainResult, GradeResult
from kenken_cp.api.hinting import HintResult
from kenken_cp.api.requests.client_messages import without_body_name
from kenken_cp.api.requests.jobs import Task
from kenken_cp.api.requests.learning import Guide, Position
from kenken_cp.api.requests.records import GeneratedPuzzle, Puzzle, ReadPuzzles
from kenken_cp.api.requests.replies import JSON, PDF, TEXT, Reply, json_reply
from kenken_cp.api.requests.request import Request
from kenken_cp.core.advice import MORE_TIME
from kenken_cp.core.errors import OutOfTimeError
from kenken_cp.core.results import Result
from kenken_cp.language import diagnoses
from kenken_cp.language.catalogue import language_of
from kenken_cp.service import tasks
from kenken_cp.service.queries import query_model
from kenken_cp.solving.verdicts import CheckResult, SolveResult


@dataclass(frozen=True)
class Operation:
    """One that gives verdicts has their `statuses`, and the result that says `unknown`.

    Any other has the class of its `record`, if it gives JSON, and may have a `remedy` to tell a
    request that ran out of time.
    """

    name: str
    summary: str
    media_types: tuple[str, ...] = (JSON,)
    record: type = Puzzle
    statuses: tuple[str, ...] = ()
    unknown: Result | None = None
    remedy: str = ""

    @property
    def task(self) -> Task:
        return tasks.JOBS[self.name].task

    @cached_property
    def query(self) -> type[BaseModel]:
        return query_model(tasks.JOBS[self.name].options)

    @property
    def path(self) -> str:
        return f"/v1/{self.name}"

    @property
    def method(self) -> str:
        return "POST" if tasks.JOBS[self.name].has_body else "GET"

    @property
    def is_seeded(self) -> bool:
        """Whether the parameters decide the whole answer, once they have a seed."""
        return self.method == "GET" and "seed" in tasks.JOBS[self.name].options

    def out_of_time(self, error: OutOfTimeError, request: Request, seconds: float) -> Reply:
        """The reply when the work stopped by itself without an answer, or had to be killed."""
        advice = (*error.advice, MORE_TIME)
        if self.unknown is None:
            reason = f"{error.reason}; {self.remedy}" if self.remedy else error.reason
            return request.wording.problem(OutOfTimeError(reason, advice=advice))
        words = language_of(request.options.get("language", "en"))
        message = diagnoses.stopped(without_body_name(diagnoses.reason_of(error, words)), words)
        result = replace(self.unknown, message=message, advice=diagnoses.advice_in(advice, words))
        known = {"backend": request.options.get("backend", "auto"), "seconds": seconds}
        record = request.wording.record(result)
        return json_reply({name: known.get(name, value) for name, value in record.items()})


def _unchecked(kind: type[CheckResult]) -> CheckResult:
    return kind(id="1", status="unknown", solutions=(), differing_cells=(), backend="", seconds=0)


_FEWER_PUZZLES = "ask for fewer, smaller or easier puzzles"
_VERDICTS = ("unique", "multiple", "none", "unknown")

OPERATIONS = (
    Operation(
        "solve",
        "Find a solution, or list several",
        statuses=("solved", "none", "unknown"),
        unknown=SolveResult(id="1", status="unknown", solution=None, backend="", seconds=0),
    ),
    Operation(
        "check",
        "Tell whether the puzzle has exactly one solution, and what is wrong if not",
        statuses=_VERDICTS,
        unknown=_unchecked(CheckResult),
    ),
    Operation(
        "count",
        "Count the solutions",
        statuses=("counted", "none", "unknown"),
        unknown=CountResult(id="1", status="unknown", count=0, complete=False, seconds=0),
    ),
    Operation(
        "grade",
        "Tell how hard the puzzle is for a person",
        statuses=_VERDICTS,
        unknown=_unchecked(GradeResult),
    ),
    Operation(
        "explain",
        "Solve the puzzle in steps that a person can check",
        statuses=_VERDICTS,
        unknown=_unchecked(ExplainResult),
    ),
    Operation(
        "hint",
        "Check a player's entries, and help with the next digit",
        statuses=("hint", "mistake", "complete", *_VERDICTS[1:]),
        unknown=HintResult(id="1", status="unknown"),
    ),
    Operation(
        "read",
        "List every puzzle in a file or picture, with the doubts and errors",
        record=ReadPuzzles,
    ),
    Operation("convert", "Write the puzzle in another format", (TEXT, JSON)),
    Operation("render", "Draw the puzzle", tuple(tasks.PICTURES.values())),
    Operation("generate", "Make a new puzzle", record=GeneratedPuzzle),
    Operation("finish", "Make a puzzle from a draft of some of its cages", record=GeneratedPuzzle),
    Operation("techniques", "Explain each technique, with an example", record=Guide),
    Operation("drill", "Make a position at which a technique is needed", record=Position),
    Operation("book", "Make a PDF book of new puzzles", (PDF,), remedy=_FEWER_PUZZLES),
    Operation(
        "worksheet", "Make one-page sheets for a class, or their key", (PDF,), remedy=_FEWER_PUZZLES
    ),
)
