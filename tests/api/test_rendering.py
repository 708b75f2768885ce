import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageOps
from pypdf import PdfReader

from kenken_cp import Cage, KenKenError, LimitError, OptionError, Puzzle, PuzzleError, render_svg
from kenken_cp.api.rendering import RenderOptions, picture, render_pdf, render_png
from kenken_cp.core.geometry import boxes_of
from tests.drawing.ink import striped
from tests.drawing.samples import DIAGONAL, KILLER
from tests.publishing.reading_back import page_words
from tests.strategies import random_puzzle
from tests.support import drawn

SMALL = drawn("ab bb", a="1", b="4*")


def sheets_pdf(grids, paper="a4"):
    return picture(grids, RenderOptions(format="pdf", paper=paper))


def svg_texts(svg):
    return list(ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text"))


def words(svg):
    return [element.text for element in svg_texts(svg)]


def test_the_solution_is_shown_only_when_asked_for():
    stored = Puzzle(2, SMALL.cages, solution=[[1, 2], [2, 1]])
    assert words(render_svg(stored)) == ["1", "4×"]
    assert words(render_svg(stored, solution=True)) == ["1", "4×", "1", "2", "2", "1"]


@pytest.mark.parametrize("stored", [None, [[2, 1], [1, 2]]])
def test_a_missing_or_wrong_stored_solution_is_replaced_by_solving(stored):
    svg = render_svg(Puzzle(2, SMALL.cages, solution=stored), solution=True)
    assert words(svg)[2:] == ["1", "2", "2", "1"]


def test_entries_are_shown():
    assert words(render_svg(Puzzle(2, SMALL.cages, grid=[[0, 2], [0, 0]]))) == ["1", "4×", "2"]


def test_no_solution_is_an_error_only_when_one_is_asked_for():
    impossible = drawn("ab bb", a="1", b="7*")
    assert "7×" in words(render_svg(impossible))
    with pytest.raises(PuzzleError, match=r"(?i)no solution"):
        render_svg(impossible, solution=True)
    with pytest.raises(OptionError, match="True or False"):
        render_svg(SMALL, solution=[[1, 2], [2, 1]])


def test_svg_text_keeps_its_width_in_any_font():
    puzzle, _ = striped(2, 123456)
    for element in svg_texts(render_svg(puzzle)):
        assert element.get("lengthAdjust") == "spacingAndGlyphs"
        assert float(element.get("x")) % 48 + float(element.get("textLength")) < 47


def test_several_puzzles_are_numbered_in_one_svg_and_take_a_pdf_page_each():
    grids = [(random_puzzle(size, 1), None) for size in (3, 5, 4)]
    assert {"Puzzle 1", "Puzzle 2", "Puzzle 3"} < set(words(picture(grids, RenderOptions())))
    pages = PdfReader(io.BytesIO(sheets_pdf(grids, "letter"))).pages
    assert [tuple(page.mediabox[2:]) for page in pages] == [(612, 792)] * 3
    assert "Puzzle 3" in pages[2].extract_text()


def test_a_page_grows_for_a_large_grid():
    (page,) = PdfReader(io.BytesIO(sheets_pdf([striped(40, 6)]))).pages
    assert page.mediabox.width > 40 * 16


@pytest.mark.parametrize("format", ["pdf", "png"])
def test_threads_do_not_disturb_each_other(format):
    draw = partial(picture, options=RenderOptions(format=format, dpi=400))
    grids = [[(random_puzzle(4, seed), None)] for seed in range(8)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw, grids)) == list(map(draw, grids))


AROUND_ZERO = Puzzle(
    2, [Cage("=", 0, [(0, 0)]), Cage("+", -2, [(0, 1), (1, 0), (1, 1)])], digits=[-1, 0]
)


def test_a_grid_with_other_digits_says_which_and_shows_zero():
    assert words(render_svg(AROUND_ZERO)) == ["0", "−2+", "Digits: −1, 0"]
    stored = replace(AROUND_ZERO, solution=[[0, -1], [-1, 0]], grid=[[0, None], [None, None]])
    assert words(render_svg(stored))[2:-1] == ["0"]
    assert words(render_svg(stored, solution=True))[2:-1] == ["0", "−1", "−1", "0"]
    assert words(render_svg(stored, language="de"))[-1] == "Zahlen: −1, 0"


def test_every_operator_has_its_sign():
    puzzle = drawn("aab ccb ddd", a="1%", b="8^", c="3|", d="6?")
    assert words(render_svg(puzzle)) == ["1%", "8^", "3|", "6"]


def test_an_answer_sheet_is_the_next_page():
    content = picture([(SMALL, None)], RenderOptions(format="pdf"), answer=((1, 2), (2, 1)))
    pages = ["".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(content)).pages]
    assert pages == ["14×", "Answer14×1221"]


def test_a_png_has_its_resolution_and_walls_only_between_cages():
    image = Image.open(io.BytesIO(render_png(SMALL, dpi=144)))
    assert (image.size, round(image.info["dpi"][0])) == ((224, 224), 144)
    assert image.getpixel((112, 90)) == 0
    assert image.getpixel((112, 190)) > 128


@pytest.mark.slow
def test_a_very_long_png_is_painted_to_its_end_or_refused():
    long_note = striped(2, 10**3999, across=2)[0]
    image = Image.open(io.BytesIO(render_png(long_note, width="10mm", dpi=100)))
    assert ImageOps.invert(image).getbbox()[3] > image.height - 20
    with pytest.raises(LimitError, match="on a side"):
        render_png(long_note, width="10mm")


def test_a_png_past_the_limit_is_refused():
    with pytest.raises(LimitError, match="dpi="):
        render_png(striped(40, 6)[0], dpi=2400)


@pytest.mark.parametrize(
    "bad",
    [{"puzzle": "x"}, {"timeout": None}, {"language": None}, {"language": "xx"}, {"solution": 1}],
)
@pytest.mark.parametrize("render", [render_svg, render_png])
def test_a_bad_argument_is_one_of_our_errors(render, bad):
    with pytest.raises(KenKenError):
        render(**{"puzzle": SMALL} | bad)


@pytest.mark.parametrize("width", ["55mm", "5,5 CM", "2.16535in"])
def test_a_width_gives_the_grid_alone_in_each_format(width):
    points = pytest.approx(55 / 25.4 * 72, abs=0.01)
    (page,) = PdfReader(io.BytesIO(render_pdf(KILLER, width=width))).pages
    assert [page.mediabox.width, page.mediabox.height] == [points, points]
    svg = render_svg(KILLER, width=width)
    assert float(ElementTree.fromstring(svg).get("width").removesuffix("pt")) == points
    assert not svg_texts(svg)
    assert 'aria-label="8"' in svg
    image = Image.open(io.BytesIO(render_png(KILLER, width=width)))
    assert image.size == (650, 650)
    assert max(image.getpixel(edge) for edge in [(1, 99), (99, 1), (648, 99), (99, 648)]) < 40


@pytest.mark.parametrize("width", ["55", "0mm", "99in", 55, "wide"])
def test_a_bad_width_is_refused(width):
    with pytest.raises(OptionError, match="width must be"):
        render_svg(SMALL, width=width)


def test_with_a_width_only_a_pdf_takes_several_grids():
    grids = [(SMALL, None), (KILLER, None)]
    assert (
        len(PdfReader(io.BytesIO(picture(grids, RenderOptions(format="pdf", width="2in")))).pages)
        == 2
    )
    with pytest.raises(OptionError, match="holds one grid"):
        picture(grids, RenderOptions(width="2in"))


@pytest.mark.parametrize(
    ("puzzle", "rule"),
    [
        (KILLER, "Each box inside heavy lines also holds"),
        (KILLER, "add up to the number in its corner. No digit repeats in a cage."),
        (DIAGONAL, "A diagonal that is marked"),
        (drawn("aa bb", a="1%", b="3|"), "take the remainder"),
        (drawn("aa bb", a="1?", b="3?"), "the sign is hidden"),
        (AROUND_ZERO, "the result must be −2"),
    ],
)
def test_a_variants_page_states_its_extra_rules(puzzle, rule):
    assert " ".join(page_words(render_pdf(puzzle))).count(rule) == 1
    assert rule not in " ".join(page_words(render_pdf(puzzle, width="80mm")))


@pytest.mark.parametrize(("paper", "height"), [("80x80mm", 227), ("11x8.5", 612)])
@pytest.mark.parametrize("size", [4, 9])
def test_rules_take_their_room_from_the_grid_and_not_from_a_larger_page(size, paper, height):
    puzzle = replace(random_puzzle(size, 0), houses=boxes_of(size), solution=None)
    (page,) = PdfReader(io.BytesIO(render_pdf(puzzle, paper=paper, language="de"))).pages
    assert round(page.mediabox.height) == height
