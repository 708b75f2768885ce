"""A numbered series of puzzles, as the bytes that are written for each."""

import json
from dataclasses import dataclass, fields
from functools import cached_property
from hashlib import blake2b
from typing import Any, NamedTuple

from kenken_cp.errors import OutOfTimeError, WriteError
from kenken_cp.formats.json_format import to_record
from kenken_cp.formats.writing import dumps, require_writable, separator
from kenken_cp.generation.generator import make_puzzle
from kenken_cp.generation.recipe import Recipe
from kenken_cp.limits import DEFAULT_TIMEOUT, require_solving_size, require_timeout
from kenken_cp.logic.closure import level_of
from kenken_cp.operators import Op
from kenken_cp.puzzle import Cage, Puzzle
from kenken_cp.results import json_value
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.version import VERSION

Record = dict[str, Any]


class Made(NamedTuple):
    """Equal puzzles have equal digests, whatever their ids and solutions."""

    data: bytes
    digest: int


@dataclass(frozen=True)
class Series:
    """Raises at once if the format could not hold every puzzle of the recipe."""

    recipe: Recipe
    seed: int
    format: str = "json"
    solution: bool = False
    timeout: float = DEFAULT_TIMEOUT

    def __post_init__(self) -> None:
        require_timeout(self.timeout)
        require_writable(self.format)
        if self.format == "dimacs":
            require_solving_size(self.recipe.size)
        if self.format == "keen":
            _require_room(self.recipe, self.format)

    def make(self, index: int) -> Made:
        """All the work on one puzzle, so that a parent of many workers has only to write it."""
        deadline = Deadline(self.timeout)
        puzzle = make_puzzle(self.recipe, self.seed, index, self.timeout)
        solution = puzzle.solution if self.solution else None
        if self.format != "json":
            shown = Puzzle(puzzle.size, puzzle.cages, solution=solution)
            text = (separator(self.format) if index else "") + dumps(shown, self.format)
            return Made(text.encode(), digest_of(to_record(shown)))
        shown = Puzzle(puzzle.size, puzzle.cages, id=self.id_of(index), solution=solution)
        record = to_record(shown) | {"level": self._level(puzzle, deadline)} | self.origin(index)
        return Made(as_line(record), digest_of(record))

    def id_of(self, index: int) -> str:
        return f"{self.recipe.size}x{self.recipe.size}-{self.seed}-{index}"

    def origin(self, index: int) -> Record:
        """The last fields of a record. With its size, they are all that decides the puzzle."""
        return {
            "seed": self.seed if abs(self.seed) <= 2**53 else str(self.seed),
            "index": index,
            "generator": VERSION,
            "options": self._options,
        }

    @cached_property
    def _options(self) -> Record:
        """Only those that differ from the default, so that a new option changes no record."""
        return {
            field.name: json_value(value)
            for field in fields(self.recipe)
            if field.name != "size" and (value := getattr(self.recipe, field.name)) != field.default
        }

    def _level(self, puzzle: Puzzle, deadline: Deadline) -> str | None:
        if not self.recipe.unique:
            return None
        try:
            return self.recipe.difficulty or level_of(puzzle, deadline)
        except OutOfTimeError as reason:
            # A record without its level would make the bytes depend on the machine's speed.
            raise OutOfTimeError(f"the puzzle's level was not found: {reason}") from None


def as_line(record: Record) -> bytes:
    return json.dumps(record, separators=(",", ":")).encode() + b"\n"


def digest_of(record: Record) -> int:
    """64 bits: among ten million puzzles, the odds of any false repeat are 1 in 370,000."""
    hashed = blake2b(repr(record["cages"]).encode(), digest_size=8)
    return int.from_bytes(hashed.digest(), signed=True)


def _require_room(recipe: Recipe, format: str) -> None:
    """Ask the format's writer about the most demanding cage that each operator could get."""
    cells = [divmod(number, recipe.size) for number in range(recipe.size**2)]
    for op in [Op.HIDDEN] if recipe.hide_operators else recipe.operators:
        on_pairs = op in (Op.SUB, Op.DIV) and recipe.regions is None
        count = min(recipe.largest_cage, 2) if on_pairs else recipe.largest_cage
        target = recipe.size ** min(count, 100) if op is Op.MUL else 1
        cages = [Cage(op, target, cells[:count]), *(Cage(Op.GIVEN, 1, [c]) for c in cells[count:])]
        try:
            dumps(Puzzle(recipe.size, cages), format)
        except WriteError as error:
            reason = str(error).rpartition(": ")[2]
            advice = "" if recipe.regions is None else " (--ops and --max-cage narrow the cages)"
            raise WriteError(f"{format} cannot hold all such puzzles: {reason}{advice}") from None
