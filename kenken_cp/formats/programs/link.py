"""The `link` format: what follows the # in a link of the page. docs/storage.md describes it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from zlib import crc32

from kenken_cp.core.digits import as_digits, digits_text, usual_digits
from kenken_cp.core.errors import PuzzleError, WriteError
from kenken_cp.core.geometry import Cell, Cells, boxes_of, diagonals_of
from kenken_cp.core.limits import MAX_SOLVING_SIZE, require_size
from kenken_cp.core.puzzle import Cage, Puzzle, cage_name, given_digits, has_sudoku_rules
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.parsing.clues import verified_puzzle, whole_number
from kenken_cp.formats.parsing.grids import cells_by_key, in_rows
from kenken_cp.formats.parsing.lines import one_line_reader

_LATEST_VERSION = 3
_OPS = dict(zip("asmdrpogh", "+-*/%^|=?", strict=True))
_LETTERS = {op: letter for letter, op in _OPS.items()}
_NAMED_HOUSES: dict[str, Callable[[int], Sequence[Cells]]] = {"b": boxes_of, "d": diagonals_of}
_FIGURES = "0123456789abcdefghijklmnopqrstuvwxyz"
_CODE = re.compile(
    r"(?i)(?:^\W{0,9}(?=v\d+\.\w{9}|v\d+\.\w+\.(?:[a-z]+\d|0\.))|(?<=\S)#)"
    r"v(\d{1,9})\.([0-9a-z.]*[0-9a-z])"
)
_DAMAGED = "found a link that is damaged; check that all of it was copied"


def write(puzzle: Puzzle) -> str:
    size, is_plain = puzzle.size, not has_sudoku_rules(puzzle)
    if size > MAX_SOLVING_SIZE:
        raise WriteError(f"link cannot hold size {size}: it takes sizes 1 to {MAX_SOLVING_SIZE}")
    for index, cage in enumerate(puzzle.cages):
        if cage.op not in _LETTERS:
            raise WriteError(f"link cannot hold the operator of {cage_name(index, cage)}")
    cages = sorted(puzzle.cages, key=lambda cage: cage.cells)
    parts = [
        "v2" if is_plain else "v3",
        _map(_numbered([cage.cells for cage in cages], 0 if is_plain else 1), size),
        "".join(f"{_LETTERS[cage.op]}{cage.target}" for cage in cages) or "0",
        digits_text(puzzle.digits).replace("..", "t").replace(",", "x"),
        *_rule_parts(puzzle),
    ]
    code = ".".join(parts).replace("-", "n")
    return f"{code}.{_checksum(code)}\n"


def _rule_parts(puzzle: Puzzle) -> Iterator[str]:
    size, left = puzzle.size, set(puzzle.houses)
    for letter, houses_of in _NAMED_HOUSES.items():
        if houses_of(size) and left.issuperset(houses_of(size)):
            left.difference_update(houses_of(size))
            yield letter
    if not puzzle.cage_repeats:
        yield "u"
    if givens := given_digits(puzzle):
        yield "g" + _map({c: puzzle.digits.index(digit) + 1 for c, digit in givens.items()}, size)
    layers: list[list[Cells]] = []
    for house in sorted(left):
        free = next((each for each in layers if all(map(set(house).isdisjoint, each))), None)
        if free:
            free.append(house)
        else:
            layers.append([house])
    yield from ("h" + _map(_numbered(layer, 1), size) for layer in layers)


def _numbered(groups: Iterable[Cells], first: int) -> dict[Cell, int]:
    return {cell: number for number, cells in enumerate(groups, first) for cell in cells}


def _base_36(number: int) -> str:
    return (_base_36(number // 36) if number >= 36 else "") + _FIGURES[number % 36]


def _map(numbers: dict[Cell, int], size: int) -> str:
    width = len(_base_36(max(numbers.values(), default=0)))
    cells = (divmod(cell, size) for cell in range(size * size))
    return "".join(_base_36(numbers.get(cell, 0)).zfill(width) for cell in cells)


def _checksum(code: str) -> str:
    return _base_36(crc32(code.encode())).zfill(7)


def _groups(map_text: str, size: int, first: int) -> dict[int, list[Cell]]:
    """The cells that have each number of a map, from `first` up."""
    width, rest = divmod(len(map_text), size * size)
    if rest or not 0 < width < 4:
        raise PuzzleError(_DAMAGED)
    numbers = [int(map_text[at : at + width], 36) for at in range(0, len(map_text), width)]
    groups = cells_by_key(in_rows(numbers, size))
    return {number: groups[number] for number in sorted(groups) if number >= first}


def _parse(match: re.Match[str], options: ReadOptions) -> Puzzle:
    version, parts = int(match[1]), match[2].lower().split(".")
    if not 1 <= version <= _LATEST_VERSION:
        raise PuzzleError("found a link that is damaged, or was made by a newer release")
    is_sound = version == 1 or parts.pop() == _checksum(".".join([f"v{version}", *parts]))
    if not is_sound or len(parts) < 3 or (version < 3 and len(parts) > 3):
        raise PuzzleError(_DAMAGED)
    layout, clues, digits_part, *rules = parts
    if version == 1 and digits_part.isdecimal():
        require_size(whole_number(digits_part))
        digits = usual_digits(int(digits_part))
    else:
        digits = as_digits(digits_part.replace("n", "-").replace("t", "..").replace("x", ","))
    size, first = len(digits), int(version == 3)
    groups, words = _groups(layout, size, first), re.findall(r"([asmdrpogh])(n?\d+)", clues)
    are_all_read = ("".join(map("".join, words)) or "0") == clues
    if not are_all_read or [*groups] != [*range(first, first + len(words))]:
        raise PuzzleError(_DAMAGED)
    cages = [
        Cage(_OPS[letter], whole_number(target.replace("n", "-")), cells)
        for (letter, target), cells in zip(words, groups.values(), strict=True)
    ]
    return verified_puzzle(size, cages, options, digits=digits, **_rules(rules, digits))


def _rules(parts: list[str], digits: Sequence[int]) -> dict[str, object]:
    size = len(digits)
    houses: list[Sequence[Cell]] = []
    givens: list[list[int | None]] = [[None] * size for _ in digits]
    for part in parts:
        if part in _NAMED_HOUSES:
            houses += _NAMED_HOUSES[part](size)
        elif part.startswith("h"):
            houses += _groups(part[1:], size, 1).values()
        elif part.startswith("g") and max(groups := _groups(part[1:], size, 1), default=0) <= size:
            for place, cells in groups.items():
                for row, column in cells:
                    givens[row][column] = digits[place - 1]
        elif part != "u":
            raise PuzzleError(_DAMAGED)
    return {"houses": houses, "givens": givens, "cage_repeats": "u" not in parts}


READERS = (one_line_reader(_CODE, _parse, "a link of the page"),)
