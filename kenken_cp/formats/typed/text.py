"""The `text` format: size and cage count, an optional solution, the clues, the cage numbers."""

import re

from kenken_cp.core.advice import Advice
from kenken_cp.core.digits import are_usual
from kenken_cp.core.geometry import Cell, cell_name
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.parsing import grids
from kenken_cp.formats.parsing.clues import (
    CLUE_EXAMPLE,
    Clue,
    ParsedCage,
    assemble,
    has_word,
    is_clue,
    is_digit,
    is_index,
    parse_clue,
    parse_size,
)
from kenken_cp.formats.parsing.lines import DefiniteError, Line, Lines, Reader, quoted, unexpected
from kenken_cp.formats.typed.overflow import repaired


def write(puzzle: Puzzle) -> str:
    blocks = (
        [(puzzle.size, len(puzzle.cages))],
        puzzle.solution,
        [(c.target,) if c.op is Op.GIVEN else (c.target, c.op) for c in puzzle.cages],
        grids.cage_grid(puzzle, range(1, len(puzzle.cages) + 1)),
    )
    return "\n".join(grids.spaced(block) for block in blocks if block)


def _read(lines: Lines, options: ReadOptions) -> Puzzle:
    header, size, count = _take_header(lines)
    solution = None
    if _has_solution(lines, size):
        solution = grids.numbers_in(grids.take_rows(lines, size, "the solution", fits=is_digit))
    clues = [_take_clue(lines, number, count, header) for number in range(1, count + 1)]
    if size > 1 and (line := lines.peek()) and is_clue(" ".join(line.words)):
        raise unexpected(line, f"the cage grid, as line {header.number} announces {count} cages")
    rows = grids.take_cage_numbers(lines, size)
    cages = _cells_of_cages(rows, [line for _, line in clues])
    parsed = [
        ParsedCage(clue, cells, line) for (clue, line), cells in zip(clues, cages, strict=True)
    ]
    if options.input_format is None and size == count == 2 and solution is None:
        _refuse_clue_grid_lookalike(header, parsed, rows)
    digits, notes = options.digits_given(), list[str]()
    if digits is None or are_usual(digits):  # the generator that overflows knows no others
        parsed, notes = repaired(size, parsed, solution, options.strict)
    return assemble(size, parsed, options, solution=solution, notes=notes)


def _take_header(lines: Lines) -> tuple[Line, int, int]:
    expected = "the size and the number of cages, such as 4 7"
    line = lines.take(expected)
    if not grids.are_numbers(line, 2):
        raise unexpected(line, expected)
    size, count = parse_size(line.words[0], line), line.words[1]
    if not is_index(count) or not 1 <= int(count) <= size * size:
        raise unexpected(line, f"1 to {size * size} cages in a {size}x{size} grid")
    return line, size, int(count)


def _has_solution(lines: Lines, size: int) -> bool:
    if size == 1:
        # Solution, clue and cage grid all look alike, so only their number tells.
        return all((line := lines.peek(i)) and is_clue(line.text) for i in range(3))
    line = lines.peek()
    if line is None or is_clue(" ".join(line.words)):
        return False
    return len(line.words) > 2 or (len(line.words) == 2 and all(map(is_digit, line.words)))


def _take_clue(lines: Lines, number: int, count: int, header: Line) -> tuple[Clue, Line]:
    line = lines.peek()
    if line and (clue := parse_clue(" ".join(line.words), line)):
        lines.index += 1
        return clue, line
    expected = f"clue {number} of the {count} that line {header.number} announces ({CLUE_EXAMPLE})"
    raise unexpected(lines.take(expected), expected)


def _cells_of_cages(rows: list[Line], clue_lines: list[Line]) -> list[list[Cell]]:
    cells = grids.cells_by_key(grids.numbers_in(rows))
    first = 0 if 0 in cells and len(clue_lines) not in cells else 1
    known = range(first, first + len(clue_lines))
    for number, (cell, *_) in cells.items():
        if number not in known:
            found = f"cage number {number} at {cell_name(cell)}, which has no clue"
            raise unexpected(rows[cell[0]], f"{known[0]} to {known[-1]}", found)
    for number, line in zip(known, clue_lines, strict=True):
        if number not in cells:
            found = f"the clue {quoted(line.text)} of cage {number}, which has no cell"
            raise unexpected(line, f"the number {number} in the cage grid", found)
    return [cells[number] for number in known]


def _refuse_clue_grid_lookalike(header: Line, parsed: list[ParsedCage], rows: list[Line]) -> None:
    """In a 2x2, two lines like `1 -` are also two rows of a clue grid, with `-` as the filler."""
    clues = [cage.line for cage in parsed]
    has_text_blocks = clues[0].gap > clues[1].gap and rows[0].gap > rows[1].gap
    if has_text_blocks or not all("-" in line.words for line in clues):
        return
    columns = [1 - line.words.index("-") for line in clues]
    if rows[0].words[columns[0]] != rows[1].words[columns[1]]:  # each cage would have one clue
        raise DefiniteError(
            f"line {header.number}: this can be read as text, where - subtracts, or as clue-grid, "
            "where - marks a cell with no clue",
            advice=(Advice("choose", "input_format"),),
        )


def _is_part(line: Line) -> bool:
    """Several numbers, or clues. `Times 12` and `50%` are titles more often than clues."""
    words = line.words
    if "".join(words).isdecimal():
        return len(words) > 1
    if is_clue(" ".join(words)):
        return not re.search(r"[^\W\d]{2}|[%^|]", line.text)
    is_other = has_word(line.text) or re.search(r"[^,] \d+,\d", line.text)  # prose, or cages
    return len(words) > 2 and all(map(is_clue, words)) and not is_other


READERS = (Reader(_read, _is_part, grids.opens_with_two_numbers),)
