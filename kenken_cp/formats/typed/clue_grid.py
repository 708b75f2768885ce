"""The `clue-grid` format of puzzlekit and janko.at: `N N`, a grid of clues, a grid of cages."""

from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.parsing import grids
from kenken_cp.formats.parsing.clues import assemble, is_clue, parse_size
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
    numbers = grids.cage_grid(puzzle, range(1, len(puzzle.cages) + 1))
    return grids.spaced([(size, size), *clues, *numbers])


def _read(lines: Lines, options: ReadOptions) -> Puzzle:
    expected = "the size twice, such as 4 4"
    if not grids.are_numbers(header := lines.take(expected), 2):
        raise unexpected(header, expected)
    height, width = header.words
    if height != width:
        if (row := lines.peek()) and str(len(row.words)) in header.words and _is_clue_row(row):
            found = f"a grid of {height} by {width}"
            raise unexpected(header, f"a square, as {NO_RECTANGLES}", found)
        raise unexpected(header, expected)
    size = parse_size(width, header)
    what = "clues or dots and no space in a clue"
    clue_rows = grids.take_rows(lines, size, "the clues", what, fits=bool)
    clues = {c: word for c, word in grids.words_by_cell(clue_rows).items() if word not in _FILLERS}
    rows = grids.take_cage_numbers(lines, size)
    parsed = [
        grids.clued_cage(f"cage number {number}", cells, clues, clue_rows, rows)
        for number, cells in grids.cells_by_key(grids.numbers_in(rows)).items()
    ]
    return assemble(size, parsed, options, bare_is_hidden=True)


def _is_clue_row(line: Line) -> bool:
    return "." in line.words and all(word == "." or is_clue(word) for word in line.words)


def _is_part(line: Line) -> bool:
    return grids.is_number_row(line) or _is_clue_row(line)


READERS = (Reader(_read, _is_part, grids.opens_with_two_numbers),)
