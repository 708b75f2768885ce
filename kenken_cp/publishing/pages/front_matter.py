"""The pages that frame a book's puzzles: title, copyright, contents and section openers."""

from collections.abc import Sequence
from typing import NamedTuple

from kenken_cp.core.puzzle import Puzzle
from kenken_cp.drawing.grid import grid_figure
from kenken_cp.drawing.paper import Area
from kenken_cp.drawing.shapes import (
    BLACK,
    FAINT,
    PRINTABLE_LINE,
    WHITE,
    Box,
    Dot,
    Figure,
    Group,
    Ink,
    Shape,
    Strokes,
)
from kenken_cp.logic.levels import LEVELS
from kenken_cp.publishing.book_options import BookOptions
from kenken_cp.publishing.design import Design, TextStyle
from kenken_cp.publishing.pages.column import Column, line_height, shrunk_to

_SMALLEST_TITLE = 10
_SMALLEST_PICTURE_CELL = 24.0


class ContentsLine(NamedTuple):
    heading: str
    detail: str
    page: int


def title_page(
    options: BookOptions, subtitle: str, picture: Puzzle, area: Area, foot: Figure | None = None
) -> Figure:
    """The picture is left out where the words need its room."""
    design, width = options.design, area.width
    top = Column(width)
    write_title(top, options.printed_title, design, Area(width, 0.3 * area.height), width / 10)
    top.space(0.025 * area.height)
    top.add(_bar(width), centred=True)
    top.space(0.025 * area.height)
    top.text(subtitle, design.style(design.body_size + 3, muted=True), centred=True)
    bottom = Column(width)
    if options.author:
        bottom.text(options.author, design.style(design.body_size + 6), centred=True)
        bottom.space(0.03 * area.height)
    if foot is not None:
        bottom.add(foot, centred=True)
    figures = [figure for figure in (top.figure(), bottom.figure()) if figure.shapes]
    room = 0.82 * area.height - sum(figure.height for figure in figures)
    cell = min(room, 0.6 * width) / picture.size
    if cell >= max(_SMALLEST_PICTURE_CELL, 2.5 * design.smallest_type):
        grid = grid_figure(picture, cell, style=design.grid_style)
        figures[1:1] = [grid] if grid.height <= room + 0.06 * area.height else []
    page = Column(width)
    for figure in figures:
        page.add(figure, centred=True)
        page.space(0.055 * area.height)
    return _lowered(page.figure(), area, 0.5)


def copyright_pages(options: BookOptions, area: Area) -> list[Figure]:
    design, say = options.design, options.design.language.say
    small = design.style(8.5)
    column = Column(area.width)
    column.prose(options.printed_title, design.style(8.5, bold=True))
    notice = options.copyright or (options.author and say("book.copyright", holder=options.author))
    isbn = options.isbn and say("book.isbn", isbn=options.isbn)
    for text in filter(None, [notice, isbn, say("book.guarantee")]):
        column.prose(text, small)
    pages = column.pages(area.height)
    return pages if len(pages) > 1 else [_lowered(pages[0], area, 1)]


def write_heading(column: Column, heading: str, design: Design) -> None:
    style = design.style(2 * design.body_size, bold=True)
    column.text(heading, style, stays_with_next=True)
    column.space(0.7 * style.size)


def write_contents(
    column: Column, lines: Sequence[ContentsLine], design: Design, compact: bool = False
) -> None:
    """A detail goes under its heading, or beside it if `compact` and there is room."""
    size = 10 if compact else design.body_size + 1
    bold, plain = design.style(size, bold=True), design.style(size)
    muted = design.style(size - 1, muted=True)
    room, tab = column.width - plain.width("00000"), 0.36 * column.width
    padding = (0.25 if compact else 0.6) * plain.size
    for heading, detail, page in lines:
        beside: list[Shape] = [plain.at(column.width, plain.size, str(page)).right_aligned()]
        if compact and detail and bold.width(f"{heading} ") < tab < room - muted.width(detail):
            beside.append(muted.at(tab, plain.size, detail))
            detail = ""
        words = Column(room)
        words.text(heading, bold, beside=beside)
        if detail:
            words.text(detail, muted)
        column.add(words.figure(), stays_with_next=True)
        column.space(padding)
        column.add(
            Figure(column.width, 0, [Strokes([(0, 0, column.width, 0)], PRINTABLE_LINE, FAINT)])
        )
        column.space(padding)


class Opener(NamedTuple):
    """What opens a section. Its `level` is shown as so many dots out of five."""

    heading: str
    above: str = ""
    detail: str = ""
    level: str | None = None
    text: str | None = None


def opener_pages(opener: Opener, design: Design, area: Area) -> list[Figure]:
    column, muted = Column(area.width), design.style(design.body_size + 2, muted=True)
    gap = 0.025 * area.height
    if opener.above:
        column.text(opener.above, muted, centred=True)
        column.space(gap / 2)
    room = Area(area.width, 0.3 * area.height)
    write_title(column, opener.heading, design, room, area.width / 12)
    column.space(gap)
    column.add(_bar(area.width), centred=True)
    column.space(gap)
    if opener.detail:
        column.text(opener.detail, muted, centred=True)
    if opener.level is not None:
        column.space(gap)
        column.add(_level_dots(opener.level, muted.size), centred=True)
    if opener.text:
        column.space(2 * gap)
        is_short = len(design.style().lines(opener.text.replace("\n", " "), area.width)) <= 4
        column.prose(opener.text, design.style(), centred=is_short)
    pages = column.pages(area.height)
    return pages if len(pages) > 1 else [_lowered(pages[0], area, 0.35)]


def write_title(
    column: Column, title: str, design: Design, room: Area, largest: float, ink: Ink = BLACK
) -> None:
    """In the largest type that fits, and breaks no word if that can be helped."""

    def fits(style: TextStyle) -> bool:
        return len(style.lines(title, room.width)) * line_height(style) <= room.height

    sizes = range(round(max(largest, _SMALLEST_TITLE)), _SMALLEST_TITLE - 1, -1)
    styles = [design.style(size, bold=True)._replace(ink=ink) for size in sizes]
    fitting = list(filter(fits, styles)) or styles[-1:]
    unbroken = (each for each in fitting if each.widest_word(title) <= room.width)
    column.text(title, next(unbroken, fitting[0]), centred=True)


def _bar(page_width: float) -> Figure:
    return Figure(page_width / 8, 3, [Box(0, 0, page_width / 8, 3, BLACK)])


def _level_dots(level: str, size: float) -> Figure:
    radius, pitch = 0.42 * size, 1.4 * size
    shapes: list[Shape] = []
    for index in range(len(LEVELS)):
        shapes.append(dot := Dot((index + 0.5) * pitch, radius, radius))
        if index > LEVELS.index(level):
            shapes.append(dot._replace(radius=radius - 1, ink=WHITE))
    return Figure(pitch * len(LEVELS), 2 * radius, shapes)


def _lowered(figure: Figure, area: Area, share: float) -> Figure:
    """With this share of the spare room above it."""
    figure = shrunk_to(figure, area.height)
    return Figure(*area, [Group(0, share * (area.height - figure.height), figure.shapes)])
