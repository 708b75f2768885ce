"""One solver, answering puzzles on standard input. The peers run this in their own environment.

Each line in is a puzzle in our JSON with `wanted`, the number of solutions to look for. Each line
out has the `solutions` and the `seconds` from the puzzle's data to them, modelling included.
"""

import json
import os
import sys
from collections.abc import Callable
from time import perf_counter
from typing import Any

Record = dict[str, Any]


def _cage_numbers(record: Record) -> list[list[int]]:
    numbers = [[0] * record["size"] for _ in range(record["size"])]
    for number, cage in enumerate(record["cages"], 1):
        for row, column in cage["cells"]:
            numbers[row][column] = number
    return numbers


def multi_puzzle_solver(record: Record) -> Callable[[], list[Any]]:
    return (_sudoku_board if "houses" in record else _keen_board)(record)


def _keen_board(record: Record) -> Callable[[], list[Any]]:
    import numpy
    from puzzle_solver.core.utils import get_pos
    from puzzle_solver.puzzles.keen.keen import Board

    lines = range(record["size"])
    board = numpy.array([[f"d{number}" for number in row] for row in _cage_numbers(record)])
    clues = {
        f"d{number}": (cage["op"].replace("=", "+"), cage["target"])
        for number, cage in enumerate(record["cages"], 1)
    }
    return lambda: [
        [[found.assignment[get_pos(x=column, y=row)] for column in lines] for row in lines]
        for found in Board(board, clues).solve_and_print(verbose=False)
    ]


def puzzlekit(record: Record) -> Callable[[], list[Any]]:
    import puzzlekit

    size = record["size"]
    kind, blank = ("killer_sudoku", "-") if "houses" in record else ("ken_ken", ".")
    clues = [[blank] * size for _ in range(size)]
    for cage in record["cages"]:
        row, column = cage["cells"][0]
        sign = "" if "houses" in record else cage["op"].strip("=?")
        clues[row][column] = f"{cage['target']}{sign}"
    rows = [[size, size], *clues, *_cage_numbers(record)]
    text = "\n".join(" ".join(map(str, row)) for row in rows)
    return lambda: [[list(map(int, row)) for row in puzzlekit.solve(text, kind).sol_grid.matrix]]


def _sudoku_board(record: Record) -> Callable[[], list[Any]]:
    import numpy
    from puzzle_solver.core.utils import get_pos
    from puzzle_solver.puzzles.sudoku.sudoku import Board

    lines = range(record["size"])
    empty = numpy.full((record["size"],) * 2, " ")
    cages = numpy.array(_cage_numbers(record)).astype(str)
    sums = {str(number): cage["target"] for number, cage in enumerate(record["cages"], 1)}
    return lambda: [
        [[found.assignment[get_pos(x=column, y=row)] for column in lines] for row in lines]
        for found in Board(empty, killer=(cages, sums)).solve_and_print(verbose=False)
    ]


def killer_cnf(record: Record) -> Callable[[], list[Any]]:
    from killer_cnf import solutions

    return lambda: solutions(record, record["wanted"])


def ours(backend: str, record: Record) -> Callable[[], list[Any] | None]:
    from kenken_cp import check, parse, solve

    puzzle = parse(json.dumps(record))
    options = {"backend": backend, "timeout": record["timeout"]}

    def checking() -> list[Any] | None:
        result = check(puzzle, diagnose=False, **options)
        return None if result.status == "unknown" else list(result.solutions)

    def solving() -> list[Any] | None:
        result = solve(puzzle, diagnose=False, **options)
        return None if result.status == "unknown" else [result.solution][: bool(result.solution)]

    return checking if record["wanted"] > 1 else solving


def _load_compiled_engine() -> None:
    from kenken_cp.engine.choice import expect_much_work

    expect_much_work()


def main(name: str) -> None:
    peers = {"multi-puzzle-solver": multi_puzzle_solver, "puzzlekit": puzzlekit, "CNF": killer_cnf}
    if name == "pure":
        name, os.environ["NUMBA_DISABLE_JIT"] = "auto", "1"
        _load_compiled_engine()  # so that finding it absent is not timed
    elif name in ("auto", "0.2.0"):
        name = "auto"
        _load_compiled_engine()
    for line in sys.stdin:
        record = json.loads(line)
        run = peers[name](record) if name in peers else ours(name, record)
        began = perf_counter()
        solutions = run()
        seconds = perf_counter() - began
        print(json.dumps({"solutions": solutions, "seconds": seconds}), flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
