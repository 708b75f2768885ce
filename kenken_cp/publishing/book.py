"""Putting a book together: its parts in order, their page numbers, and their margins."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, count
from typing import NamedTuple

from kenken_cp.core.errors import OptionError
from kenken_cp.drawing.pdf import PdfPage, pdf_bytes
from kenken_cp.drawing.shapes import Figure
from kenken_cp.publishing.book_options import BookOptions
from kenken_cp.publishing.contents import Chapter, Graded, chapters_by_level
from kenken_cp.publishing.pages import front_matter
from kenken_cp.publishing.pages.column import Column
from kenken_cp.publishing.pages.front_matter import ContentsLine, Opener
from kenken_cp.publishing.pages.grids import Captioned, Content, GridPages
from kenken_cp.publishing.pages.how_to_play import write_examples, write_rules
from kenken_cp.publishing.pages.margins import Margins

_ANSWERS_PER_PAGE = (12, 9, 6, 4, 2)
_COVER_CONTENTS_WIDTH = 320.0


class _Part(NamedTuple):
    """The first `display` pages have no running head. With a `heading` it has a bookmark."""

    heading: str | None
    pages: Sequence[Content]
    display: int = 1
    detail: str = ""


def book_pdf(puzzles: Iterable[Graded], options: BookOptions) -> bytes:
    """With a chapter for each level, in order of size and then score."""
    return chapters_pdf(chapters_by_level(puzzles), options)


def chapters_pdf(chapters: Sequence[Chapter], options: BookOptions) -> bytes:
    return pdf_bytes(
        book_pages(chapters, options),
        options.printed_title,
        author=options.author or "",
        subject=options.subtitle or "",
        language=options.design.language.code,
    )


def book_pages(chapters: Sequence[Chapter], options: BookOptions) -> Iterator[PdfPage]:
    if not chapters:
        raise OptionError("a book needs at least one puzzle")
    # A thicker book needs a wider inside margin, which may make it thicker again.
    margins = Margins.of_book(options.design, 0)
    while True:
        book = _Book(chapters, options, margins)
        needed = Margins.of_book(options.design, book.page_count)
        if needed.inside <= margins.inside:
            return book.pages()
        margins = needed


def require_room(size: int, options: BookOptions) -> None:
    """Refuse a size of grid that the book's pages cannot hold."""
    GridPages(options.design, Margins.of_book(options.design, 0).area).require_room(size)


class _Book:
    def __init__(self, chapters: Sequence[Chapter], options: BookOptions, margins: Margins) -> None:
        self._options, self._margins = options, margins
        self._design, self._area = options.design, margins.area
        self._say = options.design.language.say
        self._items = [item for chapter in chapters for item in chapter.puzzles]
        self._grid_pages = GridPages(self._design, self._area)
        self._grid_pages.require_room(max(item.puzzle.size for item in self._items))
        first_numbers = accumulate((len(chapter.puzzles) for chapter in chapters), initial=1)
        body = [
            *self._introduction(),
            self._rules(),
            *map(self._chapter, chapters, count(1), first_numbers),
            self._answers(),
        ]
        # The contents take the same room whatever their page numbers are.
        front = self._front_matter(body, 0)
        front = self._front_matter(body, sum(map(self._length, front)))
        self._parts = [*front, *body]
        self.page_count = sum(map(self._length, self._parts))

    def pages(self) -> Iterator[PdfPage]:
        numbers, title = count(1), self._options.printed_title
        for part in self._parts:
            for index, content in enumerate(part.pages):
                number, shapes = next(numbers), list(content())
                if part.heading is not None:
                    if index >= part.display:
                        shapes[:0] = self._margins.running_head(title, part.heading, number)
                    shapes.append(self._margins.foot(str(number), number))
                yield PdfPage(self._margins.page(shapes, number), None if index else part.heading)
            if self._length(part) > len(part.pages):
                yield PdfPage(self._margins.page([], next(numbers)))

    def _length(self, part: _Part) -> int:
        """In a bound book a blank page may follow, so that the next part opens on the right."""
        return len(part.pages) + (self._options.is_bound and len(part.pages) % 2)

    def _front_matter(self, body: Sequence[_Part], length: int) -> list[_Part]:
        """A handout has its contents on its cover, if they fit."""
        options, area = self._options, self._area
        starts = accumulate(map(self._length, body), initial=length + 1)
        lines = [
            ContentsLine(part.heading or "", part.detail, start)
            for part, start in zip(body, starts, strict=False)
        ]
        has_copyright_page = options.is_bound or options.isbn or options.copyright
        foot = None if has_copyright_page else self._cover_foot(lines)
        subtitle = options.subtitle or self._say(
            "book.subtitle", puzzles=self._counted(self._items)
        )
        puzzles = [item.puzzle for item in self._items]
        picture = min(puzzles, key=lambda puzzle: abs(puzzle.size - 5))
        pages = [front_matter.title_page(options, subtitle, picture, area, foot)]
        if foot is not None:
            return [_Part(None, _drawn(pages))]
        pages += front_matter.copyright_pages(options, area)
        contents = self._headed(heading := self._say("book.contents"))
        front_matter.write_contents(contents, lines, self._design)
        return [_Part(None, _drawn(pages)), _Part(heading, _drawn(contents.pages(area.height)))]

    def _cover_foot(self, lines: Sequence[ContentsLine]) -> Figure | None:
        wanted = self._area.width if self._design.large_print else _COVER_CONTENTS_WIDTH
        column = Column(min(wanted, self._area.width))
        front_matter.write_contents(column, lines, self._design, compact=True)
        column.space(12)
        for note in self._options.seed_notes:
            column.text(note, self._design.style(8.5, muted=True), centred=True)
        foot = column.figure()
        return foot if foot.height <= 0.45 * self._area.height else None

    def _headed(self, heading: str) -> Column:
        column = Column(self._area.width)
        front_matter.write_heading(column, heading, self._design)
        return column

    def _introduction(self) -> Iterator[_Part]:
        if self._options.introduction:
            column = self._headed(heading := self._say("book.introduction"))
            column.prose(self._options.introduction, self._design.style())
            yield _Part(heading, _drawn(column.pages(self._area.height)))

    def _rules(self) -> _Part:
        column = self._headed(heading := self._say("rules.heading"))
        puzzles = [item.puzzle for item in self._items]
        write_rules(column, puzzles, self._design)
        write_examples(column, puzzles, self._design)
        return _Part(heading, _drawn(column.pages(self._area.height)))

    def _chapter(self, chapter: Chapter, place: int, first_number: int) -> _Part:
        grids = [
            Captioned(
                self._say("grid.puzzle", number=number),
                item.puzzle,
                detail=f"{_square(item.puzzle.size)} · {self._say(f'levels.{item.level}')}",
            )
            for number, item in enumerate(chapter.puzzles, first_number)
        ]
        pages = self._grid_pages.of_puzzles(grids, chapter.per_page or self._options.per_page)
        levels = {item.level for item in chapter.puzzles}
        level = levels.pop() if len(levels) == 1 else None
        heading = chapter.heading or self._say(f"levels.{level}" if level else "book.mixed_levels")
        above = self._say("book.section", number=place)
        opener = Opener(heading, above, self._counted(chapter.puzzles), level, chapter.text)
        return self._opened(opener, pages)

    def _answers(self) -> _Part:
        grids = [
            Captioned(self._say("grid.answer", number=number), item.puzzle, item.solution)
            for number, item in enumerate(self._items, 1)
        ]
        pages = self._grid_pages.of_answers(grids, _ANSWERS_PER_PAGE)
        return self._opened(Opener(self._say("book.answers")), pages)

    def _opened(self, opener: Opener, pages: Sequence[Content]) -> _Part:
        """A handout spends no page on an opener that has nothing of the author's to say."""
        opening = []
        if self._options.is_bound or opener.text:
            opening = _drawn(front_matter.opener_pages(opener, self._design, self._area))
        return _Part(opener.heading, [*opening, *pages], min(len(opening), 1), opener.detail)

    def _counted(self, items: Sequence[Graded]) -> str:
        """For example `12 puzzles, 4×4 to 6×6`."""
        sizes = sorted({item.puzzle.size for item in items})
        extremes = _square(sizes[0])
        if len(sizes) > 1:
            extremes = self._say("grid.run", first=extremes, last=_square(sizes[-1]))
        key = "book.puzzles" if len(items) > 1 else "book.one_puzzle"
        return self._say(key, count=len(items), sizes=extremes)


def _drawn(figures: Iterable[Figure]) -> list[Content]:
    def content(figure: Figure) -> Content:
        return lambda: figure.shapes

    return [content(figure) for figure in figures]


def _square(size: int) -> str:
    return f"{size}×{size}"
