from dataclasses import replace

import pytest

from kenken_cp import dumps, load_all
from tests.formats.samples import DIALECTS, PUZZLE, ROUND_TRIPS
from tests.support import drawn, run_process


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "in.txt"
    path.write_text(DIALECTS["text with solution"])
    return path


@pytest.mark.parametrize("format", ROUND_TRIPS)
def test_several_files_become_one_that_may_be_an_input(run, path, format):
    code, out, err = run("convert", path, path, "--to", format, "-o", path)
    assert (code, out) == (0, "")
    assert ("the solution is dropped" in err) == (format not in ("text", "json"))
    assert list(load_all(path)) == [PUZZLE] * 2


def test_standard_input_to_standard_output():
    outcome = run_process("convert", "-", "--to", "keen", stdin=DIALECTS["cages by letter"])
    assert (outcome.code, outcome.out) == (0, DIALECTS["keen"])
    assert "warning: <stdin>: in cells such as A1" in outcome.err


@pytest.mark.parametrize("second", ["3 5\n2 %\n", dumps(drawn("a", a="1"))])
def test_a_failure_leaves_the_output_as_it_was(run, path, second):
    path.write_text(DIALECTS["text"] + second)
    out = path.with_name("out.txt")
    out.write_text("precious")
    outcome = run("convert", path, "--to", "keen", "-o", out)
    assert outcome.code == 2
    assert "out.txt is not written" in outcome.err
    assert out.read_text() == "precious"
    assert sorted(path.parent.iterdir()) == [path, out]


def test_on_standard_output_the_batch_goes_on(run, path):
    outcome = run("convert", path.with_name("missing.txt"), path, "--to", "keen")
    assert (outcome.code, outcome.out) == (2, DIALECTS["keen"])
    assert "missing.txt: cannot read" in outcome.err


def test_dimacs_holds_one_puzzle(run, path):
    assert run("convert", path, "--to", "dimacs").out == dumps(PUZZLE, "dimacs")
    outcome = run("convert", path, path, "--to", "dimacs")
    assert outcome.code == 2
    assert "dimacs cannot hold more than one puzzle" in outcome.err


def test_an_unknown_format_is_refused(run, path):
    outcome = run("convert", path, "--to", "pdf")
    assert outcome.code == 2
    assert "unknown format 'pdf'" in outcome.err


def test_an_unreadable_puzzle_keeps_its_id(run, path):
    path.write_text('{"id": "bad", "size": 0}\n' + dumps(replace(PUZZLE, id="good"), "json"))
    records = run("solve", "--json", path).records
    assert [(r["id"], r["status"]) for r in records] == [("bad", "error"), ("good", "solved")]


def test_a_model_that_takes_too_long_is_given_up(run, tmp_path, clock):
    puzzle, model = tmp_path / "large.txt", tmp_path / "large.cnf"
    run("generate", 5, puzzle, "--no-unique", "--seed", 1)
    clock.tick(1)
    code, _, err = run("convert", puzzle, "--to", "dimacs", "--timeout", 0.5, "-o", model)
    assert (code, model.exists()) == (3, False)
    assert "out of time" in err
