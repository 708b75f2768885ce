"""Reading a puzzle from a picture."""

import io

import pytest
from PIL import Image, ImageDraw, ImageOps
from playwright.sync_api import expect

from kenken_cp import render_png
from tests.page.browsing import PHONE
from tests.page.samples import LINK, PUZZLE
from tests.support import drawn

PRINTED = ["4÷", "6×", "7+", "2−", "12×", "3", "3−"]


def picture_of(puzzle):
    return Image.open(io.BytesIO(render_png(puzzle))).convert("L")


def file_of(picture, format, **options):
    picture.save(data := io.BytesIO(), format, **options)
    return data.getvalue()


def smudged(*cells):
    """The sample puzzle, with blots over these cells' clues."""
    picture = picture_of(PUZZLE)
    left, top, right, _ = ImageOps.invert(picture).getbbox()
    side = (right - left) / PUZZLE.size
    for row, column in cells:
        x, y = left + (column - 1) * side, top + (row - 1) * side
        blot = (x + 0.08 * side, y + 0.07 * side, x + 0.5 * side, y + 0.3 * side)
        ImageDraw.Draw(picture).ellipse(blot, fill="black")
    return file_of(picture, "PNG")


@pytest.mark.firefox
def test_a_pasted_picture_shows_beside_its_puzzle(tab):
    tab.go(LINK).paste(render_png(PUZZLE))
    expect(tab.card).to_contain_text("Exactly one solution")
    assert tab.clues() == PRINTED
    tab.page.reload()
    expect(tab.view.get_by_role("img")).to_be_in_viewport()
    tab.paste(drawn("ab bb", a="1", b="5+"))
    expect(tab.view.get_by_role("img")).to_be_hidden()


def test_a_large_photo_from_the_camera_is_scaled_down(open_tab):
    photo = Image.new("L", (4000, 3000), "white")
    photo.paste(picture_of(PUZZLE).resize((2000, 2000)), (900, 300))
    tab = open_tab(PHONE).go("enter")
    tab.page.evaluate(
        """() => {
            const send = fetch;
            fetch = (url, options) => ((self.sent ??= options.body), send(url, options));
        }"""
    )
    tab.click("Paste or open")
    with tab.page.expect_file_chooser() as chooser:
        tab.click("Take a photo")
    assert chooser.value.element.get_attribute("capture") == "environment"
    chooser.value.set_files(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": file_of(photo, "JPEG")}
    )
    expect(tab.card).to_contain_text("Exactly one solution")
    assert tab.clues() == PRINTED
    pixels = tab.page.evaluate("createImageBitmap(sent).then((it) => it.width * it.height)")
    assert pixels == pytest.approx(5e6, rel=0.01)


def test_a_failed_reading_opens_its_draft_with_the_doubts_marked(tab):
    blotted = [(1, 1), (1, 2), (2, 2), (3, 1)]
    tab.go("enter").drop(smudged(*blotted))
    expect(tab.card).to_contain_text("Compare with the picture: the clues at r1c1, r1c2")
    expect(tab.card).to_contain_text("Cannot read")
    doubted = tab.labelled("clue in doubt")
    assert set(blotted) <= set(doubted)
    assert "M0 2h1v1h-1z" in tab.page.locator("#picture .doubts").get_attribute("d")
    for cage in PUZZLE.cages:
        row, column = cage.cells[0]
        if (row + 1, column + 1) in doubted:
            tab.cell(row + 1, column + 1).click()
            tab.page.keyboard.type(cage.clue)
    tab.click("Check puzzle")
    expect(tab.card).to_contain_text("Exactly one solution")
    assert tab.labelled("clue in doubt") == []


def test_several_grids_offer_a_choice_and_no_grid_is_refused(tab):
    first = picture_of(drawn("aab cdb cdd", a="3+", b="3/", c="6*", d="6+"))
    pdf = file_of(first, "PDF", save_all=True, append_images=[picture_of(PUZZLE)], resolution=150)
    tab.go(LINK).drop(pdf)
    tab.dialog.get_by_role("button", name="2. 4×4").click()
    assert tab.clues() == PRINTED
    tab.drop(file_of(Image.new("L", (300, 300), "white"), "PNG"))
    expect(tab.dialog.locator(".status[data-tone=bad]")).to_contain_text("grid")
