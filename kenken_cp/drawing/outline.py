"""Where a puzzle's lines and clues go, counted in cells. Every kind of drawing starts from this.

A KenKen has heavy *walls* around its cages. Where walls are needed for boxes or regions, or some
cells have no cage, the cages are *dashed* and set inside their cells, as a killer sudoku's are.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from kenken_cp.core.digit_grids import Entries, Grid
from kenken_cp.core.geometry import Cell, Cells, cell_name, pieces
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Cage, Puzzle, geometry_of, given_digits, printed_clue
from kenken_cp.drawing.grid_notes import NoteWording, letter_names, printed

# (x1, y1, x2, y2)
Segment = tuple[int, int, int, int]
# Dashed cages are measured in these steps, and run one step inside their cells.
STEPS_PER_CELL = 10

_OUTSIDE, _NO_GROUP = -1, -2


class Label(NamedTuple):
    """What is written in the first cell of a cage. It may run on over `span` cells."""

    row: int
    column: int
    span: int
    text: str


def is_killer(puzzle: Puzzle) -> bool:
    """Whether it has boxes or regions, and cages that are all sums without repeats."""
    if puzzle.cage_repeats or not puzzle.cages or not geometry_of(puzzle).regions:
        return False
    return all(cage.op in (Op.ADD, Op.GIVEN) for cage in puzzle.cages)


def has_dashed_cages(puzzle: Puzzle) -> bool:
    caged = sum(len(cage.cells) for cage in puzzle.cages)
    return caged < puzzle.size**2 or bool(geometry_of(puzzle).regions)


def grid_clue(cage: Cage, in_killer: bool = False) -> str:
    """A hidden operator leaves the bare number, and so does a killer's sum."""
    return printed(cage.target) if in_killer or cage.op is Op.HIDDEN else printed_clue(cage)


def written_cells(
    puzzle: Puzzle, entries: Sequence[Sequence[int | None]] | None
) -> dict[Cell, int]:
    """The entries and the givens. An empty entry is None, or 0 where the puzzle has no 0."""
    entered = {
        (r, c): digit
        for r, row in enumerate(entries or ())
        for c, digit in enumerate(row)
        if digit is not None and (digit or 0 in puzzle.digits)
    }
    return entered | given_digits(puzzle)


def only_in(cells: Collection[Cell], solution: Grid) -> Entries:
    """The grid with just these cells filled in."""
    return tuple(
        tuple(digit if (r, c) in cells else None for c, digit in enumerate(row))
        for r, row in enumerate(solution)
    )


def further_pieces(puzzle: Puzzle) -> list[tuple[Cell, Cage]]:
    """The first cell of each piece that lies apart from its cage's clue."""
    if not puzzle.warnings:  # a split cage always leaves one, so most puzzles need no search
        return []
    return [(piece[0], cage) for cage in puzzle.cages for piece in list(pieces(cage.cells))[1:]]


class Borders:
    """The lines around some groups of cells, which do not overlap."""

    def __init__(self, size: int, groups: Iterable[Cells]) -> None:
        # A spare last row and column stand for the outside, which index -1 reaches as well.
        self._owner = [[_NO_GROUP] * size + [_OUTSIDE] for _ in range(size)]
        self._owner.append([_OUTSIDE] * (size + 1))
        for index, cells in enumerate(groups):
            for row, column in cells:
                self._owner[row][column] = index

    def above(self, row: int, column: int) -> bool:
        return self._owner[row - 1][column] != self._owner[row][column]

    def left_of(self, row: int, column: int) -> bool:
        return self._owner[row][column - 1] != self._owner[row][column]

    def between_cells(self) -> list[Segment]:
        """Those inside the frame, each as long as it runs straight."""
        across = [(start, y, end, y) for y, start, end in _runs_between(self._owner)]
        return across + [(x, start, x, end) for x, start, end in _runs_between(self._columns())]

    def inside_cells(self) -> list[Segment]:
        """A closed line just inside each group, in STEPS_PER_CELL."""
        across = [(start, y, end, y) for y, start, end in _runs_inside(self._owner)]
        return across + [(x, start, x, end) for x, start, end in _runs_inside(self._columns())]

    def _columns(self) -> list[list[int]]:
        return [list(column) for column in zip(*self._owner, strict=True)]


def _runs_between(lines: list[list[int]]) -> Iterator[tuple[int, int, int]]:
    """(line, start, end) for each stretch where a line's owners differ from those before it."""
    for index in range(1, len(lines) - 1):
        for differs, start, end in _stretches(map(int.__ne__, lines[index - 1], lines[index])):
            if differs:
                yield index, start, end


def _runs_inside(lines: list[list[int]]) -> Iterator[tuple[int, int, int]]:
    for index, line in enumerate(lines[:-1]):
        for beyond, step in (lines[index - 1], 1), (lines[index + 1], STEPS_PER_CELL - 1):
            bordered = (_NO_GROUP if a == b else a for a, b in zip(line, beyond, strict=True))
            for owner, start, end in _stretches(bordered):
                if owner >= 0:
                    # Where the group goes on, the line turns outwards, just inside the next cell.
                    first = STEPS_PER_CELL * start + (-1 if line[start - 1] == owner else 1)
                    last = STEPS_PER_CELL * end + (1 if line[end] == owner else -1)
                    yield STEPS_PER_CELL * index + step, first, last


def _stretches(values: Iterable[int]) -> Iterator[tuple[int, int, int]]:
    """(value, start, end) for each stretch of equal values."""
    end = 0
    for value, equal in groupby(values):
        start, end = end, end + len(list(equal))
        yield value, start, end


class Outline:
    """A house that is no region or diagonal is a cage without a clue, if it can pass for one.

    Otherwise it has a letter, and `letters` has those of each cell.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.is_dashed = puzzle, has_dashed_cages(puzzle)
        geometry, cages = geometry_of(puzzle), [cage.cells for cage in puzzle.cages]
        self.diagonals = [house for house in geometry.extra_houses if house.kind == "diagonal"]
        self.letters: dict[Cell, list[str]] = {}
        names, caged = letter_names(), {cell for cells in cages for cell in cells}
        for cells in (house.cells for house in geometry.extra_houses if house.kind == "house"):
            if not puzzle.cage_repeats and caged.isdisjoint(cells) and len([*pieces(cells)]) == 1:
                cages.append(cells)
                caged.update(cells)
                continue
            name = next(names).upper()
            for cell in cells:
                self.letters.setdefault(cell, []).append(name)
        self.has_cages = bool(cages)
        self.walls = self._cages = Borders(puzzle.size, cages)
        if self.is_dashed:
            self.walls = Borders(puzzle.size, [region.cells for region in geometry.regions])

    def dashes(self) -> list[Segment]:
        return self._cages.inside_cells() if self.is_dashed else []

    def labels(self) -> list[Label]:
        """In reading order. The further pieces of a split cage name the cell that has its clue."""
        bare = is_killer(self.puzzle)
        labels = [self._label(*cage.cells[0], grid_clue(cage, bare)) for cage in self.puzzle.cages]
        for cell, cage in further_pieces(self.puzzle):
            labels.append(self._label(*cell, cell_name(cage.cells[0])))
        return sorted(labels)

    def notes(self, wording: NoteWording) -> list[str]:
        """The rules that a reader could not tell from the lines."""
        notes = wording.digits_notes(self.puzzle.digits)
        if self.has_cages and not self.puzzle.cage_repeats and not is_killer(self.puzzle):
            notes.append(wording.no_repeats)
        return [*notes, wording.letters] if self.letters else notes

    def _label(self, row: int, column: int, text: str) -> Label:
        end = column + 1
        while not (self._cages.left_of(row, end) or self.walls.left_of(row, end)):
            end += 1
        return Label(row, column, end - column, text)
