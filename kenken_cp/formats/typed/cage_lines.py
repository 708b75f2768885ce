"""One line of the `cages` format: its numbers, and what they mean under a layout.

Every program has its own punctuation, so that is ignored. What counts is the order of the numbers,
and the operator that stands beside them.
"""

import re
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache, reduce
from itertools import pairwise, product
from operator import and_
from typing import NamedTuple

from kenken_cp.core.limits import MAX_SIZE
from kenken_cp.core.operators import Op, spellings
from kenken_cp.formats.parsing.clues import SIGN, Clue, is_dimensions, parse_clue
from kenken_cp.formats.parsing.lines import Line, once_per_line, unexpected

# A cell as the file counts it: one number or two.
Written = tuple[int, ...]
_Signs = tuple[tuple[str, ...], ...]
# Each sign with its side of the target: -1 before it, 1 after it, or 0 elsewhere.
_PlacedSigns = tuple[tuple[int, str], ...]


class Notation(StrEnum):
    NAMED = "r1c1"
    LETTER = "A1"
    PAIR = "row,column"
    FLAT = "one number for each cell"
    PACKED = "two figures for each cell"


class Layout(NamedTuple):
    """The order of a cage's numbers.

    The target is first or last; or, if `target_is_first` is None, where each line's cells leave
    room for it. The cage's own number may lead. `count_at` is the place of the number of cells
    among the numbers before the cells.
    """

    notation: Notation
    target_is_first: bool | None
    is_numbered: bool
    count_at: int | None


# Where several fit, the first wins.
LAYOUTS = tuple(Layout(notation, None, False, None) for notation in (Notation.PAIR, Notation.FLAT))
LAYOUTS += tuple(
    Layout(notation, is_first, is_numbered, count_at)
    for is_numbered, count_at in product((False, True), (None, 1, 0))
    for notation in Notation
    for is_first in ((None,) if notation in (Notation.NAMED, Notation.LETTER) else (True, False))
)


class Listed(NamedTuple):
    """A cage as it is listed."""

    number: int | None
    target: str
    signs: _PlacedSigns
    cells: list[Written]
    text: str
    line: Line


class _Tokens(NamedTuple):
    """`signs[i]` stand before `numbers[i]`. `marked` lists those that cannot just join cells."""

    numbers: list[str]
    signs: _Signs
    marked: list[int]


_NEGATIVE = "negative"
_FURTHER_SPELLINGS = {
    Op.ADD: "a addition added",
    Op.SUB: "s subtract subtraction subtr diff difference",
    Op.MUL: "m multiply multiplication product prod",
    Op.DIV: "d divide division quotient",
    Op.GIVEN: "c e n eq equal equals const constant given fixed free single none nil null nop noop",
}
_SIGNS = {typed: str(op) for typed, op in spellings().items()} | {":": ":"}
_SIGNS |= {typed: str(op) for op, words in _FURTHER_SPELLINGS.items() for typed in words.split()}
_AS_WORDS = {"-": "sub", "|": "or"}
_JOINERS = frozenset("-|:")
_MAYBE_PUNCTUATION = _JOINERS | {"=", _NEGATIVE}
_NOISE = re.compile(
    r"(?i)\b((new |(\w+\.)?add_?)?cages?|cells?|target|value|result|op|operat(or|ion)|in|at)\b"
    r"'? ?[:=]?|[-=]>|(?<=[)\]]) ?(&|and) ?(?=[(\[])"
)
_UNITS = {
    Notation.NAMED: re.compile(r"([rR]\d{1,9}[ ,]?[cC]\d{1,9}|\d+)"),
    Notation.LETTER: re.compile(r"((?<!\w)[A-Za-z]{1,2}\d{1,9}(?!\d)|\d+)"),
}
_NUMBER = re.compile(r"(\d+)")
_MOST_NUMBERS = 2 * MAX_SIZE**2 + 3
_NEARLY = re.compile(
    rf"^\[ ?[(\[]\d+, ?\d|^[^A-Za-z]*\d ?\||^\w{{1,6}}[-+*/] \d+,\d|"
    rf"(?:^|; ?)(?:\d+ ?{SIGN}|[^\w\s] ?\d+|\d+ ?[^\w\s.,)]|\d+) "
    r"(?:\d+, ?\d|[A-Za-z]\d+(?:[cC]\d+)?(?:[ ,;]|$)|\d+$)"
)
_TWO_COMMAS = re.compile(r"[)\]}],.*?[)\]}],")
_LETTER_M = re.compile(r"(?i)(?<![a-z])m(?![a-z\d])")
_LONE_PAIR = r"[(\[]+\d+, ?\d+[)\]]+"
_DATE = re.compile(r"\d ?([-/.]) ?\d+ ?\1 ?\d|\d:\d\d")
_SIZE = re.compile(r"(?<!\d)(\d+)[xX*]\1(?![\d,.])")


def text_of(line: Line) -> str:
    """A # is no comment where it parts the numbers of a cage, or is the sign of a given."""
    if not line.comment:
        return line.text
    is_given = line.text.isdecimal() and re.fullmatch(r"\(?\d+[ ,]+\d+\)?", line.comment)
    is_given = is_given or (line.comment.isdecimal() and re.fullmatch(_LONE_PAIR, line.text))
    is_parted = "#" in line.text and re.fullmatch(r"\S{1,2}[\d,-]*", line.comment)
    return f"{line.text}#{line.comment}" if is_given or is_parted else line.text


@once_per_line
def pieces_of(line: Line) -> list[str]:
    """The parts of a line that may each be a cage: those between semicolons, or else commas.

    A comma counts only if it follows a bracket, and lies in the fewest brackets.
    """
    text = text_of(line)
    pieces = text.split(";", MAX_SIZE**2)
    if len(pieces) == 1 and _TWO_COMMAS.search(text, 0, 10_000):
        depth, commas = 0, list[tuple[int, int]]()
        for match in re.finditer(r"[(\[{]|[)\]}](,)?", text[: 64 * MAX_SIZE**2]):
            depth += 1 if match[0] in "([{" else -1
            commas += [(depth, match.end())] if match[1] else []
        least = min(commas)[0]
        cuts = [0, *[end for depth, end in commas if depth == least], len(text)]
        pieces = [text[start:end] for start, end in pairwise(cuts)]
    return [piece.strip() for piece in pieces if piece.strip()]


@lru_cache(maxsize=512)
def _signs_in(gap: str) -> tuple[str, ...] | None:
    """The operators between two numbers, or None if a word or sign there is not understood."""
    words = re.findall(r"[^\W_]+|[^\s,;.()\[\]{}<>'`#_@~$\\]", _NOISE.sub(" ", gap).lower())
    if not all(word in _SIGNS for word in words):
        return None
    # A word is never mere punctuation, as its sign may be.
    signs = [_AS_WORDS.get(_SIGNS[w], _SIGNS[w]) if w.isalpha() else _SIGNS[w] for w in words]
    if re.search(r"[^)\]>]-$", gap):
        signs[-1] = _NEGATIVE
    return tuple(signs)


def _signs_between(gaps: tuple[str, ...]) -> tuple[_Signs, list[int]] | None:
    """The `signs` and `marked` of a line's tokens, or None if it cannot be one cage."""
    signs = [each for gap in gaps if len(gap) < 99 and (each := _signs_in(gap)) is not None]
    if len(signs) != len(gaps) or len(gaps) < 3:
        return None
    marked = [i for i, gap in enumerate(gaps) if gap != "/" and not _JOINERS.issuperset(signs[i])]
    operators = sum(sign not in _MAYBE_PUNCTUATION for place in marked for sign in signs[place])
    return (tuple(signs), marked) if operators < 2 else None


_usual_signs_between = lru_cache(maxsize=512)(_signs_between)


def _tokens(text: str, pattern: re.Pattern[str], line: Line) -> _Tokens | None:
    if (key := (text, pattern.pattern)) not in line.parses:
        parts = pattern.split(f" {text}", _MOST_NUMBERS)
        if len(parts) > 3 and not any(map(str.isdecimal, parts[1::2])):
            # In `x12 A1 A2` the clue looks like a cell.
            parts = pattern.split(re.sub(r"^\W*[A-Za-z]+(?=\d)", r"\g<0> ", text), _MOST_NUMBERS)
        # A file repeats a few patterns of gaps. Long ones stay out of the cache, to bound it.
        found = (_usual_signs_between if len(text) < 200 else _signs_between)(tuple(parts[::2]))
        line.parses[key] = found and _Tokens(parts[1::2], *found)
    tokens: _Tokens | None = line.parses[key]
    return tokens


def cages_on(line: Line, layout: Layout) -> Iterator[Listed | str]:
    """Each cage of the line, or the text that is no cage under this layout."""
    pieces = pieces_of(line)
    for text in pieces if len(pieces) == 1 or has_several(line, layout) else [text_of(line)]:
        yield _cage(text, layout, line) or text


def has_several(line: Line, layout: Layout) -> bool:
    """Whether the line's pieces are cages, and not the parts of one: most of the first few tell."""
    first = pieces_of(line)[:3]
    return len(first) > 1 and sum(bool(_cage(text, layout, line)) for text in first) > 1


def _cage(text: str, layout: Layout, line: Line) -> Listed | None:
    notation, is_first, is_numbered, count_at = layout
    if not (tokens := _tokens(text, _UNITS.get(notation, _NUMBER), line)):
        return None
    numbers, signs, marked = tokens
    if is_first is None and notation in _UNITS:
        is_first = not numbers[-1].isdecimal()
    elif is_first is None:
        is_first = text[0] not in "([" and "|" not in text
    # The cells are the numbers from `start` to `end`, and the target is `at` another place.
    start, end = is_numbered + is_first + (count_at is not None), len(numbers) - (not is_first)
    at = is_numbered + (count_at == 0) if is_first else end
    if start >= end or any(start < place < end for place in marked):
        return None
    cells = _cells(numbers[start:end], notation)
    if not cells or not "".join(numbers[:start] + numbers[end:]).isdecimal():
        return None
    if count_at is not None and numbers[is_numbered + (is_first and count_at)] != str(len(cells)):
        return None
    number = int(numbers[0][:9]) if is_numbered else None
    placed = _placed(signs[: start + 1], signs[end:], at if is_first else start + 1)
    return Listed(number, numbers[at], placed, cells, text, line)


@lru_cache(maxsize=512)
def _placed(before: _Signs, after: _Signs, at: int) -> _PlacedSigns:
    """The signs before and after a cage's cells, if the target follows those of the gap `at`."""
    placed = [
        ({at: -1, at + 1: 1}.get(place, 0), "-" if sign == _NEGATIVE and place != at else sign)
        for place, signs in enumerate(before + after)
        for sign in signs
    ]
    if at >= len(before) and (-1, "|") in placed:
        placed.remove((-1, "|"))  # it only ends the cells
    return tuple(placed)


def _cells(words: list[str], notation: Notation) -> list[Written] | None:
    if notation in _UNITS:
        return None if any(map(str.isdecimal, words)) else list(map(_named_cell, words))
    if max(map(len, words)) > 9:
        return None
    if notation is Notation.PACKED:
        return [divmod(int(word), 10) for word in words] if {*map(len, words)} == {2} else None
    numbers = list(map(int, words))
    if notation is Notation.FLAT:
        return list(zip(numbers))
    return None if len(numbers) % 2 else list(zip(numbers[::2], numbers[1::2], strict=True))


@lru_cache(maxsize=4096)
def _named_cell(name: str) -> Written:
    """In `AA1`, A is 1, Z is 26 and AA is 27, as in a spreadsheet."""
    letters, number, *rest = re.findall(r"\D+|\d+", name.upper())
    if rest:
        return int(number), int(rest[1])
    return reduce(lambda total, letter: 26 * total + ord(letter) - 64, letters, 0), int(number)


def clues_of(cages: list[Listed]) -> list[Clue]:
    """A sign that stands in the same place in every cage of several cells is punctuation."""
    several = [cage for cage in cages if len(cage.cells) > 1]
    products = [cage for cage in several if any(sign == "*" for _, sign in cage.signs)]
    lettered = [cage for cage in products if _LETTER_M.search(cage.text)]
    if 0 < len(lettered) < len(products):
        expected = "- or * for m, since other products are written otherwise"
        raise unexpected(lettered[0].line, expected)
    kinds = dict.fromkeys(cage.signs for cage in several)
    counts = [Counter(sign for sign in signs if sign[1] in "-|:=") for signs in kinds]
    punctuation = reduce(and_, counts) if counts else Counter()
    if all(len(cage.signs) == punctuation.total() for cage in several):
        # No cage has any other sign, so one of these may be the operator after all.
        are_pairs = all(len(cage.cells) == 2 for cage in several)
        lone = "" if punctuation.total() > 1 else "|:" if are_pairs else "|"
        punctuation -= Counter([sign for sign in punctuation if sign[1] in f"-{lone}"][:1])
    left = {
        signs: [*(Counter(signs) - punctuation).elements()] for signs in {c.signs for c in cages}
    }
    return [_clue(cage, [sign for _, sign in left[cage.signs]]) for cage in cages]


def _clue(cage: Listed, signs: list[str]) -> Clue:
    minus = "-" if _NEGATIVE in signs else ""
    if len(signs) > 1 or minus:
        signs = [sign for sign in signs if sign != _NEGATIVE]
        signs = [sign for sign in signs if sign not in "|:="] or signs
    if len(signs) > 1 and len(cage.cells) > 1:
        raise unexpected(cage.line, "one operator", " and ".join(signs[:2]))
    clue = parse_clue(minus + cage.target + "".join(signs[:1]), cage.line)
    assert clue is not None, "a number and an operator are a clue"
    return clue


@once_per_line
def is_only_numbers(line: Line) -> bool:
    return re.fullmatch(r"\d+(?:[ ,;]+\d+)+", line.text) is not None


def is_listed(line: Line | None) -> bool:
    """Whether the line could stand in a list of cages."""
    return line is not None and (resembles(line) or is_only_numbers(line))


@once_per_line
def resembles(line: Line) -> bool:
    """Whether the line lists a cage, perhaps with a slip, and is no title such as a date."""
    text = text_of(line)[:10_000]
    if is_dimensions(line):
        return False
    if _NEARLY.search(text) or text != line.text[:10_000]:
        return True
    if _SIZE.search(text):
        return False
    if len(pieces := pieces_of(line)) > 3 and _tokens(pieces[0], _NUMBER, line):
        return True
    for pattern in _NUMBER, *_UNITS.values():
        if (tokens := _tokens(text, pattern, line)) and len(tokens.numbers) > 2:
            has_cells = re.search(r"\d[cC]\d|[(\[]\d+[-,|] ?\d+[)\]]", text)
            return bool(has_cells or (any(tokens.signs) and not _DATE.search(text)))
    return False


def grid_of(notation: Notation, size: int, start: int) -> Iterator[Written]:
    """The cells of a grid in reading order, as they are written if counting starts at `start`."""
    if notation is Notation.FLAT:
        return zip(range(start, start + size * size))
    numbers = range(start, start + size)
    return product(range(1, size + 1) if notation is Notation.LETTER else numbers, numbers)


def spelled(cell: Written, notation: Notation) -> str:
    """A cell as the file would write it."""
    if notation is Notation.FLAT:
        return f"cell {cell[0]}"
    first, second = cell
    if notation is Notation.LETTER:
        high, low = divmod(first - 1, 26)
        return f"{chr(ord('A') + high - 1) if high else ''}{chr(ord('A') + low)}{second}"
    return f"r{first}c{second}" if notation is Notation.NAMED else f"{first},{second}"
