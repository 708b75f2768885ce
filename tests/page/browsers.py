"""The system's own browsers, started with their background traffic off."""

import os
import shutil

import pytest

from tests.page.browsing import PATIENCE_MS

_CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    # Imitating a graphics card costs more than the tests themselves.
    "--disable-gpu",
    "--disable-software-rasterizer",
]
# Playwright's own profile already turns off updates and telemetry.
_FIREFOX_PREFERENCES = {
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "dom.push.connection.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.dns.forceResolve": "127.0.0.1",
    "services.settings.server": "data:,",
}
# The page draws its seeds at random, and gives a request some seconds. Here the seeds count up
# from 1, and only a hang runs out of time.
_WITHOUT_CHANCE = """(patienceMs) => {
    let seed = 0;
    const draw = crypto.getRandomValues.bind(crypto);
    crypto.getRandomValues = (words) =>
        words instanceof Uint32Array ? words.fill(++seed) : draw(words);
    const { set } = URLSearchParams.prototype;
    URLSearchParams.prototype.set = function (name, value) {
        set.call(this, name, name === "timeout" ? patienceMs / 1000 : value);
    };
    const later = setTimeout;
    self.setTimeout = (action, ms, ...rest) =>
        later(action, ms > 25_000 ? patienceMs : ms, ...rest);
}"""


def _program(*names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    return pytest.skip(f"this test needs {names[0]} on PATH: sudo apt-get install {names[0]}")


def launch(playwright, name):
    if name == "chromium":
        # The shell has no window to keep up, so it takes half the time.
        path = _program("chromium-headless-shell", "chromium", "chromium-browser")
        return playwright.chromium.launch(executable_path=path, args=_CHROMIUM_FLAGS)
    return playwright.firefox.launch(
        channel="moz-firefox",  # WebDriver BiDi, which an unpatched Firefox speaks
        executable_path=_program("firefox-esr", "firefox"),
        firefox_user_prefs=_FIREFOX_PREFERENCES,
        # Without this, a release build ignores services.settings.server.
        env=os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"},
    )


def profile(browser, device):
    # A spinner would take the processor from the work that it waits for.
    still = {"reduced_motion": "reduce"} if browser.browser_type.name == "chromium" else {}
    context = browser.new_context(**device, **still)
    context.add_init_script(f"({_WITHOUT_CHANCE})({PATIENCE_MS})")
    return context
