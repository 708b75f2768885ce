"""The formats. Each is a module with `write`, and with `READERS` if it is read line by line."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Annotated, NamedTuple, cast

from kenken_cp.core.declared_options import Option
from kenken_cp.core.digits import Digits, as_digits, digits_text
from kenken_cp.core.errors import KenKenError, OptionError, PuzzleError
from kenken_cp.core.page_ranges import as_page_ranges
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.core.quoting import short_repr
from kenken_cp.core.rules import Rules, as_rules
from kenken_cp.formats.lines import Lines


class Unparsed(NamedTuple):
    """A puzzle's text, found but not yet read. It can be sent to another process."""

    parse: Callable[[], Puzzle | KenKenError]
    id: str | None


def parsed(item: Puzzle | KenKenError | Unparsed) -> Puzzle | KenKenError:
    return item.parse() if isinstance(item, Unparsed) else item


# A puzzle or what stands in its place, with the id that the file gives it.
Found = tuple[Puzzle | KenKenError | Unparsed, str | None]


class Format(NamedTuple):
    """`separator` goes between the puzzles of one file, and is None if it holds only one.

    A model is for a solver and is never read. It may be slow to make, so its `write` takes a
    deadline too.
    """

    module_name: str
    separator: str | None = "\n"
    holds_solution: bool = False
    holds_entries: bool = False
    has_digits_line: bool = False
    holds_houses: bool = False
    is_model: bool = False


# Detection tries them in this order, and imports no more than it needs.
FORMATS = {
    "text": Format("text", holds_solution=True, has_digits_line=True),
    "json": Format("json_format", "", holds_solution=True, holds_entries=True, holds_houses=True),
    "clue-grid": Format("clue_grid", has_digits_line=True),
    "keen": Format("keen", separator=""),
    "cages": Format("cages", has_digits_line=True),
    "labels": Format("labels", has_digits_line=True),
    "dimacs": Format("dimacs", separator=None, holds_houses=True, is_model=True),
    "minizinc": Format("minizinc", separator=None, holds_houses=True, is_model=True),
}
WRITABLE = tuple(FORMATS)
READABLE = tuple(name for name, format in FORMATS.items() if not format.is_model)
PAIR_ORDERS = ("row,column", "column,row")


@cache
def module_of(name: str) -> ModuleType:
    return import_module(f"kenken_cp.formats.{FORMATS[name].module_name}")


@dataclass(frozen=True)
class ReadOptions:
    """`digits` and `rules` may be text, such as `0..5` and `boxes,diagonals`, and become tuples."""

    strict: Annotated[
        bool, Option("Repair no clue, be it overflowed or misread from a picture.", advanced=True)
    ] = False
    input_format: Annotated[
        str | None,
        Option("The format, if it is not to be detected.", "FORMAT", READABLE, advanced=True),
    ] = None
    letter_is: Annotated[
        str | None,
        Option(
            "What the letter in a cell such as A1 stands for.",
            choices=("row", "column"),
            advanced=True,
        ),
    ] = None
    digits: Annotated[
        Iterable[int] | str | None, Option("The digits, if they are not 1 to N.", "0..5|2,3,5,7")
    ] = None
    rules: Annotated[
        Iterable[str] | str | None,
        Option("Further rules: killer, or some of boxes, diagonals and no-repeats.", "RULE,..."),
    ] = None
    pairs: Annotated[
        str | None,
        Option("What (a, b) means in a list of cages.", choices=PAIR_ORDERS, advanced=True),
    ] = None
    pages: Annotated[
        Iterable[int] | int | str | None,
        Option("Which pages of a PDF to read.", "3-7", advanced=True),
    ] = None

    def __post_init__(self) -> None:
        if not isinstance(self.strict, bool):
            raise OptionError(f"strict must be true or false, not {short_repr(self.strict)}")
        if self.input_format not in (None, *READABLE):
            raise OptionError(
                f"cannot read the format {short_repr(self.input_format)}; "
                f"expected one of {', '.join(READABLE)}"
            )
        if self.letter_is not in (None, "row", "column"):
            raise OptionError(
                f"the letter must stand for the row or column, not {short_repr(self.letter_is)}"
            )
        if self.pairs not in (None, *PAIR_ORDERS):
            raise OptionError(
                f"pairs must be {' or '.join(PAIR_ORDERS)}, not {short_repr(self.pairs)}"
            )
        object.__setattr__(self, "rules", as_rules(self.rules) or None)
        if self.pages is not None:
            object.__setattr__(self, "pages", as_page_ranges(self.pages))
        if self.digits is not None:
            try:
                object.__setattr__(self, "digits", as_digits(self.digits))
            except PuzzleError as error:
                raise OptionError(error.reason) from None

    @property
    def rule_names(self) -> Rules:
        return cast("Rules | None", self.rules) or ()

    def digits_given(self, own: Digits | None = None) -> Digits | None:
        """The digits of a puzzle that states `own`, or None if nothing says what they are."""
        asked = cast("Digits | None", self.digits)
        if own and asked and own != asked:
            raise PuzzleError(
                f"found the digits {digits_text(own):.60}; "
                f"expected {digits_text(asked):.60}, which were asked for"
            )
        return own or asked


class Reader(NamedTuple):
    """Reads one of the ways in which a format lays a puzzle out in lines.

    `read` takes one puzzle, or raises at the first line that does not fit. `skip` is called only
    when no reader could read: it moves past what seems to be the broken puzzle, and counts the
    lines there that are typical of the format.
    """

    read: Callable[[Lines, ReadOptions], Puzzle]
    skip: Callable[[Lines], int]
