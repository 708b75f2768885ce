"""`verify`."""

import os
from dataclasses import dataclass, replace

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import GaveUpError, ReadError
from kenken_cp.core.limits import DEFAULT_TIMEOUT
from kenken_cp.core.results import Result
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.solving.backends.contract import advice_after
from kenken_cp.solving.certificates.folder import MEANING, PUZZLE_FILE, Certificate, as_folder
from kenken_cp.solving.certificates.proofs import Flaw


@dataclass(frozen=True, kw_only=True)
class VerifyResult(Result):
    """`status` is verified, rejected, or unknown if time ran out.

    Only a verified certificate has a `verdict`, as from `check`, and the `solutions` that it shows.
    """

    verdict: str | None = None
    solutions: tuple[Grid, ...] = ()
    seconds: float = 0


def verify(folder: str | os.PathLike[str], *, timeout: float = DEFAULT_TIMEOUT) -> VerifyResult:
    """Whether the certificate in `folder` holds. Raises ReadError if there is no such folder.

    Its grids are checked by the rules, its formula is built again from its puzzle, and the checker
    dratify replays its proof.
    """
    path, deadline = as_folder(folder), Deadline(timeout)
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        raise ReadError(f"{path!s:.500}: cannot read a certificate: there is no such folder")
    result = VerifyResult(id="1", status="unknown")
    try:
        claim = Certificate(path)
        puzzle, verdict = claim.puzzle, claim.verdict
        result = replace(result, id=puzzle.id or "1", puzzle=puzzle)
        result = replace(result, solutions=claim.proven_solutions(deadline), verdict=verdict)
        message = f"The {puzzle.size}x{puzzle.size} puzzle in {PUZZLE_FILE} has {MEANING[verdict]}."
        result = replace(result, status="verified", message=message)
    except Flaw as flaw:
        result = replace(result, status="rejected", message=f"It does not hold: {flaw}.")
    except GaveUpError as error:
        message = f"It is not known whether it holds: {error.reason}."
        result = replace(result, message=message, advice=advice_after(error))
    return replace(result, seconds=deadline.elapsed())
