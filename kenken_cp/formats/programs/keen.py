"""The `keen` format: Simon Tatham's game IDs, such as `3:_baa_3a,m6s1m3a3`, and saved games."""

import re
from dataclasses import replace
from itertools import groupby
from urllib.parse import unquote

from kenken_cp.core.digits import are_usual, digits_in_words, usual_digits
from kenken_cp.core.errors import KenKenError, WriteError
from kenken_cp.core.geometry import pieces
from kenken_cp.core.limits import require_size
from kenken_cp.core.operators import OPERATORS, Op
from kenken_cp.core.puzzle import Cage, Puzzle, cage_name, has_sudoku_rules
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.parsing.clues import Clue, ParsedCage, assemble, parse_clue, parse_size
from kenken_cp.formats.parsing.lines import (
    WHOLE_PUZZLE,
    Line,
    Lines,
    Reader,
    located,
    once_per_line,
    quoted,
    unexpected,
)
from kenken_cp.formats.programs.keen_save import played, skip_save, starts_save, take_save
from kenken_cp.formats.programs.walls import wall_symbols, walled_areas, walls_in

_OPS = {"a": Op.ADD, "s": Op.SUB, "m": Op.MUL, "d": Op.DIV}
_LETTERS = {op: letter for letter, op in _OPS.items()} | {Op.GIVEN: "a"}
_SIZES = range(3, 10)
_TARGET_BOUND = 2**29

# A j is the mark of a jigsaw of Solo.
_ID = re.compile(r"(?:\S*#|sgtpuzzles:keen:)?(\d+)[a-ik-z]*:(?=\S*[_,])([^,]*),?(.*)")
_SEED = re.compile(r"(?:\S*#|sgtpuzzles:keen:)?\d+[a-z]*#[^\s#]+")
_EXPECTED = "a Keen game ID, such as 3:_baa_3a,m6s1m3a3"


def write(puzzle: Puzzle) -> str:
    if has_sudoku_rules(puzzle):
        raise WriteError("keen cannot hold houses, givens or cages without repeats; json can")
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
    runs = [(symbol, len(list(same))) for symbol, same in groupby(wall_symbols(puzzle))]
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


def _words(line: Line) -> list[str]:
    return re.sub(" ?, ?", ",", line.text).split(" ")


@once_per_line
def _id_in(line: Line) -> str:
    return unquote(_words(line)[-1]).strip("'<>")


def _resembles(line: Line) -> bool:
    """Whether the line has an ID or a seed, or what is left of an ID."""
    part = re.search(r"\d[a-z]{0,3}: ?[a-z0-9]{0,99}_|(?:[asmd]\d{1,9}){4}", line.text[:9999])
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
    return assemble(size, _parsed_cages(size, match[2], match[3], line), options)


def _read_save(lines: Lines, options: ReadOptions) -> Puzzle:
    parameters, description, moves = take_save(lines)
    match = re.fullmatch(r"(\d+)[a-z]*", parameters.value)
    if match is None:
        raise unexpected(parameters.line, "the size, such as 6dn")
    size = parse_size(match[1], parameters.line)
    try:
        require_size(size, _SIZES[-1], "Keen")
        options.digits_given(usual_digits(size))
    except KenKenError as error:
        raise located(error, f"line {parameters.line.number}") from None
    walls, _, clues = description.value.partition(",")
    puzzle = assemble(size, _parsed_cages(size, walls, clues, description.line), options)
    grid, marks = played(moves, size)
    return replace(puzzle, grid=grid, marks=marks)


def _parsed_cages(size: int, walls: str, clues: str, line: Line) -> list[ParsedCage]:
    try:
        cages = walled_areas(walls_in(walls, size), size)
    except KenKenError as error:
        raise located(error, f"line {line.number}") from None
    words = re.findall(r".\d*", clues)
    if len(words) != len(cages):
        raise unexpected(line, f"{len(cages)}, one for each cage", f"{len(words)} clues")
    return [
        ParsedCage(_clue(word, line), its, line) for word, its in zip(words, cages, strict=True)
    ]


def _clue(word: str, line: Line) -> Clue:
    clue = parse_clue(f"{word[1:]}{_OPS[word[0]]}", line) if word[0] in _OPS else None
    if clue is None:
        raise unexpected(line, "a, s, m or d and a number", f"the clue {quoted(word)}")
    return clue


def _skip(lines: Lines) -> int:
    line = lines.peek()
    if line is None or not _resembles(line):
        return 0
    if starts_save(line):
        return skip_save(lines)
    lines.index += 1
    return WHOLE_PUZZLE - 1  # the marks of other formats are surer


READERS = (Reader(_read, _skip, _resembles),)
