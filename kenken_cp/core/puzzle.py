"""Puzzle and Cage: immutable, and valid by construction.

The project's words: a *cage* is a set of cells with a *clue* (operator and target); a *filling*
gives each cell of a cage a digit and meets the clue; a *candidate* is a digit that a cell may still
hold. `geometry` has the words for places: cell, house, line and region.
"""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice, pairwise, repeat

from kenken_cp.core.digit_grids import (
    Entries,
    Grid,
    PencilMarks,
    as_entries,
    as_grid,
    as_marks,
    placed_digits,
)
from kenken_cp.core.digits import Digits, are_usual, as_digits, usual_digits
from kenken_cp.core.displayed import Displayed
from kenken_cp.core.errors import LimitError, PuzzleError
from kenken_cp.core.geometry import Cell, Cells, Geometry, cell_name, geometry, piece_count
from kenken_cp.core.limits import MAX_HOUSES, MAX_TARGET_DIGITS, TARGET_BOUND, require_size, whole
from kenken_cp.core.operators import CLASSIC, OPERATORS, Op, sign_of
from kenken_cp.core.quoting import short_repr


@dataclass(frozen=True, slots=True, init=False)
class Cage:
    """Cells are kept in reading order. Any operator on one cell becomes `=`."""

    op: Op
    target: int
    cells: Cells

    def __init__(self, op: Op | str, target: int, cells: Iterable[Iterable[int]]) -> None:
        if type(op) is not Op:
            op = _as_op(op)
        target = whole(target, "a target")
        if abs(target) >= TARGET_BOUND:
            raise LimitError(f"a target is past the limit of {MAX_TARGET_DIGITS:,} digits")
        ordered = _in_reading_order(cells, "cage")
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


def _in_reading_order(cells: Iterable[Iterable[int]], owner: str) -> list[Cell]:
    try:
        ordered = [
            (r, c) if type(r) is int is type(c) else (whole(r, "a row"), whole(c, "a column"))
            for r, c in cells
        ]
    except PuzzleError:
        raise
    except (TypeError, ValueError):
        raise PuzzleError(f"a {owner}'s cells must be pairs of row and column") from None
    ordered.sort()
    if not ordered:
        raise PuzzleError(f"a {owner} needs at least one cell")
    return ordered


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


@dataclass(frozen=True, slots=True, init=False, eq=False)
class Puzzle(Displayed):
    """A grid size, its cages, and the digits that each row and column takes.

    No digit repeats in one of the `houses` either, such as a sudoku's boxes; nor within a cage,
    if `cage_repeats` is false. `givens` is a grid of printed digits, with None elsewhere. Only a
    puzzle that uses one of these three may leave cells in no cage.

    Two puzzles are equal when all that is the same, with cages and houses in any order. The rest
    travels with the puzzle: `solution` is a claim that is verified before use, `grid` and `marks`
    hold a player's entries and pencil marks, and `warnings` tells what was noticed on reading. An
    empty cell of `grid` is 0 on the digits 1 to N, and None on any others.
    """

    size: int
    cages: tuple[Cage, ...]
    digits: Digits
    id: str | None
    solution: Grid | None
    grid: Entries | None
    marks: PencilMarks | None
    warnings: tuple[str, ...]
    houses: tuple[Cells, ...]
    cage_repeats: bool
    givens: Entries | None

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
        houses: Iterable[Iterable[Iterable[int]]] = (),
        cage_repeats: bool = True,
        givens: Iterable[Iterable[int | None]] | None = None,
    ) -> None:
        size = whole(size, "the size")
        require_size(size)
        if not isinstance(cages, Iterable):
            raise PuzzleError(f"a puzzle's cages must be a list of Cage, not {short_repr(cages)}")
        cages = tuple(islice(cages, size * size + 1))
        digits = usual_digits(size) if digits is None else as_digits(digits, size)
        listed = () if type(houses) is tuple and not houses else _as_houses(houses, size)
        if not isinstance(cage_repeats, bool):
            raise PuzzleError(f"cage_repeats must be true or false, not {short_repr(cage_repeats)}")
        printed = None if givens is None else _as_givens(givens, digits)
        if not _is_partition(size, cages):
            uncaged = _uncaged_cells(size, cages)
            if cage_repeats and not listed and not printed:
                raise PuzzleError(f"{cell_name(min(uncaged))} is in no cage")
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
            "houses": listed,
            "cage_repeats": cage_repeats,
            "givens": printed,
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
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[object, ...]:
        cages, houses = frozenset(self.cages), frozenset(self.houses)
        return self.digits, cages, houses, self.cage_repeats, self.givens

    def __str__(self) -> str:
        """In ASCII if standard output could not print the walls."""
        from kenken_cp.drawing.terminal import draw_grid

        drawn = draw_grid(self, entries_in(self))
        try:
            drawn.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
        except UnicodeEncodeError:
            return draw_grid(self, entries_in(self), ascii_only=True)
        return drawn


def geometry_of(puzzle: Puzzle) -> Geometry:
    return geometry(puzzle.size, puzzle.houses)


def has_sudoku_rules(puzzle: Puzzle) -> bool:
    """Whether it has houses, givens, or cages without repeats."""
    return bool(puzzle.houses or puzzle.givens or not puzzle.cage_repeats)


def is_classic(puzzle: Puzzle) -> bool:
    """Whether it has the digits 1 to N, and only the rules that every KenKen program knows."""
    has_usual_clues = {cage.op for cage in puzzle.cages}.issubset(CLASSIC)
    return are_usual(puzzle.digits) and has_usual_clues and not has_sudoku_rules(puzzle)


def given_digits(puzzle: Puzzle) -> dict[Cell, int]:
    """The puzzle's `givens`, by cell. One-cell cages are not among them."""
    return placed_digits(puzzle.givens)


def entries_in(puzzle: Puzzle) -> Entries | None:
    """The puzzle's `grid`, with None for an empty cell whatever the digits."""
    return None if puzzle.grid is None else as_entries(puzzle.grid, puzzle.digits)


def clues_only(puzzle: Puzzle) -> Puzzle:
    """The puzzle without anything that travels with it."""
    return replace(puzzle, id=None, solution=None, grid=None, marks=None, warnings=())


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


def _uncaged_cells(size: int, cages: tuple[Cage, ...]) -> frozenset[Cell]:
    """Raises PuzzleError if the cages overlap, or leave the grid."""
    owner: dict[Cell, int] = {}
    for index, cage in enumerate(cages):
        if not isinstance(cage, Cage):
            raise PuzzleError(f"cage {index + 1} must be a Cage, not {short_repr(cage)}")
        for cell in cage.cells:
            if cell not in _all_cells(size):
                name = cage_name(index, cage)
                raise PuzzleError(f"{name} names {cell_name(cell)}, outside a {size}x{size} grid")
            if owner.get(cell) == index:
                raise PuzzleError(f"{cage_name(index, cage)} names {cell_name(cell)} twice")
            if cell in owner:
                first = cage_name(owner[cell], cages[owner[cell]])
                raise PuzzleError(
                    f"{cell_name(cell)} is in both {first} and {cage_name(index, cage)}"
                )
            owner[cell] = index
    return _all_cells(size).difference(owner)


def _as_houses(given: Iterable[Iterable[Iterable[int]]], size: int) -> tuple[Cells, ...]:
    if not isinstance(given, Iterable) or isinstance(given, str):
        raise PuzzleError(f"houses must be a list of lists of cells, not {short_repr(given)}")
    houses = []
    for number, each in enumerate(given, 1):
        if number > MAX_HOUSES:
            raise LimitError(f"the houses are past the limit of {MAX_HOUSES:,}")
        cells = _in_reading_order(each, "house")
        if outside := set(cells) - _all_cells(size):
            name = cell_name(min(outside))
            raise PuzzleError(f"house {number} names {name}, outside a {size}x{size} grid")
        if twice := [cell for cell, after in pairwise(cells) if cell == after]:
            raise PuzzleError(f"house {number} names {cell_name(twice[0])} twice")
        if len(cells) > size:
            raise PuzzleError(
                f"house {number} has {len(cells)} cells, but there are only {size} digits"
            )
        houses.append(tuple(cells))
    return tuple(dict.fromkeys(houses))


def _as_givens(rows: Iterable[Iterable[int | None]], digits: Digits) -> Entries | None:
    givens = as_entries(rows, digits, "the grid of givens")
    return givens if any(digit is not None for row in givens for digit in row) else None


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
        count = (_small_piece_count if len(cage.cells) < 6 else piece_count)(cage.cells)
        if count > 1:
            yield f"{cage_name(index, cage)} is in {count} pieces"


_small_piece_count = lru_cache(maxsize=4096)(piece_count)
