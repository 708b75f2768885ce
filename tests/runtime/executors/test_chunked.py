import os
import threading
from concurrent.futures import Future
from contextlib import closing
from functools import partial
from itertools import count, islice, repeat

import psutil
import pytest

from kenken_cp import GaveUpError, OptionError
from kenken_cp.runtime.executors.chunked import CHUNKS_PER_SLOT, MOST_TRIES, ChunkedMap
from kenken_cp.runtime.executors.executor import Executor, Parallelism, cores
from tests.runtime.executors import tasks
from tests.runtime.executors.processes import LONGEST_WAIT, eventually, is_gone


@pytest.fixture
def remarks():
    return []


@pytest.fixture
def parallel(remarks):
    with closing(Executor(Parallelism(2), remarks.append)) as executor:
        yield executor


@pytest.fixture(params=[1, 2])
def executor(request, remarks):
    with closing(Executor(Parallelism(request.param), remarks.append)) as executor:
        yield executor


def values(results):
    return [value for _, value in results]


@pytest.mark.slow
def test_results_keep_the_order_of_the_items(executor):
    results = executor.map(tasks.square_after_a_nap, range(40))
    assert list(results) == [(number, number**2) for number in range(40)]
    assert list(executor.map(tasks.square, [])) == []
    assert values(executor.map(tasks.square, range(5000))) == [n * n for n in range(5000)]


def test_an_error_in_the_work_comes_after_all_earlier_results(executor):
    seen = []
    with pytest.raises(ValueError, match="bad 333"):
        for number, _ in executor.map(partial(tasks.fail_at, 333), range(1000)):
            seen.append(number)
    assert seen == list(range(333))


def test_an_error_in_the_input_comes_after_all_earlier_results(executor):
    results = executor.map(tasks.square, map(partial(tasks.fail_at, 50), count()))
    assert len(list(islice(results, 50))) == 50
    with pytest.raises(ValueError, match="bad 50"):
        next(results)


def test_a_result_comes_while_the_input_is_silent(executor):
    answered = threading.Event()

    def conversation():
        for number in range(70):
            yield number
            assert answered.wait(LONGEST_WAIT)
            answered.clear()

    for number, value in executor.map(tasks.square, conversation()):
        assert value == number**2
        answered.set()
    assert number == 69


def test_both_workers_get_work(parallel):
    pids = set()
    with closing(parallel.map(tasks.pid_after, repeat(0))) as results:
        while len(pids) < 2:
            pids.add(next(results)[1])
    assert os.getpid() not in pids


def test_a_worker_that_dies_loses_no_item(parallel, remarks, tmp_path):
    work = partial(tasks.die_once_at, 200, tmp_path / "died")
    assert values(parallel.map(work, range(600))) == list(range(600))
    assert len(remarks) == 1
    assert "died" in remarks[0]


@pytest.mark.slow
def test_an_item_that_kills_every_worker_is_the_only_one_lost(parallel):
    found = values(parallel.map(partial(tasks.die_at, 200), range(600)))
    assert isinstance(lost := found.pop(200), GaveUpError)
    assert str(lost) == f"a worker process ended with status -9, in the last of {MOST_TRIES} tries"
    assert found == [number for number in range(600) if number != 200]


def test_closing_leaves_no_process_or_reader():
    threads = set(threading.enumerate())
    with (
        closing(Executor(Parallelism(2), print)) as parallel,
        closing(parallel.map(tasks.pid_after, [0, *[LONGEST_WAIT] * 99])) as results,
    ):
        next(results)
        workers = [psutil.Process(worker.pid) for worker in parallel.pool._workers]
    assert workers
    assert all(map(is_gone, workers))
    eventually(lambda: set(threading.enumerate()) <= threads)


class StuckAtFirst:
    """Answers every call at once, but holds back the first until `release` is called."""

    chunk_seconds = 0.01
    release = None
    calls = 0

    def slots(self):
        return 2

    def submit(self, call):
        future = Future()
        self.calls += 1
        if self.release is None:
            self.release = partial(future.set_result, call())
        else:
            future.set_result(call())
        return future

    def map(self, work, items):
        return ChunkedMap(self, work, items, lambda _: False).results()


def test_the_input_is_read_only_a_bounded_way_past_a_slow_item(clock):
    """By a real clock, a chunk could be cut short, and its rest would be another call."""
    parallel, numbers = StuckAtFirst(), count()
    window = 2 * CHUNKS_PER_SLOT

    def release_when_stalled():
        eventually(lambda: parallel.calls >= window)
        threading.Timer(0.3, parallel.release).start()

    threading.Thread(target=release_when_stalled).start()
    with closing(parallel.map(tasks.square, numbers)) as results:
        assert next(results) == (0, 0)
    assert parallel.calls <= window + 1
    assert next(numbers) <= (window + 2) * 10


class Recording(StuckAtFirst):
    """Keeps the values that each call gave."""

    release = "nothing is held back"

    def __init__(self):
        self.chunks = []

    def submit(self, call):
        future = super().submit(call)
        self.chunks.append(future.result().values)
        return future


def test_quick_items_travel_together_and_slow_ones_are_shared_out(clock):
    parallel, seconds = Recording(), [0] * 3000 + [1] * 9
    results = parallel.map(lambda each: clock.advance(each) or each, seconds)
    assert values(results) == seconds
    assert max(map(len, parallel.chunks)) > 1
    assert max(map(sum, parallel.chunks)) == 1


def test_the_number_of_jobs(remarks):
    assert Executor(Parallelism(0), remarks.append).pool.slots() == cores()
    assert not remarks
    assert Executor(Parallelism(10**6), remarks.append).pool.slots() == 4 * cores()
    assert "instead of 1000000" in remarks[0]
    with pytest.raises(OptionError, match="jobs must be at least 0"):
        Executor(Parallelism(-1), remarks.append)
