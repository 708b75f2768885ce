"""`--jobs` on the commands that read puzzles."""

import json
import signal

import pytest

import kenken_cp
from kenken_cp.cli.batch import run_batch
from kenken_cp.cli.inputs import InputItem, input_items
from kenken_cp.formats.catalogue import ReadOptions, Unparsed
from kenken_cp.runtime.executors.executor import Parallelism
from tests.runtime.executors import tasks
from tests.runtime.executors.processes import LONGEST_WAIT, children, is_gone, started
from tests.support import drawn

pytestmark = pytest.mark.slow

UNIQUE = drawn("ab bb", a="1", b="5+")
MULTIPLE = drawn("aa bb", a="3+", b="3+")
NONE = drawn("ab bb", a="1", b="4+")


def line(puzzle):
    return kenken_cp.dumps(puzzle, "json")


def timeless(outcome):
    return outcome.code, outcome.err, [record | {"seconds": 0} for record in outcome.records]


@pytest.mark.parametrize("command", ["solve", "grade"])
def test_jobs_change_nothing_but_the_time(run, tmp_path, command):
    path = tmp_path / "mixed.jsonl"
    path.write_text(20 * (line(UNIQUE) + line(MULTIPLE) + '{"id": "bad"}\n' + line(NONE)))
    alone = run(command, path, "--json")
    assert len(alone.records) == 80
    assert timeless(run(command, path, "--json", "--jobs", 2)) == timeless(alone)
    assert command != "solve" or run(command, path, "--jobs", 2) == run(command, path)


def test_workers_parse_json_with_the_same_ids_lines_and_errors(run, tmp_path):
    good = line(UNIQUE)
    named = good.replace("{", '{"id": "x}", ', 1)
    odd = [named, good[:30] + "\n", good[:-1] + good, "# note\n", good.replace(",", ",\n")]
    odd += [good.replace("{", '{"size": 3, ', 1), good.replace("{", '{"id": 7.0, ', 1), "[1]\n"]
    (path := tmp_path / "odd.jsonl").write_text(good.join(odd) + kenken_cp.dumps(NONE))
    alone = run("check", path, "--json")
    assert {record["status"] for record in alone.records} == {"unique", "none", "error"}
    assert timeless(run("check", path, "--json", "--jobs", 2)) == timeless(alone)
    first = next(input_items([str(path)], ReadOptions(), for_workers=True))
    assert (type(first.content), first.id, first.puzzle) == (Unparsed, "x}", UNIQUE)


def test_a_bad_option_is_reported_once(run, tmp_path):
    (path := tmp_path / "many.jsonl").write_text(9 * line(UNIQUE))
    code, out, err = run("solve", path, "--jobs", 2, "--backend", "magic")
    assert (code, out, err.count("error:")) == (2, "", 1)


def test_a_silent_pipe_holds_back_neither_results_nor_ctrl_c():
    with started("check", "-", "--json", "--jobs", 2) as process:
        for _ in range(3):
            process.stdin.write(line(UNIQUE).encode())
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["status"] == "unique"
        workers = children(process)
        process.send_signal(signal.SIGINT)
        assert process.wait(LONGEST_WAIT) == 130
        assert process.stderr.read().strip() == b""
    assert workers
    assert all(map(is_gone, workers))


def test_a_puzzle_that_kills_its_workers_is_unknown(capsys):
    items = [InputItem("file", 1, UNIQUE)]
    code = run_batch(items, tasks.die, print, as_json=True, parallel=Parallelism(jobs=2))
    record = json.loads(capsys.readouterr().out)
    assert (code, record["id"], record["status"]) == (3, "1", "unknown")
    assert "worker process ended" in record["message"]
