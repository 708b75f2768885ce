"""The walls between cells, and the letters in which Simon Tatham's puzzles write them.

The edges between the cells of each row come first, and then those of each column.
"""

import re
from collections.abc import Iterator

from kenken_cp.core.errors import PuzzleError
from kenken_cp.core.geometry import Cell
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.parsing.grids import cage_grid, cells_by_key

# A symbol's index is its run of open edges, and a wall follows. Keen's reader puts no wall after
# `y`, although its writer uses `z` for that; what it reads is what counts.
_RUNS = "_abcdefghijklmnopqrstuvwxyz"
_RUN_WITHOUT_WALL = 25


def _edges(size: int) -> list[tuple[Cell, Cell]]:
    across = [((r, c), (r, c + 1)) for r in range(size) for c in range(size - 1)]
    return across + [((r, c), (r + 1, c)) for c in range(size) for r in range(size - 1)]


def wall_symbols(puzzle: Puzzle) -> Iterator[str]:
    owner = cage_grid(puzzle, range(len(puzzle.cages)))
    walls = [owner[r][c] != owner[y][x] for (r, c), (y, x) in _edges(puzzle.size)]
    run = 0
    for is_wall in [*walls, True]:
        run += not is_wall
        if is_wall or run == _RUN_WITHOUT_WALL:
            yield _RUNS[run]
            run = 0


def walls_in(symbols: str, size: int) -> list[bool]:
    """For each edge, whether it is a wall."""
    wanted = 2 * size * (size - 1) + 1
    expected = f"{wanted} for a {size}x{size} grid, of which the last is a wall"
    walls: list[bool] = []
    for match in re.finditer(r"([_a-z])([1-9][0-9]{0,8})?|.", symbols):
        if not match[1]:
            raise PuzzleError(f"found {match[0]!r} among the walls; expected _ or a letter")
        run, repeats = _RUNS.index(match[1]), int(match[2] or 1)
        edges = [False] * run + [True] * (run != _RUN_WITHOUT_WALL)
        if len(walls) + len(edges) * repeats > wanted:
            raise PuzzleError(f"found too many edges; expected {expected}")
        walls += edges * repeats
    if len(walls) < wanted or not walls[-1]:
        raise PuzzleError(f"found {len(walls)} edges; expected {expected}")
    return walls[:-1]


def walled_areas(walls: list[bool], size: int) -> list[list[Cell]]:
    leader = list(range(size * size))

    def find(cell: int) -> int:
        while leader[cell] != cell:
            leader[cell] = leader[leader[cell]]
            cell = leader[cell]
        return cell

    for ((r, c), (y, x)), is_wall in zip(_edges(size), walls, strict=True):
        if not is_wall:
            leader[find(y * size + x)] = find(r * size + c)
    leaders = ([find(r * size + c) for c in range(size)] for r in range(size))
    return list(cells_by_key(leaders).values())
