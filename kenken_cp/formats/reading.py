"""Reading puzzles from a stream, a file or text."""

import io
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, BinaryIO

from kenken_cp.errors import KenKenError, ReadError
from kenken_cp.formats.json_format import from_record
from kenken_cp.puzzle import Cage, Puzzle


@dataclass(frozen=True)
class ReadOptions:
    strict: bool = False
    input_format: str | None = None
    letter_is: str | None = None


def _text(lines: list[list[str]]) -> Iterator[Puzzle]:
    while lines:
        size, count = map(int, lines[0])
        stored = size > 2 and len(lines[1]) == size
        solution = [list(map(int, row)) for row in lines[1 : 1 + size]] if stored else None
        lines = lines[1 + size * stored :]
        cells: list[list[tuple[int, int]]] = [[] for _ in range(count)]
        for r, row in enumerate(lines[count : count + size]):
            for c, number in enumerate(row):
                cells[int(number) - 1].append((r, c))
        cages = [Cage([*x, "="][1], int(x[0]), cs) for x, cs in zip(lines, cells, strict=False)]
        yield Puzzle(size, cages, solution=solution)
        lines = lines[count + size :]


def read_stream(
    stream: BinaryIO, source: str, options: ReadOptions
) -> Iterator[Puzzle | KenKenError]:
    try:
        text = stream.read().decode()
        if text.startswith("{"):
            yield from (from_record(json.loads(line)) for line in text.splitlines())
        else:
            yield from _text([line.split() for line in text.splitlines() if line.strip()])
    except (ValueError, LookupError) as error:
        yield ReadError(f"{source}: {error}")


def read_path(path: str | os.PathLike[str], options: ReadOptions) -> Iterator[Puzzle | KenKenError]:
    try:
        with open(path, "rb") as stream:  # noqa: PTH123
            yield from read_stream(stream, os.fspath(path), options)
    except OSError as error:
        yield ReadError(f"{os.fspath(path)}: cannot read: {error.strerror}")


def _raising(items: Iterator[Puzzle | KenKenError]) -> Iterator[Puzzle]:
    for item in items:
        if isinstance(item, KenKenError):
            raise item
        yield item


def load_all(path: str | os.PathLike[str], **options: Any) -> Iterator[Puzzle]:
    return _raising(read_path(path, ReadOptions(**options)))


def load(path: str | os.PathLike[str], **options: Any) -> Puzzle:
    return next(load_all(path, **options))


def parse(text: str | bytes, **options: Any) -> Puzzle:
    data = text.encode() if isinstance(text, str) else text
    return next(_raising(read_stream(io.BytesIO(data), "<text>", ReadOptions(**options))))
