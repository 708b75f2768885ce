"""Against a real `dask scheduler` and `dask worker`, on loopback."""

import signal
import socket
import sys
from contextlib import closing
from functools import partial

import pytest

from kenken_cp import OptionError
from kenken_cp.runtime.executors import cluster
from kenken_cp.runtime.executors.executor import Executor, Parallelism
from tests.runtime.executors import tasks
from tests.runtime.executors.clusters import running_cluster, scheduler
from tests.runtime.executors.processes import LONGEST_WAIT, started

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 600)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with running_cluster(tmp_path_factory.mktemp("dask"), workers=1) as address:
        yield address


def test_a_cluster_makes_the_same_bytes_and_verdicts(run, address, tmp_path):
    options = "generate", 5, "-s", "--count", 60, "--seed", 3, "--format", "json"
    alone = run(*options)
    assert run(*options, "--scheduler", address).out == alone.out
    (path := tmp_path / "set.jsonl").write_text(alone.out + "{}\n")
    for command in "check", "grade":
        there = run(command, path, "--scheduler", address)
        assert (there.code, there.out) == (2, run(command, path).out)


def test_a_cluster_worker_that_dies_loses_no_item(address, tmp_path):
    work = partial(tasks.die_once_at, 20, tmp_path / "died")
    with closing(Executor(Parallelism(scheduler=address), print)) as executor:
        assert [value for _, value in executor.map(work, range(50))] == list(range(50))
    assert (tmp_path / "died").exists()


def test_workers_of_another_version_are_refused(run, address, monkeypatch):
    monkeypatch.setattr(cluster, "VERSION", "99.0")
    code, out, err = run("generate", 4, "--scheduler", address)
    assert (code, out) == (2, "")
    assert "install 99.0" in err


@pytest.mark.parametrize("member", ["scheduler", "worker"])
def test_another_python_is_refused_before_any_call(run, address, monkeypatch, member):
    true_versions = cluster.Client.get_versions

    def with_one_older(client):
        versions = true_versions(client)
        members = [versions["scheduler"]] if member == "scheduler" else versions["workers"].values()
        next(iter(members))["host"]["python"] = "3.9.2.final.0"
        return versions

    monkeypatch.setattr(cluster.Client, "get_versions", with_one_older)
    monkeypatch.delattr(cluster.Client, "submit")
    code, out, err = run("generate", 4, "--scheduler", address)
    assert (code, out) == (2, "")
    assert f"error: the {member}" in err
    assert "runs Python 3.9, and this program Python 3." in err


def test_ctrl_c_ends_a_run_on_a_cluster(address):
    with started("generate", 4, "--count", 10**7, "--seed", 1, "--scheduler", address) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, err = process.communicate(timeout=LONGEST_WAIT)
    assert process.returncode == 130
    assert b"Traceback" not in err


def test_an_empty_cluster_is_waited_for_and_a_lost_scheduler_is_reported(tmp_path):
    with (
        scheduler(tmp_path) as (server, address),
        started("generate", 4, "--seed", 1, "--scheduler", address) as process,
    ):
        assert b"no workers; waiting" in process.stderr.readline()
        server.kill()
        _, err = process.communicate(timeout=LONGEST_WAIT)
    assert process.returncode == 3
    assert err.decode() == f"error: the connection to the scheduler at {address} was lost\n"


@pytest.mark.parametrize("scheme", ["tcp", "tls"])
def test_an_unreachable_scheduler(run, monkeypatch, scheme):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"{scheme}://127.0.0.1:{closed.getsockname()[1]}"
        code, _, err = run("generate", 4, "--scheduler", address)
    assert code == 2
    assert err.startswith(f"error: cannot reach a Dask scheduler at {address}: ")


@pytest.mark.parametrize("address", ["", "127.0.0.1", "127.0.0.1:port", "pigeon://127.0.0.1:1"])
def test_a_malformed_address(address):
    with pytest.raises(OptionError, match="must be an address like"):
        Executor(Parallelism(scheduler=address), print)


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(OptionError, match=r"install '\.\[cluster\]"):
        Executor(Parallelism(scheduler="tcp://127.0.0.1:1"), print)
