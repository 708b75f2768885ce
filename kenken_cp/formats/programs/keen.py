"""The `keen` format: Simon Tatham's game IDs, such as `3:_baa_3a,m6s1m3a3`, and saved games."""

import re
from dataclasses import replace
from itertools import groupby
from urllib.parse import unquote

from kenken_cp.core.digits import are_usual, digits_in_words, usual_digits
from kenken_cp.core.errors import PuzzleError, WriteError
from kenken_cp.core.geometry import pieces
from kenken_cp.core.limits import require_size
from kenken_cp.core.operators import OPERATORS, Op
from kenken_cp.core.puzzle import Cage, Puzzle, cage_name, has_sudoku_rules
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.parsing.clues import Clue, ParsedCage, assemble, parse_size, whole_number
from kenken_cp.formats.parsing.lines import Line, Lines, Reader, errors_at, quoted, unexpected
from kenken_cp.formats.programs.keen_save import is_record, played, starts_save, take_save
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
    """The last of them is where the ID stands, perhaps as a part of an address."""
    *others, last = re.sub(" ?, ?", ",", line.text).split(" ")
    return [*others, unquote(last).strip("'<>")]


def _resembles(line: Line) -> bool:
    """Whether the line has an ID or a seed, or what is left of an ID."""
    part = re.search(r"\d[a-z]{0,3}: ?[a-z0-9]{0,99}_|(?:[asmd]\d{1,9}){4}", line.text[:9999])
    id = _words(line)[-1]
    return bool(part or is_record(line) or _ID.fullmatch(id) or _SEED.fullmatch(id))


def _read(lines: Lines, options: ReadOptions) -> Puzzle:
    if (first := lines.peek()) and starts_save(first):
        return _read_save(lines, options)
    *others, id = _words(line := lines.take(_EXPECTED))
    match = _ID.fullmatch(id)
    if match is None and _SEED.fullmatch(id):
        found = f"the random seed {quoted(id)}, which only Keen itself can expand"
        raise unexpected(line, "a game ID (in Keen: Game, Specific)", found)
    if match is None or any(map(_ID.fullmatch, others)):
        raise unexpected(line, f"{_EXPECTED}, one on a line")
    return _puzzle(parse_size(match[1], line), match[2], match[3], line, options)


def _read_save(lines: Lines, options: ReadOptions) -> Puzzle:
    parameters, description, moves = take_save(lines)
    match = re.fullmatch(r"(\d+)[a-z]*", parameters.value)
    if match is None:
        raise unexpected(parameters.line, "the size, such as 6dn")
    size = parse_size(match[1], parameters.line)
    with errors_at(parameters.line):
        require_size(size, _SIZES[-1], "Keen")
        options.digits_given(usual_digits(size))
    walls, _, clues = description.value.partition(",")
    puzzle = _puzzle(size, walls, clues, description.line, options)
    grid, marks = played(moves, size)
    return replace(puzzle, grid=grid, marks=marks)


def _puzzle(size: int, walls: str, clues: str, line: Line, options: ReadOptions) -> Puzzle:
    with errors_at(line):
        cages, words = walled_areas(walls_in(walls, size), size), re.findall(r".\d*", clues)
        if len(words) != len(cages):
            raise PuzzleError(f"found {len(words)} clues; expected {len(cages)}, one for each cage")
        parsed = [ParsedCage(_clue(w), cells, line) for w, cells in zip(words, cages, strict=True)]
    return assemble(size, parsed, options)


def _clue(word: str) -> Clue:
    if word[0] not in _OPS or len(word) == 1:
        raise PuzzleError(f"found the clue {quoted(word)}; expected a, s, m or d and a number")
    return Clue(_OPS[word[0]], whole_number(word[1:]))


def _opens(above: Line, line: Line) -> bool:
    return starts_save(line) if is_record(line) else _resembles(line)


READERS = (Reader(_read, _resembles, _opens),)
