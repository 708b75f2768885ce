"""Every two options of a command, together, on a small puzzle that has one solution."""

import http.client
import shutil
import socket
from contextlib import closing, suppress
from itertools import combinations, count

import pytest

from kenken_cp.cli.output import Exit
from tests.cli.samples import CLUSTER, COMMANDS, command_line, fill, name_of, samples
from tests.runtime.executors.clusters import running_cluster
from tests.runtime.executors.processes import eventually, started
from tests.support import COMMAND

# Options may be refused together, and a search may give up. Anything else would be a wrong verdict.
ACCEPTED = Exit.DONE, Exit.BAD_INPUT, Exit.GAVE_UP
# More in one run would be quicker still, but one option may hide what two others do.
MOST_AT_ONCE = 4


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with running_cluster(tmp_path_factory.mktemp("dask"), workers=1) as address:
        yield address


def pairs_among(choices):
    """A choice is an option's name and the words that give it."""
    return [frozenset(pair) for pair in combinations(choices, 2) if pair[0][0] != pair[1][0]]


def grown(pair, choices, untried):
    """The pair, with more choices that are untried with it and with each other."""
    chosen = [*pair]
    for new in choices:
        if len(chosen) < MOST_AT_ONCE and all(frozenset([new, old]) in untried for old in chosen):
            chosen.append(new)
    return chosen


@pytest.mark.parametrize("command", [name for name in COMMANDS if name != "serve"])
def test_every_pair_of_options_works_or_is_refused(run, command, address, tmp_path, monkeypatch):
    """A run that works stands for all the pairs in it. If it is refused, one pair is run alone."""
    (inputs := tmp_path / "inputs").mkdir()
    fill(inputs)
    parameters = COMMANDS[command].params
    choices = [(name_of(each), tuple(way)) for each in parameters for way in samples(command, each)]
    untried = dict.fromkeys(pairs_among(choices))
    addable = [*choices]
    faults, worked, numbers = [], set(), count()

    def works(chosen):
        monkeypatch.chdir(shutil.copytree(inputs, tmp_path / str(next(numbers))))
        line = command_line(command, dict(chosen))
        code, out, err = run(*[address if word == CLUSTER else word for word in line])
        if code not in ACCEPTED or (code != Exit.DONE and not out + err):
            faults.append(f"{' '.join(line)}: exit {code}\n{err}")
        if code == Exit.DONE:
            worked.update(dict(chosen))
        return code == Exit.DONE

    while untried:
        pair, _ = untried.popitem()
        chosen = grown(pair, addable, untried)
        if works(chosen):
            for each in pairs_among(chosen):
                untried.pop(each, None)
        elif len(chosen) > 2 and works(pair):
            # One of those added clashes with others, and would spoil run after run.
            addable = [each for each in addable if each not in chosen[2:]]
    tried = set(dict(choices))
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
