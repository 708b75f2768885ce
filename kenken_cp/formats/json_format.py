"""The `json` format."""

import json
from typing import Any

from kenken_cp.puzzle import Cage, Puzzle

VERSION = 1


def from_record(record: Any) -> Puzzle:
    cages = [Cage(c["op"], int(c["target"]), c["cells"]) for c in record["cages"]]
    return Puzzle(
        record["size"],
        cages,
        id=record.get("id"),
        solution=record.get("solution"),
        grid=record.get("grid"),
    )


def to_record(puzzle: Puzzle) -> dict[str, Any]:
    record: dict[str, Any] = {"version": VERSION}
    if puzzle.id is not None:
        record["id"] = puzzle.id
    record["size"] = puzzle.size
    record["cages"] = [
        {
            "op": cage.op.value,
            "target": cage.target if cage.target <= 2**53 else str(cage.target),
            "cells": [list(cell) for cell in cage.cells],
        }
        for cage in puzzle.cages
    ]
    for name, rows in ("solution", puzzle.solution), ("grid", puzzle.grid):
        if rows is not None:
            record[name] = [list(row) for row in rows]
    return record


def write(puzzle: Puzzle) -> str:
    return json.dumps(to_record(puzzle), separators=(",", ":")) + "\n"
