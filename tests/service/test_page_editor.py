import io
import json
import re

from playwright.sync_api import expect
from pypdf import PdfReader

from kenken_cp import dumps, parse
from tests.service.browsing import PHONE
from tests.service.page_fixtures import CLUES, EMPTY, LAYOUT, LINK, PUZZLE, SOLVED
from tests.support import drawn

MARKUP = "<img src=x><b>bold</b>"


def test_draw_a_puzzle_with_a_typo_then_fix_it_and_play(tab):
    tab.go("enter").page.get_by_label("Grid size").select_option("4")
    strokes = {
        "4/": [(1, 1), (2, 1)],
        "6x": [(1, 2), (1, 4)],
        "7+": [(2, 2), (2, 3)],
        "2-": [(2, 4), (3, 4)],
        "21x": [(3, 1), (3, 3), (3, 2), (4, 2)],
        "3": [(4, 1)],
    }
    for clue, cells in strokes.items():
        tab.drag(*cells)
        tab.page.keyboard.type(clue)
    tab.click("Check puzzle")
    expect(tab.card).to_contain_text("r4c3 is in no cage")
    tab.drag((4, 3), (4, 4))
    tab.page.get_by_label("Clue", exact=True).fill("3−")
    tab.click("Check puzzle")
    expect(tab.card).to_contain_text("No solution")
    assert tab.labelled("suspect") == [(3, 1), (3, 2), (3, 3), (4, 2)]
    tab.click("Change 21× at r3c1 to 12×")
    expect(tab.card).to_contain_text("Exactly one solution")
    assert tab.digits() == SOLVED
    tab.page.get_by_label("Show the solution").uncheck()
    assert tab.digits() == EMPTY
    tab.click("Play it")
    expect(tab.page.locator("#play-title")).to_have_text("4×4 easy")
    assert tab.page.url.endswith(f"#{LINK}")


def test_by_keyboard_alone_two_solutions_become_one(tab):
    tab.go("enter").page.get_by_label("Grid size").select_option("2")
    tab.press("Shift+ArrowRight 4 + 3 + Enter Shift+ArrowRight 3 + Enter")
    expect(tab.card).to_contain_text("More than one solution")
    assert len(tab.labelled("differs")) == 4
    assert tab.digits() in ("1/2 2/1 / 2/1 1/2", "2/1 1/2 / 1/2 2/1")
    tab.card.get_by_role("button").first.press("Enter")
    expect(tab.card).to_contain_text("Exactly one solution")
    expect(tab.button("Play it")).to_be_focused()
    tab.press("Control+z")
    assert tab.clues() == ["3+", "3+"]


def test_a_misplaced_cell_is_moved_back(tab):
    tab.go("enter").paste(drawn("abbb accd eedd fegg", **CLUES))
    expect(tab.card).to_contain_text("probably in the wrong cage")
    assert tab.labelled("suspect") == [(3, 3)]
    tab.click("Move r3c3 into the cage 12× at r3c1")
    expect(tab.card).to_contain_text("Exactly one solution")
    assert tab.digits() == SOLVED


def test_a_given_that_gets_its_cell_back_has_a_hidden_operator(tab):
    clues = {"a": "16*", "b": "6+", "c": "6*", "d": "1", "e": "12*", "f": "4/", "g": "3+"}
    tab.go("enter").paste(drawn("abbb aacc daef ggef", **clues))
    expect(tab.card).to_contain_text("it will show 1?")
    tab.click("Move r3c2 into the cage 1 at r3c1")
    expect(tab.card).to_contain_text("Exactly one solution")
    assert "1?" in tab.clues()


def test_a_fix_by_a_given_says_all_that_it_changes(tab):
    tab.go("enter").paste(drawn("aa aa", a="6+"))
    tab.card.get_by_role("button", name=re.compile(r"given \d, and the rest .* [45]\+")).click()
    expect(tab.card).to_contain_text("Exactly one solution")
    assert tab.clues() in (["1", "5+"], ["2", "4+"])
    tab.click("Undo")
    assert tab.clues() == ["6+"]


def test_a_drawing_by_touch_outlasts_a_reload(open_tab):
    tab = open_tab(PHONE).go("enter")
    tab.swipe((1, 1), (1, 2), (2, 2))
    for key in "1", "2", "Times":
        tab.button(key).tap()
    tab.swipe((3, 1), (5, 1))
    tab.page.reload()
    expect(tab.cells).to_have_count(36)
    assert tab.labelled("cage 12 times, 3 cells") == [(1, 1), (1, 2), (2, 2)]
    assert tab.labelled("without a clue") == [(3, 1), (4, 1), (5, 1)]
    tab.button("Undo").tap()
    tab.cell(2, 2).tap()
    tab.button("Free cell").tap()
    assert tab.labelled(", cage") == [(1, 1), (1, 2)]


def test_a_dropped_file_is_read_as_bytes_and_can_be_undone(tab):
    tab.go("enter").press("5")
    tab.drop(dumps(PUZZLE, format="labels").encode("utf-16"))
    expect(tab.card).to_contain_text("Exactly one solution")
    assert tab.digits() == SOLVED
    tab.click("Undo")
    assert tab.clues() == ["5"]
    tab.paste("1 A1\n5+ A2 B1 B2")
    expect(tab.card).to_contain_text("under Paste or open")


def test_the_dialog_reads_its_example_and_takes_options(tab):
    tab.go("enter").click("Paste or open")
    box = tab.dialog.get_by_role("textbox")
    box.fill(box.get_attribute("placeholder"))
    tab.click("Read it")
    expect(tab.card).to_contain_text("Exactly one solution")
    tab.click("Paste or open")
    box.fill("1 B1\n5+ A1 A2 B2")
    tab.dialog.get_by_label("The letter in B3").select_option("column")
    tab.click("Read it")
    expect(tab.cells).to_have_count(4)
    assert tab.labelled("cage 1,") == [(1, 2)]


def test_markup_stays_text(tab):
    tab.go("enter").page.get_by_label("Clue", exact=True).fill(MARKUP)
    tab.click("Check puzzle")
    expect(tab.card).to_contain_text(MARKUP)
    tab.paste(json.dumps({"size": 1, "cages": [{"op": MARKUP, "target": 1, "cells": [[0, 0]]}]}))
    expect(tab.dialog.locator(".status")).to_contain_text(MARKUP)
    expect(tab.page.locator("img[src=x], b:text-is('bold')")).to_have_count(0)


def test_downloads(tab):
    tab.go(LINK).press("4")
    tab.click("Share")
    for name in "Text", "JSON", "Labels", "Cages", "Clue grid", "Keen":
        assert parse(tab.download(name).decode()) == PUZZLE
    assert b"p cnf" in tab.download("DIMACS")
    assert b"<svg" in tab.download("SVG")
    assert tab.download("PDF").startswith(b"%PDF")
    tab.page.get_by_label("With my entries").check()
    assert parse(tab.download("JSON").decode()).grid[0] == (4, 0, 0, 0)

    tab.press("Escape")
    tab.paste(drawn(LAYOUT, **CLUES | {"b": "6?"}))
    expect(tab.card).to_contain_text("solution")
    tab.click("Share", "Keen")
    expect(tab.dialog.locator(".status[data-tone=bad]")).to_contain_text("hid")


def test_a_booklet_and_its_refusal(tab):
    tab.go(LINK).click("Booklet")
    tab.page.get_by_label("Title").fill("Tea & <Sums> + more")
    tab.page.get_by_label("Number of puzzles").first.fill("5000")
    tab.click("Download PDF")
    expect(tab.dialog.locator(".status[data-tone=bad]")).to_contain_text("limit")
    tab.button("Remove this section").first.click()
    cover = PdfReader(io.BytesIO(tab.download("Download PDF"))).pages[0].extract_text()
    assert "Tea & <Sums> + more" in " ".join(cover.split())
