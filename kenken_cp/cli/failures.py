"""An error that stands in a puzzle's place, for people and as JSON."""

from typing import Any

from kenken_cp.cli.output import complain, tell, warn
from kenken_cp.core.errors import GaveUpError, KenKenError
from kenken_cp.core.results import Result, json_value
from kenken_cp.pictures.readings import UnreadGridError


def report_failure(error: KenKenError) -> None:
    """The draft of a picture that could not be read comes last and bare, ready to be copied."""
    complain(error)
    if isinstance(error, UnreadGridError):
        from kenken_cp.formats.writing import dumps

        for doubt in error.draft.warnings:
            warn(doubt)
        tell("This is the best reading. Save it as a text file, correct it, and use that instead:")
        tell("\n" + dumps(error.draft, "labels"))


def failure_record(id: str, error: KenKenError, warnings: tuple[str, ...] = ()) -> dict[str, Any]:
    draft = {}
    if isinstance(error, UnreadGridError):
        from kenken_cp.formats.json_format import to_record

        warnings = error.draft.warnings
        draft = {
            "draft": to_record(error.draft),
            "doubtful_cells": json_value(error.doubtful_cells),
        }
    status = "unknown" if isinstance(error, GaveUpError) else "error"
    result = Result(
        id=id, status=status, warnings=warnings, message=error.reason, advice=error.advice
    )
    return result.to_json() | draft
