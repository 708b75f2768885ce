"""One-page sheets for a class, all different, and their key."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import chain
from math import ceil
from typing import Annotated

from kenken_cp.core.advice import Advice
from kenken_cp.core.declared_options import Option
from kenken_cp.core.errors import OptionError
from kenken_cp.core.limits import require_solving_size, require_whole
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.drawing.paper import Area
from kenken_cp.drawing.pdf import PdfPage, pdf_bytes
from kenken_cp.drawing.shapes import Figure, Group, Shape, Strokes
from kenken_cp.drawing.text_style import TextStyle
from kenken_cp.publishing.design import Design, PrintOptions
from kenken_cp.publishing.pages.column import Column
from kenken_cp.publishing.pages.grid_pages import Captioned, GridPages
from kenken_cp.publishing.pages.margins import Margins
from kenken_cp.publishing.rule_texts import sheet_rules
from kenken_cp.publishing.sections import require_few_enough

_MOST_PER_PAGE = 12
_MOST_ANSWERS_PER_PAGE = 20
_RULE_SIZES = (11, 10.5, 10, 9.5, 9)
# Without the letters and digits that can be taken for each other.
_CODE_SYMBOLS, _CODE_LENGTH = "ACDEFHJKLMNPRTUVWXY34679", 4


@dataclass(frozen=True, kw_only=True)
class WorksheetOptions(PrintOptions):
    """Without `per_page`, a sheet has four puzzles, or as many as leave room for pencil marks."""

    size: int
    sheets: Annotated[int, Option("How many different sheets.", "S", least=1)] = 1
    per_page: Annotated[
        int | None, Option("Puzzles on a sheet. By default 4, or fewer if large.", "K", least=1)
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        require_whole("size", self.size)
        require_solving_size(self.size)
        require_whole("sheets", self.sheets, least=1)
        require_few_enough(self.sheets)
        pages = self.grid_pages()
        pages.require_room(self.size)
        if self.per_page is None:
            return
        require_whole("per-page", self.per_page, least=1)
        most = pages.most_to_a_page(self.size, range(2, _MOST_PER_PAGE + 1), roomy=False)
        if self.per_page > most:
            raise OptionError(
                f"a sheet has room for at most {most} of these {self.size}x{self.size} puzzles",
                advice=(Advice("put fewer on it", "per_page"),),
            )

    @property
    def printed_title(self) -> str:
        return self.title or self.design.language.say("worksheet.title")

    @property
    def per_sheet(self) -> int:
        return self.per_page or self.grid_pages().most_to_a_page(self.size, (4, 2), roomy=True)

    def grid_pages(self, rules: Sequence[str] = ()) -> GridPages:
        """Before there are puzzles to take the rules from, the most general one stands in."""
        say = self.design.language.say
        rule = f"{say('worksheet.lines', digits=self.size)} {say('worksheet.cages')}"
        head = _head(self, self.sheets, rules or [rule], "W" * _CODE_LENGTH)
        return _grid_pages_under(head, self.design)


class Worksheets:
    """The puzzles have their only solutions stored. Those past the last sheet are left out."""

    def __init__(
        self, puzzles: Sequence[Puzzle], options: WorksheetOptions, prints_all: bool = False
    ) -> None:
        self._words, self.per_sheet = options.design.language, options.per_sheet
        # The rules of these puzzles may leave no room for the default number.
        pages = options.grid_pages(sheet_rules(puzzles, self._words))
        if not (options.per_page or pages.can_share(puzzles, self.per_sheet)):
            self.per_sheet = 2 if pages.can_share(puzzles, 2) else 1
        if options.sheets > (filled := ceil(len(puzzles) / self.per_sheet)):
            raise OptionError(
                f"there are only enough puzzles for {filled} of the {options.sheets} sheets",
                advice=(Advice("put fewer on each", "per_page"),),
            )
        self.options = replace(options, sheets=filled) if prints_all else options
        self.puzzles = puzzles[: self.options.sheets * self.per_sheet]
        # It is on the sheets and on their key, so that a key cannot pass for another set's.
        printed = self.per_sheet, [(puzzle.cages, puzzle.solution) for puzzle in self.puzzles]
        digest = sha256(repr(printed).encode()).digest()[:_CODE_LENGTH]
        self.code = "".join(_CODE_SYMBOLS[byte % len(_CODE_SYMBOLS)] for byte in digest)

    def pdf(self, with_key: bool = False) -> bytes:
        pages = chain(self.pages(), self._key_pages() if with_key else ())
        return pdf_bytes(pages, self.options.printed_title, self._words.code)

    def key_pdf(self) -> bytes:
        title = f"{self.options.printed_title} · {self._words.say('worksheet.key')}"
        return pdf_bytes(self._key_pages(), title, self._words.code)

    def pages(self) -> Iterator[PdfPage]:
        design, say, per_sheet = self.options.design, self._words.say, self.per_sheet
        rules, edge = sheet_rules(self.puzzles, self._words), Margins(design).outside
        for sheet, start in enumerate(range(0, len(self.puzzles), per_sheet), 1):
            grids = [
                Captioned(say("grid.puzzle", number=number) if per_sheet > 1 else "", puzzle)
                for number, puzzle in enumerate(self.puzzles[start : start + per_sheet], 1)
            ]
            head = _head(self.options, sheet, rules, self.code)
            below = _grid_pages_under(head, design).one_page(grids, per_sheet)
            shapes = [head.at(edge, edge), Group(edge, edge + head.height, below)]
            yield PdfPage(Figure(*design.paper, shapes), say("worksheet.sheet", number=sheet))

    def _key_pages(self) -> Iterator[PdfPage]:
        options, say, per_sheet = self.options, self._words.say, self.per_sheet
        grids = []
        for index, puzzle in enumerate(self.puzzles):
            sheet, place = divmod(index, per_sheet)
            caption = say("worksheet.sheet", number=sheet + 1)
            caption += f" · {say('grid.puzzle', number=place + 1)}" if per_sheet > 1 else ""
            grids.append(Captioned(caption, puzzle, puzzle.solution))
        # A page holds whole sheets, or else a sheet fills whole pages.
        counts = range(1, _MOST_ANSWERS_PER_PAGE + 1)
        capacities = [count for count in counts if not count % per_sheet or not per_sheet % count]
        margins, heading = Margins(options.design), say("worksheet.key")
        coded = f"{_set_name(self.code, options.design)} · {heading}"
        # Every page is laid out as a right-hand one, since a key is not bound.
        head = margins.running_head(options.printed_title, coded, 1)
        foot = [margins.foot(options.seed_note, 1)] if options.seed_note else []
        pages = GridPages(options.design, margins.area).of_answers(grids, capacities)
        for index, draw in enumerate(pages):
            yield PdfPage(margins.page([*head, *draw(), *foot], 1), None if index else heading)


def _set_name(code: str, design: Design) -> str:
    return design.language.aside("sets.code", code=code) or code


def _head(options: WorksheetOptions, sheet: int, rules: Sequence[str], code: str) -> Figure:
    """The title, the sheet's number and set, the lines for name and date, and the rules."""
    design, width = options.design, Margins(options.design).area.width
    say, body = design.language.say, design.body
    bold, small = design.style(design.body_size + 2, bold=True), design.style(8.5, muted=True)
    last_number = bold.width(say("worksheet.sheet", number=options.sheets))
    set_name = _set_name(code, design)
    title = Column(design, width - max(last_number, small.width(set_name)) - bold.size)
    large = design.style(1.8 * design.body_size, bold=True)
    style = large if len(large.lines(options.printed_title, title.width)) <= 2 else bold
    number = bold.at(width, style.size, say("worksheet.sheet", number=sheet)).right_aligned()
    title.text(options.printed_title, style, beside=[number])
    column = Column(design, width)
    column.add(title.figure()._replace(width=width), after=1.2 * body.size)
    name = _blank(say("worksheet.name"), 0, 0.58 * width, body)
    date = _blank(say("worksheet.date"), 0.61 * width, width, body)
    column.add(Figure(width, 2.5 * body.size, name + date))
    styles = map(design.style, _RULE_SIZES)
    on_one_line = next((each for each in styles if each.width(rules[0]) <= width), body)
    for rule in rules:
        column.text(rule, on_one_line)
    head = column.figure()
    under_number = small.at(width, number.y + 1.25 * small.size, set_name).right_aligned()
    return Figure(width, head.height + 0.8 * body.size, [*head.shapes, under_number])


def _blank(label: str, left: float, right: float, style: TextStyle) -> list[Shape]:
    text = style.at(left, style.size, style.shortened(label, 0.7 * (right - left)))
    return [text, Strokes([(left + text.width + 6, text.y + 2, right, text.y + 2)], 0.6)]


def _grid_pages_under(head: Figure, design: Design) -> GridPages:
    height = design.paper.height - 2 * Margins(design).outside - head.height
    if height < design.paper.height / 4:
        raise OptionError("the title leaves no room for puzzles on this paper")
    return GridPages(design, Area(head.width, height))
