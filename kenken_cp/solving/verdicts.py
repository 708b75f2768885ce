"""What `solve` and `check` return. Cells are (row, column) from 0, and cages are indices from 0."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.geometry import Cell
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.core.results import OPTIONAL, FrozenDict, Result
from kenken_cp.formats.json_format import to_record


@dataclass(frozen=True)
class Suspect:
    """A clue for one cage with which the puzzle has a solution; exactly one, if `unique`."""

    cage: int
    op: Op
    target: int
    unique: bool


@dataclass(frozen=True)
class SuspectGiven:
    """The same for one of a puzzle's `givens`: the `digit` that it may have been."""

    cell: Cell
    digit: int
    unique: bool


@dataclass(frozen=True)
class Misplaced:
    """A cell that probably belongs to another cage: in `cage`, it leaves exactly one solution."""

    cell: Cell
    cage: int


@dataclass(frozen=True)
class Fix:
    """One change that makes a puzzle unique.

    With op `=`, the one cell of `cells` leaves `cage` and becomes a given, and what is left of the
    cage has the clue `rest_op` and `rest_target`. Otherwise `cage` takes the new clue. If
    `cage` is None, the cell is in no cage, and its digit joins the puzzle's `givens`.
    """

    cage: int | None
    op: Op
    target: int
    cells: tuple[Cell, ...]
    rest_op: Op | None = field(default=None, metadata=OPTIONAL)
    rest_target: int | None = field(default=None, metadata=OPTIONAL)


@dataclass(frozen=True, kw_only=True)
class SolveResult(Result):
    """`status` is solved, none or unknown. `solutions` and `complete` come with a `limit`."""

    solution: Grid | None
    backend: str
    seconds: float
    stats: Mapping[str, int | str] = field(default_factory=FrozenDict)
    solutions: tuple[Grid, ...] | None = field(default=None, metadata=OPTIONAL)
    complete: bool | None = field(default=None, metadata=OPTIONAL)
    conflict: tuple[int, ...] | None = field(default=None, metadata=OPTIONAL)
    conflict_givens: tuple[Cell, ...] | None = field(default=None, metadata=OPTIONAL)


@dataclass(frozen=True, kw_only=True)
class CheckResult(Result):
    """`status` is unique, multiple, none or unknown."""

    solutions: tuple[Grid, ...]
    differing_cells: tuple[Cell, ...]
    backend: str
    seconds: float
    stats: Mapping[str, int | str] = field(default_factory=FrozenDict)
    suspects: tuple[Suspect, ...] = ()
    suspect_givens: tuple[SuspectGiven, ...] | None = field(default=None, metadata=OPTIONAL)
    conflict: tuple[int, ...] | None = field(default=None, metadata=OPTIONAL)
    conflict_givens: tuple[Cell, ...] | None = field(default=None, metadata=OPTIONAL)
    misplaced: Misplaced | None = field(default=None, metadata=OPTIONAL)
    fix: Fix | None = field(default=None, metadata=OPTIONAL)
    made_unique: Puzzle | None = field(default=None, metadata=OPTIONAL)

    def to_json(self) -> dict[str, Any]:
        if self.made_unique is None:
            return super().to_json()
        unique = to_record(self.made_unique)
        return replace(self, made_unique=None).to_json() | {"made_unique": unique}
