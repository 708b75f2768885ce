"""Killers, and other puzzles with houses or givens."""

import json

from playwright.sync_api import expect

from kenken_cp import Cage, Puzzle, parse
from kenken_cp.core.geometry import boxes_of, diagonals_of
from tests.page.samples import KILLER_LINK, LINK

GIVENS = ". . . . / 3 . . . / . . . . / . . . 1"


def test_a_killer_is_played_by_its_own_rules_and_kept(tab):
    tab.go(KILLER_LINK)
    assert (tab.clues(), tab.digits()) == (["3", "7", "5"], GIVENS)
    tab.press("ArrowRight 3 ArrowDown ArrowLeft 2")
    expect(tab.notices).to_contain_text("cannot be changed")
    tab.page.reload()
    expect(tab.cell(2, 1)).to_be_focused()
    assert tab.labelled("repeated") == [(1, 2), (2, 1)]
    assert tab.labelled("given") == [(2, 1), (4, 4)]
    (game,) = [json.loads(text) for key, text in tab.stored().items() if ".game." in key]
    assert game["version"] == 3  # or release 0.2.0 would open it as KenKen
    tab.click("My puzzles")
    expect(tab.dialog).to_contain_text("Killer")


def test_a_new_killer_states_its_rules_and_is_finished_by_hints(tab):
    tab.go(LINK).click("New puzzle")
    tab.dialog.get_by_label("Rules").select_option("killer")
    expect(tab.dialog.get_by_label("6×6")).to_be_checked()
    expect(tab.dialog.get_by_label("7×7")).to_be_disabled()
    tab.dialog.get_by_label("4×4").check()
    tab.click("Start")
    for rule in "each row, column and box", "add up to its number", "No digit repeats in a cage":
        expect(tab.card).to_contain_text(rule)
    while "." in tab.digits():
        tab.take_hint()
    expect(tab.card).to_contain_text("Solved!")
    tab.click("Share")
    assert parse(tab.download("f-puzzles")) == parse(tab.page.url)
    tab.click("Close", "Booklet")
    tab.dialog.get_by_label("Rules").select_option("killer")
    tab.button("Remove this section").last.click()
    with tab.page.expect_request("**/v1/book?*rules=killer*"):
        assert tab.download("Download PDF").startswith(b"%PDF")


def test_rules_regions_houses_and_givens_are_entered(tab):
    tab.go("enter").page.get_by_label("Grid size").select_option("4")
    tab.click("Rules")
    for rule in "Each box", "No digit repeats", "Each diagonal":
        tab.dialog.get_by_label(rule).check()
    tab.click("Draw a jigsaw's regions")
    tab.drag((1, 2), (1, 3))
    tab.click("Check puzzle")
    expect(tab.card).to_contain_text("The region at r1c1 has 5 cells, but needs 4")
    tab.drag((2, 3), (2, 2))
    layer = tab.page.get_by_label("What to enter")
    layer.select_option("houses")
    tab.drag((3, 1), (3, 2), (4, 2))
    layer.select_option("givens")
    tab.cell(4, 4).click()
    tab.press("3 2")
    layer.select_option("cages")
    tab.drag((4, 3), (4, 4))
    tab.press("5")
    tab.page.reload()
    tab.click("Share")
    regions = [
        [divmod(cell, 4) for cell in range(16) if "aaababbbccddccdd"[cell] == label]
        for label in "abcd"
    ]
    assert parse(tab.download("JSON")) == Puzzle(
        4,
        [Cage("+", 5, [(3, 2), (3, 3)])],
        houses=[*regions, *diagonals_of(4), [(2, 0), (2, 1), (3, 1)]],
        cage_repeats=False,
        givens=[[None] * 4] * 3 + [[None, None, None, 2]],
    )


def test_a_sudoku_is_mended_by_its_givens(tab):
    rows = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 2]]
    tab.go("enter").paste(Puzzle(4, [], houses=boxes_of(4), givens=rows))
    tab.click("Change 2 at r4c4 to 1")
    expect(tab.card).to_contain_text("Exactly one solution")
    tab.paste(Puzzle(4, [], houses=boxes_of(4), givens=rows[:2] + [[None] * 4] * 2))
    tab.click("Make it unique")
    expect(tab.card).to_contain_text("Exactly one solution")
