"""One-page sheets for a class, all different, and their key."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import chain
from typing import Annotated, Any

from kenken_cp.core.advice import Advice
from kenken_cp.core.declared_options import Option
from kenken_cp.core.errors import OptionError
from kenken_cp.core.limits import require_solving_size, require_whole
from kenken_cp.core.operators import OPERATORS, Op
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.drawing.paper import Area
from kenken_cp.drawing.pdf import PdfPage, pdf_bytes
from kenken_cp.drawing.shapes import Figure, Group, Shape, Strokes
from kenken_cp.publishing import rule_texts
from kenken_cp.publishing.design import Design, PrintOptions
from kenken_cp.publishing.pages.column import Column
from kenken_cp.publishing.pages.grids import Captioned, GridPages
from kenken_cp.publishing.pages.margins import Margins
from kenken_cp.publishing.sections import Section, class_section, implied_size, require_few_enough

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

    def fitted_to(self, puzzles: Sequence[Puzzle]) -> "WorksheetOptions":
        """With fewer to a sheet, if the rules of these puzzles leave no room for the default."""
        pages = self._grid_pages(_rules(puzzles, self.design))
        if self.per_page or pages.can_share(puzzles, self.puzzles_per_sheet):
            return self
        return replace(self, per_page=2 if pages.can_share(puzzles, 2) else 1)

    def _grid_pages(self, rules: Sequence[str] = ()) -> GridPages:
        """Before there are puzzles to take the rules from, the most general one stands in."""
        say = self.design.language.say
        rule = f"{say('worksheet.lines', digits=self.size)} {say('worksheet.cages')}"
        return _grid_pages_under(
            _head(self, self.sheets, rules or [rule], "W" * _CODE_LENGTH), self.design
        )


def worksheet_size(size: int | None, generator_options: Mapping[str, Any]) -> int:
    if size is None and (size := implied_size(generator_options)) is None:
        raise OptionError("the size is missing", advice=(Advice("set the number of rows", "size"),))
    return size


def worksheet_pdf(
    puzzles: Sequence[Puzzle], options: WorksheetOptions, with_key: bool = False
) -> bytes:
    """The puzzles have their only solutions stored."""
    key = _key_pages(puzzles, options) if with_key else ()
    return _pdf(chain(sheet_pages(puzzles, options), key), options.printed_title, options)


def key_pdf(puzzles: Sequence[Puzzle], options: WorksheetOptions) -> bytes:
    title = f"{options.printed_title} · {options.design.language.say('worksheet.key')}"
    return _pdf(_key_pages(puzzles, options), title, options)


def set_code(puzzles: Sequence[Puzzle], options: WorksheetOptions) -> str:
    """Printed on the sheets and on their key, so that a key cannot pass for another set's."""
    printed = options.puzzles_per_sheet, [(puzzle.cages, puzzle.solution) for puzzle in puzzles]
    digest = sha256(repr(printed).encode()).digest()
    return "".join(_CODE_SYMBOLS[byte % len(_CODE_SYMBOLS)] for byte in digest[:_CODE_LENGTH])


def _code_text(code: str, design: Design) -> str:
    return design.language.aside("sets.code", code=code) or code


def _pdf(pages: Iterator[PdfPage], title: str, options: WorksheetOptions) -> bytes:
    return pdf_bytes(pages, title, language=options.design.language.code)


def sheet_pages(puzzles: Sequence[Puzzle], options: WorksheetOptions) -> Iterator[PdfPage]:
    design, per_sheet = options.design, options.puzzles_per_sheet
    say, edge = design.language.say, Margins.of_sheet(design).outside
    rules, code = _rules(puzzles, design), set_code(puzzles, options)
    for sheet, start in enumerate(range(0, len(puzzles), per_sheet), 1):
        grids = [
            Captioned(say("grid.puzzle", number=number) if per_sheet > 1 else "", puzzle)
            for number, puzzle in enumerate(puzzles[start : start + per_sheet], 1)
        ]
        head = _head(options, sheet, rules, code)
        below = Group(0, head.height, _grid_pages_under(head, design).one_page(grids, per_sheet))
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
    coded = f"{_code_text(set_code(puzzles, options), design)} · {heading}"
    for index, content in enumerate(GridPages(design, margins.area).of_answers(grids, capacities)):
        # Every page is laid out as a right-hand one, since a key is not bound.
        shapes = [*margins.running_head(options.printed_title, coded, 1), *content()]
        shapes += [margins.foot(note, 1) for note in options.seed_notes]
        yield PdfPage(margins.page(shapes, 1), None if index else heading)


def _rules(puzzles: Sequence[Puzzle], design: Design) -> list[str]:
    """One line, and another for each rule that a class would not know."""
    words, sets = design.language, {puzzle.digits for puzzle in puzzles}
    line = words.say("worksheet.lines", digits=words.notes.listed(puzzles[0].digits))
    if len(sets) > 1:
        line = f"{rule_texts.digits_rule(sets, words)} {words.say('rules.lines')}"
    if all(rule_texts.kind_of(puzzle) != "cages" for puzzle in puzzles):
        return [line, *rule_texts.unfamiliar_rules(puzzles, words)]
    operators = rule_texts.operators_in(rule_texts.signed_cages(puzzles))
    cage_rule = words.say("worksheet.cages")
    if Op.HIDDEN in operators:
        cage_rule = words.say("worksheet.hidden", signs=rule_texts.hidden_signs())
    elif len(operators) == 1:
        cage_rule = words.phrases.get(f"worksheet.only.{OPERATORS[operators[0]].name}", cage_rule)
    return [f"{line} {cage_rule}", *rule_texts.unfamiliar_rules(puzzles, words, hidden=False)]


def _head(options: WorksheetOptions, sheet: int, rules: Sequence[str], code: str) -> Figure:
    """The title, the sheet's number and set, the lines for name and date, and the rules."""
    design, width = options.design, Margins.of_sheet(options.design).area.width
    say, body = design.language.say, design.style()
    bold = design.style(design.body_size + 2, bold=True)
    number = bold.at(width, 0, say("worksheet.sheet", number=sheet)).right_aligned()
    small = design.style(8.5, muted=True)
    set_name = small.at(width, 0, _code_text(code, design)).right_aligned()
    last_number = bold.width(say("worksheet.sheet", number=options.sheets))
    title = Column(width - max(last_number, set_name.width) - bold.size)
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
    on_one_line = next((each for each in styles if each.width(rules[0]) <= width), body)
    column.text(rules[0], on_one_line)
    for rule in rules[1:]:
        column.text(rule, on_one_line)
    column.add(Figure(width, 0.8 * body.size, []))
    head = column.figure()
    return head._replace(shapes=[*head.shapes, set_name._replace(y=style.size + 1.25 * small.size)])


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
