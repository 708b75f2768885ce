"""The `five-blocks` format of kenkenpuzzle.com: answer, targets, signs and two sets of walls."""

import re

from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.parsing.clues import assemble, is_digit, parse_size
from kenken_cp.formats.parsing.grids import clued_cage, numbers_in, take_rows, words_by_cell
from kenken_cp.formats.parsing.lines import Line, Lines, Reader, unexpected
from kenken_cp.formats.programs.walls import walled_areas

_LETTERS = ("A", "T", "S", "V", "H")
_SIGNS = {"1": "=", "0": ""}
_BIT = re.compile("[01]")


def read(lines: Lines, options: ReadOptions) -> Puzzle:
    first = lines.peek()
    row = lines.peek(1) if first and first.text == "A" else None
    size = parse_size(str(len(row.words)), row) if row else 0
    answer, targets, signs, across, down = (_take_block(lines, name, size) for name in _LETTERS)
    walls = [word == "1" for line in across + down for word in line.words]
    operators = words_by_cell(signs)
    clues = {
        cell: f"{target} {_SIGNS.get(operators[cell], operators[cell])}".strip()
        for cell, target in words_by_cell(targets).items()
        if (target, operators[cell]) != ("0", "0")
    }
    parsed = [
        clued_cage("the cage", cells, clues, targets, targets[cells[0][0]])
        for cells in walled_areas(walls, size)
    ]
    return assemble(size, parsed, options, solution=numbers_in(answer))


def _take_block(lines: Lines, name: str, size: int) -> list[Line]:
    expected = f"the letter {name}, which starts a block"
    if (line := lines.take(expected)).text != name or size < 2:
        raise unexpected(line, expected)
    if name in "VH":
        return take_rows(lines, size, f"block {name}", "zeros and ones", _BIT.fullmatch, size - 1)
    if name == "S":
        return take_rows(lines, size, "block S", "signs", bool)
    return take_rows(lines, size, f"block {name}", fits=is_digit)


def _skip(lines: Lines) -> int:
    start, letters = lines.index, list[str]()
    while (line := lines.peek()) and not (line.text == "A" and "T" in letters):
        if line.text in _LETTERS:
            letters.append(line.text)
        elif (
            not any(map(str.isdecimal, line.words)) and len(line.words) < 2
        ) or lines.index - start > (len(letters) + 1) * (len(line.words) + 3):
            break
        lines.index += 1
    return lines.index - start if len({*letters}) > 2 else 0


READERS = (Reader(read, _skip, lambda line: False),)
