"""Links. links_v2.json was written by release 0.2.0, and must never be edited."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kenken_cp import Cage, Puzzle, dumps, parse
from kenken_cp.core.geometry import boxes_of, diagonals_of
from tests.page.samples import (
    EMPTY,
    KILLER,
    KILLER_LINK,
    LINK,
    LINK_V1,
    PUZZLE,
    SIGNED,
    columns,
    record_of,
)

RELEASED = json.loads((Path(__file__).parent / "links_v2.json").read_text("utf-8"))
MODULES = "puzzle/link puzzle/puzzle"


def opened(script, code):
    return parse(script(MODULES, "return JSON.stringify(toRecord(puzzleOf(code)))", code=code))


def written(script, puzzle):
    return script(MODULES, "return codeOf(fromRecord(record))", record=record_of(puzzle))


def test_released_links_open_whole_and_are_still_written_alike(script):
    puzzles = {code: parse(json.dumps(record)) for code, record in RELEASED.items()}
    for code, puzzle in (puzzles | {LINK: PUZZLE, KILLER_LINK: KILLER}).items():
        assert opened(script, code) == puzzle
        assert written(script, puzzle) == code


@pytest.mark.parametrize("link", [LINK, LINK_V1])
def test_what_chat_programs_do_to_a_link_is_forgiven(script, link):
    spoilt = [link.upper(), f"{link}.", f"{link}),", f"%23{link}", f"{link}?utm_source=chat"]
    spoilt += [link.replace(".", "%2E"), link.replace(".", "%252e"), f"{link[:9]}%20{link[9:]}%3E"]
    spoilt += [f"<https://example.org/kenken/%23{link}>."]
    assert set(script(MODULES, "return texts.map(codeIn)", texts=spoilt)) == {link}


@pytest.mark.parametrize("link", [LINK, KILLER_LINK])
def test_no_character_of_a_link_can_be_lost_or_changed_unnoticed(script, link):
    spoilt = [link[:at] + put + link[at + 1 :] for at in range(len(link)) for put in ("", "1", "m")]
    readable = script(
        MODULES,
        "return codes.filter((code) => { try { return puzzleOf(code); } catch {} })",
        codes=spoilt + [link[:length] for length in range(len(link))],
    )
    assert set(readable) == {link}


def test_a_damaged_link_never_opens_as_another_puzzle(tab):
    tab.page.goto(f"{tab.url}/#v1")
    expect(tab.card).to_contain_text("This link is damaged")
    expect(tab.cells).to_have_count(0)
    tab.go(f"{LINK_V1.upper()}),").press("4")
    expect(tab.page).to_have_url(f"{tab.url}/#{LINK}")
    for link, problem in (LINK[:-1], "all of it was copied"), ("v4" + LINK[2:], "newer release"):
        tab.go(link)
        expect(tab.notices).to_contain_text(problem)
        assert tab.digits() == "4" + EMPTY[1:]
    tab.paste(f"<https://example.org/kenken/%23{LINK}>.")
    expect(tab.card).to_contain_text("Exactly one solution")


def test_a_linked_puzzle_that_is_not_unique_says_so(tab):
    tab.go(LINK_V1.replace("m12", "m1"))
    expect(tab.card).to_contain_text("No solution")
    tab.click("Mend it in the editor")
    expect(tab.button("Change 1× at r3c1 to 12×")).to_be_visible()
    tab.go(columns(3, "a", 6))
    expect(tab.card).to_contain_text("More than one solution")


def awkward_puzzle():
    cells = [(r, c) for r in range(7) for c in range(7)]
    cages = [Cage("*", 7**30, [cells[0], cells[-1]])]
    cages += [Cage(op, 3, cells[1 + 2 * i : 3 + 2 * i]) for i, op in enumerate("?%^|")]
    cages += [Cage("=", 1, [cell]) for cell in cells[9:-1]]
    return Puzzle(7, cages, digits="0,1,2,3,5,80,999")


OVERLAPPING = [[(0, 0), (1, 2)], [(0, 0), (1, 2), (2, 1)], [(2, 0), (2, 2)], diagonals_of(3)[1]]
PUZZLES = {
    "awkward": awkward_puzzle(),
    "houses": replace(SIGNED, houses=OVERLAPPING, givens=[[0, None, -1], *[[None] * 3] * 2]),
    "no cages": Puzzle(6, [], houses=boxes_of(6) + diagonals_of(6)),
    "36 cages": Puzzle(6, [Cage("=", 1, [divmod(n, 6)]) for n in range(36)], cage_repeats=False),
}


@pytest.mark.parametrize("name", PUZZLES)
def test_a_link_carries_any_puzzle_as_the_library_does(script, name):
    puzzle = PUZZLES[name]
    code = written(script, replace(puzzle, houses=puzzle.houses[::-1]))
    assert opened(script, code) == puzzle
    assert code == dumps(puzzle, "link").strip()


def test_share_closes_when_the_address_changes(tab):
    tab.go(LINK).go(KILLER_LINK).click("Share")
    expect(tab.page.locator("#link")).to_have_value(f"{tab.url}/#{KILLER_LINK}")
    tab.page.go_back()
    expect(tab.dialog).to_have_count(0)
    tab.click("Share")
    expect(tab.page.locator("#link")).to_have_value(f"{tab.url}/#{LINK}")
