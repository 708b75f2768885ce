"""The options of `serve`, and clients that are slow or unusual."""

import re
import socket

import pytest

from tests.service.running import Server, wait_until
from tests.service.samples import UNIQUE, hard, refusal

CHUNKED = b"POST /v1/check HTTP/1.1\r\nhost: x\r\ntransfer-encoding: chunked\r\n"

pytestmark = pytest.mark.slow


def serving(*options):
    with Server("--workers", 1, *options, warm=False) as server:
        yield server
        assert "Traceback" not in server.log


# The short time limits have a service of their own, where they cannot upset other tests.
@pytest.fixture(scope="module")
def hasty():
    yield from serving("--timeout", 0.5)


@pytest.fixture(scope="module")
def tight():
    limits = {"size": 16, "body": 9000, "picture": 20_000, "answer": 900, "solutions": 2, "book": 3}
    framers = ["--frame-ancestor=HTTPS://a.example/", "--frame-ancestor=http://localhost:3000"]
    yield from serving(*framers, *[f"--max-{name}={value}" for name, value in limits.items()])


def wait_for_a_worker(server):
    wait_until(lambda: server.metric('kenken_workers{state="idle"}'))


def all_of(connection):
    with connection.makefile("rb") as stream:
        return stream.read()


def test_each_limit_is_an_option(tight):
    post, get = tight.http.post, tight.http.get
    assert "1 to 16" in refusal(get("/v1/generate?size=17"), 422, "limit")
    assert "9,000" in refusal(post("/v1/check", content=" " * 9001), 413, "limit")
    assert "20,000" in refusal(post("/v1/check", content="%PDF".ljust(20_001)), 413, "limit")
    refusal(post("/v1/check", content="%PDF".ljust(20_000)), 422, "bad_input")
    assert "900 bytes" in refusal(post("/v1/render", content=UNIQUE), 422, "limit")
    assert "2 solutions" in refusal(post("/v1/solve?limit=3", content=UNIQUE), 422, "limit")
    assert "3 puzzles" in refusal(get("/v1/book?section=4:any:4"), 422, "limit")


def test_the_sites_that_may_frame_the_page(tight):
    policy = tight.http.get("/").headers["content-security-policy"]
    assert policy.endswith("; frame-ancestors https://a.example http://localhost:3000")


@pytest.mark.parametrize("query", ["", "timeout=1e9"])
def test_the_timeout_is_cut_to_the_cap(hasty, query):
    wait_for_a_worker(hasty)
    answer = hasty.http.post(f"/v1/solve?backend=bt&{query}", content=hard()).json()
    assert re.search(r"out of time after 0\.\d s\.$", answer["message"])
    assert "advice" not in answer  # there is no more time to ask for


def test_a_book_that_is_too_much_work_says_what_to_do(hasty):
    wait_for_a_worker(hasty)
    response = hasty.http.get("/v1/book?section=9:hard:100&seed=1")
    assert re.search("out of time .*; ask for fewer", refusal(response, 422, "gave_up"))


@pytest.mark.parametrize(
    "sent",
    [b"hello\r\n\r\n", CHUNKED + b"\r\nzz\r\n", b"GET / HTTP/1.1\r\n" + b"x: y\r\n" * 999],
    ids=["not HTTP", "bad chunk", "many headers"],
)
def test_what_cannot_be_parsed_is_a_400_and_is_not_logged(tight, sent):
    with tight.connect() as connection:
        connection.sendall(sent)
        assert connection.recv(100).split()[1] == b"400"
    assert tight.log == f"serving on {tight.url}\n"


def test_a_connection_serves_on_after_a_refused_body(server):
    refusal(server.http.post("/v1/check", content=" " * (2**20 + 1)), 413, "limit")
    refusal(server.http.post("/v1/check?seed=x", content=" " * 10**6), 422, "bad_input")
    assert server.http.post("/v1/check", content=UNIQUE.ljust(2**19)).json()["status"] == "unique"


def test_an_offer_to_upgrade_does_not_lose_the_body(server):
    offer = {"connection": "Upgrade, HTTP2-Settings", "upgrade": "h2c", "http2-settings": ""}
    response = server.http.post("/v1/check", content=UNIQUE, headers=offer)
    assert response.json()["status"] == "unique"


def test_a_client_that_waits_for_leave_to_send_its_body_gets_it(server):
    head = f"POST /v1/check HTTP/1.1\r\nhost: x\r\ncontent-length: {len(UNIQUE)}\r\n"
    with server.connect() as connection:
        connection.sendall(f"{head}expect: 100-continue\r\nconnection: close\r\n\r\n".encode())
        assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        connection.sendall(UNIQUE.encode())
        assert b'"unique"' in all_of(connection)


def test_a_port_in_use(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        outcome = run("serve", "--port", port)
    assert outcome.code == 2
    assert outcome.err == f"error: cannot listen on 127.0.0.1 port {port}: Address already in use\n"


def test_a_memory_cap_that_no_worker_could_meet(run, monkeypatch):
    monkeypatch.setattr("kenken_cp.service.dispatcher.warm_up", bool)
    outcome = run("serve", "--port", 0, "--workers", 1, "--max-memory", 5)
    assert outcome.code == 2
    assert "max-memory is too low" in outcome.err


@pytest.mark.parametrize(
    "option",
    [
        "workers=0",
        "port=65536",
        "timeout=0",
        "timeout=nan",
        "max-queue=-1",
        "max-size=257",
        "max-picture=0",
        "cors-origin=example.com",
        "cors-origin=https://example.com/app",
        "frame-ancestor=https://example.com; script-src *",
    ],
)
def test_bad_options(run, option):
    outcome = run("serve", "--port=0", f"--{option}")
    assert outcome.code == 2
    assert option.partition("=")[0].removeprefix("max-") in outcome.err
