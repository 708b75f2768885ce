"""Every two options of a command, together, on a small puzzle that has one solution."""

import shutil
from itertools import combinations, product

import pytest

from kenken_cp.cli.output import Exit
from tests.cli.samples import CLUSTER, COMMANDS, command_line, fill, name_of, samples
from tests.runtime.executors.clusters import running_cluster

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


# `serve` runs until it is stopped, and its options are independent limits: see tests/service.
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
