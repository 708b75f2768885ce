import io
import re
import unicodedata

import pytest
from pypdf import PdfReader

from kenken_cp import OptionError
from kenken_cp.logic.levels import LEVELS
from kenken_cp.publishing.book import BookOptions, book_pages, book_pdf
from kenken_cp.publishing.contents import Graded
from tests.drawing.ink import collisions, ink, striped
from tests.strategies import random_puzzle


def item(size, seed=0, level="easy", score=0):
    puzzle = random_puzzle(size, seed)
    return Graded(puzzle, puzzle.solution, level, score)


def page_texts(items, **options):
    pages = book_pages(items, BookOptions(**options))
    return [[text for text, _ in ink(page.figure.shapes) if text] for page in pages]


def read(items, **options):
    return PdfReader(io.BytesIO(book_pdf(items, BookOptions(**options))), strict=True)


def puzzles_per_page(items, **options):
    pages = [texts for texts in page_texts(items, **options) if texts[1] == "Puzzles"]
    return [sum(text.startswith("Puzzle ") for text in texts) for texts in pages]


def test_puzzles_rise_by_level_then_size_then_score_and_answers_match():
    expected = [item(5), item(3, 1, "hard", 9), item(4, 2, "hard", 1), item(4, 3, "hard", 2)]
    *pages, answers = page_texts(expected[::-1], per_page=1)[2:]
    for number, (texts, (puzzle, _, level, _)) in enumerate(zip(pages, expected, strict=True), 1):
        *clues, name, kind, page = texts[2:]
        assert [int(clue.rstrip("+−×÷")) for clue in clues] == [c.target for c in puzzle.cages]
        assert (name, page) == (f"Puzzle {number}", str(number + 2))
        assert kind == f"{puzzle.size}×{puzzle.size} · {level.capitalize()}"
    assert answers[2:-1] == [
        str(text)
        for number, graded in enumerate(expected, 1)
        for text in (*(digit for row in graded.solution for digit in row), f"Answer {number}")
    ]


def test_the_cover_gives_the_seed_and_true_page_numbers():
    items = [item(4, seed, level) for seed, level in enumerate(["easy"] * 3 + ["expert"] * 2)]
    pages = page_texts(items, per_page=2, seed=987654321)
    cover = "|".join(pages[0])
    assert "Seed 987654321" in cover
    assert "Easy|3 puzzles, 4×4|3|Expert|2 puzzles, 4×4|4|Answers|6" in cover
    assert "Puzzle 4" in pages[3]
    assert "Answer 1" in pages[5]


@pytest.mark.parametrize(
    ("per_page", "expected"), [(1, [1] * 7), (2, [2, 2, 2, 1]), (4, [4, 3]), (6, [6, 1])]
)
def test_puzzles_to_a_page(per_page, expected):
    assert puzzles_per_page([item(9)] * 7, per_page=per_page, paper="letter") == expected


def test_large_grids_get_more_room():
    large = Graded(*striped(20, 6), "easy")
    assert puzzles_per_page([item(6)] * 4 + [item(9)] * 4 + [large]) == [4, 2, 2, 1]
    assert puzzles_per_page([large] * 2, per_page=6, paper="letter") == [1, 1]


def test_a_large_grid_does_not_spread_out_the_small_ones_before_it():
    items = [item(4)] * 5 + [Graded(*striped(20, 6), "easy")]
    assert puzzles_per_page(items, per_page=6, paper="letter") == [5, 1]


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("per_page", [None, 1, 2, 4, 6])
def test_nothing_collides_or_leaves_the_printable_area(per_page, paper):
    items = [item(size, 0, level) for size in (1, 4, 9) for level in LEVELS]
    items += [Graded(*striped(size, 10**20), "extreme") for size in (4, 10)]
    title = "Щ" * 200 if paper == "a4" else "A long title, " * 14
    options = BookOptions(title=title, per_page=per_page, paper=paper, seed=2**64)
    for figure, _ in book_pages(items, options):
        assert collisions(figure.shapes) == []
        for _, box in ink(figure.shapes):
            assert min(box.left, box.top) > 28
            assert min(figure.width - box.right, figure.height - box.bottom) > 28


@pytest.mark.parametrize(
    "title", ["<b>A &amp; B</b> (x) \\ Tj", "Énigmes Łódź İğ", "Γρίφοι", "Головоломки"]
)
def test_a_title_is_printed_as_it_is(title):
    book = read([item(4)], title=unicodedata.normalize("NFD", title))
    assert title in " ".join(book.pages[0].extract_text().split())
    assert book.metadata.title == title


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"title": "Puzzles 数"}, "no glyph for '数' (U+6570 CJK UNIFIED IDEOGRAPH-6570)"),
        ({"title": "a\x1b[2J"}, "U+001B"),
        ({"title": "a\udcff"}, "U+DCFF"),
        ({"title": "חידות"}, "right-to-left"),
        ({"title": " "}, "some text"),
        ({"title": "a" * 201}, "limit is 200"),
        ({"per_page": 3}, "1, 2, 4 or 6"),
        ({"per_page": True}, "whole number"),
        ({"paper": "a9"}, "a4, letter"),
        ({"seed": "x"}, "whole number"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(OptionError, match=re.escape(message)):
        BookOptions(**options)


@pytest.mark.parametrize(("paper", "size"), [("a4", [595, 842]), ("Letter", [612, 792])])
def test_pages_are_vector_with_every_font_embedded(paper, size):
    for page in read([item(4)], paper=paper).pages:
        assert [round(side) for side in page.mediabox[2:]] == size
        assert not page.images
        fonts = page["/Resources"]["/Font"].values()
        assert [("/FontFile2" in font.get_object()["/FontDescriptor"]) for font in fonts] == [
            True,
            True,
        ]
