"""Each option of a command, among others, on a small puzzle that has one solution."""

import http.client
import shutil
from contextlib import closing
from itertools import count
from random import Random

import psutil
import pytest

from kenken_cp.cli.output import Exit
from tests.cli.samples import COMMANDS, command_line, fill, name_of, samples
from tests.runtime.executors.processes import LONGEST_WAIT, eventually, started
from tests.support import COMMAND

pytestmark = pytest.mark.slow

# Options may be refused together, and a search may give up. Anything else would be a wrong verdict.
ACCEPTED = Exit.DONE, Exit.BAD_INPUT, Exit.GAVE_UP
# More in one run would be quicker still, but one option may hide what two others do.
AT_ONCE = 4
# These start processes, and have tests of their own.
ELSEWHERE = "--jobs", "--scheduler"


@pytest.mark.parametrize("command", [name for name in COMMANDS if name not in ("serve", "site")])
def test_options_together_work_or_are_refused(run, command, tmp_path, monkeypatch, clock):
    """Each option must work in some run. Those of a run that is refused are tried one by one."""
    (inputs := tmp_path / "inputs").mkdir()
    fill(inputs)
    parameters = [each for each in COMMANDS[command].params if name_of(each) not in ELSEWHERE]
    choices = [(name_of(each), way) for each in parameters for way in samples(command, each)]
    Random(1).shuffle(choices)
    worked, numbers = set(), count()

    def attempt(chosen):
        monkeypatch.chdir(shutil.copytree(inputs, tmp_path / str(next(numbers))))
        code, out, err = run(*(line := command_line(command, dict(chosen))))
        assert code in ACCEPTED and (code == Exit.DONE or out + err), (line, err)
        if code == Exit.DONE:
            worked.update(dict(chosen))

    for start in range(0, len(choices), AT_ONCE):
        attempt(choices[start : start + AT_ONCE])
    # One that needs another, as a book's cover needs a paper, is tried with each in turn.
    for partners in [], *([choice] for choice in choices):
        for choice in choices:
            if choice[0] not in worked:
                attempt([*partners, choice])
    assert worked == set(dict(choices)), "always refused, so mend tests/cli/samples.py"


@pytest.mark.parametrize(
    ("redirection", "code"),
    [("2>/dev/full", Exit.DONE), ("<&- >&- 2>&-", Exit.BAD_INPUT)],  # the access log is lost
)
def test_serve_works_with_all_its_options_and_broken_streams(redirection, code, tmp_path):
    """It is slow to start, and no two of its options clash, so one run stands for every pair."""
    fill(tmp_path)
    chosen = {name_of(each): samples("serve", each)[0] for each in COMMANDS["serve"].params}
    words = command_line("serve", chosen)
    shell = ["sh", "-c", f'exec "$@" {redirection}', "sh", *COMMAND]

    def ports():
        """It cannot tell its port, and one chosen beforehand might be taken by then."""
        assert process.poll() is None
        sockets = psutil.Process(process.pid).net_connections()
        return [held.laddr.port for held in sockets if held.status == psutil.CONN_LISTEN]

    with started(*words, command=shell) as process:
        with closing(http.client.HTTPConnection("127.0.0.1", *eventually(ports))) as client:
            client.request("POST", "/v1/solve", (tmp_path / "puzzle.txt").read_bytes())
            assert client.getresponse().status == 200
        process.terminate()
        assert process.wait(LONGEST_WAIT) == code
