"""The `five-blocks` format of kenkenpuzzle.com: answer, targets, signs and two sets of walls."""

from kenken_cp.core.geometry import cell_name
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.parsing.clues import ParsedCage, assemble, is_digit, parse_clue, parse_size
from kenken_cp.formats.parsing.lines import Line, Lines, Reader, quoted, unexpected
from kenken_cp.formats.programs.walls import walled_areas

_LETTERS = ("A", "T", "S", "V", "H")


def read(lines: Lines, options: ReadOptions) -> Puzzle:
    first = lines.peek()
    row = lines.peek(1) if first and first.text == "A" else None
    size = parse_size(str(len(row.words)), row) if row else 0
    answer, targets, signs, across, down = (_take_block(lines, name, size) for name in _LETTERS)
    walls = [word == "1" for line in across + down for word in line.words]
    parsed = []
    for cells in walled_areas(walls, size):
        clued = [(r, c) for r, c in cells if (targets[r].words[c], signs[r].words[c]) != ("0", "0")]
        row_number, column = (clued or cells)[0]
        line, sign = targets[row_number], signs[row_number].words[column]
        if len(clued) != 1:
            found = f"{len(clued)} clues in the cage at {cell_name(cells[0])}"
            raise unexpected(line, "one", found)
        clue = parse_clue(line.words[column] + {"1": "=", "0": ""}.get(sign, sign), line)
        if clue is None or (sign not in "01" and sign.isdecimal()):
            raise unexpected(signs[row_number], "an operator, 1 or 0", quoted(sign))
        parsed.append(ParsedCage(clue, cells, line))
    return assemble(size, parsed, options, solution=[[*map(int, row.words)] for row in answer])


def _take_block(lines: Lines, name: str, size: int) -> list[Line]:
    expected = f"the letter {name}, which starts a block"
    if (line := lines.take(expected)).text != name or size < 2:
        raise unexpected(line, expected)
    are_walls = name in "VH"
    width, rows = size - are_walls, list[Line]()
    while len(rows) < size:
        what = "zeros and ones" if are_walls else "signs" if name == "S" else "numbers"
        expected = f"row {len(rows) + 1} of block {name}, with {width} {what}"
        rows.append(line := lines.take(expected))
        fits = {*line.words} <= {"0", "1"} if are_walls else all(map(is_digit, line.words))
        if len(line.words) != width or not (fits or name == "S"):
            raise unexpected(line, expected)
    return rows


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
