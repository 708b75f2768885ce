"""Puzzle and Cage: immutable, and valid by construction.

The project's words: a *cell* is (row, column) from 0; a *line* is a row or a column; a *cage* is a
set of cells with a *clue* (operator and target); a *filling* gives each cell of a cage a digit and
meets the clue; a *candidate* is a digit that a cell may still hold.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from kenken_cp.digits import Digits, are_usual, as_digits, digits_in_words, usual_digits
from kenken_cp.errors import LimitError, PuzzleError
from kenken_cp.limits import MAX_TARGET_DIGITS, TARGET_BOUND, require_size, whole
from kenken_cp.operators import CLASSIC, OPERATORS, Op, sign_of

Cell = tuple[int, int]
Grid = tuple[tuple[int, ...], ...]
# A player's digits, with None for an empty cell.
Entries = tuple[tuple[int | None, ...], ...]
# A player's pencilled digits, row by row. A cell with none rules nothing out.
PencilMarks = tuple[tuple[tuple[int, ...], ...], ...]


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
                f"unknown operator {op!r:.40}; expected one of {' '.join([*OPERATORS, Op.HIDDEN])}"
            ) from None
        target = whole(target, "a target")
        if abs(target) >= TARGET_BOUND:
            raise LimitError(f"a target is past the limit of {MAX_TARGET_DIGITS:,} digits")
        try:
            ordered = sorted([(whole(r, "a row"), whole(c, "a column")) for r, c in cells])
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
        elif op is not Op.HIDDEN and len(ordered) > OPERATORS[op].most_cells:
            raise PuzzleError(
                f"the {op} cage at {cell_name(ordered[0])} has {len(ordered)} cells, "
                f"but a {OPERATORS[op].name} takes at most {OPERATORS[op].most_cells}"
            )
        object.__setattr__(self, "op", op)
        object.__setattr__(self, "target", target)
        object.__setattr__(self, "cells", tuple(ordered))

    @property
    def clue(self) -> str:
        """The clue as typed: `12*`, or `3` for a given."""
        return str(self.target) if self.op is Op.GIVEN else f"{self.target}{self.op}"


def printed_clue(cage: Cage) -> str:
    """The clue with real signs: `12×`, or `−3+`."""
    return str(cage.target).replace("-", "−") + sign_of(cage.op)


def cage_name(index: int, cage: Cage) -> str:
    """How messages name the cage at `index` (from 0): `cage 7 (4- at r3c1)`."""
    clue = cage.clue
    if len(clue) > 50:
        clue = f"{clue[:12]}...{clue[-12:]}"
    return f"cage {index + 1} ({clue} at {cell_name(cage.cells[0])})"


def as_grid(rows: Iterable[Iterable[int]], digits: Digits, what: str) -> Grid:
    """`rows` as a square grid of these digits; `what` names it in errors."""
    return tuple(
        tuple([_digit(value, (r, c), digits, what) for c, value in enumerate(row)])
        for r, row in enumerate(_square(rows, len(digits), what))
    )


def as_entries(rows: Iterable[Iterable[int | None]], digits: Digits) -> Entries:
    """An empty cell may come as None, or as 0 where that is not a digit."""
    what = "the grid of entries"

    def entry(value: object, cell: Cell) -> int | None:
        if value is None or (whole(value, f"a digit of {what}") == 0 and 0 not in digits):
            return None
        return _digit(value, cell, digits, what)

    return tuple(
        tuple([entry(value, (r, c)) for c, value in enumerate(row)])
        for r, row in enumerate(_square(rows, len(digits), what))
    )


def as_marks(rows: Iterable[Iterable[Iterable[int]]], digits: Digits) -> PencilMarks:
    what = "the grid of marks"

    def pencilled(values: object, cell: Cell) -> tuple[int, ...]:
        if not isinstance(values, Iterable):
            raise PuzzleError(f"{what} must have a list of digits for {cell_name(cell)}")
        return tuple(sorted({_digit(value, cell, digits, what) for value in values}))

    return tuple(
        tuple([pencilled(values, (r, c)) for c, values in enumerate(row)])
        for r, row in enumerate(_square(rows, len(digits), what))
    )


def _square(rows: Iterable[Iterable[object]], size: int, what: str) -> list[list[object]]:
    try:
        square = [list(row) for row in rows]
    except TypeError:
        raise PuzzleError(f"{what} must be a list of rows of digits") from None
    if len(square) != size or any(len(row) != size for row in square):
        raise PuzzleError(f"{what} must have {size} rows of {size} digits")
    return square


def _digit(value: object, cell: Cell, digits: Digits, what: str) -> int:
    digit = value if type(value) is int else whole(value, f"a digit of {what}")
    if digit not in digits:
        shown = digit if abs(digit) < 10**20 else "a huge number"
        raise PuzzleError(
            f"{what} has {shown} at {cell_name(cell)}; expected {digits_in_words(digits):.80}"
        )
    return digit


@dataclass(frozen=True, slots=True, init=False, eq=False)
class Puzzle:
    """A grid size, the cages that partition it, and the digits that each line takes.

    Two puzzles are equal when they have the same digits and cages, in any order. The rest travels
    with the puzzle: `solution` is a claim that is verified before use, `grid` and `marks` hold a
    player's entries and pencil marks, and `warnings` tells what was noticed on reading. An empty
    cell of `grid` is 0 on the digits 1 to N, and None on any others.
    """

    size: int
    cages: tuple[Cage, ...]
    digits: Digits
    id: str | None
    solution: Grid | None
    grid: Entries | None
    marks: PencilMarks | None
    warnings: tuple[str, ...]

    def __init__(
        self,
        size: int,
        cages: Iterable[Cage],
        *,
        digits: Iterable[int] | str | None = None,
        id: str | None = None,
        solution: Iterable[Iterable[int]] | None = None,
        grid: Iterable[Iterable[int | None]] | None = None,
        marks: Iterable[Iterable[Iterable[int]]] | None = None,
        warnings: Iterable[str] = (),
    ) -> None:
        size = whole(size, "the size")
        require_size(size)
        if not isinstance(cages, Iterable):
            raise PuzzleError(f"a puzzle's cages must be a list of Cage, not {cages!r:.40}")
        cages = tuple(cages)
        _require_partition(size, cages)
        digits = usual_digits(size) if digits is None else as_digits(digits, size)
        _require_fit(cages, digits)
        entries = None if grid is None else as_entries(grid, digits)
        if entries is not None and are_usual(digits):
            entries = tuple(tuple([digit or 0 for digit in row]) for row in entries)
        if id is not None and not isinstance(id, str):
            raise PuzzleError(f"a puzzle's id must be text, not {id!r:.40}")
        fields = {
            "size": size,
            "cages": cages,
            "digits": digits,
            "id": id,
            "solution": None if solution is None else as_grid(solution, digits, "the solution"),
            "grid": entries,
            "marks": None if marks is None else as_marks(marks, digits),
            "warnings": tuple(dict.fromkeys([*warnings, *_split_cage_warnings(cages)])),
        }
        for name, value in fields.items():
            object.__setattr__(self, name, value)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzle):
            return NotImplemented
        return self.digits == other.digits and frozenset(self.cages) == frozenset(other.cages)

    def __hash__(self) -> int:
        return hash((self.digits, frozenset(self.cages)))


def is_classic(puzzle: Puzzle) -> bool:
    """Whether it has the digits 1 to N, and only the operators that every program knows."""
    return are_usual(puzzle.digits) and all(cage.op in CLASSIC for cage in puzzle.cages)


def entries_in(puzzle: Puzzle) -> Entries | None:
    """The puzzle's `grid`, with None for an empty cell whatever the digits."""
    return None if puzzle.grid is None else as_entries(puzzle.grid, puzzle.digits)


def clues_only(puzzle: Puzzle) -> Puzzle:
    """The puzzle without anything that travels with it."""
    return Puzzle(puzzle.size, puzzle.cages, digits=puzzle.digits)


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


def _require_fit(cages: tuple[Cage, ...], digits: Digits) -> None:
    for index, cage in enumerate(cages):
        if digits[0] >= 0 and cage.target < 0:
            raise PuzzleError(
                f"{cage_name(index, cage)}: a target cannot be negative unless a digit is"
            )
        if digits[0] < 0 and cage.op in OPERATORS and not OPERATORS[cage.op].takes_negative_digits:
            raise PuzzleError(
                f"{cage_name(index, cage)}: a {OPERATORS[cage.op].name} needs digits "
                "that are not negative"
            )


def _split_cage_warnings(cages: tuple[Cage, ...]) -> Iterator[str]:
    for index, cage in enumerate(cages):
        cells = cage.cells
        if len(cells) == 1 or (len(cells) == 2 and cells[1] in neighbours(cells[0])):
            continue
        count = sum(1 for _ in pieces(cells))
        if count > 1:
            yield f"{cage_name(index, cage)} is in {count} pieces"
