"""The `solo` format: IDs of Simon Tatham's Solo, `PARAMS:GIVENS[,REGIONS][,CAGES,SUMS]`."""

import re

from kenken_cp.core.errors import PuzzleError
from kenken_cp.core.geometry import Cell, diagonals_of
from kenken_cp.core.limits import require_size
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.parsing.grids import cells_by_key
from kenken_cp.formats.parsing.lines import one_line_reader
from kenken_cp.formats.programs.sudoku_strings import sudoku
from kenken_cp.formats.programs.walls import walled_areas, walls_in

# The lookahead keeps out a title such as `4x4:easy`.
_ID = re.compile(
    r"(?<![^\s#:'<])(\d{1,3})(?:x(\d{1,3})|(?=[a-z]*j))([a-z0-9]{0,9})"
    r"(?::(?=\w*,|\w*\d[a-z_]+\d|z\w)([\w,]+)|#\w+)['>]?$"
)


def _parse(match: re.Match[str], options: ReadOptions) -> Puzzle:
    height, width, flags = int(match[1]), int(match[2] or 1), match[3]
    if not match[4]:
        raise PuzzleError("found a random seed, which only Solo can expand; expected a game ID")
    size, is_jigsaw, is_killer = height * width, "j" in flags, "k" in flags
    require_size(size)
    givens, *parts = match[4].split(",")
    if len(parts) != (wanted := is_jigsaw + 2 * is_killer):
        raise PuzzleError(f"found {len(parts) + 1} parts in a Solo ID; expected {wanted + 1}")
    boxes = ([(r // height, c // width) for c in range(size)] for r in range(size))
    houses = _areas(parts.pop(0), size) if is_jigsaw else list(cells_by_key(boxes).values())
    if any(len(house) != size for house in houses):
        raise PuzzleError(f"found regions of other sizes; expected {size} cells in each")
    houses += map(list, diagonals_of(size) if "x" in flags else ())
    areas, sums = (_areas(parts[0], size), _numbers(parts[1], size)) if is_killer else ([], [])
    return sudoku(size, options, houses, givens=_numbers(givens, size), areas=areas, sums=sums)


def _areas(symbols: str, size: int) -> list[list[Cell]]:
    # Solo's y is followed by a wall and its z is not, where Keen's y is not.
    return walled_areas(walls_in(symbols.replace("y", "y_").replace("z", "y"), size), size)


def _numbers(text: str, size: int) -> list[int]:
    """One for each cell, or 0. A letter skips 1 to 26 cells."""
    numbers: list[int] = []
    for match in re.finditer(r"([0-9]{1,9})|([a-z])", text[: 10 * size * size]):
        numbers += [int(match[1])] if match[1] else [0] * (ord(match[2]) - ord("a") + 1)
    if len(numbers) != size * size:
        raise PuzzleError(f"found {len(numbers)} cells in a Solo ID; expected {size * size}")
    return numbers


READERS = (one_line_reader(_ID, _parse, "a Solo game ID"),)
