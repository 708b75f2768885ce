"""axe-core's automatic checks, on every view and dialog."""

import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kenken_cp import dumps
from tests.page.browsing import DESKTOP, PHONE
from tests.page.samples import CLUES, LAYOUT, LINK, PUZZLE, SIGNED
from tests.support import drawn

AXE = Path(sys.prefix, "node_modules", "axe-core", "axe.min.js")

pytestmark = pytest.mark.skipif(
    not AXE.exists(), reason=f"this test needs axe-core: npm install --prefix {sys.prefix} axe-core"
)


DIALOGS = "New puzzle", "My puzzles", "Share", "Booklet", "Help", "Aids", "Learn"


@pytest.mark.parametrize(
    ("device", "scheme", "dialogs"), [(DESKTOP, "light", DIALOGS), (PHONE, "dark", DIALOGS[:1])]
)
def test_axe_finds_nothing(open_tab, device, scheme, dialogs):
    def audit():
        violations = tab.page.evaluate(
            """async () => {
                const options = { preload: false, resultTypes: ["violations"] };
                const { violations } = await axe.run(options);
                return violations.map(({ nodes: [node] }) => `${node.html} ${node.failureSummary}`);
            }"""
        )
        assert not violations, violations

    tab = open_tab(device | {"color_scheme": scheme}).go(LINK)
    tab.page.evaluate(AXE.read_text())
    tab.press("m 4 ArrowDown 4 c")
    expect(tab.card).to_contain_text("Something is wrong")
    audit()
    tab.click("Undo", "Hint", "Tell me why")
    audit()
    tab.click("Explain it all")
    expect(tab.card).to_contain_text("Key steps")
    audit()
    tab.click("Back to my game")
    for name in dialogs:
        tab.click(name)
        expect(tab.dialog.locator("[data-tone=busy]")).to_have_count(0)
        tab.page.evaluate("document.querySelector('details').open = true")
        audit()
        tab.press("Escape")
    tab.drop((dumps(PUZZLE, "json") + dumps(SIGNED, "json")).encode())
    tab.dialog.get_by_role("button", name="2. 3×3").wait_for()
    audit()
    tab.dialog.get_by_role("button", name="2. 3×3").click()
    tab.paste(drawn(LAYOUT, **CLUES | {"e": "21*"}))
    expect(tab.card).to_contain_text("No solution")
    audit()
