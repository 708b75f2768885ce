import pytest
from playwright.sync_api import expect

from kenken_cp import check
from tests.page.browsing import PHONE
from tests.page.samples import CLUES, EMPTY, LINK, SIGNED_SOLVED, SOLVED
from tests.support import drawn


def blank(tab, size):
    tab.go("enter").page.get_by_label("Grid size").select_option(str(size))


def draw(tab, *cages):
    for clue, *cells in cages:
        tab.drag(*cells)
        tab.page.keyboard.type(clue)


@pytest.mark.firefox
def test_draw_a_puzzle_with_a_typo_then_fix_it_and_play(tab):
    blank(tab, 4)
    draw(tab, ("4/", (1, 1), (2, 1)), ("6x", (1, 2), (1, 4)), ("7+", (2, 2), (2, 3)))
    draw(tab, ("2-", (2, 4), (3, 4)), ("21x", (3, 1), (3, 3)), ("", (3, 2), (4, 2)), ("3", (4, 1)))
    tab.click("Check puzzle")
    expect(tab.card).to_contain_text("r4c3 is in no cage")
    tab.drag((4, 3), (4, 4))
    tab.page.get_by_label("Clue", exact=True).fill("3−")
    tab.click("Check puzzle")
    expect(tab.card).to_contain_text("No solution")
    assert tab.labelled("suspect") == [(3, 1), (3, 2), (3, 3), (4, 2)]
    tab.click("Change 21× at r3c1 to 12×")
    expect(tab.card).to_contain_text("Exactly one solution")
    assert tab.digits() == EMPTY
    tab.click("Show the solution")
    assert tab.digits() == SOLVED
    tab.click("Play it")
    expect(tab.title).to_have_text("4×4 easy")
    expect(tab.page).to_have_url(f"{tab.url}/#{LINK}")


def test_a_variant_is_entered(tab):
    blank(tab, 3)
    digits = tab.view.get_by_label("Digits")
    digits.fill("0..5")
    digits.press("Enter")
    expect(tab.card).to_contain_text("A 3×3 takes 3 digits, but 0..5 has 6")
    digits.fill("-1..1")
    draw(tab, ("-1%", (1, 1), (1, 2)), ("x-1", (1, 3), (2, 3)), ("-2-", (2, 2), (3, 2)))
    draw(tab, ("0", (2, 1)), ("-11", (3, 1)), ("1-10", (3, 3)))
    assert tab.clues() == ["−1%", "−1×", "0", "−2−", "1", "0"]
    tab.click("Check puzzle")
    expect(tab.card).to_contain_text("% needs digits that are not negative")
    tab.click("Plus", "Check puzzle", "Show the solution")
    assert tab.digits() == SIGNED_SOLVED


def test_typing_over_a_clue(tab):
    blank(tab, 6)
    draw(tab, ("32", (3, 3)), ("12+", (1, 1), (1, 2)), ("x30", (1, 1)))
    assert tab.clues() == ["30×", "2"]
    for keys, clue in (
        ("2 4", "24×"),
        ("/", "24÷"),
        ("- 3", "3−"),
        ("1 2 | Backspace Backspace 5", "15?"),
    ):
        tab.cell(1, 2).click()
        tab.press(keys)
        assert tab.clues()[0] == clue
    tab.press("Backspace " * 5)
    assert tab.labelled("without a clue") == [(1, 1), (1, 2)]
    tab.cell(5, 1).click()
    tab.press("1 2 x Shift+ArrowRight")
    assert tab.labelled("cage 12 times") == [(5, 1), (5, 2)]


def test_dragging_back_gives_cells_up_again(tab):
    blank(tab, 4)
    draw(tab, ("7+", (1, 4), (2, 4)))
    tab.drag((1, 1), (1, 4), (1, 2), (2, 2))
    assert tab.labelled("without a clue") == [(1, 1), (1, 2), (2, 2)]
    assert tab.labelled("cage 7 plus") == [(1, 4), (2, 4)]
    tab.drag((4, 1), (4, 2), (4, 1))
    tab.click("Undo")
    assert tab.labelled(", cage") == [(1, 4), (2, 4)]


def test_by_keyboard_alone_two_solutions_become_one(tab):
    blank(tab, 2)
    tab.cell(1, 1).focus()
    tab.press("Shift+ArrowRight 4 + 3 + Enter Shift+ArrowRight 3 + Enter")
    expect(tab.card).to_contain_text("More than one solution")
    assert tab.digits() in ("1/2 2/1 / 2/1 1/2", "2/1 1/2 / 1/2 2/1")
    tab.card.get_by_role("button").first.press("Enter")
    expect(tab.card).to_contain_text("Exactly one solution")
    expect(tab.button("Play it")).to_be_focused()
    tab.press("Control+z")
    assert tab.clues() == ["3+", "3+"]


def test_a_puzzle_that_no_one_change_mends_is_made_unique(tab):
    clues = {"a": "4/", "b": "10+", "c": "3", "d": "7+", "e": "12*", "f": "3", "g": "3-"}
    puzzle = drawn("abbb abcd eedd fegg", **clues)
    tab.go("enter").paste(puzzle)
    expect(tab.card).to_contain_text("More than one solution")
    assert tab.digits().count(".") == 16 - len(tab.labelled("differs")) > 0
    before, offer = tab.clues(), tab.card.inner_text()
    tab.click("Make it unique")
    expect(tab.card).to_contain_text("Exactly one solution")
    new_clues = set(tab.clues()) - set(before)
    assert new_clues and all(f"{clue} at" in offer.split(" into ")[1] for clue in new_clues)
    tab.click("Undo")
    assert tab.clues() == before


def test_every_suspect_that_is_offered_is_marked(tab):
    puzzle = drawn("aab cdb cdd", a="3+", b="3/", c="5+", d="7+")
    suspects = {suspect.cage for suspect in check(puzzle).suspects[:3]}
    assert len(suspects) > 1
    tab.go("enter").paste(puzzle)
    expect(tab.card).to_contain_text("No solution")
    cells = [cell for index in suspects for cell in puzzle.cages[index].cells]
    assert {(row + 1, column + 1) for row, column in cells} <= set(tab.labelled("suspect"))


def test_a_cage_that_a_message_numbers_shows_its_number(tab):
    tab.go("enter").paste(drawn("ab ba", a="2+", b="4+"))
    expect(tab.card).to_contain_text("Cage 2 (")
    expect(tab.cell(1, 2)).to_have_attribute("data-tag", "cage 2")


def test_a_misplaced_cell_is_moved_back(tab):
    tab.go("enter").paste(drawn("abbb accd eedd fegg", **CLUES))
    expect(tab.card).to_contain_text("r3c3 is probably in the wrong cage")
    tab.click("Move r3c3 into the cage 12× at r3c1", "Show the solution")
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
    expect(tab.card).to_contain_text("Changing 6+ at r1c1 into")
    offer = tab.card.inner_text().split(" into ")[1]
    tab.click("Make it unique")
    expect(tab.card).to_contain_text("Exactly one solution")
    assert tab.clues() in (["1", "5+"], ["2", "4+"])
    assert all(f"{clue} at" in offer for clue in tab.clues())
    tab.click("Undo")
    assert tab.clues() == ["6+"]


def test_a_drawing_by_touch_outlasts_a_reload(open_tab):
    tab = open_tab(PHONE).go("enter")
    tab.swipe((1, 1), (1, 2), (2, 2))
    tab.tap("1", "2", "Times")
    tab.swipe((3, 1), (5, 1))
    tab.page.reload()
    expect(tab.cells).to_have_count(36)
    assert tab.labelled("cage 12 times, 3 cells") == [(1, 1), (1, 2), (2, 2)]
    assert tab.labelled("without a clue") == [(3, 1), (4, 1), (5, 1)]
    tab.tap("Undo", (2, 2), "Free cell")
    assert tab.labelled(", cage") == [(1, 1), (1, 2)]


def test_no_tap_is_lost_after_a_flick(open_tab):
    tab = open_tab(PHONE).go("enter")
    for column in range(1, 7):
        tab.swipe((1, column), (2, column), (3, column))
        tab.tap("9")
    assert tab.clues() == ["9?"] * 6


def test_a_begun_draft_is_finished_at_a_level_and_then_in_another_way(tab):
    def finished():
        expect(tab.card).to_contain_text("Its level is medium")
        assert set(tab.labelled("cage 12 times, 3 cells")) >= {(1, 1), (1, 2), (2, 2)}
        return tab.clues()

    blank(tab, 6)
    draw(tab, ("12x", (1, 1), (1, 2), (2, 2)), ("", (6, 1), (6, 3)))
    tab.click("Finish it for me")
    tab.dialog.get_by_label("Level").select_option("medium")
    tab.click("Finish it")
    first = finished()
    tab.click("Another try")
    expect(tab.dialog).to_have_count(0)
    assert finished() != first
    tab.click("Undo", "Undo")
    assert tab.clues() == ["12×", "…"]
