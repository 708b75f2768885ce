import pytest
from PIL import Image

from kenken_cp import KenKenError, OptionError, write_book
from kenken_cp.publishing.book import Book
from kenken_cp.publishing.book_options import BookOptions
from kenken_cp.publishing.contents import Chapter
from kenken_cp.publishing.cover import cover_pdf
from kenken_cp.publishing.pages.worked_example import KILLER
from tests.publishing.reading_back import item, needs_poppler, page_words, reader, rendered
from tests.support import ROOT, drawn

PUZZLE = item(4)


def book_with(count, **options):
    options = {"title": "Cages", "author": "The Club", "paper": "6x9", "per_page": 1} | options
    options["guide"] = False
    return Book([Chapter([PUZZLE] * count)], BookOptions(**options))


@pytest.mark.parametrize(("stock", "inches"), [("white", 0.002252), ("cream", 0.0025)])
@pytest.mark.parametrize(("count", "titles"), [(20, 2), (120, 3)])
def test_the_spine_follows_the_pages_and_has_words_only_if_it_is_thick(
    stock, inches, count, titles
):
    book = book_with(count, stock=stock, blurb="Sharpen a pencil.")
    pdf, warnings = cover_pdf(book), book.warnings
    (page,) = reader(pdf).pages
    size = [side / 72 for side in page.mediabox[2:]]
    assert size == pytest.approx([12.25 + inches * book.page_count, 9.25], abs=1e-4)
    assert page_words(pdf)[0].count("Cages") == titles
    assert "Sharpen a pencil." in page_words(pdf)[0]
    assert warnings == []


@needs_poppler
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"paper": "4x6", "title": "A long title, " * 14, "author": "A long name " * 16},
        {"paper": "8.25x6", "subtitle": "A long subtitle " * 12, "blurb": "Many words. " * 90},
    ],
)
def test_the_barcode_the_folds_and_the_edges_are_left_clear(options):
    book = book_with(100, **options)
    image = rendered(cover_pdf(book), 1)
    width, height = image.size
    fold = round(9 + book.options.design.paper.width)
    assert image.crop((fold - 161, height - 112, fold - 19, height - 29)).getextrema() == (255, 255)
    strips = [(0, 0, width - 1, 18), (0, height - 18, width - 1, height - 1)]
    # Above the band at the foot, there is only the one colour.
    strips += [(x - 4, 0, x + 4, 0.84 * height) for x in (14, fold, width - fold, width - 15)]
    for strip in strips:
        darkest, lightest = image.crop(strip).getextrema()
        assert darkest == lightest, strip


@needs_poppler
@pytest.mark.slow
@pytest.mark.parametrize(
    ("count", "pages", "title"),
    [(62, 78, "Cages"), (64, 80, "Cages"), (64, 80, "გალია"), (80, 96, "Ånge, Qué")],
)
def test_the_spine_has_words_from_80_pages_and_they_clear_the_folds(count, pages, title):
    book = book_with(count, title=title)
    pdf, warnings = cover_pdf(book), book.warnings
    assert book.page_count == pages
    assert page_words(pdf)[0].upper().count(title.upper()) == 2 + (pages >= 80)
    if title == "Cages":
        assert ["hard to read" in each for each in warnings] == [True] * (pages == 80)
    image = rendered(pdf, 1, dpi=4 * 72)
    for fold in 441, image.width / 4 - 441:
        darkest, lightest = image.crop((4 * fold - 17, 0, 4 * fold + 17, 2200)).getextrema()
        assert darkest == lightest


def test_a_picture_is_embedded_and_a_coarse_one_is_warned_of(tmp_path):
    Image.new("RGBA", (300, 300), "#ff000080").save(tmp_path / "mine.png")
    book = book_with(20, cover_picture=tmp_path / "mine.png")
    pdf, (warning,) = cover_pdf(book), book.warnings
    (embedded,) = reader(pdf).pages[0].images
    assert embedded.image.getpixel((9, 9)) == pytest.approx((255, 127, 127), abs=3)
    assert "49 pixels to the inch" in warning


def test_a_blurb_that_cannot_fit_is_refused():
    with pytest.raises(OptionError, match="blurb is too long"):
        cover_pdf(book_with(20, blurb="Many words. " * 900))


def test_a_cover_makes_the_book_bound_and_tells_if_kdp_would_not_print_it(tmp_path):
    with pytest.warns(UserWarning, match="at least 24 pages"):
        write_book(tmp_path / "a.pdf", [drawn("ab bb", a="1", b="4*")], cover=tmp_path / "c.pdf")
    pages = len(reader((tmp_path / "a.pdf").read_bytes()).pages)
    (cover,) = reader((tmp_path / "c.pdf").read_bytes()).pages
    assert pages % 2 == 0
    assert cover.mediabox.width / 72 == pytest.approx(420 / 25.4 + 0.25 + 0.002252 * pages)


def test_words_that_a_language_lacks_are_warned_of_once_for_book_and_cover(tmp_path):
    language = ROOT / "tests/publishing/written_for_0_2_0/language.toml"
    with pytest.warns(UserWarning, match="lacks|24 pages") as caught:
        write_book(tmp_path / "a.pdf", [KILLER], cover=tmp_path / "c.pdf", language=language)
    (lacking,) = (str(each.message) for each in caught if "lacks" in str(each.message))
    assert "cover.blurb" in lacking
    assert "sudoku.boxes" in lacking


def test_a_blurb_without_a_cover_is_warned_of(tmp_path):
    with pytest.warns(UserWarning, match="are for a cover"):
        write_book(tmp_path / "a.pdf", [drawn("ab bb", a="1", b="4*")], blurb="Buy it.")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"printer": "ingramspark"}, "KDP's measurements"),
        ({"bound": False}, "for a bound book"),
        ({"cover_picture": __file__}, "expected a JPEG or PNG"),
        ({"cover_picture": "nosuch.png"}, "No such file"),
        ({"cover_picture": "c.pdf"}, "also an input"),
        ({"save": "c.pdf"}, "cannot both"),
        ({"printer": "kdp"}, "at least 24 pages"),
    ],
)
def test_a_refusal_writes_no_file(tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(KenKenError, match=message):
        write_book("a.pdf", [drawn("ab bb", a="1", b="4*")], cover="c.pdf", **options)
    assert not list(tmp_path.iterdir())
