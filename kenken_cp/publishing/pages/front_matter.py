"""The pages that frame a book's puzzles: title, copyright, contents and section openers."""

from collections.abc import Sequence
from typing import NamedTuple

from kenken_cp.core.puzzle import Puzzle
from kenken_cp.drawing.grid import grid_figure
from kenken_cp.drawing.paper import Area
from kenken_cp.drawing.shapes import BLACK, WHITE, Box, Dot, Figure, Shape, faint_rule
from kenken_cp.logic.levels import LEVELS
from kenken_cp.publishing.book_options import BookOptions
from kenken_cp.publishing.contents import Chapter, count_text, level_of
from kenken_cp.publishing.design import Design
from kenken_cp.publishing.pages.column import Column

_SMALLEST_PICTURE_CELL = 24.0
_COMPACT_CONTENTS_WIDTH = 320.0


class ContentsLine(NamedTuple):
    heading: str
    detail: str
    page: int


def title_page(
    options: BookOptions, subtitle: str, picture: Puzzle, area: Area, foot: Figure | None
) -> Figure:
    """The picture is left out where the words need its room."""
    design, (width, height) = options.design, area
    top, bottom = _titled(options.printed_title, width / 10, design, area), Column(design, width)
    top.text(subtitle, design.style(design.body_size + 3, muted=True), centred=True)
    if options.author:
        bottom.text(options.author, design.style(design.body_size + 6), 0.03 * height, centred=True)
    if foot is not None:
        bottom.add(foot)
    figures = [figure for figure in (top.figure(), bottom.figure()) if figure.shapes]
    room = 0.82 * height - sum(figure.height for figure in figures)
    cell = min(room, 0.6 * width) / picture.size
    if cell >= max(_SMALLEST_PICTURE_CELL, 2.5 * design.smallest_type):
        grid = grid_figure(picture, cell, style=design.grid_style)
        figures[1:1] = [grid] if grid.height <= room + 0.06 * height else []
    page = Column(design, width)
    for figure in figures:
        page.add(figure, after=0.055 * height)
    return _lowered([page.figure().shrunk_to(height)], area, 0.5)[0]


def copyright_pages(options: BookOptions, area: Area) -> list[Figure]:
    design, say = options.design, options.design.language.say
    column = Column(design, area.width)
    column.prose(options.printed_title, design.style(8.5, bold=True))
    notice = options.copyright or (options.author and say("book.copyright", holder=options.author))
    isbn = options.isbn and say("book.isbn", isbn=options.isbn)
    for text in filter(None, [notice, isbn, say("book.guarantee")]):
        column.prose(text, design.style(8.5))
    return _lowered(column.pages(area.height), area, 1)


def write_contents(column: Column, lines: Sequence[ContentsLine], compact: bool = False) -> None:
    """A detail goes under its heading, or beside it if `compact` and there is room."""
    design = column.design
    size = 10 if compact else design.body_size + 1
    bold, plain = design.style(size, bold=True), design.style(size)
    muted = design.style(size - 1, muted=True)
    room, tab = column.width - plain.width("00000"), 0.36 * column.width
    padding = (0.25 if compact else 0.6) * plain.size
    for heading, detail, page in lines:
        beside: list[Shape] = [plain.at(column.width, plain.size, str(page)).right_aligned()]
        if compact and detail and bold.width(f"{heading}\u00a0") < tab < room - muted.width(detail):
            beside.append(muted.at(tab, plain.size, detail))
            detail = ""
        words = Column(design, room)
        words.text(heading, bold, beside=beside)
        words.text(detail, muted)
        column.add(words.figure()._replace(width=column.width), padding, stays_with_next=True)
        column.add(Figure(column.width, 0, [faint_rule(0, column.width)]), padding)


def compact_contents(
    lines: Sequence[ContentsLine], options: BookOptions, area: Area
) -> Figure | None:
    """With the seed, for the foot of a handout's title page. None if they would crowd it."""
    design = options.design
    width = area.width if design.large_print else min(_COMPACT_CONTENTS_WIDTH, area.width)
    column = Column(design, width)
    write_contents(column, lines, compact=True)
    column.space(12)
    column.text(options.seed_note, design.style(8.5, muted=True), centred=True)
    return foot if (foot := column.figure()).height <= 0.45 * area.height else None


def opener_pages(chapter: Chapter, above: str, design: Design, area: Area) -> list[Figure]:
    """The chapter's level is shown as so many dots out of five."""
    muted, gap = design.style(design.body_size + 2, muted=True), 0.025 * area.height
    column = Column(design, area.width)
    column.text(above, muted, after=gap / 2, centred=True)
    column.add(_titled(chapter.heading, area.width / 12, design, area).figure(), after=gap)
    if chapter.puzzles:
        column.text(count_text(chapter.puzzles, design.language), muted, gap, centred=True)
    if level := level_of(chapter):
        column.add(_level_dots(level, muted.size), after=gap)
    if chapter.text:
        column.space(gap)
        is_short = len(design.body.lines(chapter.text.replace("\n", " "), area.width)) <= 4
        column.prose(chapter.text, centred=is_short)
    return _lowered(column.pages(area.height), area, 0.35)


def _titled(title: str, largest: float, design: Design, area: Area) -> Column:
    """The title, over a short bar."""
    column, gap, bar = Column(design, area.width), 0.025 * area.height, area.width / 8
    column.title(title, largest, 0.3 * area.height, after=gap)
    column.add(Figure(bar, 3, [Box(0, 0, bar, 3, BLACK)]), after=gap)
    return column


def _level_dots(level: str, size: float) -> Figure:
    radius, pitch = 0.42 * size, 1.4 * size
    dots = [Dot((index + 0.5) * pitch, radius, radius) for index in range(len(LEVELS))]
    holes = [Dot(dot.x, dot.y, radius - 1, WHITE) for dot in dots[LEVELS.index(level) + 1 :]]
    return Figure(pitch * len(LEVELS), 2 * radius, dots + holes)


def _lowered(pages: list[Figure], area: Area, share: float) -> list[Figure]:
    """What takes a single page has this share of the spare room above it."""
    if len(pages) > 1:
        return pages
    return [Figure(*area, [pages[0].at(0, share * (area.height - pages[0].height))])]
