"""Writing a certificate."""

import json
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import GaveUpError, LimitError, WriteError
from kenken_cp.core.puzzle import Puzzle, clues_only
from kenken_cp.formats.json_format import to_record
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.runtime.files import atomic_write, cannot_write
from kenken_cp.solving.backends.contract import advice_after
from kenken_cp.solving.certificates.folder import (
    FILES,
    FORMULA_FILE,
    GRID_FIELDS,
    MEANING,
    PROOF_FILE,
    PUZZLE_FILE,
    VERDICT_FIELD,
    Flaw,
    FolderPath,
    as_folder,
    read_record,
)
from kenken_cp.solving.certificates.refuting import formula_and_proof
from kenken_cp.solving.certificates.where_to_run import run_for
from kenken_cp.solving.verdicts import CheckResult


def folder_to_write(path: FolderPath) -> Path:
    """An earlier certificate may be replaced, but not the user's own files of the same names."""
    folder = as_folder(path)
    try:
        if folder.exists() and not folder.is_dir():
            raise WriteError(f"{folder}: cannot write a certificate: it is not a folder")
        taken = [name for name in FILES if (folder / name).exists()]
    except OSError as error:
        raise cannot_write(folder, error) from None
    if taken:
        try:
            read_record(folder)
        except Flaw:
            raise WriteError(
                f"{folder / taken[0]} is not part of a certificate, and would be lost; "
                "choose another folder"
            ) from None
    return folder


def certified(result: CheckResult, puzzle: Puzzle, folder: Path, deadline: Deadline) -> CheckResult:
    """The result once its certificate is written, or with the status unknown if it could not be."""
    lacking = f"puzzle has {MEANING[result.status]}, but no certificate"
    try:
        _write(folder, puzzle, result.status, result.solutions, deadline)
    except LimitError as error:
        raise error.within(f"the {lacking}") from None
    except GaveUpError as error:
        message = f"The {lacking}: {error.reason}."
        result = replace(result, status="unknown", message=message, advice=advice_after(error))
    return replace(result, seconds=deadline.elapsed())


def _write(
    folder: Path, puzzle: Puzzle, verdict: str, solutions: Sequence[Grid], deadline: Deadline
) -> None:
    bare = replace(clues_only(puzzle), id=puzzle.id)
    grids = dict(zip(GRID_FIELDS, solutions, strict=False))
    texts = {PUZZLE_FILE: json.dumps({VERDICT_FIELD: verdict} | to_record(bare) | grids) + "\n"}
    if verdict != "multiple":
        proving = partial(formula_and_proof, bare, solutions[0] if solutions else None, deadline)
        texts[FORMULA_FILE], texts[PROOF_FILE] = run_for(bare, proving, deadline)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # All are written before any is put in place, and the one that marks the folder goes first.
        with ExitStack() as files:
            for name, text in reversed(texts.items()):
                stream = files.enter_context(atomic_write(folder / name))
                stream.write(text.encode())
                stream.flush()
        for name in set(FILES).difference(texts):
            (folder / name).unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write(folder, error) from None
