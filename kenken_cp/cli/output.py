"""Exit codes, and the plain ways to print."""

import sys
from collections.abc import Iterable
from enum import IntEnum

from kenken_cp.puzzle import Grid


class Exit(IntEnum):
    DONE = 0
    NO_SOLUTION = 1
    BAD_INPUT = 2
    GAVE_UP = 3
    SEVERAL_SOLUTIONS = 4
    CONTRADICTION = 5
    BUG = 70
    INTERRUPTED = 130
    CLOSED_PIPE = 141


EXIT_OF_STATUS = {
    "error": Exit.BAD_INPUT,
    "unknown": Exit.GAVE_UP,
    "none": Exit.NO_SOLUTION,
    "mistake": Exit.NO_SOLUTION,
    "multiple": Exit.SEVERAL_SOLUTIONS,
}


def worst(codes: Iterable[Exit]) -> Exit:
    """The exit code for many puzzles."""
    met = set(codes)
    order = Exit.BAD_INPUT, Exit.GAVE_UP, Exit.NO_SOLUTION, Exit.SEVERAL_SOLUTIONS
    return next((code for code in order if code in met), Exit.DONE)


def printable(text: str) -> str:
    """`text` with control characters escaped, so that a file cannot send the terminal commands."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def tell(text: str) -> None:
    """Say something beside the results, on standard error."""
    print(printable(text), file=sys.stderr)


def warn(text: str) -> None:
    tell(f"warning: {text}")


def complain(text: str) -> None:
    tell(f"error: {text}")


def digit_rows(grid: Grid) -> str:
    return "\n".join(" ".join(map(str, row)) for row in grid)
