"""Drawing a grid with the characters and the width that standard output has."""

import os
import shutil
import sys
from collections.abc import Iterable, Sequence

from kenken_cp.drawing.terminal import SPECIAL_CHARACTERS, draw_grid
from kenken_cp.puzzle import Cell, Puzzle


def drawn_for_stdout(
    puzzle: Puzzle, digits: Sequence[Sequence[int]] | None = None, marked: Iterable[Cell] = ()
) -> str:
    columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    return draw_grid(puzzle, digits, marked, not _shows_boxes(), columns)


def _shows_boxes() -> bool:
    try:
        SPECIAL_CHARACTERS.encode(sys.stdout.encoding or "ascii")
    except (UnicodeError, LookupError):
        return False
    # Python writes UTF-8 even in the C locale, where the terminal may know only ASCII.
    return os.environ.get("TERM") != "dumb" and os.environ.get("LC_ALL") not in ("C", "POSIX")
