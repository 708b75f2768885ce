"""The page in its five languages."""

import pytest
from playwright.sync_api import expect

from tests.page.browsing import DESKTOP, PHONE
from tests.page.samples import CLUES, KILLER_LINK, LAYOUT, LINK
from tests.support import drawn


def test_the_page_follows_the_browser_until_a_language_is_chosen(open_tab):
    tab = open_tab(DESKTOP | {"locale": "de-AT"}).go(LINK)
    expect(tab.page.locator("html")).to_have_attribute("lang", "de")
    expect(tab.title).to_have_text("4×4 leicht")
    tab.press("4")
    expect(tab.cells.first).to_contain_text("Zeile 1 Spalte 1, 4, Käfig 4 geteilt, 2 Felder")
    tab.click("Tipp", "Warum?")
    expect(tab.card.locator("h3")).to_have_text("Vorgabe")
    expect(tab.card.locator("p")).to_contain_text("Käfig")
    tab.click("Vorgabe")
    expect(tab.dialog).to_contain_text("nackter Einer", ignore_case=True)
    tab.press("Escape")
    tab.click("Teilen")
    expect(tab.dialog.get_by_label("Sprache")).to_have_value("de")
    tab.press("Escape")

    tab.page.get_by_role("combobox", name="Sprache der Seite").select_option("fr")
    expect(tab.title).to_have_text("4×4 facile")
    assert tab.digits().startswith("4 . ")
    other = open_tab(beside=tab).go("enter")
    other.paste(drawn(LAYOUT, **CLUES | {"e": "21*"}))
    expect(other.button("Remplacer 21× en r3c1 par 12×")).to_be_visible()


def test_a_language_that_the_page_lacks_gives_english(open_tab):
    tab = open_tab(DESKTOP | {"locale": "ja"}).go(LINK)
    expect(tab.page.locator("html")).to_have_attribute("lang", "en")
    expect(tab.button("Hint")).to_be_visible()


@pytest.mark.parametrize("locale", ["de", "es", "fr", "nl"])
def test_long_labels_fit_on_short_screens(open_tab, locale):
    tab = open_tab(PHONE | {"locale": locale}).go(KILLER_LINK)
    clipped = []
    for width, height in (360, 560), (740, 340), (1040, 700):
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.wait_for_layout()
        for name in "to-editor", "to-play", "new", "share", "booklet", "help":
            tab.page.dispatch_event(f"#{name}", "click")
            clipped += [(width, part) for part in tab.clipped()]
            tab.press("Escape")
    assert set(clipped) == set()
