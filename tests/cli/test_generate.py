import os
import pty
import signal
import sys

import pytest

import kenken_cp
from kenken_cp.cli import progress
from kenken_cp.core.errors import OutOfTimeError
from kenken_cp.generation.datasets import series as records
from tests.formats.samples import ROUND_TRIPS
from tests.runtime.executors.processes import LONGEST_WAIT, children, eventually, is_gone, started


@pytest.fixture
def failing_at(monkeypatch):
    def install(bad):
        def make_puzzle(recipe, seed, index, timeout, backend, real=records.make_puzzle):
            if index == bad:
                raise OutOfTimeError("out of time")
            return real(recipe, seed, index, timeout, backend)

        monkeypatch.setattr(records, "make_puzzle", make_puzzle)

    return install


def test_the_first_puzzle_is_the_librarys(run):
    code, out, err = run("generate", 6, "--seed", 5, "-s", "--ops", "+*", "--max-cage", 3)
    assert (code, err) == (0, "")
    assert out == kenken_cp.dumps(kenken_cp.generate(6, seed=5, ops="+*", max_cage=3))
    assert kenken_cp.parse(run("generate", 6, "-", "--seed", 5).out).solution is None


def test_a_drawn_seed_is_told_and_repeats_the_run(run):
    _, out, err = run("generate", 5)
    assert run("generate", 5, "--seed", err.removeprefix("seed: ").strip()).out == out


def test_the_reference_generators_job(run, tmp_path):
    path = tmp_path / "out.txt"
    assert run("generate", 20, "-s", path, "--no-unique", "--regions", 39).code == 0
    puzzle = kenken_cp.load(path, strict=True)
    assert len(puzzle.cages) == 39
    assert kenken_cp.broken_rule(puzzle, puzzle.solution) is None


@pytest.mark.parametrize("format", ROUND_TRIPS)
def test_every_format_reads_back_as_the_same_puzzles(run, tmp_path, format):
    options = "--count", 4, "--seed", 1
    run("generate", 5, tmp_path / "plain", *options)
    assert run("generate", 5, tmp_path / "other", *options, "--format", format).code == 0
    found = list(kenken_cp.load_all(tmp_path / "other", input_format=format))
    assert found == list(kenken_cp.load_all(tmp_path / "plain"))
    assert len(set(found)) == 4


def test_dimacs_and_a_solution_that_it_cannot_hold(run):
    code, out, err = run("generate", 4, "--format", "dimacs", "-s")
    assert code == 0
    assert "\np cnf " in out
    assert "solution is left out" in err


def test_a_json_name_gives_json_unless_a_format_is_given(run, tmp_path):
    path = tmp_path / "set.JSONL"
    run("generate", 4, path)
    assert path.read_text().startswith("{")
    run("generate", 4, path, "--format", "text")
    assert path.read_text().startswith("4 ")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("12 --format keen", "sizes 3 to 9"),
        ("6 --format keen --hide-operators", "hidden operator"),
        ("6 --format keen --regions 12", "two cells only"),
        ("9 --format keen --ops * --max-cage 10", "below 2^29"),
        ("4 --format dimacs --count 2", "more than one"),
        ("65 --format dimacs --no-unique", "1 to 64"),
        ("4 --format pdf", "unknown format"),
        ("4 --count 0", "count must be at least 1"),
        ("4 --timeout -1", "timeout must be"),
        ("4 --resume --format json", "--resume needs"),
        ("4 set.txt --resume", "--resume needs"),
        ("4 missing/set.json", "cannot write"),
        ("4 missing/set.txt", "cannot write"),
        ("4 . --format json", "cannot write"),
        ("257 --no-unique", "1 to 256"),
        ("2 --ops + --max-cage 2 --singles 0", "second solution"),
    ],
)
def test_refusals_come_before_any_work(run, failing_at, monkeypatch, tmp_path, arguments, reason):
    monkeypatch.chdir(tmp_path)
    failing_at(0)
    code, out, err = run("generate", *arguments.split())
    assert (code, out) == (2, "")
    assert reason in err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("name", "bad"), [("set.txt", 0), ("set.txt", 2), ("set.json", 0)])
def test_a_failed_run_leaves_the_folder_as_it_was(run, failing_at, tmp_path, name, bad):
    failing_at(bad)
    path = tmp_path / name
    assert run("generate", 4, path, "--count", 3).code == 3
    assert not list(tmp_path.iterdir())
    path.write_text("precious")
    code, _, err = run("generate", 4, path, "--count", 3)
    assert code == 3
    assert f"stopped after {bad} of 3 puzzles" in err
    assert [file.read_text() for file in tmp_path.iterdir()] == ["precious"]


def test_a_failed_data_set_keeps_its_whole_lines(run, failing_at, tmp_path):
    failing_at(2)
    path = tmp_path / "set.json"
    assert run("generate", 4, path, "--count", 3).code == 3
    assert len(list(kenken_cp.load_all(path))) == 2


@pytest.mark.slow
@pytest.mark.parametrize("format", ["json", "text"])
def test_the_bytes_and_the_repeats_are_the_same_for_any_jobs(run, tmp_path, format):
    options = "generate", 2, "--count", 200, "--seed", 8, "--format", format
    alone = run(*options)
    assert run(*options, "--jobs", 3) == alone
    (path := tmp_path / "set").write_text(alone.out)
    assert alone.err == f"200 puzzles, {200 - len(set(kenken_cp.load_all(path)))} repeats\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("end", "code"),
    [
        (lambda process: process.stdout.close(), 141),
        (lambda process: process.send_signal(signal.SIGINT), 130),
        (lambda process: process.kill(), -9),
    ],
    ids=["closed pipe", "ctrl-c", "kill"],
)
def test_an_early_end_is_quiet_and_leaves_no_worker(end, code):
    with started("generate", 6, "--count", 10**9, "--seed", 1, "--jobs", 2) as process:
        for _ in range(200):
            process.stdout.readline()
        workers = children(process)
        end(process)
        assert process.wait(LONGEST_WAIT) == code
        assert process.stderr.read().strip() == b""
    assert workers
    eventually(lambda: all(map(is_gone, workers)))


@pytest.mark.slow
def test_a_terminal_shows_the_rate_and_the_time_left(tmp_path):
    screen, terminal = pty.openpty()
    arguments = "generate", 4, tmp_path / "set.json", "--count", 10**7, "--seed", 1
    with started(*arguments, stderr=terminal, env=os.environ | {"TERM": "xterm"}) as process:
        os.close(terminal)
        shown = b""
        while not (b" left" in shown and b"/s " in shown):
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        cursor_is_back = b"\x1b[?25h"
        while cursor_is_back not in shown:
            shown += os.read(screen, 4096)
    os.close(screen)
    assert b"/10,000,000" in shown


def test_the_rate_leaves_out_what_an_earlier_run_made(monkeypatch):
    bar = progress._bar(10_000)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(progress, "_bar", lambda total: bar)
    monkeypatch.setattr(progress, "perf_counter", iter([0, 5, 5.5]).__next__)
    shown = [
        (bar.tasks[0].completed, bar.tasks[0].fields["rate"])
        for _ in progress.with_progress(range(2), "Generating", 10_000, done=1000)
    ]
    assert shown == [(1000, ""), (1001, "5.0 s each")]
