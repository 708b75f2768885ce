"""The static site, from a plain file server. Python is slow to load, so the tests are long."""

import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from kenken_cp import dumps, generate, render_png, write_site
from tests.page.browsers import profile
from tests.page.browsing import DESKTOP, Tab
from tests.page.samples import CLUES, KILLER, KILLER_LINK, LAYOUT, LINK, PUZZLE, SOLVED, columns
from tests.support import drawn
from tests.web.support import PYODIDE, needs_pyodide

pytestmark = needs_pyodide

TITLE = '</script><b>Club & "friends"</b>'


class Files(SimpleHTTPRequestHandler):
    """It compresses nothing, and like many servers it knows neither .mjs nor .wasm."""

    def guess_type(self, path):
        is_known = Path(path).suffix not in (".mjs", ".wasm")
        return super().guess_type(path) if is_known else "application/octet-stream"

    def do_GET(self):
        if "pyodide" in self.path:
            self.server.gate.wait()
        if self.server.is_up:
            self.server.sent.append(Path(self.translate_path(self.path)))
            super().do_GET()

    def copyfile(self, source, destination):
        """A slow machine must not make the service worker take the network for missing."""
        usual, patient = b"MS_FOR_THE_NETWORK = 3000", b"MS_FOR_THE_NETWORK = 6e05"  # equally long
        content = source.read()
        assert usual in content or not self.path.endswith("service-worker.js")
        destination.write(content.replace(usual, patient))

    def end_headers(self):
        self.send_header("Cache-Control", "no-cache")  # so only the site's own cache works offline
        super().end_headers()

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    request_queue_size = 128  # The default drops some of a browser's connections for seconds.


@pytest.fixture
def host(tmp_path):
    """Pyodide waits at its `gate`. Unless it `is_up` it hangs up, as a missing network would."""
    with Host(("127.0.0.1", 0), partial(Files, directory=tmp_path)) as server:
        server.gate, server.sent, server.is_up = threading.Event(), [], True
        server.folder = tmp_path / "any" / "path"
        server.url = f"http://127.0.0.1:{server.server_port}/any/path"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.gate.set()
        server.shutdown()


@pytest.fixture
def tab(browsers, browser_name, host):
    context = profile(browsers(browser_name), DESKTOP)
    asked = []  # The service's CSP keeps the page to its host, but a site has none.
    context.on("request", lambda request: asked.append(request.url))
    yield (opened := Tab(context.new_page(), host.url))
    context.close()
    assert opened.faults == []
    assert [url for url in asked if not url.startswith((host.url, "blob:", "data:"))] == []


def caches_once_kept(tab, folder):
    """The caches' names, once the release in `folder` has taken over."""
    (release,) = [path.name for path in folder.glob("static-*")]
    return tab.page.evaluate(
        """async (release) => {
            for (;;) {
                const names = await caches.keys();
                const ours = names.filter((name) => name.includes(location.pathname));
                const isKept = ours.length === 1 && ours[0].endsWith(release);
                if (isKept && navigator.serviceWorker.controller) return names;
                await new Promise((resolve) => setTimeout(resolve, 200));
            }
        }""",
        release,
    )


def code_of(puzzle):
    return dumps(puzzle, "link").strip()


def test_every_job_of_a_player_is_done_in_the_browser(tab, host):
    write_site(host.folder, language="fr", pyodide=PYODIDE)
    tab.go(LINK).press("4")
    assert tab.digits().startswith("4 . ")
    expect(tab.page.get_by_text("Chargement du solveur")).to_be_visible()
    sent = [path / "index.html" if path.is_dir() else path for path in host.sent]
    assert sum(path.stat().st_size for path in sent if path.suffix != ".zip") < 300_000
    tab.page.get_by_role("combobox", name="Langue de la page").select_option("en")
    tab.click("Hint", "Cancel")
    host.gate.set()
    tab.take_hint()
    expect(tab.page.locator("#loading")).to_be_hidden()
    tab.click("Explain it all")
    expect(tab.card).to_contain_text("Key steps")

    tab.click("Share")
    for name in "Booklet", "PDF", "Answer sheet":
        expect(tab.button(name)).to_have_count(0)
    assert json.loads(tab.download("JSON"))["size"] == 4
    tab.press("Escape")
    (paper,) = PdfReader(BytesIO(tab.page.pdf())).pages
    assert "12×" in paper.extract_text() and "Hint" not in paper.extract_text()

    tab.go("day.2027-03-01.6.medium.killer")
    expect(tab.card).to_contain_text("Puzzle of 1 March")
    expect(tab.page).to_have_url(f"{host.url}/#day.2027-03-01.6.medium.killer")
    tab.click("Share")
    same = generate(6, seed=20270301061, difficulty="medium", rules="killer")
    assert tab.page.input_value("#link").endswith(code_of(same))
    tab.press("Escape")
    tab.click("Learn", "Start a drill")
    expect(tab.card).to_contain_text("Drill:")

    tab.drop(render_png(PUZZLE, dpi=20))
    expect(tab.status).to_contain_text("cannot read pictures")
    tab.drop(dumps(drawn(LAYOUT, **CLUES | {"e": "21*"})).encode("utf-16"))
    expect(tab.card).to_contain_text("No solution")
    expect(tab.card).to_contain_text("12×")
    tab.click("New draft")
    tab.drag((1, 1), (1, 2))
    tab.click("Finish it for me", "Finish it")
    expect(tab.card).to_contain_text("Exactly one solution")

    # Counting these Latin squares would never end, so only a new worker can go on.
    with tab.page.expect_worker():
        tab.page.evaluate(
            """async (body) => {
                const main = document.querySelector("[src$='main.js']").src;
                const { request } = await import(new URL("remote/api.js", main));
                const cancel = new AbortController();
                const { postMessage } = Worker.prototype;
                Worker.prototype.postMessage = function (message) {
                    postMessage.call(this, message);
                    if (message.name === "count") setTimeout(() => cancel.abort());
                };
                request("count", { body, signal: cancel.signal, seconds: 3600 }).catch(() => {});
            }""",
            columns(12, "a", 78),
        )


@pytest.mark.firefox
def test_it_works_offline_and_a_new_release_loses_no_game(tab, host):
    host.gate.set()
    write_site(host.folder, [PUZZLE], pyodide=PYODIDE)
    tab.go().page.evaluate("caches.open('another site').then(() => null)")
    for cell, digit in enumerate(SOLVED.replace("/", "").split()):
        tab.cells.nth(cell).click()
        tab.press(digit)
    expect(tab.card).to_contain_text("Solved!")
    expect(tab.title).to_have_text("#1 · 4×4 easy")
    old = caches_once_kept(tab, host.folder)

    other = generate(4, seed=1, rules="killer")
    write_site(host.folder, [PUZZLE, other], title=TITLE, spoilers=False, pyodide=PYODIDE)
    tab.page.goto(f"{host.url}/?embed")  # which is a visit too, but loads no Python
    new = caches_once_kept(tab, host.folder)
    assert set(old) & set(new) == {"another site"} and len(new) == 2

    host.is_up = False
    tab.go()
    expect(tab.page.locator("h1")).to_have_text(TITLE)
    assert tab.page.title() == TITLE
    tab.click("Play another")
    expect(tab.dialog).to_contain_text("You have solved 1 of 2.")
    tab.dialog.locator(".tiles button").last.click()
    expect(tab.page).to_have_url(f"{host.url}/#{code_of(other)}")
    tab.page.reload()
    expect(tab.title).to_contain_text("#2 · 4×4")
    tab.take_hint()
    expect(tab.button("Explain it all")).to_have_count(0)
    tab.click("Edit this puzzle")
    expect(tab.card).to_contain_text("Exactly one solution")
    expect(tab.button("Show the solution")).to_have_count(0)
    tab.page.get_by_role("combobox", name="Language of the page").select_option("nl")
    expect(tab.card).to_contain_text("Precies één oplossing")


def test_the_snippet_shows_a_compact_game_that_loads_no_python(tab, host):
    write_site(host.folder, pyodide=PYODIDE)
    tab.go(KILLER_LINK).click("Share")
    snippet = tab.page.input_value("#snippet")
    (host.folder / "blog.html").write_text(f'<link rel="icon" href="data:,">{snippet}')
    tab.page.goto(f"{host.url}/blog.html")
    frame = tab.page.frame_locator("iframe")
    expect(frame.locator("#play [role=gridcell]")).to_have_count(KILLER.size**2)
    expect(frame.locator(".masthead")).to_be_hidden()
    assert tab.page.evaluate("document.activeElement.tagName") == "BODY"
    frame.get_by_role("button", name="2", exact=True).click()
    expect(frame.locator("#play .digit").first).to_have_text("2")
    expect(frame.locator("#loading")).to_be_hidden()
