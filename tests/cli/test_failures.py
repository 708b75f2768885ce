"""A failure must never look like a verdict, or cost a file."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

import kenken_cp
from kenken_cp.cli.commands import solve_check_count
from tests.cli.samples import command_line, fill
from tests.support import COMMAND

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and seteuid"),
]

NOBODY = 65534
# One for each way of writing: a report, text, bytes, nothing, and Typer's own.
RUNS = [
    *map(command_line, ["check", "convert", "generate"]),
    ["generate", "3", "a.txt"],
    ["--help"],
]


@pytest.fixture(autouse=True)
def folder(monkeypatch):
    """Unlike tmp_path, it is open to every user."""
    with tempfile.TemporaryDirectory() as name, monkeypatch.context() as patch:
        Path(name).chmod(0o777)
        fill(Path(name))
        patch.chdir(name)
        yield Path(name)


def in_shell(words, redirection, **streams):
    command = ["sh", "-c", f'exec "$@" {redirection}', "sh", *COMMAND, *words]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    done = subprocess.run(command, text=True, **streams)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize("words", RUNS, ids=" ".join)
def test_results_that_cannot_be_written_are_an_error(run, words):
    prints = bool(run(*words).out)
    for redirection, why in (">&-", "it is closed"), (">/dev/full", "No space left on device"):
        code, _, err = in_shell(words, redirection)
        assert code == (2 if prints else 0)
        assert err.count(f"error: standard output: cannot write: {why}\n") == prints
        assert "Traceback" not in err


@pytest.mark.parametrize("words", [["check", "puzzle.txt"], ["check", "--help"]], ids=" ".join)
def test_a_reader_that_has_gone(words):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing) as pipe:
        assert in_shell(words, "", stdout=pipe) == (141, None, "")


@pytest.mark.parametrize("redirection", ["2>/dev/full", "<&- 2>&-"])
def test_remarks_that_cannot_be_written_cost_nothing(redirection):
    code, out, _ = in_shell(["generate", "3", "--jobs", "2"], redirection)
    assert (code, kenken_cp.parse(out).size) == (0, 3)
    assert out == kenken_cp.dumps(kenken_cp.parse(out))
    for misuse in ["check", "nosuch"], ["check", "--nosuch"]:
        assert in_shell(misuse, redirection) == (2, "", "")


def test_no_stream_at_all():
    assert in_shell(["check", "puzzle.txt"], "<&- >&- 2>&-")[0] == 2
    assert in_shell(["generate", "3", "out.txt"], "<&- >&- 2>&-")[0] == 0
    assert kenken_cp.load("out.txt").size == 3


@pytest.mark.parametrize(
    ("error", "code"), [(EOFError, 70), (SystemExit, 70), (MemoryError, 3), (OSError, 2)]
)
def test_a_stray_exception_is_no_verdict(run, monkeypatch, error, code):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(solve_check_count, "check", fail)
    outcome = run("check", "puzzle.txt")
    assert (outcome.code, outcome.out) == (code, "")
    assert "error: " in outcome.err


@contextmanager
def as_ordinary_user():
    """Root may write to any file."""
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.mark.parametrize(
    "line",
    [
        "generate 3 --seed 1 out.txt",
        "generate 3 --seed 1 out.jsonl",
        "generate 3 --seed 1 --resume out.jsonl",
        "convert puzzle.txt --to json -o out.json",
        "compare puzzle.txt --backend mac --plot out.svg",
        "render puzzle.txt -o out.svg",
        "render puzzle.txt -o out.pdf",
        "render puzzle.txt -o out.png",
        "book --from puzzle.txt out.pdf",
        "worksheet --size 4 out.pdf",
    ],
)
def test_a_read_only_file_is_left_alone(run, folder, line):
    words = line.split()
    target = folder / words[-1]
    assert run(*words).code == 0
    target.write_text("precious")
    target.chmod(0o444)
    before = set(folder.iterdir())
    with as_ordinary_user():
        code, _, err = run(*words)
    assert (code, target.read_text(), set(folder.iterdir())) == (2, "precious", before)
    assert f"{target.name}: cannot write: Permission denied" in err
