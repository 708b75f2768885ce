"""Right so far?, hints and the explanation."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from kenken_cp import explain, generate, hint
from tests.hint_following import hinted_positions
from tests.logic.samples import HARD
from tests.page.browsing import PATIENCE_MS, PHONE
from tests.page.samples import EMPTY, LINK, PUZZLE, SIGNED, SIGNED_SOLVED, SOLVED
from tests.service.running import wait_until
from tests.support import drawn


def wait_for(held, tab):
    """Routes are served only during a call."""
    wait_until(lambda: tab.page.title() and held, PATIENCE_MS / 1000)


def from_one(cells):
    return sorted({(row + 1, column + 1) for row, column, *_ in cells})


def test_hints_alone_finish_a_puzzle_and_each_counts_once(tab):
    tab.go("enter").play(SIGNED)
    for _ in range(2):
        tab.click("Hint")
        expect(tab.card).to_contain_text("Where to look")
        tab.click("Close")
    taken = 0
    while tab.digits() != SIGNED_SOLVED:
        tab.take_hint()
        taken += 1
    expect(tab.card).to_contain_text(f"You finished with {taken} hints.")


@pytest.mark.parametrize(
    "clicks",
    [("Show the solution", "Play it"), ("Play it", "Explain it all", "Next", "Back to my game")],
)
def test_the_finish_card_tells_that_the_solution_was_shown(tab, clicks):
    tab.go("enter").paste(drawn("ab bb", a="1", b="5+"))
    tab.click(*clicks)
    tab.press("1 ArrowRight 2 ArrowDown 1 ArrowLeft 2")
    expect(tab.card).to_contain_text("after the solution was shown")


def test_a_hint_is_one_step_from_the_players_marks(tab):
    grid = [[0] * 4] * 3 + [[3, 0, 0, 0]]
    (step,) = hint(replace(PUZZLE, grid=grid, marks=[[[]] * 4] * 4)).steps
    tab.go(LINK).press("ArrowDown ArrowDown ArrowDown 3")
    tab.click("Hint")
    expect(tab.card).to_contain_text("you have none yet")
    marked = from_one([*step.cells, *step.eliminated])
    assert tab.labelled("highlighted") == marked
    tab.click("Tell me why")
    expect(tab.card).to_contain_text(step.text)
    assert tab.labelled("struck out") == from_one(step.eliminated)
    tab.click("Update my marks")
    assert tab.labelled("marks") == from_one(step.eliminated)
    tab.click("Hint", "Tell me why")
    expect(tab.card).not_to_contain_text(step.text)
    tab.click("Undo", "Hint", "Fill in the marks")
    assert len(tab.labelled("marks")) == 15
    assert tab.labelled("highlighted") == marked


def test_a_long_hint_is_told_in_parts_that_fit_a_phone(open_tab):
    puzzle, step = next((at, step) for at, step in hinted_positions(HARD) if step.parts)
    first, *_, last = step.parts
    tab = open_tab(PHONE).go("enter")
    tab.play(puzzle)
    tab.click("Hint", "Tell me why", "Back", "Tell me why", "Go on", "Back")
    place = tab.button("Back").bounding_box()
    assert tab.labelled("highlighted") == from_one(first.cells)
    for part in step.parts:
        expect(tab.card).to_contain_text(part.text)
        assert tab.button("Back").bounding_box() == place
        words = tab.card.locator(".words")
        assert words.evaluate("(words) => words.scrollHeight <= words.clientHeight + 1")
        assert bool(tab.labelled("struck out")) == (part is last)
        tab.press("h")
    expect(tab.card).not_to_contain_text(last.text)
    assert tab.labelled("highlighted") == []


def test_wrong_entries_and_marks_are_found(tab):
    tab.go(LINK).press("4 ArrowDown 2")
    tab.click("Right so far?")
    expect(tab.card).to_contain_text("Something is wrong")
    assert tab.labelled("wrong") == [(2, 1)]
    tab.click("Erase it")
    tab.press("p 2 3 h")
    tab.click("Erase those marks", "Right so far?")
    expect(tab.card).to_contain_text("15 cells to go")

    tab.press("p m")
    marks = tab.view.locator(".marks").all_text_contents()
    tab.press("2 c")  # which rubs out the right mark in r2c4 and r3c1
    expect(tab.card.locator("p")).to_have_text("One entry is wrong: r2c1.")
    tab.click("Erase it")
    assert tab.view.locator(".marks").all_text_contents() == marks


def test_after_a_click_on_hint_space_is_the_pencil(tab):
    tab.go(LINK).click("Hint")
    expect(tab.card).to_contain_text("Where to look")
    tab.click("Tell me why")
    tab.press("Space Space Space Enter")
    expect(tab.button("Pencil")).to_have_attribute("aria-pressed", "true")
    assert tab.labelled("revealed") == [(4, 1)]
    tab.click("Close")
    assert tab.digits() == EMPTY


def test_the_explanation_opens_with_its_key_steps_and_leaves_the_game_alone(tab):
    explained = explain(PUZZLE)
    count, key = len(explained.steps), explained.key_steps[0]
    tab.go(LINK).press("2 p")
    tab.click("Explain it all")
    expect(tab.card.get_by_role("button", name="Step ")).to_have_count(len(explained.key_steps))
    expect(tab.cell(1, 1)).to_have_css("outline-style", "none")  # it would look like a wall
    tab.press("Enter ArrowRight ArrowRight 3 Control+z")
    tab.click("Previous")
    expect(tab.caption).to_contain_text(f"Step 2 of {count}")
    tab.press("Home")
    tab.click("Next key step")
    expect(tab.card).to_contain_text(explained.steps[key].text)
    tab.cell(3, 3).click()
    tab.press("End")
    assert tab.digits() == SOLVED
    tab.page.get_by_role("slider").click()
    tab.press("Escape")
    assert tab.digits() == "2" + EMPTY[1:]
    expect(tab.cell(1, 1)).to_be_focused()


def test_a_move_in_another_tab_leaves_the_explanation_open(open_tab):
    first = open_tab().go(LINK)
    first.click("Explain it all", "Next")
    open_tab(beside=first).go(LINK).press("4")
    expect(first.page.locator("#undo")).to_have_attribute("aria-disabled", "false")
    expect(first.caption).to_contain_text("Step 1 of")
    first.click("Back to my game")
    assert first.digits() == "4" + EMPTY[1:]


def test_a_trial_is_played_out_on_the_grid_and_then_taken_back(tab):
    puzzle = generate(5, seed=1, difficulty="extreme")
    steps = explain(puzzle).steps
    index, trial = next((index, step) for index, step in enumerate(steps) if step.chain)
    ((row, column, digit),) = trial.chain[0].placed
    tab.go("enter").play(puzzle)
    tab.click("Explain it all")
    tab.page.get_by_role("slider").fill(str(index + 1))
    expect(tab.caption).to_contain_text(f"Step {index + 1}, part 1 of")
    expect(tab.caption).to_contain_text(f"supposing r{row + 1}c{column + 1} = {digit}")
    tab.click("Supposition")
    expect(tab.dialog.get_by_role("combobox")).to_have_value("trial")
    tab.click("Close")
    while f"Step {index + 1} of" not in tab.caption.text_content():
        assert (row + 1, column + 1) in tab.labelled("supposed")
        tab.click("Next")
    expect(tab.card).not_to_contain_text(trial.chain[0].text)
    assert tab.labelled("supposed") == []
    placed = sum(len(step.placed) for step in steps[: index + 1])
    assert tab.digits().count(".") == 25 - placed

    record = next(step for step in explain(puzzle).to_json()["steps"] if "chain" in step)
    answer = {"status": "hint", "steps": [record]}
    tab.page.route("**/v1/hint?*", lambda route: route.fulfill(json=answer))
    tab.click("Hint", "Tell me why", "Play out the trial")
    assert tab.labelled("supposed") == [(row + 1, column + 1)]
    expect(tab.caption).to_contain_text(f"Step 1 of {len(trial.chain) + 1} of the trial")
    tab.click("Back to my game")
    expect(tab.card).to_contain_text(f"r{row + 1}c{column + 1} cannot be {digit}")


def test_an_answer_about_earlier_entries_is_dropped(tab):
    held = []
    tab.page.route("**/v1/hint?*", lambda route: held.append(route))
    tab.go(LINK).press("2 c")
    wait_for(held, tab)
    with tab.page.expect_event("requestfailed"):
        tab.press("4")
    held[0].fulfill(json={"status": "mistake", "wrong_cells": [[0, 0]], "message": "Stale."})
    expect(tab.card).to_contain_text("How to play")
    assert tab.labelled("wrong") == []


def test_a_busy_service_is_asked_again_and_an_absent_or_hung_one_is_reported(open_tab):
    tab = open_tab(is_fresh=True)
    busy = {"status": 503, "headers": {"Retry-After": "0.01"}, "json": {"detail": "busy"}}
    tab.page.clock.install()
    # One route for all: Playwright removes an expired one late, and may then miss the next.
    planned = [lambda route: route.fulfill(**busy)]
    tab.page.route(
        "**/v1/hint?*", lambda route: planned.pop()(route) if planned else route.continue_()
    )
    tab.go(LINK).press("4 c")
    expect(tab.card).to_contain_text("Right so far")
    planned.append(lambda route: route.abort())
    tab.press("h")
    expect(tab.card).to_contain_text("cannot be reached")
    held = []
    planned.append(held.append)
    tab.click("Try again")
    wait_for(held, tab)
    expect(tab.card).to_contain_text("Thinking")
    tab.page.clock.fast_forward(40_000)
    expect(tab.card).to_contain_text("did not answer in time")
    held[0].abort()
    tab.click("Try again")
    expect(tab.card).to_contain_text("Where to look")
