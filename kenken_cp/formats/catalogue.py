"""The formats, and the options for reading them.

A format is a module with `write` if it is written, and `READERS` if it is read line by line.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Annotated, NamedTuple, cast

from kenken_cp.core.declared_options import Option
from kenken_cp.core.digits import Digits, as_digits, digits_text
from kenken_cp.core.errors import KenKenError, OptionError, PuzzleError
from kenken_cp.core.limits import require_among
from kenken_cp.core.page_ranges import as_page_ranges
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.core.quoting import short_repr
from kenken_cp.core.rules import Rules, as_rules


class Unparsed(NamedTuple):
    """A puzzle's text, found but not yet read. It can be sent to another process."""

    parse: Callable[[], Puzzle | KenKenError]
    id: str | None


# A puzzle, or what stands in its place.
Found = Puzzle | KenKenError | Unparsed


def parsed(item: Found) -> Puzzle | KenKenError:
    return item.parse() if isinstance(item, Unparsed) else item


def id_of(item: Found) -> str | None:
    """The id that the file gives a puzzle, even one that could not be read."""
    return vars(item).get("puzzle_id") if isinstance(item, KenKenError) else item.id


def with_id(item: Puzzle | KenKenError, id: str | None) -> Puzzle | KenKenError:
    if isinstance(item, KenKenError):
        vars(item)["puzzle_id"] = id
    return item


class Format(NamedTuple):
    """`separator` goes between the puzzles of one file, and is None if it holds only one.

    A typed format gives its digits and rules in lines above the puzzle. A model is for a solver
    and is never read. It may be slow to make, so its `write` takes a deadline too.
    """

    module_name: str
    separator: str | None = "\n"
    is_written: bool = True
    is_typed: bool = False
    is_model: bool = False
    holds_solution: bool = False
    holds_entries: bool = False


# Detection tries them in this order, and imports no more than it needs. The last two come last
# because they have no mark of their own.
FORMATS = {
    "text": Format("typed.text", is_typed=True, holds_solution=True),
    "json": Format("json_format", separator="", holds_solution=True, holds_entries=True),
    "clue-grid": Format("typed.clue_grid", is_typed=True),
    "keen": Format("programs.keen", separator=""),
    "link": Format("programs.link", separator=""),
    "f-puzzles": Format("programs.f_puzzles", separator="", holds_solution=True),
    "solo": Format("programs.solo", separator="", is_written=False),
    "sudoku": Format("programs.sudoku_strings", separator="", is_written=False),
    "five-blocks": Format("programs.five_blocks", is_written=False),
    "region-rows": Format("programs.region_rows", is_written=False),
    "cages": Format("typed.cages", is_typed=True),
    "labels": Format("typed.labels", is_typed=True),
    "dimacs": Format("dimacs", separator=None, is_model=True),
    "minizinc": Format("minizinc", separator=None, is_model=True),
}
WRITABLE = tuple(name for name, format in FORMATS.items() if format.is_written)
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
        for name, value, known in (
            ("input format", self.input_format, READABLE),
            ("meaning of the letter", self.letter_is, ("row", "column")),
            ("order of pairs", self.pairs, PAIR_ORDERS),
        ):
            if value is not None:
                require_among(name, value, known)
        object.__setattr__(self, "rules", as_rules(self.rules) or None)
        if self.pages is not None:
            object.__setattr__(self, "pages", as_page_ranges(self.pages))
        if self.digits is not None:
            try:
                object.__setattr__(self, "digits", as_digits(self.digits))
            except PuzzleError as error:
                raise OptionError(error.reason) from None

    @property
    def formats(self) -> tuple[str, ...]:
        return (self.input_format,) if self.input_format else READABLE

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
