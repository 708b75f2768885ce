"""The `five-blocks` format of kenkenpuzzle.com: answer, targets, signs and two sets of walls."""

import re
from collections.abc import Callable

from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.parsing import grids
from kenken_cp.formats.parsing.clues import assemble, is_digit, parse_size
from kenken_cp.formats.parsing.lines import Line, Lines, Reader, unexpected
from kenken_cp.formats.programs.walls import walled_areas

_NUMBERS, _WALLS = ("numbers", is_digit), ("zeros and ones", re.compile("[01]").fullmatch)
# What each block holds, and the test of one of its words.
_BLOCKS: dict[str, tuple[str, Callable[[str], object]]]
_BLOCKS = {"A": _NUMBERS, "T": _NUMBERS, "S": ("signs", bool), "V": _WALLS, "H": _WALLS}
_SIGNS = {"1": "=", "0": ""}


def read(lines: Lines, options: ReadOptions) -> Puzzle:
    first = lines.peek()
    row = lines.peek(1) if first and first.text == "A" else None
    size = parse_size(str(len(row.words)), row) if row else 0
    answer, targets, signs, across, down = (_take_block(lines, name, size) for name in _BLOCKS)
    walls = [word == "1" for line in across + down for word in line.words]
    operators = grids.words_by_cell(signs)
    clues = {
        cell: f"{target} {_SIGNS.get(operators[cell], operators[cell])}".strip()
        for cell, target in grids.words_by_cell(targets).items()
        if (target, operators[cell]) != ("0", "0")
    }
    parsed = [
        grids.clued_cage("the cage", cells, clues, targets, targets)
        for cells in walled_areas(walls, size)
    ]
    return assemble(size, parsed, options, solution=grids.numbers_in(answer))


def _take_block(lines: Lines, name: str, size: int) -> list[Line]:
    expected = f"the letter {name}, which starts a block"
    if (line := lines.take(expected)).text != name or size < 2:
        raise unexpected(line, expected)
    what, fits = _BLOCKS[name]
    width = size - 1 if name in "VH" else size
    return grids.take_rows(lines, size, f"block {name}", what, fits, width)


def _is_part(line: Line) -> bool:
    return line.text in _BLOCKS or grids.is_number_row(line)


READERS = (Reader(read, _is_part, lambda above, line: line.text == "A"),)
