"""The queue and its workers, on a clock that moves only when a test moves it."""

import asyncio

import psutil
import pytest

from kenken_cp.api.requests.service_limits import Limits
from kenken_cp.core.errors import OutOfTimeError
from kenken_cp.service import dispatcher as dispatching
from kenken_cp.service.dispatcher import Bulk, Dispatcher
from kenken_cp.service.http_messages import RefusedError
from tests.service import calls

pytestmark = pytest.mark.slow


@pytest.fixture
def losses():
    return []


@pytest.fixture
def loop():
    with asyncio.Runner() as runner:
        yield runner


@pytest.fixture
def dispatcher(loop, losses, clock, monkeypatch):
    monkeypatch.setattr(dispatching, "warm_up", bool)
    made = Dispatcher(1, Limits(timeout=10, max_memory=200), losses.append)
    loop.run(made.start())
    yield made
    made.close()


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


def test_a_worker_that_stops_by_itself_is_kept(loop, dispatcher, losses):
    async def scenario():
        before = await dispatcher.submit(calls.pid, 1)
        with pytest.raises(OutOfTimeError):
            await dispatcher.submit(calls.give_up, 1)
        assert await dispatcher.submit(calls.pid, 1) == before

    loop.run(scenario())
    assert losses == []


@pytest.mark.parametrize(
    ("waited", "answer"), [(4.05, "6.0"), (10.05, "no worker came free in 10 s")]
)
def test_waiting_counts_against_the_cap(loop, dispatcher, losses, clock, waited, answer):
    async def scenario():
        stuck, waiting = dispatcher.submit(calls.hang, 1), dispatcher.submit(calls.timeout, 0)
        clock.advance(waited)
        with pytest.raises(OutOfTimeError, match="after 1 s"):
            await stuck
        try:
            return (await waiting).body.decode()
        except RefusedError as refusal:
            return str(refusal)

    assert (loop.run(scenario()), losses) == (answer, ["deadline"])


def test_a_worker_that_dies_before_taking_a_request_does_not_fail_it(loop, dispatcher, losses):
    async def scenario():
        worker = psutil.Process(dispatcher.idle[0].pid)
        worker.suspend()  # it looks alive, as a process does while it is dying
        await until(lambda: worker.status() == psutil.STATUS_STOPPED)
        answer = dispatcher.submit(calls.pid, 1)
        worker.kill()
        assert int((await answer).body) != worker.pid

    loop.run(scenario())
    assert losses == ["crash"]


def test_an_idle_worker_that_dies_is_logged_and_replaced(loop, dispatcher, losses, caplog):
    (worker,) = dispatcher.idle
    worker.kill()
    loop.run(until(lambda: losses and dispatcher.idle))
    assert losses == ["crash"]
    assert f"worker {worker.pid} is being replaced: a worker process ended with" in caplog.text


@pytest.mark.parametrize(
    ("call", "answers", "lost"),
    [
        (calls.echo_some, [b"9.0", b"a", b"9.0", b"c"], []),
        (calls.die, [b"9.0"] * 4, ["crash"]),
    ],
)
def test_waiting_jobs_go_together_and_the_rest_alone(loop, dispatcher, losses, call, answers, lost):
    async def scenario():
        bodies = b"first", b"a", b"", b"c"
        jobs = [dispatcher.submit(calls.timeout, 9, Bulk(call, body)) for body in bodies]
        return [reply.body for reply in await asyncio.gather(*jobs)]

    assert (loop.run(scenario()), losses) == (answers, lost)


def test_the_memory_cap_costs_one_request(loop, dispatcher, losses):
    async def scenario():
        with pytest.raises(RefusedError, match="memory limit of 200 MiB"):
            await dispatcher.submit(calls.hoard, 1)
        assert (await dispatcher.submit(calls.pid, 1)).status == 200

    loop.run(scenario())
    assert losses == ["memory"]
