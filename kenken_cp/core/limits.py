"""The documented limits, and the checks on what a caller passes."""

import operator
import sys
from collections.abc import Collection
from typing import Any

from kenken_cp.core.errors import LimitError, OptionError, PuzzleError
from kenken_cp.core.quoting import short_repr

MAX_SIZE = 256
MAX_SOLVING_SIZE = 64
MAX_PUZZLE_BYTES = 4 * 1024 * 1024
MAX_HOUSES = 2000
LARGEST_DIGIT = 999
MAX_TARGET_DIGITS = 4000
TARGET_BOUND: int = 10**MAX_TARGET_DIGITS
# Past either of these a cage is large: it is not listed, and is known by its linear forms.
MOST_LISTED_CELLS = 8
MOST_LISTED_FILLINGS = 60_000
# An operator without linear forms has nothing to fall back on, so it is listed further.
MOST_TRIED_FILLINGS = 300_000
MOST_WRITTEN_CLAUSES = 4_000_000
DEFAULT_TIMEOUT = 60.0


def require_size(size: int, limit: int = MAX_SIZE, purpose: str = "a puzzle") -> None:
    if not 1 <= size <= limit:
        shown = size if abs(size) < 10**20 else "given"
        raise LimitError(f"size {shown} is outside the limit for {purpose}, which is 1 to {limit}")


def require_solving_size(size: int) -> None:
    require_size(size, MAX_SOLVING_SIZE, "solving")


def whole(value: Any, what: str) -> int:
    """A number of a puzzle as a plain integer, whatever integer type it came as."""
    if type(value) is int:
        return value
    if isinstance(value, bool) or not hasattr(type(value), "__index__"):
        raise PuzzleError(f"{what} must be a whole number, not {short_repr(value)}")
    try:
        return operator.index(value)
    except TypeError:  # an array of several numbers
        raise PuzzleError(f"{what} must be one whole number, not {short_repr(value)}") from None


def require_whole(name: str, value: object, least: int | None = None) -> None:
    """Refuse an option that is not an integer, or is below `least`."""
    if not isinstance(value, int) or isinstance(value, bool):
        raise OptionError(f"{name} must be a whole number, not {short_repr(value)}")
    if least is not None and value < least:
        raise OptionError(f"{name} must be at least {least}, not {short_repr(value)}")


def require_among(name: str, value: object, known: Collection[str]) -> None:
    if not isinstance(value, str) or value not in known:
        raise OptionError(f"unknown {name} {short_repr(value)}; expected one of {', '.join(known)}")


def require_timeout(seconds: object) -> None:
    if not isinstance(seconds, int | float) or not 0 <= seconds <= sys.float_info.max:
        raise OptionError(
            f"timeout must be a number of seconds, or 0 for none, not {short_repr(seconds)}"
        )
