"""Share and Booklet."""

import io
import re
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect
from pypdf import PdfReader

from kenken_cp import WriteError, dumps, generate, parse
from kenken_cp.core.geometry import diagonals_of
from tests.page.samples import CLUES, KILLER, LAYOUT, LINK, PUZZLE, columns
from tests.support import drawn

LETTER, A5 = (612, 792), (420, 595)


def pages(tab, button):
    return PdfReader(io.BytesIO(tab.download(button))).pages


def paper_of(page):
    return round(page.mediabox.width), round(page.mediabox.height)


def words_on(page):
    return " ".join(page.extract_text().split())


def test_files_for_other_programs(tab):
    tab.go(LINK).press("4")
    tab.click("Share")
    for name in "Text", "JSON", "Labels", "Cages", "Clue grid", "Keen":
        assert parse(tab.download(name)) == PUZZLE
    for name, sign in {
        "DIMACS": b"p cnf",
        "MiniZinc": b"solve",
        "SVG": b"<svg",
        "PNG": b"PNG",
    }.items():
        assert sign in tab.download(name)
    tab.page.get_by_label("With my entries").check()
    assert parse(tab.download("JSON")).grid[0] == (4, 0, 0, 0)

    tab.press("Escape")
    tab.paste(drawn(LAYOUT, **CLUES | {"b": "6?"}))
    expect(tab.card).to_contain_text("solution")
    tab.click("Share", "Keen")
    expect(tab.dialog.locator(".status[data-tone=bad]")).to_contain_text("hid")


def test_a_format_is_offered_only_for_a_kind_of_puzzle_that_it_holds(tab):
    def holds(format, puzzle):
        try:
            return bool(dumps(puzzle, format))
        except WriteError:
            return False

    killers = [generate(4, seed=1, rules=rules) for rules in ("killer", "killer,jigsaw")]
    for puzzle in PUZZLE, KILLER, replace(PUZZLE, houses=diagonals_of(4)[:1]), *killers:
        code = dumps(puzzle, "link").strip()
        tab.go(code).click("Share")
        for button in tab.dialog.locator("[name=to]").all():
            assert button.is_visible() == holds(button.get_attribute("value"), puzzle), code


def test_a_puzzle_and_its_answer_sheet_on_the_chosen_paper(tab):
    tab.go(LINK).click("Share")
    tab.dialog.get_by_label("Paper").select_option("a5")
    (blank,), (answer,) = pages(tab, "PDF"), pages(tab, "Answer sheet")
    assert paper_of(blank) == paper_of(answer) == A5
    figures = [len(re.findall("[1-4]", words_on(page))) for page in (blank, answer)]
    assert figures[1] - figures[0] == 16
    tab.click("Close", "Booklet")
    expect(tab.dialog.get_by_label("Paper")).to_have_value("a5")


def test_a_booklet_and_its_refusal(tab):
    tab.go(LINK).click("Booklet")
    tab.dialog.get_by_label("Title").fill("Tea & <Sums> + more")
    tab.dialog.get_by_label("Number of puzzles").first.fill("5000")
    tab.click("Download PDF")
    expect(tab.dialog.locator(".status[data-tone=bad]")).to_contain_text("limit")
    tab.button("Remove this section").first.click()
    tab.dialog.get_by_label("Paper").select_option("letter")
    tab.dialog.get_by_label("Language").select_option("de")
    tab.dialog.get_by_label("Author").fill("The maths club")
    tab.dialog.get_by_label("Large print").check()
    book = pages(tab, "Download PDF")
    assert paper_of(book[0]) == LETTER
    assert "Tea & <Sums> + more" in words_on(book[0])
    assert "The maths club" in words_on(book[0])
    assert "Lösungen" in " ".join(map(words_on, book))


def test_only_levels_that_exist_are_offered(tab):
    tab.go(LINK).click("Booklet")
    tab.dialog.get_by_label("Level").first.select_option("expert")
    tab.dialog.get_by_label("Size").first.select_option("3")
    levels = tab.dialog.get_by_label("Level").first
    expect(levels.locator("option:not([disabled])")).to_have_text(["Any", "Easy", "Medium"])
    expect(levels).to_have_value("medium")
    tab.click("Close", "New puzzle")
    tab.dialog.get_by_label("3×3").check()
    expect(tab.dialog.get_by_label("Hard")).to_be_disabled()


def test_worksheets_come_with_their_key_and_follow_their_digits(tab):
    tab.go(LINK).click("Booklet")
    tab.dialog.get_by_label("Worksheets").check()
    tab.dialog.get_by_label("Sheets", exact=True).fill("3")
    tab.dialog.get_by_label("Digits").fill("2..6")
    expect(tab.dialog.get_by_label("Size").last).to_have_value("5")
    tab.dialog.get_by_label("Size").last.select_option("4")
    tab.dialog.get_by_label("Largest target").fill("60")
    for name in "Plus", "Minus", "Divide":
        tab.dialog.get_by_label(name).uncheck()
    with tab.page.expect_request("**/v1/worksheet?*") as sent:
        *sheets, key = pages(tab, "Download PDF")
    asked = parse_qs(urlsplit(sent.value.url).query)
    assert (asked["ops"], asked["digits"], asked["max_target"]) == (["*"], ["2..5"], ["60"])
    assert len(sheets) == 3
    assert "Answer" in words_on(key)


def test_an_answer_sheet_warns_of_other_solutions(tab):
    tab.go(columns(3, "a", 6)).click("Share")
    tab.download("Answer sheet")
    expect(tab.status).to_contain_text("more than one solution")
