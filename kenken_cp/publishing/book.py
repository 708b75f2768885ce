"""Putting a book together: its parts in order, their page numbers, and their margins."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, count
from pathlib import Path
from typing import NamedTuple

from kenken_cp.core.advice import advice_of
from kenken_cp.core.errors import OptionError
from kenken_cp.drawing.pdf import PdfPage, pdf_bytes
from kenken_cp.drawing.shapes import Figure
from kenken_cp.publishing.book_options import BookOptions
from kenken_cp.publishing.contents import Chapter, count_text, headings, level_of, sizes_text
from kenken_cp.publishing.pages import front_matter
from kenken_cp.publishing.pages.column import Column
from kenken_cp.publishing.pages.front_matter import ContentsLine, Opener
from kenken_cp.publishing.pages.grids import Captioned, Content, GridPages
from kenken_cp.publishing.pages.guide import lessons_for, write_guide
from kenken_cp.publishing.pages.how_to_play import write_examples, write_rules
from kenken_cp.publishing.pages.margins import Margins
from kenken_cp.publishing.printers import least_sizes, require_kdp_length, too_fine
from kenken_cp.publishing.rule_texts import kind_of

_ANSWERS_PER_PAGE = (12, 9, 6, 4, 2)
_COVER_CONTENTS_WIDTH = 320.0


class Part(NamedTuple):
    """The first `display` pages have no running head. With a `heading` it has a bookmark."""

    heading: str | None
    pages: Sequence[Content]
    display: int = 1
    detail: str = ""


class Printed(NamedTuple):
    pdf: bytes
    warnings: list[str]


def laid_out(chapters: Sequence[Chapter], options: BookOptions) -> "Book":
    if not chapters:
        raise OptionError("a book needs at least one puzzle")
    kinds = {kind_of(item.puzzle) for chapter in chapters for item in chapter.puzzles}
    if options.title is None and kinds in ({"killer"}, {"sudoku"}):
        options = replace(options, title=options.design.language.say(f"kinds.{min(kinds)}"))
    # A thicker book needs a wider inside margin, which may make it thicker again.
    margins = Margins.of_book(options.design, 0)
    while True:
        book = Book(chapters, options, margins)
        needed = Margins.of_book(options.design, book.page_count)
        if needed.inside <= margins.inside:
            break
        margins = needed
    if options.printer == "kdp":
        require_kdp_length(book.page_count, options.design.paper, options.stock)
    return book


def require_room(size: int, options: BookOptions) -> None:
    """Refuse a size of grid that the book's pages cannot hold."""
    GridPages(options.design, Margins.of_book(options.design, 0).area).require_room(size)


class Book:
    def __init__(self, chapters: Sequence[Chapter], options: BookOptions, margins: Margins) -> None:
        self.options, self._margins = options, margins
        self._design, self._area = options.design, margins.area
        self._words = options.design.language
        self._say = self._words.say
        self.items = [item for chapter in chapters for item in chapter.puzzles]
        puzzles = count_text(self.items, self._words)
        self.subtitle = options.subtitle or self._say("book.subtitle", puzzles=puzzles)
        self._grid_pages = GridPages(self._design, self._area)
        self._grid_pages.require_room(max(item.puzzle.size for item in self.items))
        first_numbers = accumulate((len(chapter.puzzles) for chapter in chapters), initial=1)
        names = headings(chapters, self._words)
        self.sections = list(map(self._chapter, chapters, names, count(1), first_numbers))
        body = [
            *self._introduction(),
            self._rules(),
            *self._guide(),
            *self.sections,
            self._answers(),
        ]
        # The contents take the same room whatever their page numbers are.
        front = self._front_matter(body, 0)
        front = self._front_matter(body, sum(map(self._length, front)))
        self._parts = [*front, *body]
        self.page_count = sum(map(self._length, self._parts))

    def printed(self) -> Printed:
        """A bound book is measured as it is drawn, since only then is a clue's size known."""
        options, sizes = self.options, []

        def measured(page: PdfPage) -> PdfPage:
            sizes.append(least_sizes(page.figure.shapes))
            return page

        pdf = pdf_bytes(
            map(measured, self.pages()) if options.is_bound else self.pages(),
            options.printed_title,
            author=options.author or "",
            subject=options.subtitle or "",
            language=self._words.code,
        )
        faults = list(too_fine(sizes))
        if faults and options.printer == "kdp":
            raise OptionError(
                f"KDP would refuse this book: {faults[0]}", advice=advice_of(faults[0])
            )
        return Printed(pdf, [*faults, *self._words.warnings()])

    def pages(self) -> Iterator[PdfPage]:
        numbers, title = count(1), self.options.printed_title
        for part in self._parts:
            for index, content in enumerate(part.pages):
                number, shapes = next(numbers), list(content())
                if part.heading is not None:
                    if index >= part.display:
                        shapes[:0] = self._margins.running_head(title, part.heading, number)
                    shapes.append(self._margins.foot(str(number), number))
                bookmark = None if index or self.options.printer else part.heading
                yield PdfPage(self._margins.page(shapes, number), bookmark)
            if self._length(part) > len(part.pages):
                yield PdfPage(self._margins.page([], next(numbers)))

    def _length(self, part: Part) -> int:
        """In a bound book a blank page may follow, so that the next part opens on the right."""
        return len(part.pages) + (self.options.is_bound and len(part.pages) % 2)

    def _front_matter(self, body: Sequence[Part], length: int) -> list[Part]:
        """A handout has its contents on its cover, if they fit."""
        options, area = self.options, self._area
        starts = accumulate(map(self._length, body), initial=length + 1)
        lines = [
            ContentsLine(part.heading or "", part.detail, start)
            for part, start in zip(body, starts, strict=False)
        ]
        has_copyright_page = options.is_bound or options.isbn or options.copyright
        foot = None if has_copyright_page else self._cover_foot(lines)
        puzzles = [item.puzzle for item in self.items]
        picture = min(puzzles, key=lambda puzzle: abs(puzzle.size - 5))
        pages = [front_matter.title_page(options, self.subtitle, picture, area, foot)]
        if foot is not None:
            return [Part(None, _drawn(pages))]
        pages += front_matter.copyright_pages(options, area)
        contents = self._headed(heading := self._say("book.contents"))
        front_matter.write_contents(contents, lines, self._design)
        return [Part(None, _drawn(pages)), Part(heading, _drawn(contents.pages(area.height)))]

    def _cover_foot(self, lines: Sequence[ContentsLine]) -> Figure | None:
        wanted = self._area.width if self._design.large_print else _COVER_CONTENTS_WIDTH
        column = Column(min(wanted, self._area.width))
        front_matter.write_contents(column, lines, self._design, compact=True)
        column.space(12)
        for note in self.options.seed_notes:
            column.text(note, self._design.style(8.5, muted=True), centred=True)
        foot = column.figure()
        return foot if foot.height <= 0.45 * self._area.height else None

    def _headed(self, heading: str) -> Column:
        column = Column(self._area.width)
        front_matter.write_heading(column, heading, self._design)
        return column

    def _introduction(self) -> Iterator[Part]:
        if self.options.introduction:
            column = self._headed(heading := self._say("book.introduction"))
            column.prose(self.options.introduction, self._design.style())
            yield Part(heading, _drawn(column.pages(self._area.height)))

    def _rules(self) -> Part:
        column = self._headed(heading := self._say("rules.heading"))
        puzzles = [item.puzzle for item in self.items]
        write_rules(column, puzzles, self._design)
        write_examples(column, puzzles, self._design)
        return Part(heading, _drawn(column.pages(self._area.height)))

    def _guide(self) -> Iterator[Part]:
        """Its sentences are those of the hints, which a user's language does not have."""
        if self.options.guide and not isinstance(self.options.language, Path):
            column = self._headed(heading := self._say("techniques.heading"))
            write_guide(column, lessons_for(self.items, self._words.code), self._design)
            yield Part(heading, _drawn(column.pages(self._area.height)))

    def _chapter(self, chapter: Chapter, heading: str, place: int, first_number: int) -> Part:
        grids = [
            Captioned(
                self._say("grid.puzzle", number=number),
                item.puzzle,
                detail=f"{sizes_text([item], self._words)} · {self._say(f'levels.{item.level}')}",
            )
            for number, item in enumerate(chapter.puzzles, first_number)
        ]
        pages = self._grid_pages.of_puzzles(grids, chapter.per_page or self.options.per_page)
        detail = count_text(chapter.puzzles, self._words)
        above = self._say("book.section", number=place)
        opener = Opener(heading, above, detail, level_of(chapter), chapter.text)
        return self._opened(opener, pages)

    def _answers(self) -> Part:
        grids = [
            Captioned(self._say("grid.answer", number=number), item.puzzle, item.solution)
            for number, item in enumerate(self.items, 1)
        ]
        pages = self._grid_pages.of_answers(grids, _ANSWERS_PER_PAGE)
        return self._opened(Opener(self._say("book.answers")), pages)

    def _opened(self, opener: Opener, pages: Sequence[Content]) -> Part:
        """A handout spends no page on an opener that has nothing of the author's to say."""
        opening = []
        if self.options.is_bound or opener.text:
            opening = _drawn(front_matter.opener_pages(opener, self._design, self._area))
        return Part(opener.heading, [*opening, *pages], min(len(opening), 1), opener.detail)


def _drawn(figures: Iterable[Figure]) -> list[Content]:
    def content(figure: Figure) -> Content:
        return lambda: figure.shapes

    return [content(figure) for figure in figures]
