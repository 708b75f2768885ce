"""The browser's fixtures, and the puzzle that most of the page's tests use."""

import pytest
from playwright.sync_api import sync_playwright

from tests.service.browsing import CHROMIUM, DESKTOP, FLAGS, Tab
from tests.support import drawn

LAYOUT = "abbb accd eeed fegg"
CLUES = {"a": "4/", "b": "6*", "c": "7+", "d": "2-", "e": "12*", "f": "3", "g": "3-"}
PUZZLE = drawn(LAYOUT, **CLUES)
SOLVED = "4 1 2 3 / 1 4 3 2 / 2 3 1 4 / 3 2 4 1"
EMPTY = ". . . . / . . . . / . . . . / . . . ."
# Links like this one are in people's hands: it must open in every release.
LINK = "v1.0111022344435466.d4m6a7s2m12g3s3.4"


# Not for the whole session: Playwright holds an event loop, which would upset tests that run one.
@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("the page's tests need Chromium on PATH: sudo apt-get install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


@pytest.fixture
def open_tab(browser, server):
    """Opens a tab, in a profile of its own or `beside` another. Any fault fails the test."""
    tabs = []

    def opened(device=DESKTOP, beside=None):
        context = beside.page.context if beside else browser.new_context(**device)
        tabs.append(Tab(context.new_page(), server.url))
        return tabs[-1]

    yield opened
    for context in browser.contexts:
        context.close()
    assert [fault for tab in tabs for fault in tab.faults] == []


@pytest.fixture
def tab(open_tab):
    return open_tab()
