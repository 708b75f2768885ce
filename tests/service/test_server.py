"""The options of `serve`, and clients that are slow or unusual."""

import socket

import psutil
import pytest

from tests.service.running import Server, wait_until
from tests.service.samples import UNIQUE, hard, refusal
from tests.support import run_process


@pytest.fixture(scope="module")
def tight():
    limits = {
        "max-size": 16,
        "max-body": 9000,
        "max-answer": 900,
        "max-solutions": 2,
        "max-book": 3,
        "timeout": 0.5,
        "client-timeout": 0.5,
    }
    with Server("--workers", 1, *[f"--{name}={value}" for name, value in limits.items()]) as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture(autouse=True)
def fresh_connections(tight):
    tight.http.headers["connection"] = "close"  # or one could expire just as it is used again
    wait_until(lambda: tight.metric('kenken_workers{state="idle"}'))


def all_of(connection):
    with connection.makefile("rb") as stream:
        return stream.read()


def test_each_limit_is_an_option(tight):
    post, get = tight.http.post, tight.http.get
    assert "1 to 16" in refusal(get("/v1/generate?size=17"), 422, "limit")
    assert "9,000" in refusal(post("/v1/check", content=" " * 9001), 413, "limit")
    assert "900 bytes" in refusal(post("/v1/render", content=UNIQUE), 422, "limit")
    assert "2 solutions" in refusal(post("/v1/solve?limit=3", content=UNIQUE), 422, "limit")
    assert "3 puzzles" in refusal(get("/v1/book?section=4:any:4"), 422, "limit")


@pytest.mark.parametrize("query", ["", "timeout=0", "timeout=1e9"])
def test_the_timeout_is_cut_to_the_cap(tight, query):
    answer = tight.http.post(f"/v1/solve?backend=bt&{query}", content=hard(16)).json()
    assert "out of time after 0.5 s" in answer["message"]


def test_waiting_counts_against_the_cap(tight):
    tight.workers()[0].suspend()
    with tight.posting("/v1/check", UNIQUE):
        wait_until(lambda: tight.metric('kenken_workers{state="busy"}'))
        assert "no worker came free" in refusal(tight.http.get("/v1/generate?size=4"), 503, "busy")


def test_a_slow_body_is_a_408(tight):
    with tight.posting("/v1/check", "half", length=8) as connection:
        assert all_of(connection).startswith(b"HTTP/1.1 408")


@pytest.mark.parametrize("sent", [b"", b"GET /healthz HTTP/1.1\r\nhost"])
def test_a_client_that_never_finishes_asking_is_dropped(tight, sent):
    with tight.connect() as connection:
        connection.sendall(sent)
        assert all_of(connection) == b""


def test_a_client_that_never_reads_is_dropped(tight):
    def is_held():
        peers = [held.raddr for held in psutil.Process(tight.process.pid).net_connections()]
        return connection.getsockname() in peers

    with tight.connect() as connection:
        connection.sendall(b"GET /openapi.json HTTP/1.1\r\nhost: x\r\n\r\n" * 1000)
        connection.recv(1)
        wait_until(lambda: not is_held(), seconds=20)


@pytest.mark.parametrize(
    ("sent", "status"),
    [(b"hello\r\n\r\n", b"400"), (b"GET / HTTP/1.1\r\nx: ".ljust(2**16 + 1, b"x"), b"431")],
    ids=["not HTTP", "endless header"],
)
def test_what_cannot_be_parsed_gets_problem_details(tight, sent, status):
    with tight.connect() as connection:
        connection.sendall(sent)
        answer = all_of(connection)
    assert answer.split()[1] == status
    assert b"application/problem+json" in answer


def test_an_offer_to_upgrade_does_not_lose_the_body(tight):
    offer = {"connection": "Upgrade, HTTP2-Settings", "upgrade": "h2c", "http2-settings": ""}
    assert tight.http.post("/v1/check", content=UNIQUE, headers=offer).json()["status"] == "unique"


def test_a_port_in_use():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        outcome = run_process("serve", "--port", port, timeout=60)
    assert outcome.code == 2
    assert outcome.err == f"error: cannot listen on 127.0.0.1 port {port}: Address already in use\n"


def test_a_memory_cap_that_no_worker_could_meet():
    outcome = run_process("serve", "--port", 0, "--workers", 1, "--max-memory", 5, timeout=60)
    assert outcome.code == 2
    assert "max-memory is too low" in outcome.err


@pytest.mark.parametrize(
    "option",
    ["workers=0", "port=65536", "timeout=0", "timeout=nan", "max-queue=-1", "max-size=257"],
)
def test_bad_options(run, option):
    outcome = run("serve", "--port=0", f"--{option}")
    assert outcome.code == 2
    assert option.partition("=")[0].removeprefix("max-") in outcome.err
