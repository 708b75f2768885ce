"""Reading a data set back, to be sure that it is the beginning of the series asked for."""

import json
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from kenken_cp.core.errors import KenKenError, OptionError
from kenken_cp.core.limits import MAX_PUZZLE_BYTES
from kenken_cp.generation.arguments import MOST_SEED_DIGITS
from kenken_cp.generation.datasets.series import Record, Series, as_line
from kenken_cp.generation.duplicates import DuplicateFilter
from kenken_cp.generation.recipe import USUAL_OPS
from kenken_cp.version import VERSION

# How `Series.make` begins a record, up to the seed.
_OPENINGS = [b'{"version":%d,"id":"' % version for version in (1, 2, 3)]
_SEED = re.compile(rb'\{"version":[123],"id":"\d+x\d+-(-?\d{1,%d})-' % MOST_SEED_DIGITS)
_INDEX = re.compile(rb'\d{1,18}(?=[-"])')
_ORIGIN = b',"seed":'
_FIELDS = frozenset(["size", "cages", "seed", "index", "generator", "options"])
_FOREIGN = "is not a record that generate wrote"
# These releases made the same puzzles as today's: the first only where a recipe has no stream name.
_SAME_VERSIONS = "0.2.0", VERSION
_FIRST_VERSION = "0.1.0"


class Stored(NamedTuple):
    """A whole line of the file: its length in bytes, and its puzzle's index and key."""

    length: int
    stream_index: int
    key: int


class _MisfitError(Exception):
    """Its text says what is wrong with a line."""


def stored_seed(path: str) -> int | None:
    """The seed in the first id, which even a torn line is likely to have."""
    match = _SEED.match(next(_lines(path), b""))
    return int(match[1]) if match else None


def stored_records(
    path: str, series: Series, duplicates: DuplicateFilter | None = None
) -> Iterator[Stored]:
    """Raises OptionError at a line that does not belong. The filter ends as the run left it."""
    due = 0
    for number, line in enumerate(_lines(path), 1):
        try:
            if line.endswith(b"\n"):
                stored = _checked(line, series, duplicates, due)
                due = stored.stream_index + 1
                yield stored
            elif len(line) > MAX_PUZZLE_BYTES or (number == 1 and not _is_torn_start(line, series)):
                raise _MisfitError(f"{_FOREIGN} with this seed and options")
        except _MisfitError as misfit:
            raise OptionError(f"{path}: cannot resume: line {number} {misfit}") from None


def _lines(path: str) -> Iterator[bytes]:
    with Path(path).open("rb") as stream:
        yield from iter(partial(stream.readline, MAX_PUZZLE_BYTES + 1), b"")


def _is_torn_start(line: bytes, series: Series) -> bool:
    """With no whole line before it, only the text itself can tell whose file this is."""
    match = _SEED.match(line)
    if match is None:
        # A seed that was drawn and then torn is lost, so any digits will do.
        size = series.recipe.size
        starts = [opening + b"%dx%d-" % (size, size) for opening in _OPENINGS]
        start, seed = line[: len(starts[0])], line[len(starts[0]) :]
        return any(each.startswith(start) for each in starts) and not seed.strip(b"-0123456789")
    # Past excluded puzzles, the first line need not have index 0, and its own may be torn.
    index = _INDEX.match(line, match.end())
    if index is None:
        return match[1] == b"%d" % series.seed and not line[match.end() :].strip(b"0123456789")
    first = int(index[0]) if series.is_filtered else 0
    body = series.make(first).data.rpartition(_ORIGIN)[0]
    return any((body + ending).startswith(line) for ending in _endings(series, first).values())


def _endings(series: Series, index: int) -> dict[str, bytes]:
    """How the record ends, for each version that makes the same puzzle."""
    origins = [series.origin(index) | {"generator": version} for version in _SAME_VERSIONS]
    if not series.recipe.stream_name:
        first = {"generator": _FIRST_VERSION, "options": series.recipe.options}
        origins.append(origins[0] | first)
    return {each["generator"]: b"," + as_line(each).removeprefix(b"{") for each in origins}


def _checked(line: bytes, series: Series, duplicates: DuplicateFilter | None, due: int) -> Stored:
    record = _parsed(line)
    _require_same_run(record, series)
    index = record["index"]
    # A puzzle that was left out is made again, to be sure that this run leaves it out too.
    while duplicates is not None and due < index and not duplicates.admits(series.make(due).key):
        due += 1
    if index != due:
        causes = "lines have been removed, added or moved"
        if index > due:
            causes += ", or the file was made with other puzzles left out"
        raise _MisfitError(f"should hold index {due}: {causes}")
    if not line.endswith(_endings(series, index)[record["generator"]]):
        raise _MisfitError("has been reformatted since it was made")
    try:
        key = series.key_of(record)
    except KenKenError:
        raise _MisfitError(_FOREIGN) from None
    if duplicates is not None and not duplicates.admits(key):
        raise _MisfitError("is a repeat or an excluded puzzle, which this run would leave out")
    return Stored(len(line), index, key)


def _parsed(line: bytes) -> Record:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        raise _MisfitError(_FOREIGN) from None
    if not (isinstance(record, dict) and record.keys() >= _FIELDS):
        raise _MisfitError(_FOREIGN)
    if [type(record[name]) for name in ("index", "generator", "options")] != [int, str, dict]:
        raise _MisfitError(_FOREIGN)
    return record


def _require_same_run(record: Record, series: Series) -> None:
    wanted = series.origin(0) | {"size": series.recipe.size}
    version = record["generator"]
    if version not in (*_SAME_VERSIONS, _FIRST_VERSION):
        raise _MisfitError(f"was made by kenken-cp {version:.40}; this is {wanted['generator']}")
    ours = _settings(wanted, series.solution)
    theirs = _settings(record, "solution" in record)
    for name in "rules", *ours, *theirs:  # The rules change what other settings default to.
        if ours.get(name) != theirs.get(name):
            raise _MisfitError(
                f"was made with {_setting(name, theirs)}; this run has {_setting(name, ours)}"
            )
    if version == _FIRST_VERSION and series.recipe.stream_name:
        raise _MisfitError(
            f"was made to a level by kenken-cp {version}, and {wanted['generator']} makes other "
            "puzzles for a level; start a new file, or finish this one with the older version"
        )


def _settings(record: Record, solution: bool) -> dict[str, Any]:
    common = {"size": record["size"], "seed": record["seed"], "solution": solution}
    return {
        "unique": True,
        "hide_operators": False,
        "ops": USUAL_OPS,
        **record["options"],
        **common,
    }


def _setting(name: str, settings: dict[str, Any]) -> str:
    """In the record's own terms."""
    return f"{name} {json.dumps(settings[name]):.60}" if name in settings else f"no {name}"
