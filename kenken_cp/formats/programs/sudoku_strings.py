"""The `sudoku` format: 81 characters, `3x3::k:` and 81 numbers, or SudokuWiki's link."""

import re
from collections.abc import Iterable, Sequence

from kenken_cp.core.digits import usual_digits
from kenken_cp.core.errors import PuzzleError
from kenken_cp.core.geometry import Cell, boxes_of, cell_name, diagonals_of, pieces
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Cage, Puzzle
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.parsing.clues import verified_puzzle
from kenken_cp.formats.parsing.grids import cells_by_key, in_rows
from kenken_cp.formats.parsing.lines import one_line_reader

_SIZE, _CELLS = 9, 81
# A line that is a little too short or too long is found too, so that it is no title.
_STRING = re.compile(
    r"3x3:(?P<flags>[a-z]*):k:(?P<codes>[\d:]*)"
    r"|(?:(?P<page>\w{1,30})\.(?:htm|aspx)\?\S{0,99}?|^)bd=(?P<board>[\w.,]*)"
    r"|^(?P<bare>(?=\d*[0.])[0-9.]{70,90}|\d{81},\d+)$"
)


def sudoku(
    size: int,
    options: ReadOptions,
    houses: Iterable[Sequence[Cell]],
    *,
    givens: Sequence[int] = (),
    areas: Iterable[Sequence[Cell]] = (),
    sums: Sequence[int] = (),
) -> Puzzle:
    """`givens` and `sums` have a number for each cell, or 0. An area with no sum is a house."""
    houses, cages = [*houses], []
    for cells in areas:
        its = [total for row, column in cells if (total := sums[row * size + column])]
        if len(its) > 1:
            raise PuzzleError(f"found {len(its)} sums in the cage at {cell_name(cells[0])}")
        if its:
            cages.append(Cage(Op.ADD, its[0], cells))
        elif len(cells) > 1:
            houses.append(cells)
    rules = {"houses": houses, "cage_repeats": not cages, "givens": in_rows(givens, size) or None}
    return verified_puzzle(size, cages, options, None, digits=usual_digits(size), **rules)


def _parse(match: re.Match[str], options: ReadOptions) -> Puzzle:
    if match["codes"] is not None:
        return _from_codes(match["flags"], match["codes"], options)
    page = (match["page"] or "sudoku").lower()
    if page not in ("sudoku", "sudokux", "killersudoku"):
        raise PuzzleError(f"found a link to the page {page}, whose puzzles are not read")
    houses = boxes_of(_SIZE) + (diagonals_of(_SIZE) if page == "sudokux" else ())
    board, comma, totals = (match["board"] or match["bare"] or "").replace(".", "0").partition(",")
    if not re.fullmatch("[0-9]{81}", board):
        raise PuzzleError(f"found {len(board)} characters of a sudoku; expected 81 digits or dots")
    figures = list(map(int, board))
    if not comma and page != "killersudoku":
        return sudoku(_SIZE, options, houses, givens=figures)
    if not re.fullmatch("[0-9]{162}", totals):
        raise PuzzleError(f"found {len(totals)} characters of sums; expected 162 digits")
    sums = [int(totals[start : start + 2]) for start in range(0, len(totals), 2)]
    colours = cells_by_key(in_rows(figures, _SIZE))
    areas = sorted(piece for colour, cells in colours.items() if colour for piece in pieces(cells))
    if any(sums[row * _SIZE + column] for row, column in colours.get(0, ())):
        raise PuzzleError("found a sum in a cell that has no colour")
    return sudoku(_SIZE, options, houses, areas=areas, sums=sums)


def _from_codes(flags: str, text: str, options: ReadOptions) -> Puzzle:
    """A cell's code is 256 times its cage's sum, and a label. A sum of 0 is no cage."""
    if flags not in ("", "d"):
        raise PuzzleError(
            f"found the rule {flags:.20} in a killer's string, which is not supported"
        )
    *words, last = text.split(":")
    # With no colon after it, the last code may have been cut short.
    codes = [int(word) for word in [*words, *[last] * (last in words)] if 0 < len(word) < 9]
    if len(codes) != _CELLS:
        raise PuzzleError(f"found {len(codes)} cells; expected 81 numbers, each before a colon")
    groups = cells_by_key(in_rows(codes, _SIZE)).items()
    cages = [Cage(Op.ADD, code // 256, cells) for code, cells in groups if code >= 256]
    houses = boxes_of(_SIZE) + (diagonals_of(_SIZE) if flags else ())
    digits = usual_digits(_SIZE)
    return verified_puzzle(_SIZE, cages, options, digits=digits, houses=houses, cage_repeats=False)


READERS = (one_line_reader(_STRING, _parse, "a sudoku's string"),)
