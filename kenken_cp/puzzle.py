"""Puzzle, Cage and Op: immutable, and valid by construction.

The project's words: a *cell* is (row, column) from 0; a *line* is a row or a column; a *cage* is a
set of cells with a *clue* (operator and target); a *filling* gives each cell of a cage a digit and
meets the clue; a *candidate* is a digit that a cell may still hold.
"""

import operator
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from kenken_cp.errors import LimitError, PuzzleError
from kenken_cp.limits import MAX_TARGET_DIGITS, TARGET_BOUND, require_size

Cell = tuple[int, int]
Grid = tuple[tuple[int, ...], ...]


class Op(StrEnum):
    ADD = "+"
    SUB = "-"
    MUL = "*"
    DIV = "/"
    GIVEN = "="
    HIDDEN = "?"


def cell_name(cell: Cell) -> str:
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    """The four cells that share an edge with this one, on the grid or off it."""
    row, column = cell
    return (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)


def pieces(cells: Iterable[Cell]) -> Iterator[list[Cell]]:
    """The connected groups among `cells`, in the order of their first cells."""
    left = set(cells)
    while left:
        piece = [min(left)]
        left.remove(piece[0])
        for cell in piece:
            for neighbour in neighbours(cell):
                if neighbour in left:
                    left.remove(neighbour)
                    piece.append(neighbour)
        yield piece


def _whole(value: Any, what: str) -> int:
    if type(value) is int:
        return value
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise PuzzleError(f"{what} must be a whole number, not {value!r:.40}")
    return operator.index(value)


@dataclass(frozen=True, slots=True, init=False)
class Cage:
    """Cells are kept in reading order. Any operator on one cell becomes `=`."""

    op: Op
    target: int
    cells: tuple[Cell, ...]

    def __init__(self, op: Op | str, target: int, cells: Iterable[Iterable[int]]) -> None:
        try:
            op = Op(op)
        except ValueError:
            raise PuzzleError(
                f"unknown operator {op!r:.40}; expected one of {' '.join(Op)}"
            ) from None
        target = _whole(target, "a target")
        if abs(target) >= TARGET_BOUND:
            raise LimitError(f"a target is past the limit of {MAX_TARGET_DIGITS:,} digits")
        if target < 0:
            raise PuzzleError(f"a target cannot be negative, found {target}")
        try:
            ordered = sorted([(_whole(r, "a row"), _whole(c, "a column")) for r, c in cells])
        except PuzzleError:
            raise
        except (TypeError, ValueError):
            raise PuzzleError("a cage's cells must be pairs of row and column") from None
        if not ordered:
            raise PuzzleError("a cage needs at least one cell")
        if len(ordered) == 1:
            op = Op.GIVEN
        elif op is Op.GIVEN:
            raise PuzzleError(
                f"the given {target} at {cell_name(ordered[0])} must be one cell, "
                f"not {len(ordered)}"
            )
        object.__setattr__(self, "op", op)
        object.__setattr__(self, "target", target)
        object.__setattr__(self, "cells", tuple(ordered))

    @property
    def clue(self) -> str:
        """The clue as typed: `12*`, or `3` for a given."""
        return str(self.target) if self.op is Op.GIVEN else f"{self.target}{self.op}"


def cage_name(index: int, cage: Cage) -> str:
    """How messages name the cage at `index` (from 0): `cage 7 (4- at r3c1)`."""
    clue = cage.clue
    if len(clue) > 50:
        clue = f"{clue[:12]}...{clue[-12:]}"
    return f"cage {index + 1} ({clue} at {cell_name(cage.cells[0])})"


def as_grid(rows: Iterable[Iterable[int]], size: int, what: str, least: int = 1) -> Grid:
    """`rows` as a square grid of digits from `least` to `size`; `what` names it in errors."""
    try:
        label = f"a digit of {what}"
        grid = tuple([tuple([_whole(digit, label) for digit in row]) for row in rows])
    except TypeError:
        raise PuzzleError(f"{what} must be a list of rows of digits") from None
    if len(grid) != size or any(len(row) != size for row in grid):
        raise PuzzleError(f"{what} must have {size} rows of {size} digits")
    for r, row in enumerate(grid):
        for c, digit in enumerate(row):
            if not least <= digit <= size:
                raise PuzzleError(
                    f"{what} has {digit} at {cell_name((r, c))}; expected {least} to {size}"
                )
    return grid


@dataclass(frozen=True, slots=True, init=False, eq=False)
class Puzzle:
    """A grid size and the cages that partition it.

    Two puzzles are equal when they have the same cages, in any order. The rest travels with the
    puzzle: `solution` is a claim that is verified before use, `grid` holds a player's entries (0
    for empty), and `warnings` tells what was noticed on reading.
    """

    size: int
    cages: tuple[Cage, ...]
    id: str | None
    solution: Grid | None
    grid: Grid | None
    warnings: tuple[str, ...]

    def __init__(
        self,
        size: int,
        cages: Iterable[Cage],
        *,
        id: str | None = None,
        solution: Iterable[Iterable[int]] | None = None,
        grid: Iterable[Iterable[int]] | None = None,
        warnings: Iterable[str] = (),
    ) -> None:
        size = _whole(size, "the size")
        require_size(size)
        if not isinstance(cages, Iterable):
            raise PuzzleError(f"a puzzle's cages must be a list of Cage, not {cages!r:.40}")
        cages = tuple(cages)
        _require_partition(size, cages)
        if id is not None and not isinstance(id, str):
            raise PuzzleError(f"a puzzle's id must be text, not {id!r:.40}")
        fields = {
            "size": size,
            "cages": cages,
            "id": id,
            "solution": None if solution is None else as_grid(solution, size, "the solution"),
            "grid": None if grid is None else as_grid(grid, size, "the grid of entries", least=0),
            "warnings": tuple(dict.fromkeys([*warnings, *_split_cage_warnings(cages)])),
        }
        for name, value in fields.items():
            object.__setattr__(self, name, value)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzle):
            return NotImplemented
        return frozenset(self.cages) == frozenset(other.cages)

    def __hash__(self) -> int:
        return hash(frozenset(self.cages))


def require_puzzle(value: object) -> None:
    if not isinstance(value, Puzzle):
        raise PuzzleError(
            f"expected a Puzzle, not {value!r:.40}; load(path) and parse(text) make one"
        )


def _require_partition(size: int, cages: tuple[Cage, ...]) -> None:
    owner: dict[Cell, int] = {}
    for index, cage in enumerate(cages):
        if not isinstance(cage, Cage):
            raise PuzzleError(f"cage {index + 1} must be a Cage, not {cage!r:.40}")
        for cell in cage.cells:
            if not (0 <= cell[0] < size and 0 <= cell[1] < size):
                raise PuzzleError(
                    f"{cage_name(index, cage)} names {cell_name(cell)}, "
                    f"outside a {size}x{size} grid"
                )
            if owner.get(cell) == index:
                raise PuzzleError(f"{cage_name(index, cage)} names {cell_name(cell)} twice")
            if cell in owner:
                first = cage_name(owner[cell], cages[owner[cell]])
                raise PuzzleError(
                    f"{cell_name(cell)} is in both {first} and {cage_name(index, cage)}"
                )
            owner[cell] = index
    if len(owner) < size * size:
        missing = next((r, c) for r in range(size) for c in range(size) if (r, c) not in owner)
        raise PuzzleError(f"{cell_name(missing)} is in no cage")


def _split_cage_warnings(cages: tuple[Cage, ...]) -> Iterator[str]:
    for index, cage in enumerate(cages):
        cells = cage.cells
        if len(cells) == 1 or (len(cells) == 2 and cells[1] in neighbours(cells[0])):
            continue
        count = sum(1 for _ in pieces(cells))
        if count > 1:
            yield f"{cage_name(index, cage)} is in {count} pieces"
