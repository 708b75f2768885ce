"""Cages that are given, and kept. They are held as rows of cage numbers, which JSON can store."""

import io
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from itertools import combinations, islice
from numbers import Integral
from typing import Any, BinaryIO

from kenken_cp.core.errors import OptionError
from kenken_cp.core.geometry import Cell, cell_name, pieces
from kenken_cp.core.limits import MAX_SIZE
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.core.quoting import short_repr
from kenken_cp.formats.grids import cells_by_key
from kenken_cp.generation.parts.cutting import Region

# Cages are numbered from 0, in reading order.
CageNumbers = tuple[tuple[int, ...], ...]
# The text of a grid of labels, its rows, or a puzzle whose cages are to be kept.
GivenLayout = str | Iterable[Iterable[object]] | Puzzle


def as_cage_numbers(layout: GivenLayout) -> CageNumbers:
    if isinstance(layout, str):
        return read_cage_numbers(io.BytesIO(layout.encode(errors="replace")), "the layout")
    if isinstance(layout, Puzzle):
        return _numbered(layout.size, [cage.cells for cage in layout.cages])
    rows = _rows_of(layout)
    return _numbered(len(rows), cells_by_key(rows).values())


def read_cage_numbers(stream: BinaryIO, source: str) -> CageNumbers:
    from kenken_cp.formats.layouts import read_layout

    return _numbered(*read_layout(stream, source))


def _rows_of(layout: Any) -> list[list[Hashable]]:
    with suppress(TypeError):
        rows = [list(islice(row, MAX_SIZE + 1)) for row in islice(layout, MAX_SIZE + 1)]
        is_square = rows and all(len(row) == len(rows) for row in rows)
        if is_square and all(isinstance(label, str | Integral) for row in rows for label in row):
            return rows
    raise OptionError(f"a layout must be N rows of N labels, not {short_repr(layout)}")


def _numbered(size: int, cages: Iterable[Sequence[Cell]]) -> CageNumbers:
    rows = [[0] * size for _ in range(size)]
    for number, cells in enumerate(sorted(cages, key=min)):
        first, *others = pieces(cells)
        if others:
            raise OptionError(
                f"in the layout, {cell_name(first[0])} and {cell_name(others[0][0])} are in one "
                "cage that is not connected; give each piece a label of its own"
            )
        for row, column in cells:
            rows[row][column] = number
    return tuple(map(tuple, rows))


def size_for(size: int | None, layout: CageNumbers | None) -> int:
    """The size that was asked for, or else the layout's."""
    if size is not None:
        return size
    if layout is None:
        raise OptionError("the size is missing; only with a layout may it be left out")
    return len(layout)


def regions_of(layout: CageNumbers) -> list[Region]:
    size = len(layout)
    return [[r * size + c for r, c in cells] for cells in cells_by_key(layout).values()]


def exchangeable_lines(layout: CageNumbers) -> str | None:
    """Names two lines whose digits can change places while every cage keeps its own."""
    for name, lines in ("rows", layout), ("columns", tuple(zip(*layout, strict=True))):
        is_whole = [len(set(line)) == 1 for line in lines]
        for a, b in combinations(range(len(lines)), 2):
            if lines[a] == lines[b] or (is_whole[a] and is_whole[b]):
                return f"{name} {a + 1} and {b + 1}"
    return None
