"""The share link and the saved records. The samples of version 1 must never be edited."""

import json
from pathlib import Path

from playwright.sync_api import expect

from kenken_cp import Cage, Puzzle, parse
from tests.service.page_fixtures import EMPTY, LINK, SOLVED

SAVED_V1 = json.loads((Path(__file__).parent / "page_saved_v1.json").read_text())
OTHER_LINK = "v1.0111.g1a5.2"


def test_a_reload_loses_nothing(tab):
    tab.go(LINK).press("4 ArrowRight 2 3 Control+z ArrowDown p 1 3")
    tab.press("4 Control+z")
    tab.page.reload()
    expect(tab.cell(2, 2)).to_be_focused()
    assert tab.digits() == "4 2" + EMPTY[3:]
    assert tab.labelled("marks 1 3,") == [(2, 2)]
    expect(tab.button("Pencil")).to_have_attribute("aria-pressed", "true")
    tab.click("Redo")
    assert tab.labelled("marks 1 3 4,") == [(2, 2)]
    tab.press("Control+z " * 4)
    assert tab.digits() == "4" + EMPTY[1:]


def test_records_of_version_1_open(tab):
    tab.store(SAVED_V1)
    tab.go()
    assert tab.page.url.endswith(f"#{LINK}")
    assert tab.digits() == "4" + EMPTY[1:]
    assert tab.labelled("marks 1,") == [(1, 2)]
    tab.click("Redo")
    assert tab.labelled("marks 1 2,") == [(1, 2)]
    tab.click("Undo", "Undo", "Undo")
    assert tab.digits() == EMPTY
    tab.click("New puzzle")
    expect(tab.dialog.get_by_label("7×7")).to_be_checked()
    tab.click("Close", "Enter a puzzle")
    assert tab.labelled("cage 12 times") == [(1, 1), (1, 2)]
    tab.click("Undo")
    assert tab.labelled("without a clue") == [(1, 1), (1, 2)]
    expect(tab.notices).to_be_empty()


def test_unreadable_records_are_reported_and_left_alone(tab):
    game = SAVED_V1["kenken-cp.game.sample"]
    records = {
        "kenken-cp.game.cut": json.dumps(game)[:50],
        "kenken-cp.game.newer": json.dumps(game | {"version": 2}),
        "kenken-cp.game.move": json.dumps(game | {"undo": [[[99, 1, []]]]}),
        "kenken-cp.draft.null": "null",
        "kenken-cp.draft.shape": json.dumps({"version": 1, "saved": 1, "state": {"size": 1e9}}),
    }
    tab.store(records)
    tab.go(LINK).press("2")
    expect(tab.notices).to_contain_text("5 saved records could not be read")
    tab.click("Enter a puzzle")
    tab.press("3")
    tab.click("Show")
    expect(tab.dialog.get_by_text("Saved by a newer release")).to_have_count(1)
    assert records.items() < tab.stored().items()


def test_a_full_storage_is_reported(tab):
    tab.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    tab.go(LINK).press("4")
    expect(tab.notices).to_contain_text("a reload will lose")
    assert tab.digits() == "4" + EMPTY[1:]


def test_a_link_or_a_new_game_keeps_the_one_in_progress(tab):
    tab.go(LINK).press("4")
    tab.go(OTHER_LINK)
    expect(tab.cells).to_have_count(4)
    tab.click("Go back to it")
    assert tab.digits() == "4" + EMPTY[1:]
    tab.click("New puzzle", "Start")
    expect(tab.cells).to_have_count(25)
    tab.click("My puzzles")
    tab.dialog.locator("li", has_text="1 of 16").get_by_text("Open").click()
    assert tab.digits() == "4" + EMPTY[1:]

    for link, problem in (LINK[:-3], "damaged"), ("v2" + LINK[2:], "newer release"):
        tab.go(link)
        expect(tab.notices).to_contain_text(problem)
        assert tab.digits() == "4" + EMPTY[1:]


def test_two_tabs_on_one_game_stay_in_step(open_tab):
    first = open_tab().go(LINK)
    expect(first.page.locator("#play-title")).to_have_text("4×4 easy")
    second = open_tab(beside=first).go(LINK)
    second.press("4")
    expect(first.cell(1, 1)).to_have_text("4÷4")
    first.press("ArrowRight 1")
    expect(second.cell(1, 2)).to_have_text("6×1")
    assert first.digits() == second.digits() == SOLVED[:3] + EMPTY[3:]


def test_a_link_carries_any_puzzle(open_tab):
    cells = [(r, c) for r in range(7) for c in range(7)]
    split, hidden = Cage("*", 7**30, [cells[0], cells[-1]]), Cage("?", 3, cells[1:3])
    puzzle = Puzzle(7, [*(Cage("=", 1, [cell]) for cell in cells[3:-1]), split, hidden])
    sender = open_tab().go("enter")
    sender.paste(puzzle)
    expect(sender.card).to_contain_text("No solution")
    sender.click("Share")
    link = sender.page.locator("#link").input_value()
    receiver = open_tab().go(link.partition("#")[2])
    receiver.click("Share")
    assert parse(receiver.download("JSON").decode()) == puzzle
