"""The grammar of one cage in the `cages` format: a clue, and cells in one of four notations."""

import re
from enum import Enum
from typing import NamedTuple

from kenken_cp.core.limits import MAX_SIZE
from kenken_cp.formats.clues import CLUE, SIGN, is_dimensions, is_index
from kenken_cp.formats.lines import Line, once_per_line


class Notation(Enum):
    NAMED = "r1c1"
    LETTER = "A1"
    PAIR = "row,column"
    FLAT = "one number for each cell"


class Listed(NamedTuple):
    """A cage as it is listed. Each cell is one or two numbers, counted as the file counts.

    `notation` is None for a lone `1,7`, which is two flat cells or one pair: it is held as the
    first, until the other cages tell.
    """

    clue: str
    notation: Notation | None
    cells: list[tuple[int, ...]]
    has_bar: bool
    line: Line

    @property
    def is_plain_numbers(self) -> bool:
        return self.clue.isdecimal() and self.notation is Notation.FLAT and not self.has_bar

    def fits(self, notation: Notation) -> bool:
        if self.notation is None:
            return notation in (Notation.FLAT, Notation.PAIR)
        return notation is self.notation


_CLUE_FIRST = re.compile(rf"({CLUE}) ([\w(\[].*)")
_CELLS_AND_BAR = re.compile(rf"([^|]++)\| ?({CLUE})")
# With no bar, the cells must show where they end.
_CELLS_FIRST = re.compile(rf"([(\[][\w ,()\[\]]*[)\]]|(?:[rR]\d++[cC]\d++,? )++) ?({CLUE})")
_ENOUGH_TO_TELL = 10_000
_MOST_CELLS = MAX_SIZE**2
_NAMED = re.compile(r"[rR](\d{1,9})[cC](\d{1,9})")
_LETTER = re.compile(r"([A-Za-z]{1,2})(\d{1,9})")
_NEARLY = re.compile(
    rf"^\[ ?[(\[]\d+, ?\d|\d ?\||^\w{{1,6}}[-+*/] \d+,\d|"
    rf"(?:^|; ?)(?:\d+ ?{SIGN}|[^\w\s] ?\d+|\d+ ?[^\w\s.,)]|\d+) "
    r"(?:\d+, ?\d|[A-Za-z]\d+(?:[cC]\d+)?(?:[ ,;]|$)|\d+$)"
)


@once_per_line
def listed_on(line: Line) -> list[Listed] | None:
    """The cages of a line, if all of it is cages."""
    cages, unreadable = cages_and_rest(line)
    return None if unreadable or is_dimensions(line) else cages


@once_per_line
def cages_and_rest(line: Line) -> tuple[list[Listed], str | None]:
    """The cages that start a line, and the first piece that is none.

    They are cut short once they overlap so much that the puzzle is sure to be refused.
    """
    cages: list[Listed] = []
    different: set[tuple[tuple[int, ...], ...]] = set()
    cell_count = 0
    for piece in pieces_of(line):
        if not (cage := _parse_cage(piece, line)):
            return cages, piece
        cages.append(cage)
        different.add(tuple(cage.cells))
        cell_count += len(cage.cells) if cage.notation else 1
        if len(cages) - len(different) > MAX_SIZE or cell_count > _MOST_CELLS:
            break
    return cages, None


@once_per_line
def pieces_of(line: Line) -> list[str]:
    return [piece for text in line.text.split(";") if (piece := text.strip())]


@once_per_line
def resembles(line: Line) -> bool:
    """Whether the line lists a cage, perhaps with a slip."""
    return bool(
        _NEARLY.search(line.text, 0, _ENOUGH_TO_TELL) or listed_on(line)
    ) and not is_dimensions(line)


def _parse_cage(text: str, line: Line) -> Listed | None:
    barred = _CELLS_AND_BAR.fullmatch(text)
    if match := barred or _CELLS_FIRST.fullmatch(text):
        cells, clue = match.groups()
    elif match := _CLUE_FIRST.fullmatch(text):
        clue, cells = match.groups()
    else:
        return None
    parsed = _parse_cells(cells.strip())
    if parsed is None:
        return None
    cage = Listed(clue, *parsed, bool(barred), line)
    # Numbers with only blanks between them are a row of some grid.
    return None if cage.is_plain_numbers and len(cage.cells) > 1 and "," not in cells else cage


def _parse_cells(text: str) -> tuple[Notation | None, list[tuple[int, ...]]] | None:
    words = re.findall(r"[^ ,()\[\]]+", text)
    if not 0 < len(words) <= 2 * _MOST_CELLS:
        return None
    if all(map(is_index, words)):
        return _parse_numbers(text, list(map(int, words)))
    named = [match for word in words if (match := _NAMED.fullmatch(word))]
    if len(named) == len(words):
        return Notation.NAMED, [(int(match[1]), int(match[2])) for match in named]
    lettered = [match for word in words if (match := _LETTER.fullmatch(word))]
    if len(lettered) == len(words):
        return Notation.LETTER, [(_letter_number(match[1]), int(match[2])) for match in lettered]
    return None


def _parse_numbers(
    text: str, numbers: list[int]
) -> tuple[Notation | None, list[tuple[int, ...]]] | None:
    bracketed = re.findall(r"[(\[]([^()\[\]]*)[)\]]", text)
    groups = bracketed or text.replace(", ", ",").replace(" ,", ",").split()
    flat: list[tuple[int, ...]] = [(number,) for number in numbers]
    if len(groups) == 1:
        return (None if len(numbers) == 2 else Notation.FLAT), flat
    if "," not in text:
        return Notation.FLAT, flat
    if len(numbers) == 2 * len(groups) and all(group.count(",") == 1 for group in groups):
        return Notation.PAIR, list(zip(numbers[::2], numbers[1::2], strict=True))
    return None


def _letter_number(letters: str) -> int:
    """A is 1, Z is 26 and AA is 27, as in a spreadsheet."""
    number = 0
    for letter in letters.upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


def spelled(cell: tuple[int, ...], notation: Notation) -> str:
    """A cell as the file would write it."""
    if notation is Notation.FLAT:
        return f"cell {cell[0]}"
    first, second = cell
    if notation is Notation.LETTER:
        high, low = divmod(first - 1, 26)
        return f"{chr(ord('A') + high - 1) if high else ''}{chr(ord('A') + low)}{second}"
    return f"r{first}c{second}" if notation is Notation.NAMED else f"{first},{second}"
