"""What books and worksheets share: paper, language, typeface and sizes of type."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, NamedTuple

from kenken_cp.core.declared_options import Option
from kenken_cp.core.errors import OptionError
from kenken_cp.core.quoting import short_repr
from kenken_cp.drawing import fonts
from kenken_cp.drawing.fonts import Font
from kenken_cp.drawing.grid import GridStyle
from kenken_cp.drawing.paper import INCH, Area, paper_size
from kenken_cp.drawing.shapes import BLACK, MUTED, PRINTABLE_LINE
from kenken_cp.drawing.text_style import TextStyle
from kenken_cp.generation.arguments import as_switch, as_whole
from kenken_cp.language.catalogue import LANGUAGES
from kenken_cp.publishing.phrases import Phrasebook, load_phrasebook, tidied
from kenken_cp.publishing.printers import SMALLEST_TYPE
from kenken_cp.version import VERSION

_LARGE_PRINT_SIZE = 16.0
_SHORTEST_LARGE_PRINT_INCHES = 5
_LONGEST_LINE = 200
_LONGEST_PROSE = 100_000


class Design(NamedTuple):
    paper: Area
    language: Phrasebook
    regular: Font
    bold: Font
    large_print: bool
    # A bound book keeps to what a press can print.
    is_bound: bool = False
    least_margin: float = 0

    @property
    def smallest_type(self) -> float:
        return _LARGE_PRINT_SIZE if self.large_print else 0

    @property
    def grid_style(self) -> GridStyle:
        smallest = max(self.smallest_type, SMALLEST_TYPE * self.is_bound)
        thinnest = PRINTABLE_LINE * self.is_bound
        return GridStyle(smallest, thinnest, self.regular, self.language.notes)

    @property
    def body_size(self) -> float:
        """Smaller on a narrow page, so that a line still holds some sixty letters."""
        return 11 if self.paper.width > 7 * INCH else 9.5

    @property
    def body(self) -> TextStyle:
        return self.style()

    def style(
        self, size: float | None = None, bold: bool = False, muted: bool = False
    ) -> TextStyle:
        """Type of `size` points, or body text. In large print it is black, and never small."""
        size = size or self.body_size
        if self.large_print:
            size = max(size, _LARGE_PRINT_SIZE + max(size - 11, 0) / 2)
        ink = MUTED if muted and not self.large_print else BLACK
        return TextStyle(size, self.bold if bold else self.regular, ink)

    def checked_line(self, text: object, what: str) -> str:
        """A user's title or name, ready to print."""
        line = tidied(_some_text(text, what, _LONGEST_LINE))
        fonts.require_printable(line, what, self.regular)
        return line

    def checked_prose(self, text: object, what: str) -> str:
        """A user's paragraphs, which blank lines divide, ready to print."""
        parts = re.split(r"\n\s*\n", _some_text(text, what, _LONGEST_PROSE).strip())
        paragraphs = [tidied(part) for part in parts]
        fonts.require_printable("".join(paragraphs), what, self.regular)
        return "\n\n".join(paragraphs)


def _some_text(text: object, what: str, longest: int) -> str:
    if not isinstance(text, str) or not tidied(text):
        raise OptionError(f"{what} must be some text, not {short_repr(text)}")
    if (length := len(tidied(text))) > longest:
        raise OptionError(f"{what} has {length:,} characters; the limit is {longest:,}")
    return text


@dataclass(frozen=True, kw_only=True)
class PrintOptions:
    """Checked when made, so that a mistake shows before any puzzle is generated.

    Without a `title`, the language's own is printed. `seed` is only printed.
    """

    title: Annotated[str | None, Option("The title.", "T")] = None
    paper: Annotated[
        str, Option("a4, letter, a5, 6x9, or a size such as 5.5x8.5in or 170x240mm.", "SIZE")
    ] = "a4"
    language: Annotated[str | Path, Option("The language of the words.", "CODE", LANGUAGES)] = "en"
    font: Annotated[
        Path | None,
        Option("A TrueType font for the words.", "FILE", advanced=True, names_file=True),
    ] = None
    large_print: Annotated[bool, Option("Clues, answers and text of 16 pt or more.")] = False
    seed: Annotated[int | None, Option("The same seed and options give the same puzzles.", "N")] = (
        None
    )

    def __post_init__(self) -> None:
        design = self.design
        if self.title is not None:
            object.__setattr__(self, "title", design.checked_line(self.title, "the title"))
        if self.seed is not None:
            as_whole("seed", self.seed)

    @cached_property
    def design(self) -> Design:
        paper, language = paper_size(self.paper), load_phrasebook(self.language)
        as_switch("large print", self.large_print)
        if self.large_print and min(paper) < _SHORTEST_LARGE_PRINT_INCHES * INCH:
            raise OptionError(
                f"large print needs paper of at least {_SHORTEST_LARGE_PRINT_INCHES} inches "
                f"each way, not {self.paper}"
            )
        regular, bold = fonts.REGULAR, (*fonts.BOLD, *fonts.REGULAR)
        if self.font is not None:
            regular = bold = fonts.font_from(self.font)
        fonts.require_printable("".join(language.phrases.values()), str(self.language), regular)
        return Design(paper, language, regular, bold, self.large_print)

    @property
    def seed_note(self) -> str:
        """A seed gives the same puzzles only with the same version of the generator."""
        say = self.design.language.say
        return "" if self.seed is None else say("book.seed", seed=self.seed, version=VERSION)
