"""What befalls a worker costs one request at most."""

import signal
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tests.service.running import Server, wait_until
from tests.service.samples import UNIQUE, hard, refusal

BUSY = 'kenken_workers{state="busy"}'
IDLE = 'kenken_workers{state="idle"}'


@pytest.fixture(scope="module")
def shared():
    with Server("--workers", 1, "--max-queue", 1) as running:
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
    waiting = later(lone.http.post, "/v1/check", content=UNIQUE)
    wait_until(lambda: lone.metric("kenken_queue_length"))
    worker.kill()
    assert "worker process ended" in refusal(held.result(), 503, "worker_lost")
    assert waiting.result().json()["status"] == "unique"
    lone.wait_for_end_of([solver])


def test_a_worker_that_dies_before_taking_a_request_does_not_fail_it(lone, later):
    (worker,) = lone.workers()
    worker.suspend()  # it looks alive, as a process does while it is dying
    answer = later(lone.http.post, "/v1/check", content=UNIQUE)
    wait_until(lambda: lone.metric(BUSY))
    worker.kill()
    assert answer.result().json()["status"] == "unique"


def test_an_idle_worker_that_dies_is_replaced_unasked(lone):
    before = replaced(lone, "crash")
    lone.workers()[0].kill()
    wait_until(lambda: replaced(lone, "crash") == before + 1 and lone.metric(IDLE))


def test_a_worker_that_overruns_is_killed_and_the_verdict_is_unknown(lone):
    (worker,) = lone.workers()
    usual = lone.http.post("/v1/check?backend=bt&timeout=0.01", content=hard()).json()
    assert lone.workers() == [worker]
    worker.suspend()
    response = lone.http.post("/v1/check?backend=bt&timeout=0.01", content=hard())
    assert response.status_code == 200
    assert response.json().keys() == usual.keys()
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


def test_the_memory_cap_counts_a_workers_own_children(lone):
    warm = lone.workers()[0].memory_info().rss >> 20
    with Server("--workers", 1, "--max-memory", warm + 40) as small:
        response = small.http.post("/v1/solve?backend=cpsat", content=hard())
        assert "memory limit" in refusal(response, 503, "worker_lost")
        assert small.http.post("/v1/check", content=UNIQUE).json()["status"] == "unique"
        assert len(small.workers(recursive=True)) == 1


def test_a_second_ctrl_c_does_not_wait(later):
    with Server("--workers", 1, "--shutdown-timeout", 60) as server:
        endless = later(server.http.post, "/v1/solve?backend=bt", content=hard())
        wait_until(lambda: server.metric(BUSY))
        (worker,), process = server.workers(), psutil.Process(server.process.pid)
        process.send_signal(signal.SIGINT)
        wait_until(lambda: all(it.status != psutil.CONN_LISTEN for it in process.net_connections()))
        process.send_signal(signal.SIGINT)
        refusal(endless.result(), 503, "stopping")
        assert server.process.wait(20) == 0
        assert not worker.is_running()


def test_sigterm_finishes_or_cancels_and_leaves_no_process(later):
    with Server("--workers", 2, "--shutdown-timeout", 2) as server:
        endless = later(server.http.post, "/v1/solve?backend=sat", content=hard(30))
        family = wait_until(lambda: (found := server.workers(recursive=True))[2:] and found)
        brief = later(server.http.post, "/v1/solve?backend=bt&timeout=1", content=hard())
        wait_until(lambda: server.metric(BUSY) == 2)
        with server.posting("/v1/check", "half", length=8):
            server.process.terminate()
            assert server.process.wait(20) == 0
        assert brief.result().json()["status"] == "unknown"
        refusal(endless.result(), 503, "stopping")
        assert server.log == f"serving on {server.url}\n"
        assert not any(psutil.pid_exists(worker.pid) for worker in family[:2])
        server.wait_for_end_of(family)
