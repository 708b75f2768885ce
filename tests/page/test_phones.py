"""Small screens: everything shows, and nothing moves."""

import pytest
from playwright.sync_api import expect

from kenken_cp import generate
from tests.page.browsing import LANDSCAPE, NARROW, PHONE
from tests.page.samples import CLUES, LAYOUT, LINK, OTHER_LINK, PUZZLE, columns, record_of
from tests.support import drawn

LARGE = columns(16, "a", 1)  # It has no solution, which the service finds at no cost.
MISTYPED = drawn(LAYOUT, **CLUES | {"e": "21*"})


def places(tab):
    """Where each control is. All must be on the screen, and none covered."""
    boxes, hidden = tab.view.evaluate(
        """(view) => {
            const selector = ".heading > *, .controls button, .messages, .frame";
            const parts = [...view.querySelectorAll(selector)];
            const isSeen = (part) => {
                const { left, top, right, bottom } = part.getBoundingClientRect();
                const found = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
                return right <= innerWidth && bottom <= innerHeight && part.contains(found);
            };
            const shown = parts.filter((it) => it.checkVisibility({ visibilityProperty: true }));
            const fixed = parts.filter((part) => !part.matches("h2, #editor .messages"));
            return [
                fixed.map((part) => part.getBoundingClientRect().toJSON()),
                shown.filter((part) => !isSeen(part)).map((part) => part.outerHTML.slice(0, 60)),
            ];
        }"""
    )
    assert hidden == []
    return boxes


def double_tap(tab, name):
    box = tab.button(name).bounding_box()
    tab.page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@pytest.mark.parametrize("device", [PHONE, LANDSCAPE, NARROW], ids=["tall", "wide", "320"])
def test_controls_stay_put_in_play_and_in_the_editor(open_tab, device):
    tab = open_tab(device).go(OTHER_LINK)
    tab.press("1")
    tab.go(LINK)
    expect(tab.notices).to_contain_text("is kept")
    first = places(tab)
    tab.press("4")
    for name, text in ("Hint", "Where to look"), ("Hint", "Write in"), ("Explain it all", "Key"):
        tab.click(name)
        expect(tab.card).to_contain_text(text)
        assert places(tab) == first
    for _ in range(4):
        tab.card.locator(".words").evaluate("(words) => words.scrollTop = 99")
        tab.click("Next")
        assert places(tab) == first
        assert tab.card.locator(".words").evaluate("(words) => words.scrollTop") == 0
    double_tap(tab, "Back to my game")
    assert places(tab) == first
    assert tab.digits().startswith("4 .")

    tab.click("Enter a puzzle")
    first = places(tab)
    expect(tab.card.get_by_text("Drag across cells")).to_be_in_viewport(ratio=1)
    tab.paste(MISTYPED)
    expect(tab.card).to_contain_text("No solution")
    assert places(tab) == first
    double_tap(tab, "Change 21× at r3c1 to 12×")
    expect(tab.card).to_contain_text("Exactly one solution")
    assert places(tab) == first


@pytest.mark.parametrize(("width", "height"), [(360, 560), (740, 340)])
def test_a_verdict_and_its_buttons_show_whole_on_a_short_screen(open_tab, width, height):
    tab = open_tab(PHONE | {"viewport": {"width": width, "height": height}}).go("enter")
    tab.press("5")
    tab.paste(MISTYPED)
    expect(tab.card).to_contain_text("No solution")
    for part in tab.card.locator("p, button").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    tab.tap((1, 2))
    expect(tab.button("Times")).to_be_visible()
    tab.drop_picture_read_as(puzzle=record_of(PUZZLE), doubtful_cells=[[0, 0]])
    expect(tab.card).to_contain_text("Its level")
    expect(tab.card.locator(".doubt")).to_be_in_viewport(ratio=0.7)
    tab.click("Play", "New puzzle")
    expect(tab.button("Start")).to_be_in_viewport(ratio=0.99)


def test_marks_of_two_figures_stand_apart_on_a_desktop(tab):
    tab.go(LARGE)
    expect(tab.cell(16, 16)).to_be_in_viewport(ratio=1)
    tab.click("Fill marks")
    left, right = (tab.cell(1, 1).get_by_text(n, exact=True).bounding_box() for n in ("14", "15"))
    assert right["x"] - left["x"] - left["width"] >= 4
    tab.click("Whole grid")
    expect(tab.cell(16, 16)).to_be_in_viewport(ratio=1)


def test_the_second_tap_of_two_never_falls_on_another_button(open_tab):
    tab = open_tab(PHONE).go(LINK)
    tab.click("Hint")
    double_tap(tab, "Tell me why")
    expect(tab.button("Write in 3")).to_be_visible()
    tab.press("Escape p")
    double_tap(tab, "2")
    assert tab.labelled("marks") == []


def test_a_hint_on_a_large_grid_shows_all_its_cells_and_then_legible_marks(open_tab):
    step = {"technique": "t", "text": "", "placed": [], "eliminated": [[15, 9, 1]]}
    tab = open_tab(PHONE).go(LARGE)
    for cells in [[15, column] for column in range(16)], [[13, 9], [15, 12]]:
        answer = {"status": "hint", "steps": [step | {"cells": cells}]}
        tab.page.route("**/v1/hint?*", lambda route, _, json=answer: route.fulfill(json=json))
        tab.click("Hint")
        expect(tab.card).to_contain_text("Where to look")
        for row, column in cells:
            expect(tab.cell(row + 1, column + 1)).to_be_in_viewport(ratio=1)
        tab.click("Tell me why")
        expect(tab.cell(16, 10)).to_be_in_viewport(ratio=1)
        expect(tab.view.locator(".dotted")).to_have_count(0)
        tab.click("Close")
    tab.click("Whole grid")
    tab.tap((2, 15))
    tab.click("Zoom in")
    expect(tab.cell(2, 15)).to_be_in_viewport(ratio=1)
    expect(tab.cell(16, 1)).not_to_be_in_viewport()


@pytest.mark.parametrize(("size", "target"), [(9, 6720), (12, 479001600), (20, 20**15)])
def test_marks_and_clues_can_be_read(open_tab, size, target):
    tab = open_tab(NARROW).go(columns(size, "m", target))
    tab.click("Fill marks")
    expect(tab.caption).to_contain_text(f"{target}×")
    mark, clue, overflow = tab.cell(1, 2).evaluate(
        """(cell) => {
            const font = (part) => parseFloat(getComputedStyle(cell.querySelector(part)).fontSize);
            const right = (part) => part.getBoundingClientRect().right;
            return [font(".marks span"), font(".clue"), right(cell.firstChild) - right(cell)];
        }"""
    )
    assert (mark >= 8, clue >= 8, overflow <= 0) == (True, True, True)
    assert tab.clues()[0] == "6720×" if size == 9 else "\n" not in tab.clues()[0]


def test_the_header_shows_its_title_where_there_is_room(open_tab):
    tab = open_tab({"viewport": {"width": 1000, "height": 700}}).go(LINK)
    assert tab.page.locator("h1 span").bounding_box()["width"] > 100


@pytest.mark.parametrize("viewport", [(320, 568), (900, 700)])
def test_no_menu_or_title_is_clipped(open_tab, viewport):
    tab = open_tab({"viewport": dict(zip(("width", "height"), viewport, strict=True))}).go("enter")
    assert tab.clipped() == []
    tab.play(generate(10, seed=1, difficulty="medium"))
    expect(tab.title).to_have_text("10×10 medium")
    for name in "Booklet", "Share", "New puzzle", "My puzzles", "Help", "Aids":
        tab.click(name)
        assert tab.clipped() == []
        tab.press("Escape")
