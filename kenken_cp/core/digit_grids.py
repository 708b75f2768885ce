"""Digits laid out as the grid is: a solution, givens, a player's entries or pencil marks."""

from collections.abc import Iterable
from itertools import chain, islice
from typing import cast

from kenken_cp.core.digits import Digits, digits_in_words
from kenken_cp.core.errors import PuzzleError
from kenken_cp.core.geometry import Cell, cell_name
from kenken_cp.core.limits import whole
from kenken_cp.core.quoting import short_repr

Grid = tuple[tuple[int, ...], ...]
# Givens or a player's digits, with None for an empty cell.
Entries = tuple[tuple[int | None, ...], ...]
# A player's pencilled digits, row by row. A cell with none rules nothing out.
PencilMarks = tuple[tuple[tuple[int, ...], ...], ...]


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


def as_entries(
    rows: Iterable[Iterable[int | None]], digits: Digits, what: str = "the grid of entries"
) -> Entries:
    """An empty cell may come as None, or as 0 where that is not a digit."""

    def entry(value: object, cell: Cell) -> int | None:
        if value is None or (whole(value, f"a digit of {what}") == 0 and 0 not in digits):
            return None
        return _digit(value, cell, digits, what)

    return tuple(
        tuple([entry(value, (r, c)) for c, value in enumerate(row)])
        for r, row in enumerate(_square(rows, len(digits), what))
    )


def placed_digits(entries: Entries | None) -> dict[Cell, int]:
    rows = enumerate(entries or ())
    return {(r, c): digit for r, row in rows for c, digit in enumerate(row) if digit is not None}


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
