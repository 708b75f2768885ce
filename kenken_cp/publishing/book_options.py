"""What a book says about itself, and how it is to be printed."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated

from kenken_cp.core.declared_options import Option
from kenken_cp.core.errors import OptionError
from kenken_cp.core.limits import require_whole
from kenken_cp.core.quoting import short_repr
from kenken_cp.drawing.shapes import Colour
from kenken_cp.generation.arguments import as_switch
from kenken_cp.publishing.design import Design, PrintOptions
from kenken_cp.publishing.printers import INGRAMSPARK_MARGIN, PRINTERS, STOCKS, require_kdp_trim

_PER_PAGE = (1, 2, 4, 6)
_OFFICE_PAPERS = ("a4", "letter")


@dataclass(frozen=True, kw_only=True)
class BookOptions(PrintOptions):
    """`copyright` replaces the notice that is made from the author's name."""

    subtitle: Annotated[
        str | None, Option("By default, how many puzzles there are.", "T", advanced=True)
    ] = None
    author: Annotated[str | None, Option("For the title page and the metadata.", "NAME")] = None
    isbn: Annotated[str | None, Option("For the copyright page.", "NUMBER", advanced=True)] = None
    copyright: Annotated[
        str | None, Option("By default, made from the author.", "TEXT", advanced=True)
    ] = None
    introduction: Annotated[
        str | None, Option("Blank lines divide paragraphs.", "TEXT", advanced=True)
    ] = None
    per_page: Annotated[
        int | None, Option("Puzzles to a page. Very large grids get more room.", choices=_PER_PAGE)
    ] = None
    bound: Annotated[
        bool | None,
        Option(
            "Add a copyright page and section openers, and start each part on the right. "
            "By default, for a book with a plan, an author, or paper other than a4 and letter.",
            advanced=True,
        ),
    ] = None
    guide: Annotated[
        bool, Option("Explain the techniques that the book's levels need.", advanced=True)
    ] = True
    printer: Annotated[
        str | None, Option("Meet this printer's rules, or refuse.", choices=PRINTERS)
    ] = None
    stock: Annotated[
        str, Option("KDP's paper, which sets the spine's width.", choices=STOCKS, advanced=True)
    ] = "white"
    blurb: Annotated[str | None, Option("For the back cover.", "TEXT", advanced=True)] = None
    colour: Annotated[
        str, Option("The cover's: a name or a code such as #7b2d43.", "COLOUR", advanced=True)
    ] = "#14507a"
    cover_picture: Annotated[
        Path | None,
        Option(
            "For the front cover, in place of a puzzle.", "FILE", advanced=True, names_file=True
        ),
    ] = None

    def __post_init__(self) -> None:
        if self.printer is not None:
            object.__setattr__(self, "printer", _one_of(PRINTERS, self.printer, "printer"))
        object.__setattr__(self, "stock", _one_of(STOCKS, self.stock, "stock"))
        super().__post_init__()
        line, prose = self.design.checked_line, self.design.checked_prose
        checks = dict.fromkeys(["subtitle", "author", "isbn"], line)
        checks |= dict.fromkeys(["copyright", "introduction", "blurb"], prose)
        for name, checked in checks.items():
            if (text := getattr(self, name)) is not None:
                object.__setattr__(self, name, checked(text, f"the {name}"))
        if self.isbn is not None:
            object.__setattr__(self, "isbn", _checked_isbn(self.isbn))
        require_per_page(self.per_page)
        if self.bound is not None:
            as_switch("bound", self.bound)
        as_switch("guide", self.guide)
        if self.printer and not self.is_bound:
            raise OptionError("a book for a printer must be bound")
        if self.printer == "kdp":
            require_kdp_trim(self.design.paper)
        as_colour(self.colour)

    @cached_property
    def design(self) -> Design:
        margin = INGRAMSPARK_MARGIN if self.printer == "ingramspark" else 0
        return super().design._replace(is_bound=bool(self.is_bound), least_margin=margin)

    @property
    def printed_title(self) -> str:
        return self.title or self.design.language.say("book.title")

    @property
    def is_bound(self) -> bool:
        """Unless `bound` says, a book with an author or a trim size is, and a handout is not."""
        if self.bound is not None:
            return self.bound
        for_sale = self.author, self.isbn, self.copyright, self.introduction, self.printer
        return any(for_sale) or self.paper.lower() not in _OFFICE_PAPERS


def require_per_page(per_page: int | None) -> None:
    if per_page is not None:
        require_whole("per-page", per_page)
    if per_page not in (None, *_PER_PAGE):
        raise OptionError("per-page must be 1, 2, 4 or 6")


def _one_of(choices: Collection[str], given: object, what: str) -> str:
    if not isinstance(given, str) or given.lower() not in choices:
        raise OptionError(f"{what} must be {' or '.join(choices)}, not {short_repr(given)}")
    return given.lower()


def as_colour(given: str) -> Colour:
    from PIL import ImageColor

    if isinstance(given, str):
        with suppress(ValueError):
            red, green, blue = (min(part, 255) / 255 for part in ImageColor.getrgb(given))
            return red, green, blue
    raise OptionError(
        f"colour must be a name such as teal or a code such as #7b2d43, not {short_repr(given)}"
    )


def _checked_isbn(text: str) -> str:
    """The number as it was grouped, without a leading `ISBN`."""
    isbn = re.sub(r"^ISBN(-1[03])?:? *", "", text.upper())
    symbols = re.sub("[- \u2010-\u2013]", "", isbn)
    if re.fullmatch("[0-9]{13}", symbols):
        remainder = sum(int(digit) * (3 if k % 2 else 1) for k, digit in enumerate(symbols)) % 10
    elif re.fullmatch("[0-9]{9}[0-9X]", symbols):
        remainder = sum("0123456789X".index(each) * k for k, each in enumerate(symbols, 1)) % 11
    else:
        raise OptionError(f"an ISBN has 13 digits, or 10 if it is old, unlike {short_repr(text)}")
    if remainder:
        raise OptionError(f"the ISBN {isbn} has a wrong digit: it fails its own check")
    return isbn
