"""Keen's saved games: a `KEY:length:value` on each line, and last the moves that were made."""

import re
from typing import NamedTuple

from kenken_cp.core.digit_grids import Entries, PencilMarks
from kenken_cp.formats.parsing.clues import is_index
from kenken_cp.formats.parsing.lines import Line, Lines, quoted, unexpected

_RECORD = re.compile(r"([A-Z]{2,8}) ?:(\d{1,9}):(.*)")
_MOVE_KEYS = ("MOVE", "SOLVE", "RESTART")
_CELL_MOVE = re.compile(r"([RP])(\d{1,3}),(\d{1,3}),(\d{1,3})")


class Record(NamedTuple):
    key: str
    value: str
    line: Line


def starts_save(line: Line) -> bool:
    return line.text.startswith("SAVEFILE:")


def is_record(line: Line) -> bool:
    return _RECORD.match(line.text) is not None


def take_save(lines: Lines) -> tuple[Record, Record, list[Record]]:
    """The parameters, the description, and the moves but for those that were undone."""
    header: dict[str, Record] = {}
    while not header.keys() >= {"NSTATES", "STATEPOS"}:
        record = _take_record(lines, "the saved game to go on to NSTATES and STATEPOS")
        if record.key in header:
            raise unexpected(record.line, f"one {record.key} in a saved game")
        if record.key == "GAME" and record.value != "Keen":
            raise unexpected(record.line, "one of Keen", f"a saved game of {quoted(record.value)}")
        header[record.key] = record
    for key in "GAME", "CPARAMS", "DESC":
        if key not in header:
            raise unexpected(header["STATEPOS"].line, f"{key} above it")
    states, position = _count(header["NSTATES"]), _count(header["STATEPOS"])
    if position > states:
        raise unexpected(header["STATEPOS"].line, f"at most NSTATES, which is {states}")
    # The first state is the empty grid, and each move makes another.
    moves = []
    for number in range(1, states):
        expected = f"move {number} of the saved game's {states - 1}"
        moves.append(_take_record(lines, expected))
        if moves[-1].key not in _MOVE_KEYS:
            raise unexpected(moves[-1].line, expected)
    return header["CPARAMS"], header["DESC"], moves[: position - 1]


def _take_record(lines: Lines, expected: str) -> Record:
    line = lines.take(expected)
    match = _RECORD.fullmatch(line.text)
    if match is None:
        raise unexpected(line, expected)
    key, length, value = match.groups()
    # Other values are free text, which has lost its blanks and comments by now.
    if key in ("DESC", *_MOVE_KEYS) and len(value) != int(length):
        raise unexpected(line, f"{length}, as it says", f"{len(value)} characters in {key}")
    return Record(key, value, line)


def _count(record: Record) -> int:
    if not is_index(record.value) or not int(record.value):
        raise unexpected(record.line, "a number from 1")
    return int(record.value)


def played(moves: list[Record], size: int) -> tuple[Entries | None, PencilMarks | None]:
    """The player's entries and pencil marks after these moves; None where there are none."""
    digits, cells = range(1, size + 1), range(size * size)
    entries: dict[int, int] = {}
    marks: dict[int, frozenset[int]] = {}
    for key, move, line in moves:
        match = _CELL_MOVE.fullmatch(move)
        if key == "RESTART":
            entries, marks = {}, {}
        elif move == "M":
            marks |= dict.fromkeys((c for c in cells if not entries.get(c)), frozenset(digits))
        elif re.fullmatch(f"S[1-{size}]{{{size * size}}}", move):
            entries, marks = dict(enumerate(map(int, move[1:]))), {}
        elif match and max(int(match[2]), int(match[3])) < size and int(match[4]) <= size:
            cell, digit = int(match[3]) * size + int(match[2]), int(match[4])
            if match[1] == "P" and digit:
                marks[cell] = marks.get(cell, frozenset()) ^ {digit}
            else:
                entries[cell], marks[cell] = digit, frozenset()
        else:
            raise unexpected(line, f"a move of Keen on a {size}x{size} grid")
    rows = [cells[start : start + size] for start in cells[::size]]
    grid = tuple(tuple(entries.get(cell) or None for cell in row) for row in rows)
    pencilled = tuple(tuple(tuple(marks.get(cell, ())) for cell in row) for row in rows)
    return grid if any(entries.values()) else None, pencilled if any(marks.values()) else None
