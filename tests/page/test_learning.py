"""The guide to the techniques, and its drills."""

import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from kenken_cp import hint, parse
from kenken_cp.api.requests.browser import answer_page
from tests.page.samples import LINK


@pytest.mark.parametrize("technique", ["hidden single", "naked subset", "innies and outies"])
def test_a_drill_opens_where_a_hint_gives_its_technique(technique):
    drill = json.loads(answer_page("drill", f"technique={technique}&seed=1").body)
    position = replace(
        parse(drill["puzzle"]), grid=drill["step"]["grid"], marks=drill["step"]["marks"]
    )
    assert hint(position).technique == technique
    assert "solution" not in drill["puzzle"]


def test_a_hint_leads_to_its_technique_and_on_to_a_drill(tab):
    tab.go(LINK).click("Hint", "Tell me why", "Given")
    expect(tab.dialog).to_contain_text("A cage of one cell holds its clue")
    tab.dialog.get_by_role("combobox").select_option("cage claim")
    expect(tab.dialog.get_by_role("gridcell").filter(has_text="struck out").first).to_be_visible()
    tab.click("Start a drill")
    expect(tab.card).to_contain_text("Drill: cage claim")
    tab.page.reload()
    tab.click("Hint", "Tell me why")
    expect(tab.card.locator("h3")).to_contain_text("Cage claim")
