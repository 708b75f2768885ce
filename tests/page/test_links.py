import pytest
from playwright.sync_api import expect

from kenken_cp import Cage, Puzzle, parse
from tests.page.samples import EMPTY, LINK, LINK_V1, SIGNED, columns


@pytest.mark.parametrize("link", [LINK, LINK_V1])
def test_what_chat_programs_do_to_a_link_is_forgiven(tab, link):
    spoilt = [link.upper(), f"{link}.", f"{link}),", f"%23{link}", f"{link}?utm_source=chat"]
    spoilt += [link.replace(".", "%2E"), link.replace(".", "%252e"), f"{link[:9]}%20{link[9:]}%3E"]
    for each in link, *spoilt:
        tab.go("enter").go(each)
        expect(tab.page).to_have_url(f"{tab.url}/#{LINK}")
        expect(tab.notices).to_be_empty()
    tab.paste(f"<https://example.org/kenken/%23{link}>.")
    expect(tab.card).to_contain_text("Exactly one solution")


def test_no_character_of_a_link_can_be_lost_or_changed_unnoticed(tab):
    spoilt = [LINK[:at] + put + LINK[at + 1 :] for at in range(len(LINK)) for put in ("", "1", "m")]
    opened = tab.go(LINK).page.evaluate(
        """async (codes) => {
            const { puzzleOf } = await import("./static/puzzle/link.js");
            return codes.filter((code) => { try { return puzzleOf(code); } catch {} });
        }""",
        spoilt + [LINK[:length] for length in range(len(LINK))],
    )
    assert set(opened) == {LINK}


@pytest.mark.firefox
def test_a_damaged_link_never_opens_as_another_puzzle(tab):
    tab.page.goto(f"{tab.url}/#v1")
    expect(tab.card).to_contain_text("This link is damaged")
    expect(tab.cells).to_have_count(0)
    tab.go(LINK).press("4")
    for link, problem in (LINK[:-1], "all of it was copied"), ("v3" + LINK[2:], "newer release"):
        tab.go(link)
        expect(tab.notices).to_contain_text(problem)
        assert tab.digits() == "4" + EMPTY[1:]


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


@pytest.mark.parametrize("puzzle", [awkward_puzzle(), SIGNED], ids=["awkward", "signed"])
def test_a_link_carries_any_puzzle(open_tab, puzzle):
    sender = open_tab().go("enter")
    sender.paste(puzzle)
    expect(sender.card).to_contain_text("solution")
    sender.click("Share")
    link = sender.page.locator("#link").input_value()
    receiver = open_tab().go(link.partition("#")[2])
    receiver.click("Share")
    assert parse(receiver.download("JSON")) == puzzle
