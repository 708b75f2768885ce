"""Other programs' JSON, which wraps what a reader of lines understands."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from kenken_cp.core.errors import KenKenError, PuzzleError
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.decoding import DecodedStream
from kenken_cp.formats.parsing.json_fields import shown, values_of
from kenken_cp.formats.parsing.lines import Lines, unexpected
from kenken_cp.formats.programs import five_blocks
from kenken_cp.formats.typed import cages


def from_data(data: str, options: ReadOptions) -> Puzzle:
    """The five blocks, as kenkenpuzzle.com serves them."""
    return _whole(five_blocks.read, data, options, r'line \1 of "data"')


def from_cages(records: Iterable[Any], options: ReadOptions) -> Puzzle:
    """A bare list of cages, whatever their fields are called."""
    text = "\n".join(_as_line(record, options) for record in records)
    return _whole(cages.read, text, options, r"cage \1")


def _as_line(record: Any, options: ReadOptions) -> str:
    fields = record if isinstance(record, dict) else {}
    lists = [value for value in fields.values() if isinstance(value, list)]
    targets, signs = values_of("target", fields), [str(it or "") for it in values_of("op", fields)]
    if len(lists) != 1 or len(targets) != 1 or len(signs) > 1:
        raise PuzzleError(
            f"found {shown(record)} in a list of cages; expected a target, an operator and cells"
        )
    cells = " ".join(_cell(cell, options) for cell in lists[0])
    return " ".join(f"{targets[0]} {''.join(signs)} {cells}".replace("#", " ").split())


def _cell(cell: object, options: ReadOptions) -> str:
    if isinstance(cell, dict):
        row = cell.get("row", cell.get("r", cell.get("y")))
        column = cell.get("column", cell.get("col", cell.get("c", cell.get("x"))))
        cell = [column, row] if options.pairs == "column,row" else [row, column]
    return str(cell)


def _whole(
    read: Callable[[Lines, ReadOptions], Puzzle], text: str, options: ReadOptions, place: str
) -> Puzzle:
    lines = Lines(DecodedStream(text), stops_at_json=False)
    try:
        puzzle = read(lines, options)
        if line := lines.peek() or lines.rule_line:
            raise unexpected(line, "no more after a whole puzzle")
    except KenKenError as error:
        raise type(error)(
            re.sub(r"\bline (\d+)", place, error.reason), advice=error.advice
        ) from None
    return puzzle
