"""Each test gets tabs on a real service. It runs in Chromium, and in Firefox too if so marked."""

import json

import pytest
from playwright.sync_api import sync_playwright

from tests.page.browsers import launch, profile
from tests.page.browsing import DESKTOP, Tab
from tests.service.running import Server


def pytest_configure(config):
    config.addinivalue_line("markers", "firefox: run this test of the page in Firefox as well")


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.slow)


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("firefox"):
        metafunc.parametrize("browser_name", ["chromium", "firefox"])


@pytest.fixture(scope="package")
def server():
    with Server("--workers", 1) as running:
        yield running


@pytest.fixture
def browser_name():
    return "chromium"


# Not for the whole session: Playwright holds an event loop, which would upset tests that run one.
@pytest.fixture(scope="package")
def browsers():
    with sync_playwright() as playwright:
        started = {}

        def browser(name):
            if name not in started:
                started[name] = launch(playwright, name)
            return started[name]

        yield browser
        for each in started.values():
            each.close()


@pytest.fixture(scope="package")
def idle_tabs():
    """By kind of device. A new profile costs more than most tests do, so tabs are used again."""
    return {}


@pytest.fixture
def open_tab(browsers, browser_name, server, idle_tabs):
    """Opens a tab, in a profile of its own or `beside` another. Any fault fails the test.

    A test that sets the clock or adds a script needs one that `is_fresh`, since those stay. Nor is
    a profile used again after a second tab, whose last save might outlive the clearing.
    """
    browser, tabs, borrowed = browsers(browser_name), [], {}

    def opened(device=DESKTOP, beside=None, url=server.url, is_fresh=False):
        kind = None if beside or is_fresh else (browser_name, str(device | {"viewport": None}))
        if tab := idle_tabs.pop(kind, None):
            tab.url = url
            tab.page.set_viewport_size(device["viewport"])
        else:
            tab = Tab((beside.page.context if beside else profile(browser, device)).new_page(), url)
        borrowed.pop(beside, None)
        if kind:
            borrowed[tab] = kind
        tabs.append(tab)
        return tab

    yield opened
    faults = [fault for tab in tabs for fault in tab.faults]
    for context in {tab.page.context for tab in tabs if tab not in borrowed}:
        context.close()
    for tab, kind in borrowed.items():
        tab.reset()
        idle_tabs[kind] = tab
    assert faults == []


@pytest.fixture
def tab(open_tab):
    return open_tab()


@pytest.fixture(scope="package")
def script(browsers, server):
    """`script(modules, body, **values)` runs a function's body, without loading the page.

    The body sees the `values`, and all that the `modules` under static/ export.
    """
    tab = Tab(browsers("chromium").new_page(), server.url)
    tab.store({})

    def run(modules, body, **values):
        return tab.page.evaluate(
            """async ([modules, body, text]) => {
                const loaded = await Promise.all(modules.map((it) => import(`./static/${it}.js`)));
                const names = Object.assign(JSON.parse(text), ...loaded);
                return Function(...Object.keys(names), body)(...Object.values(names));
            }""",
            [modules.split(), body, json.dumps(values)],
        )

    return run
