"""Where a puzzle's walls and clues go, counted in cells. Every kind of drawing starts from this."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kenken_cp.core.geometry import Cell, cell_name, pieces
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Cage, Puzzle, printed_clue
from kenken_cp.drawing.notes import printed

Segment = tuple[int, int, int, int]


class Label(NamedTuple):
    """What is written in the first cell of a cage. It has `span` cells before the next wall."""

    row: int
    column: int
    span: int
    text: str


def grid_clue(cage: Cage) -> str:
    """A hidden operator leaves the bare number."""
    return printed(cage.target) if cage.op is Op.HIDDEN else printed_clue(cage)


def written_cells(
    puzzle: Puzzle, entries: Sequence[Sequence[int | None]] | None
) -> Iterator[tuple[Cell, int]]:
    """Each cell that holds a digit. An empty one is None, or 0 where the puzzle has no 0."""
    for r, row in enumerate(entries or ()):
        for c, digit in enumerate(row):
            if digit is not None and (digit or 0 in puzzle.digits):
                yield (r, c), digit


def further_pieces(puzzle: Puzzle) -> list[tuple[Cell, Cage]]:
    """The first cell of each piece that lies apart from its cage's clue."""
    if not puzzle.warnings:  # a split cage always leaves one, so most puzzles need no search
        return []
    return [(piece[0], cage) for cage in puzzle.cages for piece in list(pieces(cage.cells))[1:]]


class Geometry:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        # A spare last row and column stand for the outside, which index -1 reaches as well.
        self._owner = [[-1] * (puzzle.size + 1) for _ in range(puzzle.size + 1)]
        for index, cage in enumerate(puzzle.cages):
            for row, column in cage.cells:
                self._owner[row][column] = index

    def wall_above(self, row: int, column: int) -> bool:
        return self._owner[row - 1][column] != self._owner[row][column]

    def wall_left_of(self, row: int, column: int) -> bool:
        return self._owner[row][column - 1] != self._owner[row][column]

    def inner_walls(self) -> list[Segment]:
        """The walls inside the frame as (x1, y1, x2, y2), each as long as it runs straight."""
        columns = [list(column) for column in zip(*self._owner, strict=True)]
        across = [(start, y, end, y) for y, start, end in _walls_between(self._owner)]
        down = [(x, start, x, end) for x, start, end in _walls_between(columns)]
        return across + down

    def labels(self) -> list[Label]:
        """In reading order. The further pieces of a split cage name the cell that has its clue."""
        labels = [self._label(*cage.cells[0], grid_clue(cage)) for cage in self.puzzle.cages]
        for cell, cage in further_pieces(self.puzzle):
            labels.append(self._label(*cell, cell_name(cage.cells[0])))
        return sorted(labels)

    def _label(self, row: int, column: int, text: str) -> Label:
        span = 1
        while not self.wall_left_of(row, column + span):
            span += 1
        return Label(row, column, span, text)


def _walls_between(lines: list[list[int]]) -> Iterator[tuple[int, int, int]]:
    """(line, start, end) for each stretch where a line's owners differ from those before it."""
    for index in range(1, len(lines) - 1):
        start = None
        for position, (before, after) in enumerate(zip(*lines[index - 1 : index + 1], strict=True)):
            if before != after:
                start = position if start is None else start
            elif start is not None:
                yield index, start, position
                start = None
