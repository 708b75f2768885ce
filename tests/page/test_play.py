import pytest
from playwright.sync_api import expect

from kenken_cp import generate, parse
from tests.page.browsing import PATIENCE_MS, PHONE
from tests.page.samples import EMPTY, LINK, SIGNED, SIGNED_SOLVED, columns
from tests.support import drawn


def on_the_grid(tab):
    tab.click("Share")
    puzzle = parse(tab.download("JSON"))
    tab.press("Escape")
    return puzzle


@pytest.mark.firefox
def test_a_first_visit_by_keyboard_alone(tab):
    tab.go()
    expect(tab.title).to_have_text("5×5 easy")
    tab.press("Tab " * 10)
    expect(tab.button("New puzzle")).to_be_focused()
    tab.press("Enter ArrowLeft Tab ArrowRight Enter")
    expect(tab.title).to_have_text("4×4 medium")
    expect(tab.cell(1, 1)).to_be_focused()
    tab.press("ArrowDown End 5 3 ArrowLeft Space 1 2 4 2")
    expect(tab.cell(2, 3)).to_be_focused()
    assert tab.digits() == ". . . . / . . . 3 / . . . . / . . . ."
    assert tab.labelled("marks 1 4,") == [(2, 3)]
    tab.press("Space ArrowUp 4")
    assert tab.labelled("marks 1,") == [(2, 3)]
    tab.press("Control+z")
    assert tab.labelled("marks 1 4,") == [(2, 3)]
    tab.press("Control+Shift+z Delete")
    assert tab.digits() == ". . . . / . . . 3 / . . . . / . . . ."
    assert sum("game" in key for key in tab.stored()) == 1


def test_the_tests_leave_nothing_to_a_random_seed_or_a_slow_machine(tab):
    with tab.page.expect_request("**/v1/generate?*") as sent:
        tab.go()
    assert f"timeout={PATIENCE_MS // 1000}&" in sent.value.url
    assert on_the_grid(tab) == generate(5, seed=1, difficulty="easy")


def test_playing_by_touch(open_tab):
    tab = open_tab(PHONE).go(LINK)
    tab.tap((2, 3), "3", "Pencil", (4, 4), "1")
    assert tab.digits() == ". . . . / . . 3 . / . . . . / . . . ."
    assert tab.labelled("marks 1,") == [(4, 4)]


def test_clashes_are_marked(tab):
    tab.go(LINK).press("4 ArrowDown 4")
    assert tab.labelled("repeated") == tab.labelled("misses its clue") == [(1, 1), (2, 1)]
    tab.press("2")
    assert tab.labelled("repeated") == []
    assert tab.labelled("misses its clue") == [(1, 1), (2, 1)]
    tab.press("ArrowUp")
    for row in "1234", "2341", "3412", "4123":
        tab.press(" ArrowRight ".join(row) + " ArrowDown Home")
    expect(tab.card).to_contain_text("Not quite")


def test_zero_and_negative_digits_are_played_and_kept(tab):
    tab.go("enter").play(SIGNED)
    expect(tab.caption).to_contain_text("Digits −1 to 1")
    assert tab.clues() == ["−1+", "−1×", "0", "−2−", "1", "0"]
    expect(tab.card).to_contain_text("A minus sign before a clue belongs to its target")
    tab.stop_the_clock()
    tab.press("- 1 ArrowRight 0 ArrowRight p - 1 0 1 p")
    tab.page.reload()
    expect(tab.cell(1, 3)).to_be_focused()
    assert tab.digits() == "−1 0 . / . . . / . . ."
    assert tab.labelled("marks −1 0 1,") == [(1, 3)]
    tab.press("c")
    expect(tab.card).to_contain_text("7 cells to go")
    for place, digit in enumerate(SIGNED_SOLVED.replace("/", "").split()):
        tab.cell(place // 3 + 1, place % 3 + 1).click()
        tab.button(digit).click()
    expect(tab.card).to_contain_text("Solved!")


def test_a_new_puzzle_may_be_a_variant(tab):
    tab.go(LINK).click("New puzzle")
    tab.dialog.get_by_text("Variants", exact=True).click()
    tab.dialog.get_by_label("Digits").fill("0..4")
    tab.dialog.get_by_label("6×6").check()
    for name in "Minus", "Times", "Divide", "Remainder", "Bitwise or":
        tab.dialog.get_by_label(name).click()
    tab.dialog.get_by_label("Symmetry").select_option("half-turn")
    tab.click("Start")
    expect(tab.caption).to_contain_text("Digits 0 to 5")
    puzzle = on_the_grid(tab)
    shapes = {frozenset(cage.cells) for cage in puzzle.cages}
    assert {frozenset((5 - r, 5 - c) for r, c in cells) for cells in shapes} == shapes
    assert {cage.op for cage in puzzle.cages} <= set("+%|=")
    tab.click("New puzzle")
    expect(tab.dialog.get_by_label("Remainder")).to_be_checked()
    tab.dialog.get_by_label("Digits").fill("2,3")
    tab.click("Start")
    expect(tab.status).to_contain_text("takes 6 digits")


def test_the_puzzle_of_the_day_is_the_same_for_all_and_changes_with_the_date(open_tab):
    def daily(tab, date):
        tab.page.clock.set_fixed_time(f"{date}T12:00:00")
        tab.go(LINK).click("New puzzle", "Puzzle of the day")
        expect(tab.title).to_have_text("5×5 easy")
        return tab.clues()

    first, second = open_tab(is_fresh=True), open_tab(is_fresh=True)
    assert daily(first, "2027-03-01") == daily(second, "2027-03-01") != daily(second, "2027-03-02")
    expect(first.card).to_contain_text("Puzzle of 1 March")
    first.press("2")
    first.click("New puzzle", "Puzzle of the day")
    expect(first.dialog).to_have_count(0)
    assert first.digits().startswith("2 . ")


def test_all_marks_are_filled_in_one_move_and_keep_their_places(tab):
    def place_of(mark, row, column):
        box = tab.cell(row, column).locator(".marks").get_by_text(mark).bounding_box()
        x, y = tab.centre(row, column)
        return round(box["x"] - x), round(box["y"] - y)

    tab.go(LINK).press("4 ArrowRight p 2 3 4")
    tab.click("Fill marks")
    assert tab.labelled("marks 2 3,") == [(1, 2)]
    assert tab.labelled("marks 1 2 3,") == [(1, 3), (1, 4), (2, 1), (3, 1), (4, 1)]
    assert len(tab.labelled("marks 1 2 3 4,")) == 9
    assert place_of("3", 1, 2) == place_of("3", 4, 4) != place_of("2", 1, 2)
    tab.click("Undo")
    assert tab.labelled("marks") == [(1, 2)]


def test_the_aids_can_be_switched_and_are_remembered(tab):
    tab.go(LINK).set_aid("Mark repeated", False)
    tab.set_aid("combinations")
    tab.set_aid("each cage allows")
    tab.page.reload()
    tab.click("Fill marks")
    assert tab.labelled("marks 1 4,") == [(1, 1), (2, 1), (4, 3), (4, 4)]
    tab.cell(2, 4).click()
    expect(tab.card.locator(".combinations span")).to_have_text(["1 3", "2 4"])
    tab.press("2")
    expect(tab.card.locator(".combinations span")).to_have_text(["2 4"])
    tab.press("ArrowDown 2")
    expect(tab.card).to_contain_text("no combination")
    assert tab.labelled("repeated") == tab.labelled("misses its clue") == []


def test_the_timer_runs_only_while_the_game_shows_and_can_be_hidden(open_tab):
    def set_hidden(hidden):
        tab.page.evaluate(
            """(value) => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    tab = open_tab(is_fresh=True)
    clock, timer = tab.page.clock, tab.page.locator("#timer")
    clock.install(time=0)
    clock.pause_at(86_400)
    tab.go(LINK)
    clock.run_for(65_200)
    expect(timer).to_have_text("1:05")
    set_hidden(True)
    clock.run_for(20_000)
    set_hidden(False)
    clock.fast_forward(3_600_000)  # as when a laptop sleeps
    tab.click("Enter a puzzle")
    clock.run_for(20_000)
    tab.click("Play", "Explain it all")
    expect(tab.card).to_contain_text("Key steps")
    clock.run_for(20_000)
    tab.page.reload()
    expect(timer).to_have_text("1:05")
    timer.click()
    tab.page.reload()
    expect(tab.button("Show the timer")).to_have_text("")


def test_large_grids_take_two_figures_but_pencil_marks_stay_apart(tab):
    tab.go(columns(20, "a", 1)).stop_the_clock()
    tab.press("1 2 ArrowRight 2 1 ArrowRight 2 0 ArrowRight p 1 2 3 4 ArrowRight 1 0 + 1 5 3")
    assert tab.digits().startswith("12 1 20 . ")
    assert tab.labelled("marks 1 2 3 4,") == [(1, 4)]
    assert tab.labelled("marks 3 10 15,") == [(1, 5)]
    tab.press("Control+z " * 8)
    assert tab.digits().startswith("12 1 . . ")
    assert tab.labelled("marks") == []


def test_the_rules_and_help_explain_what_the_page_shows(tab):
    tab.go("enter").play(drawn("abb acd eed", a="1^", b="1%", c="1", d="2^", e="3|"))
    for rule in "Put 1 to 3 once", "% is the remainder", "worked from the top", "bitwise or":
        expect(tab.card).to_contain_text(rule)
    tab.go(LINK).click("Help")
    expect(tab.dialog).to_contain_text("r3c4 is the cell in row 3 and column 4")
    assert tab.digits() == EMPTY
