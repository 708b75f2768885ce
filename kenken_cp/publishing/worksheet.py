"""One-page sheets for a class, all different, and their key."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Annotated, Any, NamedTuple

from kenken_cp.core.advice import Advice
from kenken_cp.core.declared_options import Option
from kenken_cp.core.errors import OptionError
from kenken_cp.core.limits import require_solving_size, require_whole
from kenken_cp.core.operators import CLASSIC, OPERATORS, Op, sign_of
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.drawing.paper import Area
from kenken_cp.drawing.pdf import PdfPage, pdf_bytes
from kenken_cp.drawing.shapes import Figure, Group, Shape, Strokes
from kenken_cp.publishing.column import Column
from kenken_cp.publishing.design import Design, PrintOptions
from kenken_cp.publishing.grid_pages import Captioned, GridPages
from kenken_cp.publishing.margins import Margins
from kenken_cp.publishing.rules_page import hidden_signs, operator_rule, operators_in
from kenken_cp.publishing.sections import Section, class_section, implied_size, require_few_enough

_MOST_PER_PAGE = 12
_MOST_ANSWERS_PER_PAGE = 20
_RULE_SIZES = (11, 10.5, 10, 9.5, 9)


class _Rules(NamedTuple):
    """One line, and another for each operator that a class would not know."""

    line: str
    by_sign: Mapping[str, str]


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
        pages = self._grid_pages()
        pages.require_room(self.size)
        if self.per_page is None:
            return
        require_whole("per-page", self.per_page, least=1)
        counts = range(2, _MOST_PER_PAGE + 1)
        most = max((k for k in counts if pages.has_room(self.size, k, roomy=False)), default=1)
        if self.per_page > most:
            raise OptionError(
                f"a sheet has room for at most {most} of these {self.size}x{self.size} puzzles",
                advice=(Advice("put fewer on it", "per_page"),),
            )

    @property
    def printed_title(self) -> str:
        return self.title or self.design.language.say("worksheet.title")

    @property
    def puzzles_per_sheet(self) -> int:
        pages = self._grid_pages()
        roomy = (count for count in (4, 2) if pages.has_room(self.size, count, roomy=True))
        return self.per_page or next(roomy, 1)

    def section(self, **generator_options: Any) -> Section:
        """What to generate. The options are `difficulty` and GENERATOR_OPTIONS."""
        return class_section(self.size, self.sheets * self.puzzles_per_sheet, generator_options)

    def _grid_pages(self) -> GridPages:
        """Before there are puzzles to take the rule from, the most general one stands in."""
        say = self.design.language.say
        rule = f"{say('worksheet.lines', digits=self.size)} {say('worksheet.cages')}"
        return _grid_pages_under(_head(self, self.sheets, _Rules(rule, {})), self.design)


def worksheet_size(size: int | None, generator_options: Mapping[str, Any]) -> int:
    if size is None and (size := implied_size(generator_options)) is None:
        raise OptionError("the size is missing", advice=(Advice("set the number of rows", "size"),))
    return size


def worksheet_pdf(
    puzzles: Sequence[Puzzle], options: WorksheetOptions, with_key: bool = False
) -> bytes:
    """The puzzles are the generator's, with their solutions stored."""
    key = _key_pages(puzzles, options) if with_key else ()
    return _pdf(chain(sheet_pages(puzzles, options), key), options.printed_title, options)


def key_pdf(puzzles: Sequence[Puzzle], options: WorksheetOptions) -> bytes:
    title = f"{options.printed_title} · {options.design.language.say('worksheet.key')}"
    return _pdf(_key_pages(puzzles, options), title, options)


def _pdf(pages: Iterator[PdfPage], title: str, options: WorksheetOptions) -> bytes:
    return pdf_bytes(pages, title, language=options.design.language.say("code"))


def sheet_pages(puzzles: Sequence[Puzzle], options: WorksheetOptions) -> Iterator[PdfPage]:
    design, per_sheet = options.design, options.puzzles_per_sheet
    say, edge = design.language.say, Margins.of_sheet(design).outside
    rules = _rules(puzzles, design)
    for sheet, start in enumerate(range(0, len(puzzles), per_sheet), 1):
        grids = [
            Captioned(say("grid.puzzle", number=number) if per_sheet > 1 else "", puzzle)
            for number, puzzle in enumerate(puzzles[start : start + per_sheet], 1)
        ]
        head = _head(options, sheet, rules)
        below = Group(0, head.height, _grid_pages_under(head, design).one_page(grids))
        page = Figure(*design.paper, [Group(edge, edge, [*head.shapes, below])])
        yield PdfPage(page, say("worksheet.sheet", number=sheet))


def _key_pages(puzzles: Sequence[Puzzle], options: WorksheetOptions) -> Iterator[PdfPage]:
    design, per_sheet = options.design, options.puzzles_per_sheet
    say, margins = design.language.say, Margins.of_sheet(design)
    grids = []
    for index, puzzle in enumerate(puzzles):
        sheet, place = divmod(index, per_sheet)
        caption = say("worksheet.sheet", number=sheet + 1)
        caption += f" · {say('grid.puzzle', number=place + 1)}" if per_sheet > 1 else ""
        grids.append(Captioned(caption, puzzle, puzzle.solution))
    # A page holds whole sheets, or else a sheet fills whole pages.
    counts = range(1, _MOST_ANSWERS_PER_PAGE + 1)
    capacities = [count for count in counts if not count % per_sheet or not per_sheet % count]
    heading = say("worksheet.key")
    for index, content in enumerate(GridPages(design, margins.area).of_answers(grids, capacities)):
        # Every page is laid out as a right-hand one, since a key is not bound.
        shapes = [*margins.running_head(options.printed_title, heading, 1), *content()]
        shapes += [margins.foot(note, 1) for note in options.seed_notes]
        yield PdfPage(margins.page(shapes, 1), None if index else heading)


def _rules(puzzles: Sequence[Puzzle], design: Design) -> _Rules:
    language = design.language
    cages = [cage for puzzle in puzzles for cage in puzzle.cages]
    operators = operators_in(cages)
    cage_rule = language.say("worksheet.cages")
    if Op.HIDDEN in operators:
        cage_rule = language.say("worksheet.hidden", signs=hidden_signs())
    elif len(operators) == 1:
        only = f"worksheet.only.{OPERATORS[operators[0]].name}"
        cage_rule = language.phrases.get(only, cage_rule)
    digits = language.notes.listed(puzzles[0].digits)
    unfamiliar = {
        sign_of(op): operator_rule(op, language, cages) for op in operators if op not in CLASSIC
    }
    return _Rules(f"{language.say('worksheet.lines', digits=digits)} {cage_rule}", unfamiliar)


def _head(options: WorksheetOptions, sheet: int, rules: _Rules) -> Figure:
    """The title and the sheet's number, the lines for name and date, and the rules."""
    design, width = options.design, Margins.of_sheet(options.design).area.width
    say, body = design.language.say, design.style()
    bold = design.style(design.body_size + 2, bold=True)
    number = bold.at(width, 0, say("worksheet.sheet", number=sheet)).right_aligned()
    title = Column(width - bold.width(say("worksheet.sheet", number=options.sheets)) - bold.size)
    large = design.style(1.8 * design.body_size, bold=True)
    style = large if len(large.lines(options.printed_title, title.width)) <= 2 else bold
    title.text(options.printed_title, style, beside=[number._replace(y=style.size)])
    column = Column(width)
    column.add(title.figure())
    column.space(1.2 * body.size)
    blanks = [
        *_blank(say("worksheet.name"), 0, 0.58 * width, design),
        *_blank(say("worksheet.date"), 0.61 * width, width, design),
    ]
    column.add(Figure(width, 2.5 * body.size, blanks))
    styles = [design.style(size) for size in _RULE_SIZES]
    on_one_line = next((each for each in styles if each.width(rules.line) <= width), body)
    column.text(rules.line, on_one_line)
    for sign, rule in rules.by_sign.items():
        beside = [design.style(on_one_line.size, bold=True).at(0, on_one_line.size, sign)]
        column.text(rule, on_one_line, indent=1.8 * on_one_line.size, beside=beside)
    column.add(Figure(width, 0.8 * body.size, []))
    return column.figure()


def _blank(label: str, left: float, right: float, design: Design) -> list[Shape]:
    style = design.style()
    text = style.at(left, style.size, style.shortened(label, 0.7 * (right - left)))
    y = text.y + 2
    return [text, Strokes([(left + text.width + 6, y, right, y)], 0.6)]


def _grid_pages_under(head: Figure, design: Design) -> GridPages:
    edge = Margins.of_sheet(design).outside
    area = Area(head.width, design.paper.height - 2 * edge - head.height)
    if area.height < design.paper.height / 4:
        raise OptionError("the title leaves no room for puzzles on this paper")
    return GridPages(design, area)
