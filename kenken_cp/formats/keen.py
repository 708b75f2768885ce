"""The `keen` format: Simon Tatham's game IDs, such as `3:_baa_3a,m6s1m3a3`, and saved games."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from urllib.parse import unquote

from kenken_cp.core.digits import are_usual, digits_in_words, usual_digits
from kenken_cp.core.errors import KenKenError, WriteError
from kenken_cp.core.geometry import Cell, pieces
from kenken_cp.core.limits import require_size
from kenken_cp.core.operators import OPERATORS, Op
from kenken_cp.core.puzzle import Cage, Puzzle, cage_name
from kenken_cp.formats.catalogue import Reader, ReadOptions
from kenken_cp.formats.clues import Clue, ParsedCage, assemble, parse_clue, parse_size
from kenken_cp.formats.grids import cage_grid, cells_by_key
from kenken_cp.formats.keen_save import played, skip_save, starts_save, take_save
from kenken_cp.formats.lines import Line, Lines, located, once_per_line, quoted, unexpected

# A symbol's index is its run of open edges, and a wall follows. Keen's reader puts no wall after
# `y`, although its writer uses `z` for that; what it reads is what counts.
_RUNS = "_abcdefghijklmnopqrstuvwxyz"
_RUN_WITHOUT_WALL = 25
_OPS = {"a": Op.ADD, "s": Op.SUB, "m": Op.MUL, "d": Op.DIV}
_LETTERS = {op: letter for letter, op in _OPS.items()} | {Op.GIVEN: "a"}
_SIZES = range(3, 10)
_TARGET_BOUND = 2**29

_ID = re.compile(r"(?:\S*#)?(\d+)[a-z]*:(?=\S*[_,])([^,]*),?(.*)")
_SEED = re.compile(r"(?:\S*#)?\d+[a-z]*#\S+")
_EXPECTED = "a Keen game ID, such as 3:_baa_3a,m6s1m3a3"


def _edges(size: int) -> list[tuple[Cell, Cell]]:
    across = [((r, c), (r, c + 1)) for r in range(size) for c in range(size - 1)]
    return across + [((r, c), (r + 1, c)) for c in range(size) for r in range(size - 1)]


def write(puzzle: Puzzle) -> str:
    if puzzle.size not in _SIZES:
        raise WriteError(f"keen cannot hold size {puzzle.size}: it takes sizes 3 to 9")
    if not are_usual(puzzle.digits):
        raise WriteError(
            f"keen cannot hold the digits {digits_in_words(puzzle.digits)}: "
            f"it takes 1 to {puzzle.size}"
        )
    for index, cage in enumerate(puzzle.cages):
        if reason := _unwritable(cage):
            raise WriteError(f"keen cannot hold {cage_name(index, cage)}: {reason}")
    runs = [(symbol, len(list(same))) for symbol, same in groupby(_wall_symbols(puzzle))]
    walls = "".join(symbol * count if count < 3 else f"{symbol}{count}" for symbol, count in runs)
    cages = sorted(puzzle.cages, key=lambda cage: cage.cells)
    return f"{puzzle.size}:{walls},{''.join(f'{_LETTERS[c.op]}{c.target}' for c in cages)}\n"


def _unwritable(cage: Cage) -> str | None:
    if cage.op is Op.HIDDEN:
        return "it has no hidden operator"
    if cage.op not in _LETTERS:
        return f"it has no {OPERATORS[cage.op].name} ({cage.op})"
    if cage.op in (Op.SUB, Op.DIV) and len(cage.cells) != 2:
        return f"it takes {cage.op} on two cells only"
    if cage.target >= _TARGET_BOUND:
        return "it takes targets below 2^29"
    if len(list(pieces(cage.cells))) > 1:
        return "it has no cage in several pieces"
    return None


def _wall_symbols(puzzle: Puzzle) -> Iterator[str]:
    owner = cage_grid(puzzle, range(len(puzzle.cages)))
    walls = [owner[r][c] != owner[y][x] for (r, c), (y, x) in _edges(puzzle.size)]
    run = 0
    for is_wall in [*walls, True]:
        run += not is_wall
        if is_wall or run == _RUN_WITHOUT_WALL:
            yield _RUNS[run]
            run = 0


def _words(line: Line) -> list[str]:
    return re.sub(" ?, ?", ",", line.text).split(" ")


@once_per_line
def _id_in(line: Line) -> str:
    return unquote(_words(line)[-1]).strip("'<>")


def resembles(line: Line) -> bool:
    """Whether the line has an ID or a seed, or what is left of an ID."""
    part = re.search(r"\d[a-z]{0,3}: ?[a-z0-9]{0,99}_|(?:[asmd]\d{1,9}){4}", line.text)
    id = _id_in(line)
    return bool(part or starts_save(line) or _ID.fullmatch(id) or _SEED.fullmatch(id))


def _read(lines: Lines, options: ReadOptions) -> Puzzle:
    if (first := lines.peek()) and starts_save(first):
        return _read_save(lines, options)
    line = lines.take(_EXPECTED)
    match = _ID.fullmatch(_id_in(line))
    if match is None and _SEED.fullmatch(_id_in(line)):
        found = f"the random seed {quoted(_id_in(line))}, which only Keen itself can expand"
        raise unexpected(line, "a game ID (in Keen: Game, Specific)", found)
    if match is None or any(_ID.fullmatch(word) for word in _words(line)[:-1]):
        raise unexpected(line, f"{_EXPECTED}, one on a line")
    size = parse_size(match[1], line)
    return assemble(size, _parsed_cages(size, match[2], match[3], line), options.digits_given())


def _read_save(lines: Lines, options: ReadOptions) -> Puzzle:
    parameters, description, moves = take_save(lines)
    match = re.fullmatch(r"(\d+)[a-z]*", parameters.value)
    if match is None:
        raise unexpected(parameters.line, "the size, such as 6dn")
    size = parse_size(match[1], parameters.line)
    try:
        require_size(size, _SIZES[-1], "Keen")
        digits = options.digits_given(usual_digits(size))
    except KenKenError as error:
        raise located(error, f"line {parameters.line.number}") from None
    walls, _, clues = description.value.partition(",")
    puzzle = assemble(size, _parsed_cages(size, walls, clues, description.line), digits)
    grid, marks = played(moves, size)
    return replace(puzzle, grid=grid, marks=marks)


def _parsed_cages(size: int, walls: str, clues: str, line: Line) -> list[ParsedCage]:
    cages = _cages_within(_walls(walls, size, line), size)
    words = re.findall(r".\d*", clues)
    if len(words) != len(cages):
        raise unexpected(line, f"{len(cages)}, one for each cage", f"{len(words)} clues")
    return [
        ParsedCage(_clue(word, line), its, line) for word, its in zip(words, cages, strict=True)
    ]


def _walls(symbols: str, size: int, line: Line) -> list[bool]:
    """For each edge, whether it is a wall."""
    wanted = 2 * size * (size - 1) + 1
    expected = f"{wanted} for a {size}x{size} grid, of which the last is a wall"
    walls: list[bool] = []
    for match in re.finditer(r"([_a-z])([1-9][0-9]{0,8})?|.", symbols):
        if not match[1]:
            raise unexpected(line, "_ or a letter", f"{match[0]!r} among the walls")
        run, repeats = _RUNS.index(match[1]), int(match[2] or 1)
        edges = [False] * run + [True] * (run != _RUN_WITHOUT_WALL)
        if len(walls) + len(edges) * repeats > wanted:
            raise unexpected(line, expected, "too many edges")
        walls += edges * repeats
    if len(walls) < wanted or not walls[-1]:
        raise unexpected(line, expected, f"{len(walls)} edges")
    return walls[:-1]


def _cages_within(walls: list[bool], size: int) -> list[list[Cell]]:
    leader = list(range(size * size))

    def find(cell: int) -> int:
        while leader[cell] != cell:
            leader[cell] = leader[leader[cell]]
            cell = leader[cell]
        return cell

    for ((r, c), (y, x)), is_wall in zip(_edges(size), walls, strict=True):
        if not is_wall:
            leader[find(y * size + x)] = find(r * size + c)
    leaders = ([find(r * size + c) for c in range(size)] for r in range(size))
    return list(cells_by_key(leaders).values())


def _clue(word: str, line: Line) -> Clue:
    clue = parse_clue(f"{word[1:]}{_OPS[word[0]]}", line) if word[0] in _OPS else None
    if clue is None:
        raise unexpected(line, "a, s, m or d and a number", f"the clue {quoted(word)}")
    return clue


def _skip(lines: Lines) -> int:
    line = lines.peek()
    if line is None or not resembles(line):
        return 0
    if starts_save(line):
        return skip_save(lines)
    lines.index += 1
    return 3  # it does the work of a header, the cages and the clues


READERS = (Reader(_read, _skip),)
