import itertools
import json

from playwright.sync_api import expect

from kenken_cp import Op, explain, generate
from kenken_cp.operators import holds
from tests.service.browsing import PHONE
from tests.service.page_fixtures import EMPTY, LINK, PUZZLE, SOLVED
from tests.service.running import wait_until


def test_hints_come_by_degrees_and_finish_the_puzzle(tab):
    tab.go(LINK).click("Hint")
    expect(tab.card).to_contain_text("Where to look")
    assert tab.labelled("highlighted") == [(4, 1)]
    tab.click("Tell me why")
    expect(tab.card).to_contain_text("has one cell")
    assert tab.digits() == EMPTY
    tab.click("Show the digit")
    expect(tab.card).to_contain_text("r4c1 is 3")
    tab.click("Close")
    assert tab.digits() == EMPTY
    for _ in range(16):
        tab.press("h")
        expect(tab.card).to_contain_text("Where to look")
        tab.press("h h h")
    assert tab.digits() == SOLVED
    expect(tab.card).to_contain_text("Solved!")
    expect(tab.card).to_contain_text("17 hints")


def test_clashes_and_wrong_entries_are_marked(tab):
    tab.go(LINK).press("4 ArrowDown 4")
    assert tab.labelled("repeated") == tab.labelled("misses its clue") == [(1, 1), (2, 1)]
    tab.press("2")
    assert tab.labelled("repeated") == []
    assert tab.labelled("misses its clue") == [(1, 1), (2, 1)]
    tab.click("Right so far?")
    expect(tab.card).to_contain_text("Something is wrong")
    assert tab.labelled("wrong") == [(2, 1)]
    tab.click("Erase it", "Right so far?")
    expect(tab.card).to_contain_text("Right so far")
    expect(tab.card).to_contain_text("15 cells to go")
    tab.press("ArrowUp")
    for row in "1234", "2341", "3412", "4123":
        tab.press(" ArrowRight ".join(row) + " ArrowDown Home")
    expect(tab.card).to_contain_text("Not quite")


def test_the_page_and_the_library_agree_on_what_a_clue_means(tab):
    fillings = [d for n in (1, 2, 3) for d in itertools.product((1, 2, 3, 6, 12), repeat=n)]
    cases = [(op, t, d) for op in "+-*/?" for t in (0, 1, 2, 3, 6, 12) for d in fillings]
    cases += [("*", 29**15 + off, (29,) * 15) for off in (0, 1)] + [("=", 3, (3,)), ("=", 3, (2,))]
    found = tab.go(LINK).page.evaluate(
        """async (text) => {
            const { holds } = await import("./static/rules.js");
            return JSON.parse(text).map((clue) => Number(holds(...clue))).join("");
        }""",
        json.dumps([[op, str(t), d] for op, t, d in cases]),
    )
    assert found == "".join(str(int(holds(Op(op), t, d))) for op, t, d in cases)


def test_the_explanation_leaves_the_game_alone(tab):
    tab.go(LINK).press("2")
    tab.click("Explain it all")
    count = len(explain(PUZZLE).steps)
    expect(tab.card).to_contain_text(f"Step 1 of {count}")
    tab.press("Enter ArrowRight 3 Control+z")
    tab.click("Previous")
    expect(tab.card).to_contain_text(f"Step 2 of {count}")
    assert tab.labelled("highlighted")
    tab.press("End")
    assert tab.digits() == SOLVED
    tab.click("Back to my game")
    assert tab.digits() == "2" + EMPTY[1:]


def test_a_trial_is_played_out_on_the_grid_and_then_taken_back(tab):
    puzzle = generate(5, seed=1, difficulty="extreme")
    steps = explain(puzzle).steps
    index, trial = next((index, step) for index, step in enumerate(steps) if step.chain)
    ((row, column, digit),) = trial.chain[0].placed
    tab.go("enter").play(puzzle)
    tab.click("Explain it all")
    expect(tab.card).to_contain_text(f"Step 1 of {len(steps)}")
    tab.page.get_by_role("slider").fill(str(index + 1))
    expect(tab.card).to_contain_text(f"Step {index + 1}.1 of {len(steps)}")
    expect(tab.card).to_contain_text(f"supposing r{row + 1}c{column + 1} is {digit}")
    assert tab.labelled("supposed") == [(row + 1, column + 1)]
    tab.click("Next")
    for r, c in tab.labelled("marks"):
        if r == row + 1 or c == column + 1:
            assert str(digit) not in tab.cell(r, c).locator(".marks").text_content()
    while f"Step {index + 1} of" not in tab.card.text_content():
        assert (row + 1, column + 1) in tab.labelled("supposed")
        tab.click("Next")
    expect(tab.card).not_to_contain_text("Suppose")
    expect(tab.card).to_contain_text(f"cannot be {digit}")
    assert tab.labelled("supposed") == []
    placed = sum(len(step.placed) for step in steps[: index + 1])
    assert tab.digits().count(".") == 25 - placed


def test_an_answer_about_earlier_entries_is_dropped(tab):
    held = []
    tab.page.route("**/v1/hint?*", lambda route: held.append(route))
    tab.go(LINK).press("2 c")
    wait_until(lambda: tab.page.title() and held)  # routes are served only during a call
    with tab.page.expect_event("requestfailed"):
        tab.press("4")
    held[0].fulfill(json={"status": "mistake", "wrong_cells": [[0, 0]], "message": "Stale."})
    expect(tab.card).to_contain_text("How to play")
    assert tab.labelled("wrong") == []


def test_a_busy_service_is_asked_again_and_an_absent_one_is_reported(tab):
    busy = {"status": 503, "headers": {"Retry-After": "0.01"}, "json": {"detail": "busy"}}
    tab.page.route("**/v1/hint?*", lambda route: route.fulfill(**busy), times=1)
    tab.go(LINK).press("4 c")
    expect(tab.card).to_contain_text("Right so far")
    tab.page.route("**/v1/hint?*", lambda route: route.abort())
    tab.press("h")
    expect(tab.card).to_contain_text("cannot be reached")


def test_a_first_visit_by_keyboard_alone(tab):
    tab.go()
    expect(tab.page.locator("#play-title")).to_have_text("5×5 easy")
    tab.press("Tab " * 7)
    expect(tab.button("New puzzle")).to_be_focused()
    tab.press("Enter ArrowLeft Tab ArrowRight Enter")
    expect(tab.page.locator("#play-title")).to_have_text("4×4 medium")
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


def test_playing_by_touch_on_a_phone(open_tab):
    tab = open_tab(PHONE).go(LINK)
    tab.cell(2, 3).tap()
    tab.button("3").tap()
    tab.button("Pencil").tap()
    tab.cell(4, 4).tap()
    tab.button("1").tap()
    assert tab.digits() == ". . . . / . . 3 . / . . . . / . . . ."
    assert tab.labelled("marks 1,") == [(4, 4)]
    assert tab.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_large_grids_take_two_digits_and_long_clues(tab):
    size, product = 20, 2432902008176640000
    layout = "0123456789abcdefghij" * size
    clues = f"m{product + 1}" + f"m{product}" * (size - 1)
    tab.go(f"v1.{layout}.{clues}.{size}")
    expect(tab.page.locator("#play-caption")).to_contain_text(f"{product + 1}×")
    overflow = tab.view.locator(".clue").evaluate_all(
        "(clues) => clues.filter((c) => c.offsetLeft + c.offsetWidth > c.parentNode.offsetWidth)"
    )
    assert overflow == []
    # On a busy machine, two keys could otherwise be too far apart to make one number.
    tab.page.evaluate("void (performance.now = () => 0)")
    tab.press("1 2 ArrowRight 2 1 ArrowRight 2 0 ArrowRight p 1 5 3")
    assert tab.digits().startswith("12 1 20 . ")
    assert tab.labelled("marks 3 15,") == [(1, 4)]
    tab.press("Control+z Control+z Control+z")
    assert tab.digits().startswith("12 1 . . ")


def test_the_page_works_behind_a_path_prefix(tab):
    def forward(route):
        assert "/games/kenken/" in route.request.url
        route.fulfill(response=route.fetch(url=route.request.url.replace("/games/kenken/", "/")))

    tab.page.route("**/*", forward)
    tab.page.goto(f"{tab.url}/games/kenken/")
    expect(tab.cells).to_have_count(25)
    tab.click("Share")
    assert tab.page.locator("#link").input_value().startswith(f"{tab.url}/games/kenken/#v1.")
