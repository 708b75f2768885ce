"""Putting a book together: its parts in order, their page numbers, and their margins."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain, count, islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from kenken_cp.core.advice import advice_of
from kenken_cp.core.errors import OptionError
from kenken_cp.drawing.pdf import PdfPage, pdf_bytes
from kenken_cp.drawing.shapes import Figure
from kenken_cp.publishing.book_options import BookOptions
from kenken_cp.publishing.contents import Chapter, count_text, with_headings
from kenken_cp.publishing.pages import front_matter
from kenken_cp.publishing.pages.column import Column
from kenken_cp.publishing.pages.grid_pages import Captioned, DrawPage, GridPages
from kenken_cp.publishing.pages.guide import write_guide
from kenken_cp.publishing.pages.how_to_play import write_rules
from kenken_cp.publishing.pages.margins import Margins
from kenken_cp.publishing.printers import least_sizes, require_kdp_length, too_fine
from kenken_cp.publishing.rule_texts import kind_of

Matter = TypeVar("Matter")

_ANSWERS_PER_PAGE = (12, 9, 6, 4, 2)


class Part(NamedTuple):
    """Pages of words, and then of grids. Without a `heading`, they have no head or number."""

    heading: str
    written: Sequence[Figure]
    grids: Sequence[DrawPage] = ()
    detail: str = ""


def require_room(size: int, options: BookOptions) -> None:
    """Refuse a size of grid that the book's pages cannot hold."""
    GridPages(options.design, Margins(options.design, 0).area).require_room(size)


class Book:
    """`warnings` grows as its pages and its cover are printed."""

    def __init__(self, chapters: Sequence[Chapter], options: BookOptions) -> None:
        if not chapters:
            raise OptionError("a book needs at least one puzzle")
        self.items = [item for chapter in chapters for item in chapter.puzzles]
        kinds = {kind_of(item.puzzle) for item in self.items}
        if options.title is None and kinds in ({"killer"}, {"sudoku"}):
            options = replace(options, title=options.design.language.say(f"kinds.{min(kinds)}"))
        self.options, self._design, self._words = options, options.design, options.design.language
        self.warnings: list[str] = []
        self.chapters = with_headings(chapters, self._words)
        puzzles = count_text(self.items, self._words)
        self.subtitle = options.subtitle or self._words.say("book.subtitle", puzzles=puzzles)
        self._lay_out(Margins(self._design, 0))
        if options.printer == "kdp":
            require_kdp_length(self.page_count, self._design.paper, options.stock)

    def pdf(self) -> bytes:
        """A bound book is measured as it is drawn, since only then is a clue's size known."""
        options, sizes = self.options, []

        def measured(page: PdfPage) -> PdfPage:
            sizes.append(least_sizes(page.figure.shapes))
            return page

        pages = map(measured, self.pages()) if options.is_bound else self.pages()
        title, author, subject = options.printed_title, options.author, options.subtitle
        pdf = pdf_bytes(pages, title, self._words.code, author or "", subject or "")
        for fault in too_fine(sizes):
            if options.printer == "kdp":
                raise OptionError(f"KDP would refuse this book: {fault}", advice=advice_of(fault))
            self.warnings.append(fault)
        return pdf

    def pages(self) -> Iterator[PdfPage]:
        numbers, title = count(1), self.options.printed_title
        for part in self._parts:
            written = (page.shapes for page in part.written)
            for index, content in enumerate(chain(written, (draw() for draw in part.grids))):
                number, shapes = next(numbers), list(content)
                if part.heading:
                    if index or not part.written:  # a part's first page of words is its own head
                        shapes[:0] = self._margins.running_head(title, part.heading, number)
                    shapes.append(self._margins.foot(str(number), number))
                bookmark = None if index or self.options.printer else part.heading
                yield PdfPage(self._margins.page(shapes, number), bookmark)
            if self.options.is_bound and number % 2:
                yield PdfPage(self._margins.page([], next(numbers)))

    def _length(self, part: Part) -> int:
        """In a bound book a blank page may follow, so that the next part opens on the right."""
        length = len(part.written) + len(part.grids)
        return length + (self.options.is_bound and length % 2)

    def _lay_out(self, margins: Margins) -> None:
        self._margins, self._area = margins, margins.area
        body = [*self._explanations(), *self._puzzles_and_answers()]
        # The contents take the same room whatever their page numbers are.
        front = self._front_matter(body, 0)
        self._parts = self._front_matter(body, sum(map(self._length, front))) + body
        self.page_count = sum(map(self._length, self._parts))
        # A thicker book needs a wider inside margin, which may make it thicker again.
        if (needed := Margins(self._design, self.page_count)).inside > margins.inside:
            self._lay_out(needed)

    def _front_matter(self, body: Sequence[Part], length: int) -> list[Part]:
        """A handout has its contents on its title page, if they fit."""
        options, area = self.options, self._area
        starts = accumulate(map(self._length, body), initial=length + 1)
        lines = [
            front_matter.ContentsLine(part.heading, part.detail, start)
            for part, start in zip(body, starts, strict=False)
        ]
        has_copyright_page = options.is_bound or options.isbn or options.copyright
        foot = None if has_copyright_page else front_matter.compact_contents(lines, options, area)
        picture = min(self.items, key=lambda item: abs(item.puzzle.size - 5)).puzzle
        pages = [front_matter.title_page(options, self.subtitle, picture, area, foot)]
        if foot is not None:
            return [Part("", pages)]
        pages += front_matter.copyright_pages(options, area)
        return [Part("", pages), self._written("book.contents", front_matter.write_contents, lines)]

    def _explanations(self) -> Iterator[Part]:
        if self.options.introduction:
            yield self._written("book.introduction", Column.prose, self.options.introduction)
        yield self._written("rules.heading", write_rules, [item.puzzle for item in self.items])
        # The guide's sentences are those of the hints, which a user's language does not have.
        if self.options.guide and not isinstance(self.options.language, Path):
            yield self._written("techniques.heading", write_guide, self.items)

    def _puzzles_and_answers(self) -> Iterator[Part]:
        say, grid_pages = self._words.say, GridPages(self._design, self._area)
        grid_pages.require_room(max(item.puzzle.size for item in self.items))
        puzzles, answers = [], []
        for number, (puzzle, solution, level, *_) in enumerate(self.items, 1):
            detail = f"{puzzle.size}×{puzzle.size} · {say(f'levels.{level}')}"
            puzzles.append(Captioned(say("grid.puzzle", number=number), puzzle, detail=detail))
            answers.append(Captioned(say("grid.answer", number=number), puzzle, solution))
        waiting = iter(puzzles)
        for number, chapter in enumerate(self.chapters, 1):
            grids = list(islice(waiting, len(chapter.puzzles)))
            pages = grid_pages.of_puzzles(grids, chapter.per_page or self.options.per_page)
            opener = self._opener(chapter, above=say("book.section", number=number))
            yield Part(chapter.heading, opener, pages, count_text(chapter.puzzles, self._words))
        heading, pages = say("book.answers"), grid_pages.of_answers(answers, _ANSWERS_PER_PAGE)
        yield Part(heading, self._opener(Chapter((), heading)), pages)

    def _written(self, key: str, write: Callable[[Column, Matter], None], matter: Matter) -> Part:
        """The pages on which `write` sets the matter, under the heading that has this key."""
        heading, column = self._words.say(key), Column(self._design, self._area.width)
        style = self._design.style(2 * self._design.body_size, bold=True)
        column.text(heading, style, after=0.7 * style.size, stays_with_next=True)
        write(column, matter)
        return Part(heading, column.pages(self._area.height))

    def _opener(self, chapter: Chapter, above: str = "") -> list[Figure]:
        """A handout spends no page on an opener that has nothing of the author's to say."""
        if not (self.options.is_bound or chapter.text):
            return []
        return front_matter.opener_pages(chapter, above, self._design, self._area)
