"""A certificate's folder: writing one, and verifying one."""

import json
import os
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from kenken_cp.core.checker import broken_rule
from kenken_cp.core.digit_grids import Grid, as_grid
from kenken_cp.core.errors import KenKenError, OptionError, WriteError
from kenken_cp.core.limits import MAX_PUZZLE_BYTES
from kenken_cp.core.puzzle import Puzzle, clues_only
from kenken_cp.core.quoting import short_repr
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.json_format import from_record, to_record
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.runtime.files import atomic_write, cannot_write
from kenken_cp.solving.certificates import proofs
from kenken_cp.solving.certificates.proofs import FORMULA_FILE, PROOF_FILE, Flaw

PUZZLE_FILE = "puzzle.json"
FILES = PUZZLE_FILE, FORMULA_FILE, PROOF_FILE
# What puzzle.json has beside the puzzle: the verdict, and as many of these grids as that needs.
VERDICT_FIELD = "certifies"
GRID_FIELDS = "solution", "other_solution"
GRIDS_NEEDED = {"none": 0, "unique": 1, "multiple": 2}
MEANING = {"none": "no solution", "unique": "exactly one solution", "multiple": "several solutions"}


def as_folder(path: str | os.PathLike[str]) -> Path:
    try:
        if (name := os.fsencode(path)) and b"\0" not in name:
            return Path(os.fsdecode(name))
    except (TypeError, UnicodeError):
        pass
    raise OptionError(f"a certificate needs the path of a folder, not {short_repr(path)}")


def folder_to_write(path: str | os.PathLike[str]) -> Path:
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
            _read_record(folder)
        except Flaw:
            raise WriteError(
                f"{folder / taken[0]} is not part of a certificate, and would be lost; "
                "choose another folder"
            ) from None
    return folder


def write_certificate(
    folder: Path, puzzle: Puzzle, verdict: str, solutions: Sequence[Grid], deadline: Deadline
) -> None:
    bare = replace(clues_only(puzzle), id=puzzle.id)
    grids = dict(zip(GRID_FIELDS, solutions, strict=False))
    texts = {PUZZLE_FILE: json.dumps({VERDICT_FIELD: verdict} | to_record(bare) | grids) + "\n"}
    if verdict != "multiple":
        proving = partial(proofs.formula_and_proof, bare, next(iter(solutions), None), deadline)
        texts[FORMULA_FILE], texts[PROOF_FILE] = proofs.run_for(bare, proving, deadline)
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


class Certificate:
    """What a folder claims: a `verdict` on a `puzzle`. Any step may raise Flaw."""

    def __init__(self, folder: Path) -> None:
        self._folder, record = folder, _read_record(folder)
        self.verdict: str = record[VERDICT_FIELD]
        # The reader would drop a grid that is wrong, or repair a clue by it.
        self._grids = {name: record.pop(name) for name in GRID_FIELDS if name in record}
        try:
            self.puzzle = from_record(record, ReadOptions(strict=True))
        except KenKenError as error:
            raise Flaw(f"{PUZZLE_FILE} is not a puzzle: {error.reason}") from None

    def proven_solutions(self, deadline: Deadline) -> tuple[Grid, ...]:
        """The grids that it shows, once they and the verdict are found to hold."""
        grids, needed = [], GRIDS_NEEDED[self.verdict]
        for name, grid in self._grids.items():
            if (rule := broken_rule(self.puzzle, grid)) is not None:
                raise Flaw(f'"{name}" in {PUZZLE_FILE} is not a solution: {rule}')
            grids.append(as_grid(grid, self.puzzle.digits, name))
        if not len(grids) == len(set(grids)) == needed:
            takes = ("no grid", "one grid", "two different grids")[needed]
            raise Flaw(f"{PUZZLE_FILE} claims {MEANING[self.verdict]}, which takes {takes}")
        if self.verdict != "multiple":
            proofs.require_refutation(self._folder, self.puzzle, next(iter(grids), None), deadline)
        return tuple(grids)


def _read_record(folder: Path) -> dict[str, Any]:
    with proofs.opened(folder / PUZZLE_FILE) as stream:
        text = stream.read(MAX_PUZZLE_BYTES + 1)
    if len(text) > MAX_PUZZLE_BYTES:
        raise Flaw(f"{PUZZLE_FILE} is past the limit of {MAX_PUZZLE_BYTES >> 20} MiB")
    try:
        record = json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError):
        raise Flaw(f"{PUZZLE_FILE} is not JSON") from None
    if not isinstance(record, dict) or record.get(VERDICT_FIELD) not in tuple(GRIDS_NEEDED):
        raise Flaw(f'{PUZZLE_FILE} has no "{VERDICT_FIELD}" of {", ".join(GRIDS_NEEDED)}')
    return record


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """A person might read the first of two values, and the verifier the second."""
    if len(record := dict(pairs)) < len(pairs):
        raise Flaw(f"{PUZZLE_FILE} gives a field twice")
    return record
