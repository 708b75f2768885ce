"""Nothing is lost. The saved_v*.json were written by 0.1.0 and 0.2.0: never edit them."""

import json
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import expect

from tests.page.samples import EMPTY, LINK, OTHER_LINK, PUZZLE, SOLVED

SAVED_V1, SAVED_V2 = (
    json.loads((Path(__file__).parent / f"saved_v{version}.json").read_text("utf-8"))
    for version in (1, 2)
)
BEGUN = "4" + EMPTY[1:]


def row(tab, text):
    return tab.dialog.locator("li", has_text=text)


def test_a_reload_loses_nothing(tab):
    tab.go(LINK).press("4 ArrowRight 2 3 Control+z ArrowDown p 1 3 4 Control+z")
    tab.page.reload()
    expect(tab.cell(2, 2)).to_be_focused()
    assert tab.digits() == "4 2" + EMPTY[3:]
    assert tab.labelled("marks 1 3,") == [(2, 2)]
    expect(tab.button("Pencil")).to_have_attribute("aria-pressed", "true")
    tab.click("Redo")
    assert tab.labelled("marks 1 3 4,") == [(2, 2)]
    tab.press("Control+z " * 4)
    assert tab.digits() == BEGUN


def test_records_of_version_1_open_whole(tab):
    tab.store(SAVED_V1)
    tab.go()
    expect(tab.page).to_have_url(f"{tab.url}/#{LINK}")
    assert tab.digits() == BEGUN
    assert tab.labelled("marks 1,") == [(1, 2)]
    tab.page.reload()
    tab.click("Redo")
    assert tab.labelled("marks 1 2,") == [(1, 2)]
    tab.click("Undo", "Undo", "Undo")
    assert tab.digits() == EMPTY
    tab.click("New puzzle")
    expect(tab.dialog.get_by_label("7×7")).to_be_checked()
    expect(tab.dialog.get_by_label("Medium")).to_be_checked()
    tab.click("Close", "Enter a puzzle")
    assert (tab.clues(), tab.digits()) == (["1", "5+"], "1 . / . .")
    tab.click("Undo")
    assert tab.labelled("cage 12 times") == [(1, 1), (1, 2)]
    expect(tab.notices).to_be_empty()
    assert tab.stored().keys() == SAVED_V1.keys()


def test_records_of_version_2_keep_every_field(script):
    def holds(kept, old):
        if isinstance(old, dict):
            return all(holds(kept[name], value) for name, value in old.items())
        if isinstance(old, list):
            return len(kept) == len(old) and all(map(holds, kept, old))
        return kept == old

    for key, record in SAVED_V2.items():
        if kind := {"game": "Game", "draft": "Draft"}.get(key.split(".")[1]):
            body = f"return JSON.stringify({kind}.revive(record))"
            kept = json.loads(script("play/game editor/draft", body, record=record))
            assert holds(kept | {"version": 2, "saved": record["saved"]}, record)


def test_records_of_version_2_open_on_the_page(tab):
    tab.store(SAVED_V2)
    tab.go()
    assert (tab.digits(), tab.labelled("marks 0,")) == ("−1 . . / . . . / . . .", [(1, 2)])
    expect(tab.button("Show the timer")).to_be_visible()
    tab.click("Redo")
    assert tab.labelled("marks 0 1,") == [(1, 2)]
    tab.click("New puzzle")
    expect(tab.dialog.get_by_label("Digits")).to_have_value("0..6")
    expect(tab.dialog.get_by_label("Power")).to_be_checked()
    tab.click("Close", "My puzzles")
    expect(row(tab, "7×7 medium")).to_contain_text("Digits 0 to 6 · Operators % ^ |")
    expect(row(tab, "5×5 easy")).to_contain_text("Puzzle of")
    row(tab, "3×3 draft").get_by_text("Open").click()
    assert (tab.clues(), tab.digits()[:3]) == (["5?", "10×", "8+", "9+"], "2 .")
    tab.click("Booklet")
    expect(tab.dialog.get_by_label("Paper")).to_have_value("a5")
    tab.dialog.get_by_label("Worksheets").check()
    with tab.page.expect_request("**/v1/worksheet?*seed=1592064395*with_key=true*"):
        assert tab.download("Your earlier set again, with its key").startswith(b"%PDF")
    assert tab.stored().keys() == SAVED_V2.keys()


def test_unreadable_records_are_reported_and_left_alone(tab):
    game = next(record for key, record in SAVED_V1.items() if ".game." in key)
    records = {
        "kenken-cp.game.cut": json.dumps(game)[:50],
        "kenken-cp.game.newer": json.dumps(game | {"version": 4}),
        "kenken-cp.game.move": json.dumps(game | {"undo": [[[99, 1, []]]]}),
        "kenken-cp.draft.null": "null",
        "kenken-cp.draft.shape": json.dumps({"version": 2, "saved": 1, "state": {"size": 1e9}}),
    }
    tab.store(records)
    tab.go(LINK).press("2")
    expect(tab.notices).to_contain_text("5 saved records could not be read")
    tab.click("Enter a puzzle")
    tab.press("3")
    tab.click("Show")
    expect(tab.dialog.get_by_text("Saved by a newer release")).to_have_count(1)
    assert records.items() < tab.stored().items()


def test_a_full_storage_is_admitted_and_loses_nothing_while_the_tab_lives(tab):
    tab.go(LINK).fill_storage()
    tab.press("m 4")  # One move might fit, if the time happened to have fewer decimals than before.
    expect(tab.notices).to_contain_text("a reload will lose")
    tab.click("New puzzle", "Start")
    expect(tab.notices).to_contain_text("“4×4 easy” could not be saved")
    tab.click("My puzzles")
    row(tab, "1 of 16").get_by_text("Open").click()
    assert tab.digits() == BEGUN
    tab.page.evaluate("localStorage.removeItem(0)")
    tab.press("ArrowRight")
    expect(tab.notices).to_be_empty()
    tab.page.reload()
    expect(tab.cell(1, 1)).to_contain_text("1, 4,")


def test_a_link_or_a_new_game_keeps_the_one_in_progress(tab):
    tab.go(LINK).press("4")
    tab.go(OTHER_LINK).click("Go back to it")
    assert tab.digits() == BEGUN
    tab.click("New puzzle", "Start")
    expect(tab.cells).to_have_count(25)
    tab.click("My puzzles")
    expect(row(tab, "1 of 16").locator(".thumbnail .filled")).to_have_attribute("d", "M0 0h1v1h-1z")
    row(tab, "1 of 16").get_by_text("Open").click()
    assert tab.digits() == BEGUN


def test_a_printed_puzzle_is_kept_though_it_has_no_move(tab):
    tab.go().click("Share")
    tab.download("PDF")
    tab.click("Close", "New puzzle")
    tab.dialog.get_by_label("4×4").check()
    tab.click("Start")
    expect(tab.cells).to_have_count(16)
    tab.click("My puzzles")
    expect(row(tab, "5×5 easy")).to_have_count(1)


def test_a_game_that_is_printed_from_the_editor_is_kept_too(tab):
    tab.go().click("Edit this puzzle", "Share")
    tab.download("PDF")
    tab.click("Close")
    tab.paste(PUZZLE)
    tab.click("Play it", "My puzzles")
    expect(row(tab, "5×5")).to_have_count(1)


def test_deleting_can_be_undone_even_after_a_double_click(tab):
    tab.go(LINK).press("4")
    tab.go(OTHER_LINK).click("My puzzles")
    before = tab.stored()
    tab.button("Delete").dblclick()
    assert len(tab.stored()) == len(before) - 1
    tab.click("Close", "My puzzles")
    tab.dialog.get_by_role("button", name="Undo").click()
    row(tab, "1 of 16").get_by_text("Open").click()
    assert tab.digits() == BEGUN


def test_a_deleted_game_that_was_opened_again_comes_back_once(tab):
    tab.go(LINK).press("4")
    tab.go(OTHER_LINK).click("My puzzles", "Delete", "Close")
    tab.go(LINK).click("My puzzles")
    tab.dialog.get_by_role("button", name="Undo").click()
    expect(row(tab, "4×4")).to_have_count(1)
    tab.click("Close")
    assert tab.digits() == BEGUN


def test_a_new_draft_leaves_the_old_one_alone_in_every_tab(open_tab):
    first = open_tab().go("enter")
    first.press("3")
    second = open_tab(beside=first).go("enter")
    second.click("New draft")
    second.press("5")
    first.page.reload()
    expect(first.cell(1, 1)).to_contain_text("cage 3,")
    second.click("My puzzles")
    expect(row(second, "6×6 draft")).to_have_count(2)


def test_two_tabs_on_one_game_stay_in_step(open_tab):
    first = open_tab().go(LINK)
    expect(first.title).to_have_text("4×4 easy")
    second = open_tab(beside=first).go(LINK)
    second.press("4")
    expect(first.cell(1, 1)).to_contain_text("1, 4,")
    first.press("ArrowRight 1")
    expect(second.cell(1, 2)).to_contain_text("2, 1,")
    assert first.digits() == second.digits() == SOLVED[:3] + EMPTY[3:]


def test_a_list_left_open_never_erases_newer_moves(open_tab):
    first = open_tab(is_fresh=True)
    # Not even in a tab that was told of nothing, as a frozen one is not.
    first.page.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    first.go(LINK).press("4")
    first.go(OTHER_LINK).click("My puzzles")
    open_tab(beside=first).go(LINK).press("ArrowRight 1")
    first.page.wait_for_function("() => JSON.stringify(localStorage).includes('[4,1,null')")
    row(first, "4×4").get_by_text("Open").click()
    assert first.digits() == "4 1" + EMPTY[3:]


def test_each_tab_comes_back_to_its_own_draft(open_tab):
    first = open_tab().go("enter")
    second = open_tab(beside=first).go("enter")
    first.press("3")
    second.press("5")
    for tab, clue in (first, "3"), (second, "5"):
        tab.page.reload()
        expect(tab.cell(1, 1)).to_contain_text(f"cage {clue},")
    first.click("My puzzles")
    expect(row(first, "6×6 draft")).to_have_count(2)
    for _ in range(2):
        first.button("Delete").first.click()
    assert (first.clues(), first.stored()) == ([], {})


def test_editing_a_game_keeps_the_draft(tab):
    tab.go(LINK).click("Enter a puzzle")
    tab.press("5")
    tab.click("Play", "Edit this puzzle")
    expect(tab.cells).to_have_count(16)
    tab.click("Go back to it")
    assert tab.clues() == ["5"]


def test_a_files_entries_never_replace_moves_unasked(tab):
    marks = [[[], [1, 2], [], []]] + [[[]] * 4] * 3
    tab.go("enter").play(replace(PUZZLE, grid=[[2, 0, 0, 0]] + [[0] * 4] * 3, marks=marks))
    assert (tab.digits(), tab.labelled("marks 1 2,")) == ("2" + EMPTY[1:], [(1, 2)])
    tab.press("4")
    tab.click("Enter a puzzle", "Play it")
    assert tab.digits() == BEGUN
    tab.click("Use those")
    assert tab.digits() == "2" + EMPTY[1:]
    tab.click("Undo")
    assert tab.digits() == BEGUN
