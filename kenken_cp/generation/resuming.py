"""Reading a data set back, to be sure that it is the beginning of the series asked for."""

import json
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from kenken_cp.errors import OptionError
from kenken_cp.generation.records import Record, Series, as_line, digest_of
from kenken_cp.limits import MAX_PUZZLE_BYTES

# How `Series.make` begins a record, up to the seed.
_OPENING = b'{"version":1,"id":"'
_SEED = re.compile(re.escape(_OPENING) + rb"\d+x\d+-(-?\d{1,4300})-")
_FOREIGN = "is not a record that generate wrote"


def stored_seed(path: str) -> int | None:
    """The seed in the first id, which even a torn line is likely to have."""
    match = _SEED.match(next(_lines(path), b""))
    return int(match[1]) if match else None


def stored_records(path: str, series: Series) -> Iterator[tuple[int, int]]:
    """The length and digest of each whole line. Raises OptionError at one that does not belong."""
    for index, line in enumerate(_lines(path)):
        if line.endswith(b"\n"):
            record = _parsed(line)
            if reason := _misfit(line, record, series, index):
                raise OptionError(f"{path}: cannot resume: line {index + 1} {reason}")
            yield len(line), digest_of(record)
        elif len(line) > MAX_PUZZLE_BYTES or (index == 0 and not _is_torn_start(line, series)):
            raise OptionError(
                f"{path}: cannot resume: line {index + 1} {_FOREIGN} with this seed and options"
            )


def _lines(path: str) -> Iterator[bytes]:
    with Path(path).open("rb") as stream:
        yield from iter(partial(stream.readline, MAX_PUZZLE_BYTES + 1), b"")


def _is_torn_start(line: bytes, series: Series) -> bool:
    """With no whole line before it, only the text itself can tell whose file this is."""
    if _SEED.match(line):
        return series.make(0).data.startswith(line)
    # A seed that was drawn and then torn is lost, so any digits will do.
    before_seed = _OPENING + b"%dx%d-" % (series.recipe.size, series.recipe.size)
    start, seed = line[: len(before_seed)], line[len(before_seed) :]
    return before_seed.startswith(start) and not seed.strip(b"-0123456789")


def _parsed(line: bytes) -> Record:
    """Empty unless the line has the fields of a record."""
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    needed = {"size", "cages", "seed", "index", "generator", "options"}
    if isinstance(record, dict) and record.keys() >= needed and isinstance(record["options"], dict):
        return record
    return {}


def _misfit(line: bytes, record: Record, series: Series, index: int) -> str | None:
    if not record:
        return _FOREIGN
    wanted = series.origin(index) | {"size": series.recipe.size}
    if record["generator"] != wanted["generator"]:
        return f"was made by kenken-cp {record['generator']!s:.40}; this is {wanted['generator']}"
    ours = _settings(wanted, series.solution)
    theirs = _settings(record, "solution" in record)
    for name in ours | theirs:
        if ours.get(name) != theirs.get(name):
            return f"was made with {_setting(name, theirs)}; this run has {_setting(name, ours)}"
    if record["index"] != index:
        return f"should hold index {index}: lines have been removed, added or moved"
    if not line.endswith(as_line(series.origin(index)).removeprefix(b"{")):
        return "has been reformatted since it was made"
    return None


def _settings(record: Record, solution: bool) -> dict[str, Any]:
    common = {"size": record["size"], "seed": record["seed"], "solution": solution or None}
    return {**record["options"], **common}


def _setting(name: str, settings: dict[str, Any]) -> str:
    flag, value = name.replace("_", "-"), settings.get(name)
    if name == "size":
        return f"size {value!s:.40}"
    if name == "unique":
        return "--no-unique" if value is False else "--unique"
    if value is None:
        return f"no --{flag}"
    return f"--{flag}" if value is True else f"--{flag} {value!s:.40}"
