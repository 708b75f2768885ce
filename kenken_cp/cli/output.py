"""Exit codes, and the plain ways to print."""

import sys
from collections.abc import Collection, Iterable
from enum import IntEnum

from kenken_cp.cli.wording import Message, worded
from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import GaveUpError, KenKenError
from kenken_cp.core.geometry import Cell


class Exit(IntEnum):
    DONE = 0
    NO_SOLUTION = 1
    BAD_INPUT = 2
    GAVE_UP = 3
    SEVERAL_SOLUTIONS = 4
    CONTRADICTION = 5
    BAD_CERTIFICATE = 6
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


def exit_of_error(error: KenKenError) -> Exit:
    return Exit.GAVE_UP if isinstance(error, GaveUpError) else Exit.BAD_INPUT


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


def tell(message: Message, place: str | None = None) -> None:
    """Say something beside the results, on standard error."""
    print(printable(_placed(message, place)), file=sys.stderr)


def warn(message: Message, place: str | None = None) -> None:
    tell(f"warning: {_placed(message, place)}")


def complain(message: Message, place: str | None = None) -> None:
    tell(f"error: {_placed(message, place)}")


def _placed(message: Message, place: str | None) -> str:
    return worded(message) if place is None else f"{place}: {worded(message)}"


def digit_rows(grid: Grid, marked: Collection[Cell] = ()) -> str:
    """Plain rows of digits; where any cell is marked, in aligned columns with those as [3]."""
    if not marked:
        return "\n".join(" ".join(map(str, row)) for row in grid)
    width = max(len(str(digit)) for row in grid for digit in row) + 2
    marked = set(marked)
    return "\n".join(
        "".join(
            (f"[{digit}]" if (r, c) in marked else f"{digit} ").rjust(width)
            for c, digit in enumerate(row)
        ).rstrip()
        for r, row in enumerate(grid)
    )
