"""The `clue-grid` format of puzzlekit and janko.at: `N N`, a grid of clues, a grid of cages."""

from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.parsing.clues import assemble, parse_size
from kenken_cp.formats.parsing.grids import (
    are_numbers,
    cage_grid,
    cells_by_key,
    clued_cage,
    numbers_in,
    refuse_extra_row,
    skip_after_header,
    spaced,
    take_rows,
    words_by_cell,
)
from kenken_cp.formats.parsing.lines import Line, Lines, Reader, unexpected
from kenken_cp.formats.parsing.stated_rules import NO_RECTANGLES

_FILLERS = (".", "-")


def write(puzzle: Puzzle) -> str:
    size = puzzle.size
    clues = [["."] * size for _ in range(size)]
    for cage in puzzle.cages:
        row, column = cage.cells[0]
        # Without its `?`, a negative target would read as a difference.
        clues[row][column] = cage.clue if cage.target < 0 else cage.clue.removesuffix(Op.HIDDEN)
    return spaced([(size, size), *clues, *cage_grid(puzzle, range(1, len(puzzle.cages) + 1))])


def _read(lines: Lines, options: ReadOptions) -> Puzzle:
    expected = "the size twice, such as 4 4"
    header = lines.take(expected)
    if are_numbers(header.words, 2) and _starts_rectangle(header, lines.peek()):
        found = f"a grid of {header.words[0]} by {header.words[1]}"
        raise unexpected(header, f"a square, as {NO_RECTANGLES}", found)
    if not _is_header(header):
        raise unexpected(header, expected)
    size = parse_size(header.words[0], header)
    clue_rows = take_rows(lines, size, "the clues", "clues or dots and no space in a clue", bool)
    clues = {cell: word for cell, word in words_by_cell(clue_rows).items() if word not in _FILLERS}
    rows = take_rows(lines, size, "the cage grid")
    refuse_extra_row(lines, size)
    parsed = [
        clued_cage(f"cage number {number}", cells, clues, clue_rows, rows[cells[0][0]])
        for number, cells in cells_by_key(numbers_in(rows)).items()
    ]
    return assemble(size, parsed, options, bare_is_hidden=True)


def _is_header(line: Line) -> bool:
    return are_numbers(line.words, 2) and line.words[0] == line.words[1]


def _starts_rectangle(header: Line, row: Line | None) -> bool:
    if not are_numbers(header.words, 2) or _is_header(header) or not row:
        return False
    return str(len(row.words)) in header.words and len(row.words) > 2 and "." in row.words


def _is_clue_row(line: Line) -> bool:
    return "." in line.words or (len(line.words) > 2 and not "".join(line.words).isdecimal())


def _skip(lines: Lines) -> int:
    header = lines.peek()
    if header and _starts_rectangle(header, lines.peek(1)):
        lines.index += 1
        width = len(lines.take("a row").words)
        return 2 + len(lines.skip_while(lambda line: len(line.words) == width))
    is_text = header and are_numbers(header.words, 2) and not _is_header(header)
    return 0 if is_text else skip_after_header(lines, _is_clue_row)


READERS = (Reader(_read, _skip, _is_header),)
