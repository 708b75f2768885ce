"""The page behind a real nginx, under a path prefix."""

import os
import shutil
import socket
import subprocess

import pytest
from playwright.sync_api import expect

from tests.page.samples import LINK
from tests.service.running import wait_until

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    client_max_body_size 10k;
    server {
        listen 127.0.0.1:PORT;
        location / { return 404; }
        location /games/kenken/ { proxy_pass SERVICE/; }
        location /guarded/ { proxy_pass SERVICE/; }
        location /guarded/v1/render { default_type text/html; return 200 "<h1>Sign in</h1>"; }
    }
}
"""

pytestmark = pytest.mark.skipif(not NGINX, reason="these tests need nginx: apt-get install nginx")


@pytest.fixture(scope="module")
def proxy(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("nginx")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    text = CONFIGURATION.replace("PORT", str(port)).replace("SERVICE", server.url)
    (folder / "nginx.conf").write_text(text)
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            wait_until(lambda: (folder / "nginx.pid").exists() or nginx.poll() is not None)
            assert nginx.poll() is None
            yield f"http://127.0.0.1:{port}"
        finally:
            nginx.terminate()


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
