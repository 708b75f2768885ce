"""`generate --resume`, and the file of a data set."""

import json
import resource
import signal
from functools import partial
from pathlib import Path

import pytest

from kenken_cp import __version__
from kenken_cp.generation.datasets.file import DatasetFile
from tests.runtime.executors.processes import children, eventually, started
from tests.support import run_process

HERE = Path(__file__).parent
OPTIONS = ("-s", "--count", 40, "--seed", 123, "--max-cage", 3)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "set.jsonl"


@pytest.fixture
def unbroken(run):
    """The bytes of a whole run, and its report. Size 2 is certain to have repeats."""
    _, out, err = run("generate", 2, *OPTIONS, "--format", "json")
    return out.encode(), err


def assert_refused(run, path, reason, *arguments):
    before = path.read_bytes()
    code, _, err = run("generate", *(arguments or (2, *OPTIONS)), path, "--resume")
    assert code == 2
    assert reason in err
    assert path.read_bytes() == before


@pytest.mark.slow
def test_a_file_cut_anywhere_ends_as_an_unbroken_run(run, path, unbroken):
    data, report = unbroken
    first = data.index(b"\n")
    for length in [*range(32), first, first + 1, first + 2, 3000, len(data) - 1, len(data)]:
        path.write_bytes(data[:length])
        code, _, err = run("generate", 2, path, *OPTIONS, "--resume")
        assert (code, path.read_bytes()) == (0, data)
        assert err.endswith(report)


def test_a_missing_file_is_started_and_a_larger_count_extends_it(run, path, unbroken):
    assert run("generate", 2, path, *OPTIONS, "--count", 7, "--resume").code == 0
    assert run("generate", 2, path, *OPTIONS, "--resume").code == 0
    assert path.read_bytes() == unbroken[0]


@pytest.mark.parametrize("length", [40, 3000])
def test_the_seed_comes_from_the_file(run, path, unbroken, length):
    path.write_bytes(unbroken[0][:length])
    _, _, err = run("generate", 2, path, "-s", "--count", 40, "--max-cage", 3, "--resume")
    assert "seed: 123\n" in err
    assert path.read_bytes() == unbroken[0]


def test_zeros_left_by_a_power_cut_are_dropped(run, path, unbroken):
    path.write_bytes(unbroken[0][:3000] + bytes(4096))
    run("generate", 2, path, *OPTIONS, "--resume")
    assert path.read_bytes() == unbroken[0]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ((3, *OPTIONS), "made with size 2; this run has size 3"),
        ((2, *OPTIONS[1:]), "made with solution true; this run has solution false"),
        ((2, *OPTIONS[:-2]), "made with max_cage 3; this run has no max_cage"),
        ((2, *OPTIONS, "--seed", 124), "made with seed 123; this run has seed 124"),
        ((2, *OPTIONS, "--ops", "+"), 'made with ops "+-*/"; this run has ops "+"'),
        ((2, *OPTIONS, "--singles", 2), "this run has singles 2"),
        ((2, *OPTIONS, "--regions", 2), "this run has regions 2"),
        ((2, *OPTIONS, "--difficulty", "easy"), 'this run has difficulty "easy"'),
        ((2, *OPTIONS, "--hide-operators"), "this run has hide_operators true"),
        ((2, *OPTIONS, "--no-unique"), "made with unique true; this run has unique false"),
        ((2, *OPTIONS, "--digits", "0..1"), "this run has digits [0, 1]"),
        ((2, *OPTIONS, "--distinct"), "is a repeat or an excluded puzzle"),
        ((2, *OPTIONS, "--count", 2), "more than --count 2"),
    ],
)
def test_other_options_are_refused(run, path, unbroken, arguments, reason):
    path.write_bytes(unbroken[0][:3000])
    assert_refused(run, path, reason, *arguments)


def test_forgotten_rules_are_blamed_and_not_the_operators_that_they_imply(run, path):
    run("generate", 4, path, "--rules", "killer", "--seed", 1)
    assert_refused(run, path, 'made with rules "killer"; this run has no rules', 4, "--count", 2)


def test_a_torn_first_line_of_another_run_is_refused(run, path, unbroken):
    path.write_bytes(unbroken[0].partition(b"\n")[0])
    assert_refused(run, path, "line 1", 2, *OPTIONS[:-2])
    assert_refused(run, path, "line 1", 2, *OPTIONS, "--seed", 9)


def test_another_version_is_refused(run, path, unbroken):
    path.write_bytes(unbroken[0].replace(__version__.encode(), b"99.0"))
    assert_refused(run, path, f"was made by kenken-cp 99.0; this is {__version__}")


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("0_1_0/plain", ["-s"]),
        ("0_1_0/sums", ["--ops", "+", "--max-cage", 3]),
        ("0_2_0/plain", ["-s"]),
        ("0_2_0/graded", ["--difficulty", "hard", "--distinct"]),
        ("0_2_0/variant", ["--digits", "0..3", "--ops", "+-*/%^|", "--symmetry", "mirror"]),
        ("0_2_0/layout", ["--layout", HERE / "written_by_0_2_0/layout.txt"]),
    ],
)
@pytest.mark.slow
def test_a_data_set_begun_by_a_release_is_continued(run, path, name, options):
    old = (HERE / f"written_by_{name}.jsonl").read_bytes()
    arguments = "generate", 4, *options, "--format", "json"
    unbroken = run(*arguments, "--seed", 7, "--count", 6).out.encode().splitlines(keepends=True)
    for length in len(old), len(old) - 9, old.index(b"\n") - 3:
        path.write_bytes(old[:length])
        assert run(*arguments, path, "--count", 5, "--resume").code == 0
        assert run(*arguments, path, "--count", 6, "--resume").code == 0
        assert [json.loads(line)["cages"] for line in old.splitlines()] == [
            json.loads(line)["cages"] for line in unbroken[: old.count(b"\n")]
        ]
        kept = old.splitlines(keepends=True)[: old[:length].count(b"\n")]
        assert path.read_bytes() == b"".join(kept + unbroken[len(kept) :])


def test_a_graded_data_set_of_0_1_0_is_refused(run, path):
    path.write_bytes((HERE / "written_by_0_1_0/graded.jsonl").read_bytes())
    reason = "was made to a level by kenken-cp 0.1.0"
    assert_refused(run, path, reason, 4, "--difficulty", "medium", "--count", 5)


def test_a_data_set_of_variants_is_continued(run, path):
    arguments = "generate", 4, "--digits", "-1..2", "--difficulty", "easy", "--count", 4
    data = run(*arguments, "--seed", -5, "--format", "json").out.encode()
    for length in 30, 200, len(data) - 200:
        path.write_bytes(data[:length])
        assert (run(*arguments, path, "--resume").code, path.read_bytes()) == (0, data)


@pytest.mark.parametrize(
    "content",
    [
        b"notes",
        b"2026",
        b"notes\n",
        b"\n",
        b"[1]\n",
        b'{"size": 2}',
        b"\xff\xfe\n",
        b"[" * 9999 + b"\n",
    ],
    ids=range(8),
)
def test_a_file_of_another_kind_is_refused(run, path, content):
    path.write_bytes(content)
    assert_refused(run, path, "line 1 is not a record")


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda line: b"", "line 3 should hold index 2"),
        (lambda line: line * 2, "line 4 should hold index 3"),
        (lambda line: line[:50] + b"\n", "line 3 is not a record"),
        (lambda line: line[:-1] + b"\r\n", "line 3 has been reformatted"),
        (lambda line: json.dumps(json.loads(line)).encode() + b"\n", "line 3 has been reformatted"),
    ],
)
def test_an_edited_file_is_refused(run, path, unbroken, edit, reason):
    lines = unbroken[0].splitlines(keepends=True)[:5]
    lines[2] = edit(lines[2])
    path.write_bytes(b"".join(lines))
    assert_refused(run, path, reason)


def test_a_file_has_one_writer_at_a_time(run, path):
    with DatasetFile(str(path)) as first:
        assert_refused(run, path, "another run is writing")
        first.write(b"one\n")
        assert_refused(run, path, "another run is writing")
        assert run("generate", 2, path).code == 2
        first.write(b"two\n")
    assert path.read_bytes() == b"one\ntwo\n"


@pytest.mark.slow
def test_a_full_disk_leaves_whole_lines_or_the_old_file(run, path, unbroken):
    def run_with_room_for(byte_count):
        limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (byte_count, byte_count))
        code, _, err = run_process("generate", 2, path, *OPTIONS, preexec_fn=limit)
        assert code == 2
        assert "cannot write" in err
        return path.read_bytes()

    data = unbroken[0]
    path.write_bytes(b"precious")
    assert run_with_room_for(50) == b"precious"
    assert run_with_room_for(3000) == data[: data.rindex(b"\n", 0, 3000) + 1]
    run("generate", 2, path, *OPTIONS, "--resume")
    assert path.read_bytes() == data


@pytest.mark.slow
def test_ctrl_c_kill_and_a_dead_worker_change_no_byte(run, path):
    options = "generate", 4, "--seed", 5, "--format", "json"

    def grow():
        size = path.stat().st_size if path.exists() else 0
        eventually(lambda: path.exists() and path.stat().st_size > size + 20_000)

    for end in signal.SIGINT, signal.SIGKILL:
        with started(*options, path, "--count", 10**7, "--resume", "--jobs", 2) as process:
            grow()
            children(process)[0].kill()
            assert any(b"has died" in line for line in process.stderr)
            grow()
            process.send_signal(end)
            process.wait(30)
    count = path.read_bytes().count(b"\n") + 5
    assert run(*options, path, "--count", count, "--resume").code == 0
    assert path.read_text() == run(*options, "--count", count).out
