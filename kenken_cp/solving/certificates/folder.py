"""The files of a certificate."""

import json
import os
from pathlib import Path
from typing import BinaryIO

from kenken_cp.core.errors import OptionError, ReadError
from kenken_cp.core.limits import MAX_PUZZLE_BYTES
from kenken_cp.core.quoting import short_repr

PUZZLE_FILE, FORMULA_FILE, PROOF_FILE = FILES = "puzzle.json", "formula.cnf", "proof.drat"
# What puzzle.json has beside the puzzle: the verdict, and as many of these grids as that needs.
VERDICT_FIELD = "certifies"
GRID_FIELDS = "solution", "other_solution"
GRIDS_NEEDED = {"none": 0, "unique": 1, "multiple": 2}
MEANING = {"none": "no solution", "unique": "exactly one solution", "multiple": "several solutions"}

FolderPath = str | os.PathLike[str]


class Flaw(Exception):
    """Why a certificate does not hold."""


def as_folder(path: FolderPath) -> Path:
    try:
        if (name := os.fsencode(path)) and b"\0" not in name:
            return Path(os.fsdecode(name))
    except (TypeError, UnicodeError):
        pass
    raise OptionError(f"a certificate needs the path of a folder, not {short_repr(path)}")


def opened(path: Path) -> BinaryIO:
    """Not a pipe or a device, which might never end. Being unable to read a file is no flaw."""
    try:
        if not path.is_file():
            raise Flaw(f"there is no file {path.name}")
        return path.open("rb")
    except OSError as error:
        raise ReadError(f"{path}: cannot read: {error.strerror}") from None


def read_record(folder: Path) -> dict[str, object]:
    with opened(folder / PUZZLE_FILE) as stream:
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
