"""Pasting, dropping and choosing text and files."""

import json

import pytest
from playwright.sync_api import expect

from kenken_cp import dumps
from tests.page.samples import LINK, PUZZLE, SIGNED

MARKUP = "<img src=x><b>bold</b>"
BY_CELL = "1 B1\n5+ A1 A2 B2"


def test_a_chosen_file_is_read_as_bytes_and_the_draft_before_it_is_kept(tab, tmp_path):
    (path := tmp_path / "puzzle.txt").write_text(dumps(PUZZLE, format="labels"), "utf-16")
    tab.go("enter").press("5")
    tab.click("Paste or open")
    tab.page.locator("#open-file").set_input_files(path)
    expect(tab.card).to_contain_text("Exactly one solution")
    expect(tab.notices).to_contain_text("“6×6 draft” is kept")
    tab.click("Go back to it")
    assert tab.clues() == ["5"]


def test_options_are_advised_by_their_labels_and_apply_to_one_reading(tab):
    tab.go("enter").paste(BY_CELL)
    expect(tab.card).to_contain_text(
        "set “The letter in B3 is” to “The column” under Paste or open"
    )
    assert tab.labelled("cage 1,") == [(2, 1)]
    tab.click("Paste or open")
    tab.dialog.get_by_label("The letter in B3").select_option("column")
    tab.dialog.get_by_label("Format").last.select_option("cages")
    tab.click("Read it")
    expect(tab.cell(1, 2)).to_contain_text("cage 1,")
    tab.paste(PUZZLE)
    expect(tab.cells).to_have_count(16)
    tab.paste(BY_CELL)
    expect(tab.cell(2, 1)).to_contain_text("cage 1,")


def test_the_dialog_reads_what_it_shows(tab):
    tab.go("enter").click("Paste or open")
    box = tab.dialog.locator("textarea")
    box.fill(box.get_attribute("placeholder"))
    tab.click("Read it")
    expect(tab.cells).to_have_count(9)
    tab.drop(dumps(PUZZLE).encode())
    expect(tab.cells).to_have_count(16)
    tab.click("Paste or open", "Read it")
    expect(tab.dialog).to_have_count(0)
    expect(tab.cells).to_have_count(16)
    tab.drop(b"no puzzle here")
    expect(tab.status).to_have_attribute("data-tone", "bad")
    expect(tab.dialog).to_contain_text("puzzle.dat")
    expect(box).to_be_hidden()
    assert "--" not in tab.status.text_content()
    tab.click("Type text instead")
    expect(box).to_have_value("")


def test_a_paste_never_wipes_what_was_typed(tab):
    tab.go("enter").click("Paste or open")
    box = tab.dialog.locator("textarea")
    box.fill("a b\nb b\n")
    tab.paste(" a=1", b"a picture of the same cells")  # the box takes the text by itself
    expect(box).to_be_visible()
    tab.click("Read it")
    expect(tab.status).to_have_attribute("data-tone", "bad")
    tab.paste("a=1 b=5+")
    expect(box).to_have_value("a b\nb b\na=1 b=5+")
    tab.drop(b"no puzzle here")
    tab.click("Type text instead", "Read it")
    expect(tab.cells).to_have_count(4)


def test_every_dropped_file_is_read(tab):
    tab.go(LINK).drop(dumps(PUZZLE).encode(), b"no puzzle here", dumps(SIGNED).encode())
    expect(tab.status).to_contain_text("Found 2 puzzles")
    expect(tab.dialog.locator("li")).to_contain_text(["1. 4×4", "2. puzzle.dat", "3. 3×3"])


def test_a_file_of_several_puzzles_offers_a_choice(tab):
    records = [dumps(PUZZLE, "json"), '{"size": 2, "cages": []}\n', dumps(SIGNED, "json")]
    tab.go(LINK).drop("".join(records).encode())
    expect(tab.dialog.locator("li")).to_have_count(3)
    tab.dialog.get_by_role("button", name="3. 3×3").click()
    expect(tab.view.get_by_label("Digits")).to_have_value("-1..1")
    expect(tab.card).to_contain_text("Exactly one solution")


@pytest.mark.firefox
def test_a_real_paste_works_with_the_focus_on_a_menu_or_in_clue(tab):
    def paste_in(label, text):
        tab.click("Paste or open")
        tab.dialog.locator("textarea").fill(text)
        tab.press("Control+a Control+c Escape")
        tab.view.get_by_label(label, exact=True).focus()
        tab.press("Control+v")

    tab.go("enter")
    paste_in("Clue", "12x")
    expect(tab.view.get_by_label("Clue", exact=True)).to_have_value("12x")
    paste_in("Clue", dumps(PUZZLE, "keen"))
    expect(tab.cells).to_have_count(16)
    paste_in("Grid size", dumps(SIGNED))
    expect(tab.cells).to_have_count(9)


def test_markup_stays_text(tab):
    tab.go("enter").page.get_by_label("Clue", exact=True).fill(MARKUP)
    tab.click("Check puzzle")
    expect(tab.card).to_contain_text(MARKUP)
    tab.paste(json.dumps({"size": 1, "cages": [{"op": MARKUP, "target": 1, "cells": [[0, 0]]}]}))
    expect(tab.status).to_contain_text(MARKUP)
    expect(tab.page.locator("img[src=x], b:text-is('bold')")).to_have_count(0)
