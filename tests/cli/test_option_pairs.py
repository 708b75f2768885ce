"""Every two options of a command, together, on a small puzzle that has one solution."""

import http.client
import shutil
import socket
from contextlib import closing, suppress
from itertools import combinations, product

import pytest

from kenken_cp.cli.output import Exit
from tests.cli.samples import CLUSTER, COMMANDS, command_line, fill, name_of, samples
from tests.runtime.executors.clusters import running_cluster
from tests.runtime.executors.processes import eventually, started
from tests.support import COMMAND

# Options may be refused together, and a search may give up. Anything else would be a wrong verdict.
ACCEPTED = Exit.DONE, Exit.BAD_INPUT, Exit.GAVE_UP


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with running_cluster(tmp_path_factory.mktemp("dask"), workers=1) as address:
        yield address


def pairs(command):
    ways = {name_of(each): samples(command, each) for each in COMMANDS[command].params}
    for first, second in combinations(ways, 2):
        for one, other in product(ways[first], ways[second]):
            yield {first: one, second: other}


@pytest.mark.parametrize("command", [name for name in COMMANDS if name != "serve"])
def test_every_pair_of_options_works_or_is_refused(run, command, address, tmp_path, monkeypatch):
    (inputs := tmp_path / "inputs").mkdir()
    fill(inputs)
    faults, tried, worked = [], set(), set()
    for number, chosen in enumerate(pairs(command)):
        monkeypatch.chdir(shutil.copytree(inputs, tmp_path / str(number)))
        words = [address if word == CLUSTER else word for word in command_line(command, chosen)]
        code, out, err = run(*words)
        if code not in ACCEPTED or (code != Exit.DONE and not out + err):
            faults.append(f"{' '.join(words)}: exit {code}\n{err}")
        tried.update(chosen)
        if code == Exit.DONE:
            worked.update(chosen)
    assert not faults, "\n".join(faults)
    assert worked == tried, f"always refused, so mend tests/cli/samples.py: {tried - worked}"


@pytest.mark.parametrize(
    ("redirection", "code"),
    [("2>/dev/full", Exit.DONE), ("<&- >&- 2>&-", Exit.BAD_INPUT)],  # the access log is lost
)
def test_serve_works_with_all_its_options_and_broken_streams(redirection, code, tmp_path):
    """It is slow to start, and no two of its options clash, so one run stands for every pair."""
    fill(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    chosen = {name_of(each): samples("serve", each)[0] for each in COMMANDS["serve"].params}
    words = command_line("serve", chosen | {"--port": ["--port", port]})
    shell = ["sh", "-c", f'exec "$@" {redirection}', "sh", *COMMAND]

    def status():
        assert process.poll() is None
        with suppress(OSError), closing(http.client.HTTPConnection("127.0.0.1", port)) as client:
            client.request("POST", "/v1/solve", (tmp_path / "puzzle.txt").read_bytes())
            return client.getresponse().status

    with started(*words, command=shell) as process:
        assert eventually(status) == 200
        process.terminate()
        assert process.wait(30) == code
