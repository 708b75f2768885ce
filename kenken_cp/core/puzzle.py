"""Puzzle and Cage: immutable, and valid by construction.

The project's words: a *cell* is (row, column) from 0; a *line* is a row or a column; a *cage* is a
set of cells with a *clue* (operator and target); a *filling* gives each cell of a cage a digit and
meets the clue; a *candidate* is a digit that a cell may still hold.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice, repeat
from typing import cast

from kenken_cp.core.digits import Digits, are_usual, as_digits, digits_in_words, usual_digits
from kenken_cp.core.displayed import Displayed, display
from kenken_cp.core.errors import LimitError, PuzzleError
from kenken_cp.core.limits import MAX_TARGET_DIGITS, TARGET_BOUND, require_size, whole
from kenken_cp.core.operators import CLASSIC, OPERATORS, Op, sign_of
from kenken_cp.core.quoting import short_repr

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
        if type(op) is not Op:
            op = _as_op(op)
        target = whole(target, "a target")
        if abs(target) >= TARGET_BOUND:
            raise LimitError(f"a target is past the limit of {MAX_TARGET_DIGITS:,} digits")
        try:
            ordered = [
                (r, c) if type(r) is int is type(c) else (whole(r, "a row"), whole(c, "a column"))
                for r, c in cells
            ]
        except PuzzleError:
            raise
        except (TypeError, ValueError):
            raise PuzzleError("a cage's cells must be pairs of row and column") from None
        ordered.sort()
        if not ordered:
            raise PuzzleError("a cage needs at least one cell")
        if len(ordered) == 1:
            op = Op.GIVEN
        elif op in OPERATORS and len(ordered) > OPERATORS[op].most_cells:
            raise PuzzleError(_too_many_cells(op, target, ordered))
        object.__setattr__(self, "op", op)
        object.__setattr__(self, "target", target)
        object.__setattr__(self, "cells", tuple(ordered))

    @property
    def clue(self) -> str:
        """The clue as typed: `12*`, or `3` for a given."""
        return str(self.target) if self.op is Op.GIVEN else f"{self.target}{self.op}"


def _as_op(symbol: object) -> Op:
    if not isinstance(symbol, str) or not (symbol in OPERATORS or symbol == Op.HIDDEN):
        known = " ".join([*OPERATORS, Op.HIDDEN])
        raise PuzzleError(f"unknown operator {short_repr(symbol)}; expected one of {known}")
    return Op(symbol)


def _too_many_cells(op: Op, target: int, cells: list[Cell]) -> str:
    if op is Op.GIVEN:
        return f"the given {target} at {cell_name(cells[0])} must be one cell, not {len(cells)}"
    return (
        f"the {op} cage at {cell_name(cells[0])} has {len(cells)} cells, "
        f"but a {OPERATORS[op].name} takes at most {OPERATORS[op].most_cells}"
    )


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
    square = _square(rows, len(digits), what)
    values = list(chain(*square))
    if set(map(type, values)) == {int} and set(values).issubset(digits):
        return cast(Grid, square)
    return tuple(
        tuple([_digit(value, (r, c), digits, what) for c, value in enumerate(row)])
        for r, row in enumerate(square)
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


def _square(
    rows: Iterable[Iterable[object]], size: int, what: str
) -> tuple[tuple[object, ...], ...]:
    try:
        square = tuple([tuple(islice(row, size + 1)) for row in islice(rows, size + 1)])
    except TypeError:
        raise PuzzleError(f"{what} must be a list of rows of digits") from None
    if len(square) != size or set(map(len, square)) != {size}:
        raise PuzzleError(f"{what} must have {size} rows of {size} digits")
    return square


def _digit(value: object, cell: Cell, digits: Digits, what: str) -> int:
    digit = value if type(value) is int else whole(value, f"a digit of {what}")
    if digit not in digits:
        raise PuzzleError(
            f"{what} has {short_repr(digit)} at {cell_name(cell)}; "
            f"expected {digits_in_words(digits):.80}"
        )
    return digit


@dataclass(frozen=True, slots=True, init=False, eq=False)
class Puzzle(Displayed):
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
            raise PuzzleError(f"a puzzle's cages must be a list of Cage, not {short_repr(cages)}")
        cages = tuple(islice(cages, size * size + 1))
        if not _is_partition(size, cages):
            raise PuzzleError(_why_no_partition(size, cages))
        digits = usual_digits(size) if digits is None else as_digits(digits, size)
        _require_fit(cages, digits)
        entries = None if grid is None else as_entries(grid, digits)
        if entries is not None and are_usual(digits):
            entries = tuple(tuple([digit or 0 for digit in row]) for row in entries)
        if id is not None and not isinstance(id, str):
            raise PuzzleError(f"a puzzle's id must be text, not {short_repr(id)}")
        fields = {
            "size": size,
            "cages": cages,
            "digits": digits,
            "id": id,
            "solution": None if solution is None else as_grid(solution, digits, "the solution"),
            "grid": entries,
            "marks": None if marks is None else as_marks(marks, digits),
            "warnings": tuple(
                dict.fromkeys([*_as_warnings(warnings), *_split_cage_warnings(cages)])
            ),
        }
        for name, value in fields.items():
            object.__setattr__(self, name, value)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzle):
            return NotImplemented
        return self.digits == other.digits and frozenset(self.cages) == frozenset(other.cages)

    def __hash__(self) -> int:
        return hash((self.digits, frozenset(self.cages)))

    def __str__(self) -> str:
        return str(display("as_text", self))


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
            f"expected a Puzzle, not {short_repr(value)}; load(path) and parse(text) make one"
        )


@lru_cache(maxsize=4)
def _all_cells(size: int) -> frozenset[Cell]:
    return frozenset((row, column) for row in range(size) for column in range(size))


def _is_partition(size: int, cages: tuple[Cage, ...]) -> bool:
    if not all(map(isinstance, cages, repeat(Cage))):
        return False
    cells = [cell for cage in cages for cell in cage.cells]
    return len(cells) == size * size and _all_cells(size) == set(cells)


def _why_no_partition(size: int, cages: tuple[Cage, ...]) -> str:
    owner: dict[Cell, int] = {}
    for index, cage in enumerate(cages):
        if not isinstance(cage, Cage):
            return f"cage {index + 1} must be a Cage, not {short_repr(cage)}"
        for cell in cage.cells:
            if cell not in _all_cells(size):
                name = cage_name(index, cage)
                return f"{name} names {cell_name(cell)}, outside a {size}x{size} grid"
            if owner.get(cell) == index:
                return f"{cage_name(index, cage)} names {cell_name(cell)} twice"
            if cell in owner:
                first = cage_name(owner[cell], cages[owner[cell]])
                return f"{cell_name(cell)} is in both {first} and {cage_name(index, cage)}"
            owner[cell] = index
    return f"{cell_name(min(_all_cells(size).difference(owner)))} is in no cage"


def _require_fit(cages: tuple[Cage, ...], digits: Digits) -> None:
    has_negatives = digits[0] < 0
    for index, cage in enumerate(cages):
        if cage.target < 0 and not has_negatives:
            raise PuzzleError(
                f"{cage_name(index, cage)}: a target cannot be negative unless a digit is"
            )
        if has_negatives and cage.op in OPERATORS and not OPERATORS[cage.op].takes_negative_digits:
            raise PuzzleError(
                f"{cage_name(index, cage)}: a {OPERATORS[cage.op].name} needs digits "
                "that are not negative"
            )


def _as_warnings(warnings: object) -> Iterator[str]:
    for warning in warnings if isinstance(warnings, Iterable) else [warnings]:
        if not isinstance(warning, str):
            raise PuzzleError(f"a puzzle's warnings must be texts, not {short_repr(warning)}")
        yield warning


def _split_cage_warnings(cages: tuple[Cage, ...]) -> Iterator[str]:
    for index, cage in enumerate(cages):
        # The same few small cages come up in every puzzle. Large ones would swell the cache.
        count = (_small_piece_count if len(cage.cells) < 6 else _piece_count)(cage.cells)
        if count > 1:
            yield f"{cage_name(index, cage)} is in {count} pieces"


def _piece_count(cells: tuple[Cell, ...]) -> int:
    return len(list(pieces(cells)))


_small_piece_count = lru_cache(maxsize=4096)(_piece_count)
