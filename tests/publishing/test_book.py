import re
import unicodedata
from itertools import islice
from pathlib import Path

import pytest
import reportlab

from kenken_cp import OptionError
from kenken_cp.language.catalogue import LANGUAGES
from kenken_cp.logic.levels import LEVELS
from kenken_cp.publishing.book import Book
from kenken_cp.publishing.book_options import BookOptions
from kenken_cp.publishing.contents import Chapter, Graded, chapters_by_level, with_headings
from tests.drawing.ink import collisions, ink, striped, walls
from tests.drawing.samples import KILLER, SOLUTION
from tests.publishing.reading_back import (
    book_of,
    bookmarks,
    ink_margins,
    item,
    needs_poppler,
    page_words,
    reader,
    type_sizes,
)

FOR_SALE = {
    "title": "Cages",
    "subtitle": "A first book",
    "author": "The Club",
    "isbn": "ISBN 978-0-306-40615-7",
    "introduction": "Dear\nreader.\n\nGood luck.",
    "paper": "6x9",
}
MIXED = [item(4, seed) for seed in range(5)] + [item(6, 0, "hard"), item(9, 0, "expert")]
ANOTHER_FONT = Path(reportlab.__file__).with_name("fonts") / "Vera.ttf"


def book_pages(chapters, options):
    return Book(chapters, options).pages()


def page_texts(items, **options):
    pages = book_pages(chapters_by_level(items), BookOptions(guide=False, **options))
    return [[text for text, _ in ink(page.figure.shapes) if text] for page in pages]


def puzzles_per_page(items, **options):
    pages = page_texts(items, **options)
    return list(filter(None, (sum(text.startswith("Puzzle ") for text in page) for page in pages)))


def test_puzzles_rise_by_level_then_size_then_score_and_answers_match():
    expected = [item(5), item(3, 1, "hard", 9), item(4, 2, "hard", 1), item(4, 3, "hard", 2)]
    *pages, answers = page_texts(expected[::-1], per_page=1)[2:]
    for number, (texts, (puzzle, _, level, *_)) in enumerate(zip(pages, expected, strict=True), 1):
        *clues, name, kind, page = texts[2:]
        assert [int(clue.rstrip("+−×÷")) for clue in clues] == [c.target for c in puzzle.cages]
        assert (name, page) == (f"Puzzle {number}", str(number + 2))
        assert kind == f"{puzzle.size}×{puzzle.size} · {level.capitalize()}"
    assert answers[2:-1] == [
        str(text)
        for number, graded in enumerate(expected, 1)
        for text in (*(digit for row in graded.solution for digit in row), f"Answer {number}")
    ]


def test_a_handout_has_its_seed_and_true_page_numbers_on_the_cover_and_no_blank_page():
    items = [item(4, seed, level) for seed, level in enumerate(["easy"] * 3 + ["expert"] * 2)]
    pages = page_texts(items, per_page=2, seed=987654321)
    cover = "|".join(pages[0])
    assert "Seed 987654321" in cover
    assert "3|3 puzzles, 4×4|Easy|5|2 puzzles, 4×4|Expert|6|Answers" in cover
    assert "Puzzle 4" in pages[4]
    assert "Answer 1" in pages[5]
    assert all(pages)


@pytest.mark.parametrize("large_print", [False, True])
@pytest.mark.parametrize("count", [1, 3, 7])
@pytest.mark.slow
def test_a_bound_book_is_even_and_its_parts_open_on_the_right_where_listed(count, large_print):
    pdf = book_of(MIXED[-count:], **FOR_SALE, large_print=large_print)
    pages, marks = page_words(pdf), bookmarks(pdf)
    assert len(pages) % 2 == 0
    assert list(marks)[:3] == ["Contents", "Introduction", "How to play"]
    assert list(marks)[-2:] == ["Expert", "Answers"]
    for heading, number in marks.items():
        assert number % 2 == 1
        assert heading in pages[number - 1]
        assert heading == "Contents" or re.search(rf"\b{number} ?{heading}", pages[2])


def test_the_front_matter_and_the_metadata_and_no_trademark():
    pdf = book_of(MIXED, **FOR_SALE, seed=5)
    pages, metadata = page_words(pdf), reader(pdf).metadata
    assert re.match("Cages A first book .* The Club$", pages[0])
    assert "© The Club. All rights reserved. ISBN 978-0-306-40615-7" in pages[1]
    assert "Dear reader. Good luck." in pages[4]
    assert (metadata.title, metadata.author) == ("Cages", "The Club")
    assert not any("kenken" in page.lower() for page in pages)


def test_page_numbers_are_on_the_outside():
    pages = book_pages(chapters_by_level(MIXED), BookOptions(**FOR_SALE))
    for number, (figure, _) in enumerate(pages, 1):
        if number > 2 and (marks := list(ink(figure.shapes))):
            text, box = marks[-1]
            assert text == str(number)
            assert (figure.width - box.right if number % 2 else box.left) < 40


@needs_poppler
@pytest.mark.slow
@pytest.mark.parametrize(("paper", "large_print"), [("6x9", False), ("letter", True)])
def test_no_ink_is_near_an_edge(paper, large_print):
    pdf = book_of(MIXED[-3:], **FOR_SALE | {"paper": paper}, large_print=large_print)
    for number in range(1, len(reader(pdf).pages) + 1):
        if margins := ink_margins(pdf, number):
            assert margins[0] >= 0.375
            assert min(margins) >= 0.25


@pytest.mark.parametrize(
    ("count", "least"), [(20, 0.375), (160, 0.5), (310, 0.625), (510, 0.75), (710, 0.875)]
)
def test_the_inside_margin_grows_with_the_page_count_and_is_mirrored(count, least):
    pages = book_pages(
        [Chapter([item(2)] * count)], BookOptions(paper="6x9", per_page=1, guide=False)
    )
    left, right = ([box for _, box in ink(page.figure.shapes)] for page in islice(pages, 11, 13))
    inside = 432 - max(box.right for box in left)
    assert inside == pytest.approx(min(box.left for box in right))
    assert inside / 72 == pytest.approx(least + 0.3)


@pytest.mark.parametrize("paper", ["6x9", "letter"])
@pytest.mark.slow
def test_all_of_a_large_print_book_is_16_pt_or_more(paper):
    long_clues = Graded(*striped(4, 123456), "hard")
    pdf = book_of(
        [*MIXED[:6], long_clues], guide=True, **FOR_SALE | {"paper": paper}, large_print=True
    )
    sizes = [pair for page in reader(pdf).pages for pair in type_sizes(page)]
    assert any("123456×" in text for text, _ in sizes)
    assert min(size for _, size in sizes) >= 15.999


def test_a_grid_too_large_for_large_print_is_refused():
    with pytest.raises(OptionError, match="12x12 grid"):
        book_of([item(12)], paper="6x9", large_print=True)


@pytest.mark.parametrize(
    ("per_page", "expected"), [(1, [1] * 7), (2, [2, 2, 2, 1]), (4, [4, 3]), (6, [6, 1])]
)
def test_puzzles_to_a_page(per_page, expected):
    assert puzzles_per_page([item(9)] * 7, per_page=per_page, paper="letter") == expected


def test_large_grids_get_more_room():
    large = Graded(*striped(20, 6), "easy")
    assert puzzles_per_page([item(6)] * 4 + [item(9)] * 4 + [large]) == [4, 2, 2, 1]
    assert puzzles_per_page([large] * 2, per_page=6, paper="letter") == [1, 1]


def test_the_grids_of_one_size_match_throughout_a_section():
    items = [item(6)] * 5 + [item(9)] * 3
    pages = book_pages([Chapter(items)], BookOptions(guide=False))
    cells = {
        (stroke.segments[0][2], round(stroke.unit))
        for figure, _ in pages
        if any(text and text.startswith("Puzzle ") for text, _ in ink(figure.shapes))
        for stroke in walls(figure.shapes)
    }
    assert sorted(size for size, _ in cells) == [6, 9]


def test_a_book_of_killers_is_not_called_kenken():
    assert reader(book_of([Graded(KILLER, SOLUTION, "easy")])).metadata.title == "Killer sudoku"


def test_default_headings_differ():
    killer = Graded(KILLER, SOLUTION, "easy")
    chapters = [Chapter([each]) for each in (item(4), item(5), item(5), item(5, 0, "hard"), killer)]
    assert [each.heading for each in with_headings(chapters, BookOptions().design.language)] == [
        "Easy · 4×4",
        "Easy · 5×5 (1)",
        "Easy · 5×5 (2)",
        "Hard",
        "Killer sudoku · Easy",
    ]
    assert [len(each.puzzles) for each in chapters_by_level([item(4), killer, item(5)])] == [2, 1]


def test_a_large_grid_does_not_spread_out_the_small_ones_before_it():
    items = [item(4)] * 5 + [Graded(*striped(20, 6), "easy")]
    assert puzzles_per_page(items, per_page=6, paper="letter") == [5, 1]


@pytest.mark.parametrize(
    ("paper", "per_page", "large_print", "language"),
    [
        ("a4", None, False, "en"),
        ("letter", 6, False, "fr"),
        ("letter", 4, True, "nl"),
        ("6x9", None, True, "de"),
        ("a5", 2, False, "es"),
        ("4x6", 6, False, "de"),
        ("3x3", None, False, "fr"),
        ("11x8.5", 6, False, "nl"),
    ],
)
@pytest.mark.parametrize("bound", [False, True])
@pytest.mark.slow
def test_long_text_wraps_and_nothing_collides(paper, per_page, large_print, language, bound):
    chapters = [
        Chapter([item(size, 0, level) for size in (1, 4, 9)], "A long heading " * 13)
        for level in LEVELS[:2]
    ]
    chapters.append(Chapter([Graded(*striped(4, 10**9), "extreme")], text="Some words. " * 300))
    options = BookOptions(
        title="Щ" * 200 if paper == "a4" else "A long title, " * 14,
        subtitle="A long subtitle " * 12,
        author="A long name " * 16,
        introduction="A long introduction. " * 200,
        per_page=per_page,
        paper=paper,
        large_print=large_print,
        language=language,
        bound=bound,
        guide=bound and paper in ("a4", "4x6"),
        seed=2**64,
    )
    for figure, _ in book_pages(chapters, options):
        assert collisions(figure.shapes) == []
        for _, box in ink(figure.shapes):
            assert min(box.left, box.top) > 18
            assert min(figure.width - box.right, figure.height - box.bottom) > 18


@pytest.mark.parametrize(
    "title", ["<b>A &amp; B</b> (x) \\ {0} Tj", "Énigmes Łódź İğ", "Γρίφοι", "Загадки", "Fun 😀"]
)
@pytest.mark.slow
def test_a_title_is_printed_as_it_is(title):
    pdf = book_of([item(4)], title=unicodedata.normalize("NFD", title), author=title)
    assert title in page_words(pdf)[0]
    assert f"© {title}" in page_words(pdf)[1]
    assert reader(pdf).metadata.title == title


def test_a_character_beyond_the_bmp_maps_back_to_a_surrogate_pair():
    fonts = reader(book_of([item(4)], title="😀\ufe0f")).pages[0]["/Resources"]["/Font"].values()
    maps = b"".join(font.get_object()["/ToUnicode"].get_data() for font in fonts)
    assert b"<D83DDE00>" in maps
    assert not re.search(rb"<[0-9A-F]{5}>", maps)


def test_a_users_font_is_embedded_and_ours_supplies_what_it_lacks():
    pdf = book_of([item(4)], title="Puzzles Загадки", font=ANOTHER_FONT)
    fonts = reader(pdf).pages[0]["/Resources"]["/Font"].values()
    names = {font.get_object()["/BaseFont"].partition("+")[2] for font in fonts}
    assert names == {"BitstreamVeraSans-Roman", "DejaVuSans"}
    assert "Puzzles Загадки" in page_words(pdf)[0]


@pytest.mark.parametrize("language", sorted(set(LANGUAGES) - {"en"}))
def test_no_english_is_left_in_another_language(language):
    pdf = book_of(MIXED[:1], guide=True, language=language, bound=True, seed=1)
    assert not re.search(r"\b(Puzzles?|Answers?|Easy|Step|the|to|digits?)\b", str(page_words(pdf)))
    assert reader(pdf).root_object["/Lang"] == language


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"title": "Puzzles 数"}, "no glyph for '数' (U+6570 CJK UNIFIED IDEOGRAPH-6570)"),
        ({"author": "🧩"}, "U+1F9E9 JIGSAW PUZZLE PIECE) in the author"),
        ({"title": "a\x1b[2J"}, "U+001B"),
        ({"title": "a\udcff"}, "U+DCFF"),
        ({"title": "חידות"}, "right-to-left"),
        ({"title": "पहेली"}, "letters join"),
        ({"title": " "}, "some text"),
        ({"title": "a" * 201}, "limit is 200"),
        ({"isbn": "978-0-306-40615-8"}, "wrong digit"),
        ({"isbn": "0-8044-2957-9"}, "wrong digit"),
        ({"isbn": "12345"}, "13 digits"),
        ({"per_page": 3}, "1, 2, 4 or 6"),
        ({"per_page": True}, "whole number"),
        ({"paper": "a9"}, "a4, letter"),
        ({"paper": "148x210"}, "ends in mm"),
        ({"paper": "4x6", "large_print": True}, "at least 5 inches"),
        ({"language": "en.toml"}, "one of en, de, es, fr, nl"),
        ({"font": Path(__file__)}, "expected a .ttf"),
        ({"font": Path("nosuch.ttf")}, "cannot read the font"),
        ({"seed": "x"}, "whole number"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(OptionError, match=re.escape(message)):
        BookOptions(**options)


def test_an_old_isbn_is_taken():
    assert BookOptions(isbn="0-8044-2957-x").isbn == "0-8044-2957-X"


@pytest.mark.parametrize(
    ("paper", "size"),
    [
        ("a4", [595, 842]),
        ("Letter", [612, 792]),
        ("a5", [420, 595]),
        ("5.5x8.5", [396, 612]),
        ("170x240mm", [482, 680]),
    ],
)
def test_pages_are_of_the_trim_size_and_vector_with_every_font_embedded(paper, size):
    for page in reader(book_of([item(4)], paper=paper)).pages:
        assert [round(side) for side in page.mediabox[2:]] == size
        assert page.trimbox == page.mediabox
        assert not page.images
        fonts = [font.get_object() for font in page["/Resources"]["/Font"].values()]
        assert ["/FontFile2" in font["/FontDescriptor"] for font in fonts] == [True, True]
