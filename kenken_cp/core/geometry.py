"""Where cells lie, and which of them must differ. No other code works that out.

A *cell* is (row, column) from 0, and its *number* is row * size + column. A *house* is a set of
cells in which no digit repeats. A *full* house has `size` cells, and so holds every digit. The
*lines* are the rows and columns. *Regions* are further full houses that tile the grid: a sudoku's
boxes, or a jigsaw's pieces.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from math import isqrt
from typing import Literal, NamedTuple

Cell = tuple[int, int]
Cells = tuple[Cell, ...]
HouseKind = Literal["row", "column", "box", "region", "diagonal", "house"]


def cell_name(cell: Cell) -> str:
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def cell_names(cells: Iterable[Cell]) -> str:
    return ", ".join(map(cell_name, cells))


def neighbours(cell: Cell) -> Cells:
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


def piece_count(cells: Iterable[Cell]) -> int:
    return len(list(pieces(cells)))


@lru_cache(maxsize=16)
def most_repeats(cells: Cells) -> int:
    """How often the lines let one digit occur among `cells`: a matching of rows to columns."""
    columns_of: dict[int, list[int]] = {}
    for row, column in cells:
        columns_of.setdefault(row, []).append(column)
    row_of: dict[int, int] = {}

    def augment(row: int, tried: set[int]) -> bool:
        for column in sorted(columns_of[row], key=row_of.__contains__):
            if column not in tried:
                tried.add(column)
                if column not in row_of or augment(row_of[column], tried):
                    row_of[column] = row
                    return True
        return False

    return sum(augment(row, set()) for row in columns_of)


@lru_cache(maxsize=16)
def boxes_of(size: int) -> tuple[Cells, ...]:
    """As near to square as can be, and wider than high. A prime size has none."""
    height = max(side for side in range(1, isqrt(size) + 1) if size % side == 0)
    if height == 1:
        return ()
    width = size // height
    return tuple(
        tuple((top + row, left + column) for row in range(height) for column in range(width))
        for top in range(0, size, height)
        for left in range(0, size, width)
    )


def diagonals_of(size: int) -> tuple[Cells, Cells]:
    """The falling one, from the top left, and then the rising one."""
    return tuple((i, i) for i in range(size)), tuple((i, size - 1 - i) for i in range(size))


class House(NamedTuple):
    """`number` counts the houses of one kind from 1, in the order of their first cells."""

    kind: HouseKind
    number: int
    cells: Cells

    @property
    def name(self) -> str:
        if self.kind == "diagonal":
            return f"the {'falling' if self.number == 1 else 'rising'} diagonal"
        if self.kind == "house":
            return f"the house at {cell_name(self.cells[0])}"
        return f"{self.kind} {self.number}"


class Geometry:
    """The houses of a grid: its rows, its columns, and then the `listed` ones.

    Get one from `geometry`, which shares it among all the puzzles that have the same houses.
    """

    def __init__(self, size: int, listed: tuple[Cells, ...]) -> None:
        self.size, self.listed = size, listed

    def __reduce__(self) -> tuple[object, ...]:
        return geometry, (self.size, self.listed)

    @cached_property
    def houses(self) -> tuple[House, ...]:
        places = range(self.size)
        rows = [House("row", r + 1, tuple((r, c) for c in places)) for r in places]
        columns = [House("column", c + 1, tuple((r, c) for r in places)) for c in places]
        return *rows, *columns, *self.extra_houses

    @cached_property
    def extra_houses(self) -> tuple[House, ...]:
        """The listed houses, each with its kind: regions first, then diagonals, then the rest."""
        regions, diagonals = self._tiling(), diagonals_of(self.size)
        kind: HouseKind = "box" if regions == boxes_of(self.size) else "region"
        named = [House(kind, number, cells) for number, cells in enumerate(regions, 1)]
        left = set(self.listed).difference(regions)
        named += [House("diagonal", n, each) for n, each in enumerate(diagonals, 1) if each in left]
        others = sorted(left.difference(diagonals))
        return *named, *[House("house", number, cells) for number, cells in enumerate(others, 1)]

    @cached_property
    def regions(self) -> tuple[House, ...]:
        return tuple(house for house in self.extra_houses if house.kind in ("box", "region"))

    @cached_property
    def members(self) -> list[tuple[int, ...]]:
        """The numbers of the cells of each house."""
        return [tuple(r * self.size + c for r, c in house.cells) for house in self.houses]

    @cached_property
    def houses_of(self) -> list[tuple[int, ...]]:
        """By cell number, the indices of the cell's houses: its row, its column, and any others."""
        found: list[list[int]] = [[] for _ in range(self.size**2)]
        for index, members in enumerate(self.members):
            for cell in members:
                found[cell].append(index)
        return list(map(tuple, found))

    def _tiling(self) -> tuple[Cells, ...]:
        boxes = boxes_of(self.size)
        if boxes and set(boxes).issubset(self.listed):
            return boxes
        taken: set[Cell] = set()
        tiles = []
        for cells in self.listed:
            if len(cells) == self.size and taken.isdisjoint(cells) and piece_count(cells) == 1:
                taken.update(cells)
                tiles.append(cells)
        return tuple(sorted(tiles)) if len(tiles) == self.size else ()


@lru_cache(maxsize=32)
def geometry(size: int, listed: tuple[Cells, ...] = ()) -> Geometry:
    return Geometry(size, listed)
