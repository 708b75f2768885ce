"""The page behind a real nginx, under a path prefix."""

import socket

import pytest
from playwright.sync_api import expect

from tests.page.samples import LINK
from tests.service.nginx import needs_nginx, running_nginx

CONFIGURATION = """
    client_max_body_size 10k;
    server {
        listen 127.0.0.1:PORT;
        location / { return 404; }
        location /games/kenken/ { proxy_pass SERVICE/; }
        location /guarded/ { proxy_pass SERVICE/; }
        location /guarded/v1/render { default_type text/html; return 200 "<h1>Sign in</h1>"; }
    }
"""

pytestmark = needs_nginx


@pytest.fixture(scope="module")
def proxy(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("nginx")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    text = CONFIGURATION.replace("PORT", str(port)).replace("SERVICE", server.url)
    with running_nginx(folder, text):
        yield f"http://127.0.0.1:{port}"


def test_the_page_works_under_a_prefix(open_tab, proxy):
    tab = open_tab(url=f"{proxy}/games/kenken")
    tab.page.goto(f"{tab.url}/%23{LINK}")
    expect(tab.title).to_have_text("4×4 easy")
    tab.click("Hint", "Tell me why", "Share")
    expect(tab.page.locator("#link")).to_have_value(f"{tab.url}/#{LINK}")
    tab.click("JSON")
    expect(tab.status).to_have_text("Downloaded kenken-4x4.json.")
    tab.press("Escape")
    tab.click("New puzzle", "Start")
    expect(tab.cells).to_have_count(25)


def test_a_proxys_own_pages_are_never_taken_for_answers(open_tab, proxy):
    tab, downloads = open_tab(url=f"{proxy}/guarded").go(LINK), []
    tab.page.on("download", lambda download: downloads.append(download))
    tab.click("Share", "PDF")
    expect(tab.status).to_contain_text("Something other than the service answered")
    assert downloads == []
    tab.drop(bytes(20_000))
    expect(tab.status).to_contain_text("too large for this server")
