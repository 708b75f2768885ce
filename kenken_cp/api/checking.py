"""`solve` and `check`."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from kenken_cp.core.advice import Advice
from kenken_cp.core.checker import broken_rule, dropped_solution_warning
from kenken_cp.core.declared_options import Option, Timeout
from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import GaveUpError, LimitError
from kenken_cp.core.geometry import Cell
from kenken_cp.core.limits import (
    DEFAULT_TIMEOUT,
    require_among,
    require_solving_size,
    require_whole,
)
from kenken_cp.core.puzzle import Puzzle, require_puzzle
from kenken_cp.engine.choice import compiled_if_due
from kenken_cp.engine.interface import MOST_BATCH_SECONDS, if_plain
from kenken_cp.language import diagnoses
from kenken_cp.language.catalogue import ENGLISH, LANGUAGES, language_of
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.solving.backends.contract import DEFAULT_SAT_SOLVER, Settings, advice_after
from kenken_cp.solving.backends.registry import BACKENDS, SAT_SOLVERS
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
    solutions = Solutions(puzzle, backend, settings)
    # One more than the limit tells whether the list is complete.
    gave_up = _search(solutions, limit + 1 if limit else 1)
    found = tuple(solutions.found[:limit])
    result = SolveResult(
        id=puzzle.id or "1",
        status="solved" if found else "unknown" if gave_up else "none",
        warnings=warnings,
        puzzle=puzzle,
        solution=found[0] if found else None,
        backend=solutions.answered_by,
        seconds=settings.deadline.elapsed(),
        stats=solutions.stats,
        solutions=found if limit else None,
        complete=(not gave_up and len(solutions.found) <= limit) if limit else None,
    )
    if gave_up and found:
        message = f"There may be more solutions than these {len(found)}: {gave_up.reason}."
        return replace(result, message=message, advice=advice_after(gave_up))
    if gave_up:
        advice = advice_after(gave_up) + ((_WARM_START,) if stored and not warm_start else ())
        return replace(result, message=f"No verdict: {gave_up.reason}.", advice=advice)
    if not found:
        from kenken_cp.solving.diagnosis.unsolvable import with_diagnosis

        return with_diagnosis(result, puzzle, settings, diagnose, ENGLISH)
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
        from kenken_cp.solving.certificates.folder import folder_to_write

        folder = folder_to_write(certificate)
    elif backend == "auto" and (settled := _settled(puzzle, settings.deadline)):
        return settled
    stored, warnings = _stored_solution(puzzle)
    solutions = Solutions(puzzle, backend, settings, known=stored)
    gave_up = _search(solutions, 2, nearby_first=True)
    found = tuple(solutions.found)
    result = CheckResult(
        id=puzzle.id or "1",
        status="unknown" if gave_up else ("none", "unique", "multiple")[len(found)],
        warnings=warnings,
        puzzle=puzzle,
        solutions=found,
        differing_cells=_differing_cells(*found) if len(found) == 2 else (),
        backend=solutions.answered_by,
        seconds=settings.deadline.elapsed(),
        stats=solutions.stats,
    )
    if gave_up:
        message = diagnoses.no_verdict(diagnoses.reason_of(gave_up, words), bool(found), words)
        advice = diagnoses.advice_in(advice_after(gave_up), words)
        return replace(result, message=message, advice=advice)
    if certificate is not None:
        result = _certified(result, puzzle, folder, settings.deadline)
    if result.status == "none":
        from kenken_cp.solving.diagnosis.unsolvable import with_diagnosis

        return with_diagnosis(result, puzzle, settings, diagnose, words)
    if result.status == "multiple":
        result = replace(result, message=diagnoses.several_solutions(result.differing_cells, words))
        if diagnose:
            from kenken_cp.solving.diagnosis.ambiguous import with_way_out

            return with_way_out(result, puzzle, settings, words)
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


def _certified(
    result: CheckResult, puzzle: Puzzle, folder: Path, deadline: Deadline
) -> CheckResult:
    """The result once its certificate is written, or with the status unknown if it could not be."""
    from kenken_cp.solving.certificates.folder import MEANING, write_certificate

    lacking = f"puzzle has {MEANING[result.status]}, but no certificate"
    try:
        write_certificate(folder, puzzle, result.status, result.solutions, deadline)
    except LimitError as error:
        raise error.within(f"the {lacking}") from None
    except GaveUpError as error:
        message = f"The {lacking}: {error.reason}."
        result = replace(result, status="unknown", message=message, advice=advice_after(error))
    return replace(result, seconds=deadline.elapsed())


def _differing_cells(first: Grid, second: Grid) -> tuple[Cell, ...]:
    size = range(len(first))
    return tuple((r, c) for r in size for c in size if first[r][c] != second[r][c])


def _settings(puzzle: Puzzle, backend: str, timeout: float, seed: int, engine: str) -> Settings:
    require_puzzle(puzzle)
    require_among("backend", backend, BACKENDS)
    require_among("engine", engine, SAT_SOLVERS)
    require_whole("seed", seed)
    require_solving_size(puzzle.size)
    return Settings(Deadline(timeout), seed, engine)


def _stored_solution(puzzle: Puzzle) -> tuple[Grid | None, tuple[str, ...]]:
    """The stored solution if it is one, and the puzzle's warnings."""
    if puzzle.solution is None or (rule := broken_rule(puzzle, puzzle.solution)) is None:
        return puzzle.solution, puzzle.warnings
    return None, (*puzzle.warnings, dropped_solution_warning(rule))


def _search(solutions: Solutions, most: int, nearby_first: bool = False) -> GaveUpError | None:
    """Why the search ended early, if it did. A result reports that, and does not raise it."""
    try:
        solutions.search(most, nearby_first)
    except GaveUpError as reason:
        return reason
    return None
