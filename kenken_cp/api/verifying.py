"""`verify`."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from kenken_cp.core.checker import broken_rule
from kenken_cp.core.digit_grids import Grid, as_grid
from kenken_cp.core.errors import GaveUpError, KenKenError, ReadError
from kenken_cp.core.limits import DEFAULT_TIMEOUT
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.core.results import Result
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.json_format import from_record
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.solving.backends.contract import advice_after
from kenken_cp.solving.certificates.folder import (
    GRID_FIELDS,
    GRIDS_NEEDED,
    MEANING,
    PUZZLE_FILE,
    VERDICT_FIELD,
    Flaw,
    FolderPath,
    as_folder,
    read_record,
)
from kenken_cp.solving.certificates.replaying import require_refutation


@dataclass(frozen=True, kw_only=True)
class VerifyResult(Result):
    """`status` is verified, rejected, or unknown if time ran out.

    Only a verified certificate has a `verdict`, as from `check`, and the `solutions` that it shows.
    """

    verdict: str | None = None
    solutions: tuple[Grid, ...] = ()
    seconds: float = 0


def verify(folder: FolderPath, *, timeout: float = DEFAULT_TIMEOUT) -> VerifyResult:
    """Whether the certificate in `folder` holds. Raises ReadError if there is no such folder.

    Its grids are checked by the rules, its formula is built again from its puzzle, and the checker
    dratify replays its proof.
    """
    path, deadline = as_folder(folder), Deadline(timeout)
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        raise ReadError(f"{path!s:.500}: cannot read a certificate: there is no such folder")
    result = VerifyResult(id="1", status="unknown")
    try:
        record = read_record(path)
        puzzle = _puzzle_in(record)
        result = replace(result, id=puzzle.id or "1", puzzle=puzzle)
        result = _verified(result, path, puzzle, record, deadline)
    except Flaw as flaw:
        result = replace(result, status="rejected", message=f"It does not hold: {flaw}.")
    except GaveUpError as error:
        message = f"It is not known whether it holds: {error.reason}."
        result = replace(result, message=message, advice=advice_after(error))
    return replace(result, seconds=deadline.elapsed())


def _verified(
    result: VerifyResult, folder: Path, puzzle: Puzzle, record: dict[str, Any], deadline: Deadline
) -> VerifyResult:
    verdict = record[VERDICT_FIELD]
    solutions = tuple(_solution(puzzle, record, name) for name in GRID_FIELDS if name in record)
    if not len(solutions) == len(set(solutions)) == GRIDS_NEEDED[verdict]:
        raise Flaw(
            f"{PUZZLE_FILE} claims {MEANING[verdict]}, "
            f"which takes {('no grid', 'one grid', 'two different grids')[GRIDS_NEEDED[verdict]]}"
        )
    if verdict != "multiple":
        require_refutation(folder, puzzle, solutions[0] if solutions else None, deadline)
    message = f"The {puzzle.size}x{puzzle.size} puzzle in {PUZZLE_FILE} has {MEANING[verdict]}."
    return replace(result, status="verified", verdict=verdict, solutions=solutions, message=message)


def _puzzle_in(record: dict[str, Any]) -> Puzzle:
    """Without its grids, which the reader would drop if they were wrong, or repair a clue by."""
    clues = {name: value for name, value in record.items() if name not in GRID_FIELDS}
    try:
        return from_record(clues, ReadOptions(strict=True))
    except KenKenError as error:
        raise Flaw(f"{PUZZLE_FILE} is not a puzzle: {error.reason}") from None


def _solution(puzzle: Puzzle, record: dict[str, Any], name: str) -> Grid:
    if (rule := broken_rule(puzzle, record[name])) is not None:
        raise Flaw(f'"{name}" in {PUZZLE_FILE} is not a solution: {rule}')
    return as_grid(record[name], puzzle.digits, name)
