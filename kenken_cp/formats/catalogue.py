"""The formats. Each is a module with `write`, and with `LAYOUTS` if it is read line by line."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import NamedTuple, cast

from kenken_cp.digits import Digits, as_digits, digits_text
from kenken_cp.errors import KenKenError, OptionError, PuzzleError
from kenken_cp.formats.lines import Lines
from kenken_cp.puzzle import Puzzle

# A puzzle or the error in its place, with the id that the file gives it.
Found = tuple[Puzzle | KenKenError, str | None]


class Format(NamedTuple):
    """`separator` goes between the puzzles of one file, and is None if it holds only one."""

    module_name: str
    separator: str | None = "\n"
    holds_solution: bool = False
    holds_entries: bool = False


# Detection tries them in this order, and imports no more than it needs.
FORMATS = {
    "text": Format("text", holds_solution=True),
    "json": Format("json_format", separator="", holds_solution=True, holds_entries=True),
    "clue-grid": Format("clue_grid"),
    "keen": Format("keen", separator=""),
    "cages": Format("cages"),
    "labels": Format("labels"),
    "dimacs": Format("dimacs", separator=None),
}
WRITABLE = tuple(FORMATS)
READABLE = tuple(name for name in FORMATS if name != "dimacs")


@cache
def module_of(name: str) -> ModuleType:
    return import_module(f"kenken_cp.formats.{FORMATS[name].module_name}")


@dataclass(frozen=True)
class ReadOptions:
    """`digits` may be numbers or text such as `0..5`, and is held as an ascending tuple."""

    strict: bool = False
    input_format: str | None = None
    letter_is: str | None = None
    digits: Iterable[int] | str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.strict, bool):
            raise OptionError(f"strict must be true or false, not {self.strict!r:.40}")
        if self.input_format not in (None, *READABLE):
            raise OptionError(
                f"cannot read the format {self.input_format!r:.40}; "
                f"expected one of {', '.join(READABLE)}"
            )
        if self.letter_is not in (None, "row", "column"):
            raise OptionError(f"letter-is must be row or column, not {self.letter_is!r:.40}")
        if self.digits is not None:
            try:
                object.__setattr__(self, "digits", as_digits(self.digits))
            except PuzzleError as error:
                raise OptionError(error.reason) from None

    def digits_given(self, own: Digits | None = None) -> Digits | None:
        """The digits of a puzzle that states `own`, or None if nothing says what they are."""
        asked = cast("Digits | None", self.digits)
        if own and asked and own != asked:
            raise PuzzleError(
                f"found the digits {digits_text(own):.60}; "
                f"expected {digits_text(asked):.60}, which were asked for"
            )
        return own or asked


class Layout(NamedTuple):
    """One way in which a format lays a puzzle out in lines.

    `read` takes one puzzle, or raises at the first line that does not fit. `skip` is called only
    when no layout could read: it moves past what seems to be the broken puzzle, and counts the
    lines there that are typical of the format.
    """

    read: Callable[[Lines, ReadOptions], Puzzle]
    skip: Callable[[Lines], int]
