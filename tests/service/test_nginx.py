"""The manual's set-up for nginx, run by a real one."""

import re

import httpx
import pytest

from kenken_cp.api.requests.service_limits import Limits
from tests.runtime.executors.processes import LONGEST_WAIT
from tests.service.nginx import needs_nginx, running_nginx
from tests.service.samples import UNIQUE, refusal
from tests.support import ROOT

pytestmark = needs_nginx


@pytest.fixture
def proxy(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("nginx")
    manual = (ROOT / "docs/service.md").read_text()
    text = re.search(r"inside `http`:\n\n(.*?)\n\n", manual, re.DOTALL)[1]
    for pattern, ours in [
        (r"server \S+:\d+;", f"server 127.0.0.1:{server.port};"),
        (r"listen 80;", f"listen unix:{folder}/socket;"),
        (r"/etc/nginx/\S+;", f"{folder}/users;"),
    ]:
        text, count = re.subn(pattern, ours, text)
        assert count
    (folder / "users").write_text("ann:{PLAIN}secret\n")
    with running_nginx(folder, text):
        transport = httpx.HTTPTransport(uds=str(folder / "socket"))
        with httpx.Client(
            transport=transport, base_url="http://localhost", timeout=LONGEST_WAIT
        ) as http:
            yield http


@pytest.mark.slow
def test_it_guards_the_service_and_lets_the_largest_picture_through(proxy):
    assert proxy.post("/v1/check", content=UNIQUE).status_code == 401
    proxy.auth = "ann", "secret"
    assert proxy.post("/v1/check", content=UNIQUE).json()["status"] == "unique"
    assert proxy.get("/metrics").status_code == 404
    damaged = b"\x89PNG\r\n\x1a\n".ljust(Limits.max_picture)
    assert "<picture>" in refusal(proxy.post("/v1/check", content=damaged), 422, "bad_input")
