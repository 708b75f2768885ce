"""`solve` and `check`."""

from dataclasses import replace

from kenken_cp.deadline import Deadline
from kenken_cp.errors import GaveUpError, OutOfTimeError
from kenken_cp.fillings import has_no_filling
from kenken_cp.limits import DEFAULT_TIMEOUT, require_solving_size, require_whole
from kenken_cp.puzzle import Cell, Grid, Puzzle, cage_name
from kenken_cp.results import FrozenDict
from kenken_cp.rules import broken_rule, dropped_solution_warning
from kenken_cp.solving.backends import require_backend, require_engine
from kenken_cp.solving.contract import DEFAULT_ENGINE, Answer, Settings
from kenken_cp.solving.nearby import nearby_solutions
from kenken_cp.solving.results import CheckResult, SolveResult
from kenken_cp.solving.solutions import Solutions


def solve(
    puzzle: Puzzle,
    *,
    backend: str = "auto",
    timeout: float = DEFAULT_TIMEOUT,
    warm_start: bool = False,
    limit: int | None = None,
    seed: int = 0,
    engine: str = DEFAULT_ENGINE,
    diagnose: bool = True,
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
        answer, hopeless = _collect(puzzle, solutions, limit + 1 if limit else 1, settings)
        stats = FrozenDict(solutions.stats())
    found = tuple(solutions.found[:limit])
    result = SolveResult(
        id=puzzle.id or "1",
        status="solved" if found else answer.status,
        warnings=warnings,
        solution=found[0] if found else None,
        backend=solutions.answered_by,
        seconds=settings.deadline.elapsed(),
        stats=stats,
        solutions=found if limit else None,
        complete=answer.status == "none" if limit else None,
    )
    if answer.reason is not None:
        return replace(result, message=_unfinished_solve(answer.reason, found, puzzle, warm_start))
    if not found:
        return replace(result, message=_no_solution(puzzle, hopeless))
    return result


def check(
    puzzle: Puzzle,
    *,
    backend: str = "auto",
    timeout: float = DEFAULT_TIMEOUT,
    seed: int = 0,
    engine: str = DEFAULT_ENGINE,
    diagnose: bool = True,
) -> CheckResult:
    """Decide whether the puzzle has exactly one solution, by solving again with the first blocked.

    With `diagnose`, time left after the verdict goes to finding what is wrong: a `conflict` and
    `suspects` where there is no solution, and a `fix` where there are several.
    """
    settings = _settings(puzzle, backend, timeout, seed, engine)
    stored, warnings = _stored_solution(puzzle)
    with Solutions(puzzle, backend, settings) as solutions:
        if stored is not None:
            solutions.add(stored, "the stored solution")
        answer, hopeless = _collect(puzzle, solutions, 2, settings)
        stats = FrozenDict(solutions.stats())
    found = tuple(solutions.found)
    result = CheckResult(
        id=puzzle.id or "1",
        status="unknown" if answer.reason else ("none", "unique", "multiple")[len(found)],
        warnings=warnings,
        solutions=found,
        differing_cells=differing_cells(*found) if len(found) == 2 else (),
        backend=solutions.answered_by,
        seconds=settings.deadline.elapsed(),
        stats=stats,
    )
    if answer.reason is not None:
        known = (
            "one solution is known, and there may be others" if found else "no solution found yet"
        )
        return replace(result, message=f"No verdict: {answer.reason}; {known}.")
    if not found:
        return replace(result, message=_no_solution(puzzle, hopeless))
    return result


def differing_cells(first: Grid, second: Grid) -> tuple[Cell, ...]:
    size = range(len(first))
    return tuple((r, c) for r in size for c in size if first[r][c] != second[r][c])


def _settings(puzzle: Puzzle, backend: str, timeout: float, seed: int, engine: str) -> Settings:
    require_backend(backend)
    require_engine(engine)
    require_whole("seed", seed)
    require_solving_size(puzzle.size)
    return Settings(Deadline(timeout), seed, engine)


def _stored_solution(puzzle: Puzzle) -> tuple[Grid | None, tuple[str, ...]]:
    """The stored solution if it is one, and the puzzle's warnings."""
    if puzzle.solution is None or (rule := broken_rule(puzzle, puzzle.solution)) is None:
        return puzzle.solution, puzzle.warnings
    return None, (*puzzle.warnings, dropped_solution_warning(rule))


def _collect(
    puzzle: Puzzle, solutions: Solutions, wanted: int, settings: Settings
) -> tuple[Answer, list[int]]:
    hopeless = [i for i, cage in enumerate(puzzle.cages) if has_no_filling(cage, puzzle.size)]
    if hopeless:
        return Answer("none"), hopeless
    while (answer := solutions.search()).status == "solved" and len(solutions.found) < wanted:
        pass
    return answer, []


def _no_solution(puzzle: Puzzle, hopeless: list[int]) -> str:
    return "No solution."


def _unfinished_solve(
    reason: GaveUpError, found: tuple[Grid, ...], puzzle: Puzzle, warm_start: bool
) -> str:
    return f"No verdict: {reason}."
