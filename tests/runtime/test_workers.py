import os
import sys
import time
from functools import partial
from pathlib import Path

import psutil
import pytest

from kenken_cp.runtime.workers import OutOfMemoryError, Worker, WorkerDiedError, start_detached
from tests.runtime.executors import tasks
from tests.runtime.executors.processes import LONGEST_WAIT, eventually, is_gone


class Awkward(Exception):
    def __init__(self, first, second):
        super().__init__(f"{first} and {second}")


def raise_awkwardly():
    raise Awkward("this", "that")


def test_calls_are_answered_in_turn_whatever_they_print():
    with Worker() as worker:
        calls = [worker.submit(os.write, 1, b"noise\n"), worker.submit(os.getpid)]
        assert [call.result(LONGEST_WAIT) for call in calls] == [6, worker.pid]
        assert worker.load == 0


@pytest.mark.slow
def test_an_error_comes_back_with_the_place_where_it_arose():
    with Worker() as worker:
        error = worker.submit(tasks.fail_at, 1, 1).exception(LONGEST_WAIT)
        assert isinstance(error, ValueError)
        assert "in fail_at" in error.__notes__[0]
        with pytest.raises(RuntimeError, match="Awkward: this and that"):
            worker.submit(raise_awkwardly).result(LONGEST_WAIT)
        assert worker.alive


def test_a_kill_fails_the_calls_before_and_after_it():
    with Worker() as worker:
        calls = [worker.submit(time.sleep, LONGEST_WAIT), worker.submit(os.getpid)]
        assert worker.load == 2
    calls.append(worker.submit(os.getpid))
    assert all(isinstance(call.exception(LONGEST_WAIT), WorkerDiedError) for call in calls)
    assert not worker.alive


def standard_input_is_the_null_device():
    return os.path.samestat(os.fstat(0), Path(os.devnull).stat()) and sys.stdin.read() == ""


def test_calls_do_not_come_by_standard_input():
    """On Windows, importing numpy hangs while a thread waits on standard input."""
    with Worker() as worker:
        assert worker.submit(standard_input_is_the_null_device).result(LONGEST_WAIT)


def hold(mib, seconds):
    held = b"x" * (mib << 20)
    time.sleep(seconds)
    return len(held) >> 20


def hold_in_a_worker(mib):
    return Worker().submit(hold, mib, 600).result()


@pytest.mark.parametrize("call", [(hold, 200, 600), (hold_in_a_worker, 200)])
@pytest.mark.slow
def test_a_worker_is_killed_past_its_cap_on_memory_and_not_before(call):
    with Worker() as worker:
        worker.cap_memory(200)
        assert worker.submit(hold, 20, 0.2).result() == 20
        with pytest.raises(OutOfMemoryError, match="limit of 200 MiB of memory"):
            worker.submit(*call).result()
        assert not worker.alive


def start_one_of_each():
    worker = Worker()
    return worker.submit(os.getpid).result(), start_detached(partial(time.sleep, 600)).pid


@pytest.mark.slow
def test_a_kill_ends_a_workers_own_workers_but_no_detached_process():
    with Worker() as worker:
        stuck, detached = map(psutil.Process, worker.submit(start_one_of_each).result())
        stuck.suspend()  # as a native solver keeps it from seeing that its parent has gone
    try:
        eventually(lambda: is_gone(stuck))
        assert not is_gone(detached)
    finally:
        detached.kill()
