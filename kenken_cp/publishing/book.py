"""Laying out a book: a cover, the rules, the puzzles and their answers."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from kenken_cp.drawing.fonts import BOLD, require_printable, width_of, wrapped
from kenken_cp.drawing.grid import answer_figure, grid_figure
from kenken_cp.drawing.pdf import Page, paper_size, pdf_bytes
from kenken_cp.drawing.shapes import FAINT, MUTED, Figure, Group, Lines, Shape, Text
from kenken_cp.errors import OptionError
from kenken_cp.limits import require_whole
from kenken_cp.logic.levels import LEVELS
from kenken_cp.publishing.contents import DEFAULT_TITLE, Graded
from kenken_cp.publishing.cover import Chapter, cover_shapes
from kenken_cp.publishing.pagination import Area, Sheet, paginate
from kenken_cp.publishing.rules_page import EXAMPLE, rules_shapes
from kenken_cp.version import VERSION

_PER_PAGE = (1, 2, 4, 6)
_LONGEST_TITLE = 200
_FIRST_PUZZLE_PAGE = 3
MARGIN = 42.0
_TOP = 70.0
_BOTTOM = 54.0
_SMALL_PRINT = 8.5
# Cell widths in points: roomy enough for pencil marks, then just enough to read clues, or answers.
_ROOMY_CELL = 30.0
_TIGHT_CELL = 16.0
_ANSWER_CELL = 13.0


@dataclass(frozen=True, kw_only=True)
class BookOptions:
    """Checked when made, so that a mistake shows before any puzzle is generated."""

    title: str = DEFAULT_TITLE
    per_page: int | None = None
    paper: str = "a4"
    seed: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "title", _tidy_title(self.title))
        paper_size(self.paper)
        if self.seed is not None:
            require_whole("seed", self.seed)
        if self.per_page is not None:
            require_whole("per-page", self.per_page)
            if self.per_page not in _PER_PAGE:
                raise OptionError(f"per-page must be 1, 2, 4 or 6, not {self.per_page}")


def _tidy_title(title: str) -> str:
    if not isinstance(title, str) or not title.strip():
        raise OptionError(f"the title must be some text, not {title!r:.40}")
    # The font places a composed letter's accent properly, and a separate accent only roughly.
    title = " ".join(unicodedata.normalize("NFC", title).split())
    if len(title) > _LONGEST_TITLE:
        raise OptionError(f"the title has {len(title)} characters; the limit is {_LONGEST_TITLE}")
    require_printable(title, "the title", BOLD)
    return title


def book_pdf(puzzles: Iterable[Graded], options: BookOptions) -> bytes:
    """The puzzles are put in order of level, then size, then score."""
    return pdf_bytes(book_pages(puzzles, options), options.title)


def book_pages(puzzles: Iterable[Graded], options: BookOptions) -> Iterator[Page]:
    ordered = sorted(puzzles, key=lambda it: (LEVELS.index(it.level), it.puzzle.size, it.score))
    if not ordered:
        raise OptionError("a book needs at least one puzzle")
    return _Book(ordered, options).pages()


class _Book:
    def __init__(self, items: Sequence[Graded], options: BookOptions) -> None:
        self.items = items
        self.options = options
        self.paper = Area(*paper_size(options.paper))
        self.area = Area(self.paper.width - 2 * MARGIN, self.paper.height - _TOP - _BOTTOM)
        sizes = [item.puzzle.size for item in items]
        most, cell = (options.per_page, _TIGHT_CELL) if options.per_page else (4, _ROOMY_CELL)
        self.puzzle_sheets = list(paginate(sizes, self.area, most, cell))
        self.answer_sheets = list(paginate(sizes, self.area, 12, _ANSWER_CELL))
        self.first_answer_page = _FIRST_PUZZLE_PAGE + len(self.puzzle_sheets)
        self.running_title = _shortened(options.title, 0.7 * self.area.width)

    def pages(self) -> Iterator[Page]:
        yield self._cover()
        rules = rules_shapes([item.puzzle for item in self.items], *self.area)
        yield Page(self._framed(rules, 2, "Rules"), "How to play")
        for number, sheet in enumerate(self.puzzle_sheets, _FIRST_PUZZLE_PAGE):
            figure = self._framed(self._grids(sheet, answers=False), number, "Puzzles")
            yield Page(figure, "Puzzles" if number == _FIRST_PUZZLE_PAGE else None)
        for number, sheet in enumerate(self.answer_sheets, self.first_answer_page):
            figure = self._framed(self._grids(sheet, answers=True), number, "Answers")
            yield Page(figure, "Answers" if number == self.first_answer_page else None)

    def _cover(self) -> Page:
        puzzles = [item.puzzle for item in self.items]
        small = [puzzle for puzzle in puzzles if 3 <= puzzle.size <= 6] or [EXAMPLE]
        subtitle = f"{_counted(self.items)}, with answers"
        shapes = cover_shapes(self.options.title, subtitle, small[-1], self._chapters(), self.area)
        if self.options.seed is not None:
            # A seed gives the same book only with the same version of the generator.
            colophon = f"Seed {self.options.seed} · kenken-cp {VERSION}"
            size = min(_SMALL_PRINT, self.area.width / width_of(colophon))
            shapes.append(self._footer(colophon, size))
        return Page(Figure(*self.paper, [Group(MARGIN, _TOP, shapes)]))

    def _chapters(self) -> list[Chapter]:
        page_of = [
            number
            for number, sheet in enumerate(self.puzzle_sheets, _FIRST_PUZZLE_PAGE)
            for _ in sheet.indices
        ]
        chapters = [Chapter("How to play", "", 2)]
        start = 0
        for level, group in groupby(self.items, key=lambda item: item.level):
            items = list(group)
            chapters.append(Chapter(level.capitalize(), _counted(items), page_of[start]))
            start += len(items)
        return [*chapters, Chapter("Answers", "", self.first_answer_page)]

    def _framed(self, content: Sequence[Shape], number: int, part: str) -> Figure:
        width = self.area.width
        frame: list[Shape] = [
            Text(0, -26, self.running_title, _SMALL_PRINT, grey=MUTED),
            Text(width, -26, part, _SMALL_PRINT + 1, font=BOLD).right_aligned(),
            Lines([(0, -19, width, -19)], 0.5, FAINT),
        ]
        shapes = [*frame, *content, self._footer(str(number), _SMALL_PRINT + 1)]
        return Figure(*self.paper, [Group(MARGIN, _TOP, shapes)])

    def _footer(self, text: str, size: float) -> Text:
        return Text(self.area.width / 2, self.area.height + 22, text, size, grey=MUTED).centred()

    def _grids(self, sheet: Sheet, answers: bool) -> list[Shape]:
        slot = sheet.arrangement.slot(self.area)
        shapes: list[Shape] = []
        for place, index in enumerate(sheet.indices):
            puzzle, solution, level, _ = self.items[index]
            cell = sheet.arrangement.cell(self.area, puzzle.size)
            figure = answer_figure(puzzle, cell, solution) if answers else grid_figure(puzzle, cell)
            scale = min(1, slot.height / figure.height)
            width, height = scale * figure.width, scale * figure.height
            if answers:
                caption = [Text(0, height + 14, f"Answer {index + 1}", 9, font=BOLD)]
            else:
                kind = f"{_square(puzzle.size)} · {level.capitalize()}"
                caption = [
                    Text(0, height + 17, f"Puzzle {index + 1}", 11, font=BOLD),
                    Text(max(width, 180), height + 17, kind, 9.5, grey=MUTED).right_aligned(),
                ]
            x, y = sheet.arrangement.origin(self.area, place)
            x, y = x + (slot.width - width) / 2, y + (slot.height - height) * 0.4
            shapes.append(Group(x, y, [Group(0, 0, figure.shapes, scale), *caption]))
        return shapes


def _counted(items: Sequence[Graded]) -> str:
    """For example `12 puzzles, 4×4 to 6×6`."""
    sizes = [item.puzzle.size for item in items]
    extremes = " to ".join(map(_square, sorted({min(sizes), max(sizes)})))
    return f"{len(items)} puzzle{'s' * (len(items) > 1)}, {extremes}"


def _square(size: int) -> str:
    return f"{size}×{size}"


def _shortened(title: str, room: float) -> str:
    first, *rest = wrapped(title, _SMALL_PRINT, room)
    return f"{first} …" if rest else first
