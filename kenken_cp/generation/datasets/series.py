"""A numbered series of puzzles, as the bytes that are written for each."""

import json
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from kenken_cp.core.advice import MORE_TIME, Advice
from kenken_cp.core.errors import OutOfTimeError, WriteError
from kenken_cp.core.limits import DEFAULT_TIMEOUT, require_solving_size, require_timeout
from kenken_cp.core.operators import OPERATORS, Op
from kenken_cp.core.puzzle import Cage, Puzzle
from kenken_cp.formats.catalogue import FORMATS
from kenken_cp.formats.json_format import from_record, to_record
from kenken_cp.formats.writing import dumps, require_writable
from kenken_cp.generation.arguments import LARGEST_JSON_SEED, as_seed
from kenken_cp.generation.fingerprints import digest_of, fingerprint
from kenken_cp.generation.generator import make_puzzle, require_proving_backend
from kenken_cp.generation.recipe import Recipe
from kenken_cp.logic.closure import level_of
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.version import VERSION

Record = dict[str, Any]

_NARROWER_CAGES = Advice("keep to fewer operators", "ops"), Advice("limit the cages", "max_cage")


class GeneratedRecord(NamedTuple):
    """Equal puzzles have equal keys, whatever their ids and solutions."""

    data: bytes
    key: int


@dataclass(frozen=True)
class Series:
    """Raises at once if the format could not hold every puzzle of the recipe.

    In a series that `is_filtered`, a rotated or reflected puzzle has the same key too.
    """

    recipe: Recipe
    seed: int
    format: str = "json"
    solution: bool = False
    timeout: float = DEFAULT_TIMEOUT
    backend: str = "auto"
    is_filtered: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "seed", as_seed(self.seed))
        require_timeout(self.timeout)
        require_proving_backend(self.backend)
        require_writable(self.format)
        if FORMATS[self.format].is_model:
            require_solving_size(self.recipe.size)
        if self.format == "keen":
            _require_room(self.recipe, self.format)

    def make(self, index: int) -> GeneratedRecord:
        """All the work on one puzzle, so that a parent of many workers has only to write it."""
        deadline = Deadline(self.timeout)
        puzzle = make_puzzle(self.recipe, self.seed, index, self.timeout, self.backend)
        solution = puzzle.solution if self.solution else None
        id = self.id_of(index) if self.format == "json" else None
        shown = replace(puzzle, id=id, solution=solution)
        record = to_record(shown)
        if self.format == "json":
            data = as_line(record | {"level": self._level(puzzle, deadline)} | self.origin(index))
        else:
            data = self._text(shown, deadline).encode()
        return GeneratedRecord(
            data, fingerprint(puzzle) if self.is_filtered else self.key_of(record)
        )

    def key_of(self, record: Record) -> int:
        return fingerprint(from_record(record)) if self.is_filtered else digest_of(record["cages"])

    def id_of(self, index: int) -> str:
        size, stream = self.recipe.size, self.recipe.stream_name
        return f"{size}x{size}-{self.seed}-{index}" + (f"-{stream}" if stream else "")

    def origin(self, index: int) -> Record:
        """The last fields of a record. With its size, they are all that decides the puzzle."""
        return {
            "seed": self.seed if abs(self.seed) <= LARGEST_JSON_SEED else str(self.seed),
            "index": index,
            "generator": VERSION,
            # Parquet cannot store an object without members, so one is there even by default.
            "options": self.recipe.options or {"ops": self.recipe.ops},
        }

    def _level(self, puzzle: Puzzle, deadline: Deadline) -> str | None:
        if not self.recipe.unique:
            return None
        try:
            return self.recipe.difficulty or level_of(puzzle, deadline)
        except OutOfTimeError:
            # A record without its level would make the bytes depend on the machine's speed.
            raise self._too_slow("the puzzle's level was not found") from None

    def _text(self, puzzle: Puzzle, deadline: Deadline) -> str:
        try:
            deadline.check()
            return dumps(puzzle, self.format, timeout=deadline.remaining() if self.timeout else 0)
        except OutOfTimeError:
            raise self._too_slow(f"the puzzle was not written as {self.format}") from None

    def _too_slow(self, what: str) -> OutOfTimeError:
        return OutOfTimeError(f"{what}: out of time after {self.timeout:g} s", advice=(MORE_TIME,))


def as_line(record: Record) -> bytes:
    return json.dumps(record, separators=(",", ":")).encode() + b"\n"


def _require_room(recipe: Recipe, format: str) -> None:
    """Ask the format's writer about the most demanding cage that each operator could get."""
    cells = [divmod(number, recipe.size) for number in range(recipe.size**2)]
    for op in [Op.HIDDEN] if recipe.hide_operators else recipe.operators:
        count = recipe.largest_cage
        if op is not Op.HIDDEN and op not in recipe.clue_rules.operators_on(count):
            count = min(count, OPERATORS[op].usual_cells, OPERATORS[op].most_cells)
        target = recipe.size ** min(count, 100) if op is Op.MUL else 1
        cages = [Cage(op, target, cells[:count]), *(Cage(Op.GIVEN, 1, [c]) for c in cells[count:])]
        try:
            dumps(Puzzle(recipe.size, cages, digits=recipe.digits), format)
        except WriteError as error:
            raise WriteError(
                f"{format} cannot hold all such puzzles: {error.reason.rpartition(': ')[2]}",
                advice=() if recipe.regions is None else _NARROWER_CAGES,
            ) from None
