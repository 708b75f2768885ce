"""`solve` and `check`."""

import os
from dataclasses import replace
from typing import Annotated

from kenken_cp.core.advice import Advice
from kenken_cp.core.checker import broken_rule, dropped_solution_warning
from kenken_cp.core.declared_options import Option, Timeout
from kenken_cp.core.digit_grids import Entries, Grid
from kenken_cp.core.errors import GaveUpError
from kenken_cp.core.geometry import Cell
from kenken_cp.core.limits import DEFAULT_TIMEOUT, require_solving_size, require_whole
from kenken_cp.core.puzzle import Puzzle, require_puzzle
from kenken_cp.core.results import FrozenDict
from kenken_cp.engine.choice import compiled_if_due
from kenken_cp.engine.interface import MOST_BATCH_SECONDS, if_plain
from kenken_cp.language import diagnoses
from kenken_cp.language.catalogue import ENGLISH, LANGUAGES, Language, language_of
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.solving.backends.contract import DEFAULT_SAT_SOLVER, Answer, Settings, advice_after
from kenken_cp.solving.backends.registry import (
    BACKENDS,
    SAT_SOLVERS,
    require_backend,
    require_sat_solver,
)
from kenken_cp.solving.solutions import Solutions
from kenken_cp.solving.verdicts import CheckResult, SolveResult

BackendName = Annotated[
    str, Option("What does the solving.", "NAME", tuple(BACKENDS), advanced=True)
]
SatSolver = Annotated[str, Option("The SAT solver.", "NAME", SAT_SOLVERS, advanced=True)]
SearchSeed = Annotated[int, Option("Seeds the searches that use chance.", "N", advanced=True)]
LanguageCode = Annotated[str, Option("The language of the sentences.", choices=LANGUAGES)]
Diagnose = Annotated[bool, Option("Look for what is wrong with a faulty puzzle.", advanced=True)]

_WARM_START = Advice("start from the stored solution", "warm_start", True)


def solve(
    puzzle: Puzzle,
    *,
    backend: BackendName = "auto",
    timeout: Timeout = DEFAULT_TIMEOUT,
    warm_start: Annotated[
        bool, Option("Start from the solution that is stored with the puzzle.", advanced=True)
    ] = False,
    limit: Annotated[int | None, Option("List up to this many solutions.", "K", least=1)] = None,
    seed: SearchSeed = 0,
    engine: SatSolver = DEFAULT_SAT_SOLVER,
    diagnose: Diagnose = True,
) -> SolveResult:
    """Find a solution from the clues, or list up to `limit` of them.

    A stored solution is ignored unless `warm_start` is set. With `diagnose`, a puzzle that has no
    solution gets a `conflict`: a few cages whose clues cannot all hold.
    """
    if limit is not None:
        require_whole("limit", limit, least=1)
    settings = _settings(puzzle, backend, timeout, seed, engine)
    stored, warnings = _stored_solution(puzzle)
    if warm_start:
        settings = replace(settings, start=stored)
    with Solutions(puzzle, backend, settings) as solutions:
        # One more than the limit tells whether the list is complete.
        answer = _collect(solutions, limit + 1 if limit else 1)
        stats = FrozenDict(solutions.stats())
    found = tuple(solutions.found[:limit])
    result = SolveResult(
        id=puzzle.id or "1",
        status="solved" if found else answer.status,
        warnings=warnings,
        puzzle=puzzle,
        solution=found[0] if found else None,
        backend=solutions.answered_by,
        seconds=settings.deadline.elapsed(),
        stats=stats,
        solutions=found if limit else None,
        complete=answer.status == "none" if limit else None,
    )
    if answer.reason is not None:
        return _unfinished(result, answer.reason, stored is not None and not warm_start)
    if not found:
        from kenken_cp.solving.diagnosis.unsolvable import diagnose_unsolvable

        why = diagnose_unsolvable(
            puzzle, solutions.model, settings, "conflict" if diagnose else "nothing", ENGLISH
        )
        return replace(
            result, message=why.message, conflict=why.conflict, conflict_givens=why.conflict_givens
        )
    return result


def check(
    puzzle: Puzzle,
    *,
    backend: BackendName = "auto",
    timeout: Timeout = DEFAULT_TIMEOUT,
    seed: SearchSeed = 0,
    engine: SatSolver = DEFAULT_SAT_SOLVER,
    diagnose: Diagnose = True,
    certificate: Annotated[
        str | os.PathLike[str] | None,
        Option(
            "Write a proof of one puzzle's verdict there.", "DIR", advanced=True, names_file=True
        ),
    ] = None,
    language: LanguageCode = "en",
) -> CheckResult:
    """Decide whether the puzzle has exactly one solution, by solving again with the first blocked.

    With `diagnose`, time left after the verdict goes to finding what is wrong: a `conflict` and
    `suspects` where there is no solution, and where there are several `made_unique`, with a `fix`
    if one change is enough.

    `certificate` is a folder to write evidence for the verdict in, for `verify`. It is written
    unless the status is unknown. A cage that is too large for it raises LimitError.

    `language` is that of the `message`.
    """
    settings = _settings(puzzle, backend, timeout, seed, engine)
    words = language_of(language)
    if certificate is not None:
        from kenken_cp.solving.certificates.certifying import certified, folder_to_write

        folder = folder_to_write(certificate)
    elif backend == "auto" and (settled := _settled(puzzle, settings.deadline)):
        return settled
    stored, warnings = _stored_solution(puzzle)
    with Solutions(puzzle, backend, settings) as solutions:
        if stored is not None:
            solutions.add(stored, "the stored solution")
            solutions.search_nearby()
        answer = _collect(solutions, 2)
        stats = FrozenDict(solutions.stats())
    found = tuple(solutions.found)
    result = CheckResult(
        id=puzzle.id or "1",
        status="unknown" if answer.reason else ("none", "unique", "multiple")[len(found)],
        warnings=warnings,
        puzzle=puzzle,
        solutions=found,
        differing_cells=differing_cells(*found) if len(found) == 2 else (),
        backend=solutions.answered_by,
        seconds=settings.deadline.elapsed(),
        stats=stats,
    )
    if answer.reason is not None:
        message = diagnoses.no_verdict(
            diagnoses.reason_of(answer.reason, words), bool(found), words
        )
        advice = diagnoses.advice_in(advice_after(answer.reason), words)
        return replace(result, message=message, advice=advice)
    if certificate is not None:
        result = certified(result, puzzle, folder, settings.deadline)
    if result.status == "none":
        from kenken_cp.solving.diagnosis.unsolvable import diagnose_unsolvable

        why = diagnose_unsolvable(
            puzzle, solutions.model, settings, "suspects" if diagnose else "nothing", words
        )
        return replace(result, **why._asdict())
    if result.status == "multiple":
        return _ambiguous(result, puzzle, settings, diagnose, words)
    return result


def _settled(puzzle: Puzzle, deadline: Deadline) -> CheckResult | None:
    """What auto would say of an ordinary unique puzzle, in half the time: no model is built."""
    compiled = compiled_if_due(deadline)
    if not (compiled and deadline.remaining() > MOST_BATCH_SECONDS and (plain := if_plain(puzzle))):
        return None
    (settled,) = compiled.settle(puzzle.size, [plain], must_be_unique=True)
    if settled is None:
        return None
    return CheckResult(
        id=puzzle.id or "1",
        status="unique",
        warnings=puzzle.warnings,
        puzzle=puzzle,
        solutions=(settled.grid,),
        differing_cells=(),
        backend=settled.stage,
        seconds=deadline.elapsed(),
        stats=settled.stats,
    )


def _ambiguous(
    result: CheckResult, puzzle: Puzzle, settings: Settings, diagnose: bool, words: Language
) -> CheckResult:
    message = diagnoses.several_solutions(result.differing_cells, words)
    if not diagnose:
        return replace(result, message=message)
    from kenken_cp.solving.diagnosis.ambiguous import find_way_out

    sentence, fix, unique, advice = find_way_out(puzzle, result.solutions, settings, words)
    message += f" {sentence}"
    return replace(result, message=message, fix=fix, made_unique=unique, advice=advice)


def differing_cells(first: Entries, second: Grid) -> tuple[Cell, ...]:
    size = range(len(first))
    return tuple((r, c) for r in size for c in size if first[r][c] != second[r][c])


def _settings(puzzle: Puzzle, backend: str, timeout: float, seed: int, engine: str) -> Settings:
    require_puzzle(puzzle)
    require_backend(backend)
    require_sat_solver(engine)
    require_whole("seed", seed)
    require_solving_size(puzzle.size)
    return Settings(Deadline(timeout), seed, engine)


def _stored_solution(puzzle: Puzzle) -> tuple[Grid | None, tuple[str, ...]]:
    """The stored solution if it is one, and the puzzle's warnings."""
    if puzzle.solution is None or (rule := broken_rule(puzzle, puzzle.solution)) is None:
        return puzzle.solution, puzzle.warnings
    return None, (*puzzle.warnings, dropped_solution_warning(rule))


def _collect(solutions: Solutions, wanted: int) -> Answer:
    """Search until `wanted` solutions are known, or a search finds none. Gives the last answer."""
    answer = Answer("solved")
    while answer.status == "solved" and len(solutions.found) < wanted:
        answer = solutions.search()
    return answer


def _unfinished(result: SolveResult, reason: GaveUpError, may_warm_start: bool) -> SolveResult:
    if result.solutions:
        message = (
            f"There may be more solutions than these {len(result.solutions)}: {reason.reason}."
        )
        return replace(result, message=message, advice=advice_after(reason))
    advice = advice_after(reason) + ((_WARM_START,) if may_warm_start else ())
    return replace(result, message=f"No verdict: {reason.reason}.", advice=advice)
