"""A bound book's PDF, measured as a printer would measure it."""

from collections import namedtuple

import pytest

from kenken_cp import OptionError
from kenken_cp.drawing.paper import paper_size
from kenken_cp.publishing.book import Book
from kenken_cp.publishing.book_options import BookOptions
from kenken_cp.publishing.contents import Chapter, Graded
from kenken_cp.publishing.printers import require_kdp_length
from tests.drawing.ink import striped
from tests.drawing.samples import DIAGONAL, KILLER, PARTLY_CAGED, SOLUTION
from tests.publishing.reading_back import (
    ink_margins,
    item,
    line_widths,
    needs_poppler,
    page_words,
    reader,
    type_sizes,
)

Printed = namedtuple("Printed", ["pdf", "warnings"])

VARIED = [
    Chapter([item(9, seed) for seed in range(4)], per_page=6),
    Chapter([Graded(*striped(6, 123456), "hard")] * 3, per_page=4),
    Chapter([Graded(each, SOLUTION, "easy") for each in (KILLER, DIAGONAL, PARTLY_CAGED)]),
    Chapter([item(3)] * 6, per_page=1),
]
TOO_FINE = Chapter([Graded(*striped(30, 870), "hard")])


def printed(chapters, guide=False, **options):
    book = Book(chapters, BookOptions(guide=guide, **options))
    return Printed(book.pdf(), book.warnings)


@pytest.mark.slow
@pytest.mark.parametrize(
    "options", [{"printer": "kdp", "paper": "4x6", "guide": True}, {"paper": "6x9"}]
)
def test_no_line_is_too_thin_and_no_type_too_small(options):
    pdf, warnings = printed(VARIED, **options)
    book = reader(pdf)
    assert min(size for page in book.pages for _, size in type_sizes(page)) >= 7
    assert min(width for page in book.pages for width in line_widths(page)) >= 0.75
    assert warnings == []
    assert bool(book.outline) == ("printer" not in options)


def test_long_clues_take_more_pages_rather_than_smaller_type():
    chapter = Chapter([Graded(*striped(5, 10**15), "hard")] * 2, per_page=4)
    assert printed([chapter], paper="6x9").warnings == []


def test_what_cannot_be_kept_is_a_warning_or_for_kdp_a_refusal():
    (warning,) = printed([TOO_FINE], paper="5x8").warnings
    assert "type goes down to 2." in warning
    assert not printed([TOO_FINE], paper="5x8", bound=False).warnings
    with pytest.raises(OptionError, match=r"KDP would refuse .* 7 pt; to give it more room"):
        printed([*VARIED, TOO_FINE], paper="5x8", printer="KDP")


@needs_poppler
@pytest.mark.slow
def test_ingramspark_has_half_an_inch_clear_on_every_side():
    pdf, _ = printed(VARIED[2:3], paper="5x8", printer="ingramspark", title="Énigmes")
    margins = [ink_margins(pdf, number) for number in range(1, len(reader(pdf).pages) + 1)]
    assert min(map(min, filter(None, margins))) >= 0.5


def test_a_book_too_thin_for_kdp_is_refused_with_what_to_change():
    with pytest.raises(OptionError, match=r"at least 24 pages, and this book has \d+: add puzzles"):
        printed(VARIED[2:3], printer="kdp")


@pytest.mark.parametrize(
    ("paper", "stock", "most"),
    [("6x9", "white", 828), ("6x9", "cream", 776), ("a4", "white", 780), ("letter", "cream", 550)],
)
def test_the_most_pages_depend_on_the_paper(paper, stock, most):
    require_kdp_length(most, paper_size(paper), stock)
    with pytest.raises(OptionError, match=f"at most {most} pages"):
        require_kdp_length(most + 2, paper_size(paper), stock)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"printer": "lulu"}, "kdp or ingramspark"),
        ({"printer": "kdp", "paper": "9x12"}, "from 4x6 to 8.5x11.69 inches"),
        ({"printer": "kdp", "bound": False}, "must be bound"),
        ({"stock": "ivory"}, "white or cream"),
        ({"colour": "#12"}, "colour must be"),
        ({"colour": 3}, "colour must be"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(OptionError, match=message):
        BookOptions(**options)


def test_a_book_for_sale_does_not_give_its_seed_away():
    assert "987654" not in str(page_words(printed(VARIED[2:3], author="A", seed=987654).pdf))
