"""What befalls a worker costs one request at most."""

import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from kenken_cp import check, parse
from tests.runtime.executors.processes import LONGEST_WAIT
from tests.service.running import Server, paused, wait_until
from tests.service.samples import UNIQUE, hard, refusal

BUSY = 'kenken_workers{state="busy"}'
IDLE = 'kenken_workers{state="idle"}'

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def shared():
    with Server("--workers", 1, "--max-queue", 1, warm=False) as running:
        yield running


@pytest.fixture
def lone(shared):
    """A service of one worker, which must serve again after each test."""
    wait_until(lambda: shared.metric(IDLE))
    yield shared
    assert shared.http.post("/v1/check", content=UNIQUE).json()["status"] == "unique"
    assert len(shared.workers(recursive=True)) == 1
    assert "Traceback" not in shared.log


@pytest.fixture
def later():
    with ThreadPoolExecutor() as threads:
        yield threads.submit


def replaced(server, reason):
    return server.metric(f'kenken_workers_replaced_total{{reason="{reason}"}}')


def test_a_crash_fails_its_own_request_and_not_the_one_waiting(lone, later):
    held = later(lone.http.post, "/v1/solve?backend=sat", content=hard())
    worker, solver = wait_until(lambda: (family := lone.workers(recursive=True))[1:] and family)
    worker.suspend()  # so that it cannot finish first
    waiting = later(lone.http.post, "/v1/check", content=UNIQUE)
    wait_until(lambda: lone.metric("kenken_queue_length"))
    worker.kill()
    assert "worker process ended" in refusal(held.result(), 503, "worker_lost")
    assert waiting.result().json()["status"] == "unique"
    lone.wait_for_end_of([solver])
    assert f"worker {worker.pid} is being replaced: a worker process ended" in lone.log
    assert replaced(lone, "crash") == 1


def test_a_worker_that_overruns_is_killed_and_the_verdict_is_unknown(lone):
    (worker,) = lone.workers()
    usual = check(parse(hard()), backend="bt", timeout=0.01).to_json()
    worker.suspend()
    response = lone.http.post("/v1/check?backend=bt&timeout=0.01", content=hard())
    assert response.status_code == 200
    assert response.json().keys() == usual.keys() | {"advice"}
    assert (response.json()["status"], response.json()["backend"]) == ("unknown", "bt")
    lone.wait_for_end_of([worker])


def test_a_full_queue_is_a_503_and_hanging_up_frees_the_places(lone):
    (worker,) = lone.workers()
    with lone.posting("/v1/solve?backend=bt", hard()):
        wait_until(lambda: lone.metric(BUSY))
        with lone.posting("/v1/solve?backend=bt", hard()):
            wait_until(lambda: lone.metric("kenken_queue_length"))
            response = lone.http.post("/v1/check", content=UNIQUE)
            assert "queue is full" in refusal(response, 503, "busy")
            assert response.headers["retry-after"] == "1"
            assert lone.http.get("/healthz").status_code == 200
        wait_until(lambda: not lone.metric("kenken_queue_length"))
        assert lone.workers() == [worker]
    lone.wait_for_end_of([worker])
    assert replaced(lone, "hang_up") == 1


def test_ctrl_c_lets_requests_finish_and_a_second_does_not_wait(later):
    with Server("--workers", 2, "--shutdown-timeout", 600, warm=False) as server:
        with paused(*(workers := server.workers())):
            endless = later(server.http.post, "/v1/solve?backend=bt", content=hard())
            brief = later(server.http.post, "/v1/check", content=UNIQUE)
            wait_until(lambda: server.metric(BUSY) == 2)
            server.process.send_signal(signal.SIGINT)
            wait_until(lambda: not server.is_listening())
        assert brief.result().json()["status"] == "unique"
        server.process.send_signal(signal.SIGINT)
        refusal(endless.result(), 503, "stopping")
        assert server.process.wait(LONGEST_WAIT) == 0
        assert not any(worker.is_running() for worker in workers)


def test_a_body_that_is_still_arriving_at_sigterm_is_answered():
    with (
        Server("--workers", 1, "--shutdown-timeout", 600, warm=False) as server,
        server.connect() as connection,
    ):
        head = f"POST /v1/check HTTP/1.1\r\nhost: x\r\ncontent-length: {len(UNIQUE)}\r\n"
        connection.sendall(f"{head}expect: 100-continue\r\n\r\n".encode())
        connection.recv(100)
        server.process.terminate()
        wait_until(lambda: not server.is_listening())
        connection.sendall(UNIQUE.encode())
        assert b'"unique"' in connection.makefile("rb").read()
        assert server.process.wait(LONGEST_WAIT) == 0


def test_sigterm_cancels_what_does_not_finish_and_leaves_no_process(later):
    with Server("--workers", 1, "--shutdown-timeout", 0.1, warm=False) as server:
        endless = later(server.http.post, "/v1/solve?backend=sat", content=hard(30))
        worker, solver = wait_until(lambda: (found := server.workers(recursive=True))[1:] and found)
        with server.posting("/v1/check", "half", length=8):
            server.process.terminate()
            assert server.process.wait(LONGEST_WAIT) == 0
        refusal(endless.result(), 503, "stopping")
        assert server.log == f"serving on {server.url}\n"
        assert not worker.is_running()
        server.wait_for_end_of([solver])
