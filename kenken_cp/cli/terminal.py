"""Drawing a grid with the characters and the width that standard output has."""

import os
import shutil
import sys
from collections.abc import Collection, Iterable, Mapping, Sequence

from kenken_cp.cli.inputs import InputItem
from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.geometry import Cell
from kenken_cp.core.puzzle import Puzzle


def shown_grid(item: InputItem, grid: Grid | None, marked: Collection[Cell] = ()) -> str:
    """Drawn with its cages on a terminal, and as rows of digits for a program."""
    if grid is not None and not sys.stdout.isatty():
        return digit_rows(grid, marked)
    return drawn_for_stdout(item.require_puzzle(), grid, marked).rstrip("\n")


def digit_rows(grid: Grid, marked: Collection[Cell] = ()) -> str:
    """Plain rows of digits; where any cell is marked, in aligned columns with those as [3]."""
    if not marked:
        return "\n".join(" ".join(map(str, row)) for row in grid)
    width = max(len(str(digit)) for row in grid for digit in row) + 2
    marked = set(marked)
    return "\n".join(
        "".join(
            (f"[{digit}]" if (r, c) in marked else f"{digit} ").rjust(width)
            for c, digit in enumerate(row)
        ).rstrip()
        for r, row in enumerate(grid)
    )


def drawn_for_stdout(
    puzzle: Puzzle,
    digits: Sequence[Sequence[int | None]] | None = None,
    marked: Iterable[Cell] = (),
    candidates: Mapping[Cell, Sequence[int]] | None = None,
) -> str:
    from kenken_cp.drawing.terminal import SPECIAL_CHARACTERS, draw_grid

    columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    return draw_grid(
        puzzle, digits, marked, not can_show(SPECIAL_CHARACTERS), columns, candidates=candidates
    )


def can_show(characters: str) -> bool:
    try:
        characters.encode(sys.stdout.encoding or "ascii")
    except (UnicodeError, LookupError):
        return False
    # Python writes UTF-8 even in the C locale, where the terminal may know only ASCII.
    return os.environ.get("TERM") != "dumb" and os.environ.get("LC_ALL") not in ("C", "POSIX")
