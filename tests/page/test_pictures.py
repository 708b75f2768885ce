"""Reading a puzzle from a picture."""

import io
from dataclasses import replace

import pytest
from PIL import Image, ImageDraw, ImageOps
from playwright.sync_api import expect

from kenken_cp import render_png
from tests.page.browsing import PHONE
from tests.page.samples import CLUES, EMPTY, LAYOUT, LINK, PUZZLE, record_of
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
    tab.go("enter").paste(render_png(PUZZLE))
    expect(tab.card).to_contain_text("Exactly one solution")
    assert tab.clues() == PRINTED
    tab.paste(drawn("ab bb", a="1", b="5+"))
    expect(tab.view.get_by_role("img")).to_be_hidden()
    tab.wait_for_stored_pictures()
    tab.page.reload()
    tab.click("My puzzles")
    tab.dialog.locator("li", has_text="4×4 draft").get_by_text("Open").click()
    expect(tab.view.get_by_role("img")).to_be_in_viewport()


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


def test_a_doubt_is_confirmed_with_one_key_and_notes_go_with_their_causes(tab):
    tab.drop_picture_read_as(
        puzzle=record_of(drawn(LAYOUT, **CLUES | {"e": "21*"})),
        error="it has no solution as read",
        warnings=["the clue at r1c1 is faint", "the clue at r2c2 is faint"],
        doubtful_cells=[[0, 0], [1, 1], [2, 0]],
    )
    expect(tab.card).to_contain_text("no solution as read")
    tab.press("Space")
    expect(tab.cell(2, 2)).to_be_focused()
    tab.click("Change 21× at r3c1 to 12×")
    expect(tab.card).to_contain_text("Exactly one solution")
    expect(tab.card.locator(".aside")).to_have_text(["The clue at r2c2 is faint."])
    assert tab.labelled("clue in doubt") == [(2, 2), (2, 3)]
    tab.page.get_by_label("Grid size").select_option("5")
    assert tab.labelled("clue in doubt") == []
    expect(tab.card.locator(".aside")).to_have_count(0)


def test_a_clue_stays_in_doubt_when_others_are_changed_to_make_it_unique(tab):
    clues = {"a": "4/", "b": "10+", "c": "3", "d": "7+", "e": "12*", "f": "3", "g": "3-"}
    puzzle = drawn("abbb abcd eedd fegg", **clues)
    tab.drop_picture_read_as(puzzle=record_of(puzzle), doubtful_cells=[[3, 0]])
    tab.click("Make it unique")
    expect(tab.card).to_contain_text("Exactly one solution")
    assert tab.labelled("clue in doubt") == [(4, 1)]


def test_entries_from_a_picture_are_changed_or_left_out(tab):
    tab.drop_picture_read_as(puzzle=record_of(replace(PUZZLE, grid=[[2, 1, 0, 0]] + [[0] * 4] * 3)))
    expect(tab.card).to_contain_text("Exactly one solution")  # which replaces the links
    tab.click("Change the entries")
    tab.cell(1, 1).click()
    tab.press("4 ArrowRight Delete")
    assert (tab.digits(), tab.clues()) == ("4" + EMPTY[1:], PRINTED)
    tab.click("Leave them out", "Play it")
    assert tab.digits() == EMPTY


def test_a_long_pdf_offers_its_first_puzzles_and_then_the_rest(tab):
    first = picture_of(drawn("aab cdb cdd", a="3+", b="3/", c="6*", d="6+"))
    blank = Image.new("L", (300, 300), "white")
    rest = [blank, picture_of(PUZZLE)]
    tab.go(LINK).drop(file_of(first, "PDF", save_all=True, append_images=rest, resolution=150))
    expect(tab.status).to_contain_text("the first puzzle")
    tab.click("Read the other pages")
    expect(tab.status).to_have_text("Found 2 puzzles. Choose one. No grid was found on page 2.")
    tab.dialog.get_by_role("button", name="2. 4×4").click()
    assert tab.clues() == PRINTED
    tab.drop(file_of(blank, "PNG"))
    expect(tab.dialog.locator(".status[data-tone=bad]")).to_contain_text("grid")
