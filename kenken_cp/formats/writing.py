"""Writing a puzzle in any format."""

from kenken_cp.errors import OptionError
from kenken_cp.formats import json_format
from kenken_cp.puzzle import Op, Puzzle

WRITABLE = ("text", "json")


def require_writable(format: str) -> None:
    if format not in WRITABLE:
        raise OptionError(f"unknown format {format!r}; expected one of {', '.join(WRITABLE)}")


def separator(format: str) -> str:
    """What goes between two puzzles in one file."""
    return "" if format == "json" else "\n"


def losses(puzzle: Puzzle, format: str) -> list[str]:
    """Warnings about what `format` leaves out of this puzzle."""
    return ["the entries are dropped"] if puzzle.grid and format != "json" else []


def dumps(puzzle: Puzzle, format: str = "text") -> str:
    require_writable(format)
    if format == "json":
        return json_format.write(puzzle)
    numbers = [[0] * puzzle.size for _ in range(puzzle.size)]
    for number, cage in enumerate(puzzle.cages, 1):
        for r, c in cage.cells:
            numbers[r][c] = number
    blocks = [
        [f"{puzzle.size} {len(puzzle.cages)}"],
        [" ".join(map(str, row)) for row in puzzle.solution or ()],
        [c.clue if c.op is Op.GIVEN else f"{c.target} {c.op}" for c in puzzle.cages],
        [" ".join(map(str, row)) for row in numbers],
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"
