"""The shortcut for many puzzles gives what the puzzles give one by one, whatever is in the file."""

import json
import re
from dataclasses import replace
from functools import cache
from random import Random

import numpy as np
import pytest

import kenken_cp
from kenken_cp import Puzzle, check, check_all
from kenken_cp.api import checking
from kenken_cp.api.batches import shortcut
from kenken_cp.cli import batch, inputs
from kenken_cp.core.errors import WrongAnswerError
from kenken_cp.engine.loader import load_engine_maker
from kenken_cp.formats.json_format import to_record
from tests.runtime.executors.processes import started
from tests.support import drawn

pytestmark = pytest.mark.slow


@cache
def puzzles():
    made = [kenken_cp.generate(size, seed=seed) for size in (1, 3, 4, 6) for seed in range(3)]
    made += [kenken_cp.generate(5, seed=seed, hide_operators=True) for seed in range(3)]
    made += [kenken_cp.generate(6, seed=seed, difficulty="extreme") for seed in range(2)]
    made += [kenken_cp.generate(4, seed=1, digits="0..3"), kenken_cp.generate(4, seed=1, ops="+%")]
    return [
        *made,
        drawn("aa bb", a="3+", b="3+"),
        drawn("ab bb", a="1", b="4+"),
        drawn("ab ba", a="2+", b="4+"),
    ]


@cache
def compiled():
    return load_engine_maker(may_compile=True)


@pytest.fixture(autouse=True)
def loaded(monkeypatch):
    for module in shortcut, batch:
        monkeypatch.setattr(module, "compiled_if_due", compiled)
    monkeypatch.setattr(inputs, "_FEWEST_BYTES_FOR_RECORDS", 0)


FIELDS = [{"id": id} for id in ("a b", 7, 7.0, True, "Rätsel", "x\ny", "a:b", None, "", ["a"])] + [
    *({"version": version} for version in (1, 3, 4, "1")),
    *({"size": size} for size in (2, 4.0, 17, "4")),
    *({"solution": grid} for grid in (None, [[1]], [[1, 2], [2, 1]], "none")),
    {"seed": 1, "index": 20, "options": {"ops": "+-"}, "level": None},
    {"digits": [0, 1, 2, 3]},
    {"cage_repeats": False},
    {"houses": [[[0, 0], [1, 1]]]},
    {"regions": [[[0, 0], [1, 1]]]},
    {"rows": 4, "columns": 4},
    {"rows": 4, "columns": 5},
    {"diagonal": False},
    {"diagonal": True},
    {"cages": []},
]
CAGE_FIELDS = [
    *({"op": op} for op in ("+", "-", "/", "=", "?", "x", "%", "", None)),
    *({"target": target} for target in (0, 1, -1, 5, "5", 5.0, 2**40, 2**70, True)),
    *({"cells": cells} for cells in ([], [[0, 0]], [[0, 9]], [[0, 0], [0, 0]], [[-1, 0]], [[0]])),
    {"no_repeats": True},
]
TEXT_CHANGES = [
    ("{", '{"size": 3, '),
    ('"op"', '"target": 99, "op"'),
    ('"op"', '"o\\u0070"'),
    ("\n", "\r\n"),
    ("\n", "\n\n\r\n"),
    ("{", '{"\\ud800": "\\ud800", '),
    ("\n", " # note\n"),
    ("\n", "\n\n"),
    ("\n", ""),
    ("]}", "]"),
    (", ", ",\n"),
    (", ", ",\r"),
    ("{", "digits=0..3\n{"),
    ("{", "A title\n{"),
]


def some_line(rng, may_break):
    record = to_record(rng.choice(puzzles()))
    if rng.random() < 0.5:
        record.pop("solution", None)
    rng.shuffle(record["cages"])
    for cage in record["cages"]:
        rng.shuffle(cage["cells"])
    if rng.random() < 0.2:
        rng.choice(record["cages"]).update(rng.choice(CAGE_FIELDS))
    if rng.random() < 0.3:
        record |= rng.choice(FIELDS if may_break else FIELDS[:2] + FIELDS[4:9] + FIELDS[10:-1])
    line = json.dumps(record, ensure_ascii=rng.random() < 0.5) + "\n"
    changes = TEXT_CHANGES if may_break else TEXT_CHANGES[:5]
    return line.replace(*rng.choice(changes), 1) if rng.random() < 0.15 else line


def timeless(outcome):
    return outcome._replace(out=re.sub(r'"seconds": [^,]+', "", outcome.out))


@pytest.mark.parametrize("seed", range(4))
def test_a_file_gives_the_same_output_warnings_and_errors(run, tmp_path, monkeypatch, seed):
    rng = Random(seed)
    lines = [kenken_cp.dumps(puzzles()[3], "json")] * 2
    lines += [some_line(rng, may_break=number > 90) for number in range(120)]
    (path := tmp_path / "set.jsonl").write_bytes("".join(lines).encode())
    command = ["solve" if seed % 4 == 1 else "check", path, "--no-diagnose"]
    command += [["--json"], ["--json"], [], ["--json", "--digits", "1..4"]][seed % 4]
    settled, real = [], shortcut._fields
    monkeypatch.setattr(shortcut, "_fields", lambda *given: settled.append(1) or real(*given))
    quick = run(*command)
    assert len(settled) > (2 if "--digits" in command else 25)
    monkeypatch.setattr(inputs, "_is_json_lines", lambda file: False)
    assert timeless(quick) == timeless(run(*command))


@pytest.mark.parametrize(
    ("harmless", "other"),
    [
        ('"diagonal": "0"', '"diagonal": "1"'),
        ('"regions": "1"', '"regions": "1122112233443344"'),
        ('"rows": 4, "columns": 4', '"rows": 4, "columns": 5'),
        ('"seed": 1, "seed": 1', '"seed": 1, "seed": 2'),
        ('"notes": {"name": "a", "name": "a"}', '"notes": {"name": "a", "name": "b"}'),
        ('"seed": 1', f'"seed": {"1" * 5000}'),
        ('"seed": 1', '"seed": 01'),
        ('"name": "a"', '"name": "a\tb"'),
    ],
    ids=lambda text: text[:20],
)
def test_a_record_is_not_excused_by_one_that_looks_alike(
    run, tmp_path, monkeypatch, harmless, other
):
    line = kenken_cp.dumps(puzzles()[6], "json")
    lines = [line.replace("{", f"{{{fields}, ", 1) for fields in (harmless, harmless, other)]
    (path := tmp_path / "set.jsonl").write_text("".join(lines))
    quick = run("check", path, "--json")
    assert quick.records[2]["warnings"] or quick.records[2]["status"] == "error"
    monkeypatch.setattr(inputs, "_is_json_lines", lambda file: False)
    assert timeless(quick) == timeless(run("check", path, "--json"))


def test_no_worker_is_started_for_ordinary_records(run, tmp_path, monkeypatch):
    (path := tmp_path / "set.jsonl").write_text(kenken_cp.dumps(puzzles()[6], "json") * 300)
    monkeypatch.setattr("kenken_cp.runtime.executors.processes.Worker", None)
    assert run("check", path, "--jobs", 2).out.count("unique") == 300


def test_an_ordinary_record_is_made_no_puzzle(run, tmp_path, monkeypatch):
    path = tmp_path / "set.jsonl"
    assert run("generate", 4, path, "--count", 60, "--seed", 1, "-s").code == 0
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n\r\n"))
    made, real = [], Puzzle.__init__
    monkeypatch.setattr(Puzzle, "__init__", lambda *a, **k: made.append(1) or real(*a, **k))
    assert {record["status"] for record in run("check", path, "--json").records} == {"unique"}
    assert len(made) < 10


@pytest.mark.parametrize("kind", [list, iter])
def test_check_all_gives_what_check_gives(check_by_backend, kind):
    some = [
        *puzzles(),
        replace(puzzles()[4], id="a", warnings=["b"], solution=puzzles()[5].solution),
    ]
    for puzzle, result in zip(some, check_all(kind(some)), strict=True):
        assert replace(result, seconds=0) == replace(check(puzzle), seconds=0)
        assert result.puzzle is puzzle


def test_check_all_tells_how_to_read_a_file():
    with pytest.raises(kenken_cp.PuzzleError, match=r"'set\.jsonl'; load_all"):
        check_all("set.jsonl")


def test_check_all_reads_an_iterator_no_further_than_asked():
    coming = iter(puzzles())
    next(check_all(coming))
    assert next(coming) is puzzles()[1]


@pytest.mark.parametrize("spoil", [lambda grid: grid[::-1], np.ones_like, np.zeros_like])
def test_a_wrong_grid_never_gets_out(monkeypatch, spoil):
    tables = compiled()._tables

    def faulty(batch, *room, real=tables.kernels.search_batch):
        real(batch, *room)
        batch.digits[0] = spoil(batch.digits[0].copy())

    monkeypatch.setattr(tables.kernels, "search_batch", faulty)
    with pytest.raises(WrongAnswerError):
        list(check_all([replace(puzzles()[9], solution=None)]))


def test_a_pipe_gets_each_result_without_sending_more():
    line = kenken_cp.dumps(puzzles()[3], "json").encode()
    with started("check", "-", "--json") as process:
        for count in [100] * 7 + [1, 3]:
            process.stdin.write(line * count)
            process.stdin.flush()
            for _ in range(count):
                assert json.loads(process.stdout.readline())["status"] == "unique"


def test_one_check_gives_the_same_by_the_batch_kernel(monkeypatch, check_by_backend):
    stored = [replace(puzzles()[4], id="a", warnings=["b"], solution=puzzles()[5].solution)]
    some = [*puzzles(), *stored, *[replace(each, solution=None) for each in puzzles()]]
    expected = [replace(check(puzzle), seconds=0) for puzzle in some]
    monkeypatch.setattr(checking, "compiled_if_due", lambda deadline: compiled())
    assert [replace(check(puzzle), seconds=0) for puzzle in some] == expected
    assert check(some[4], backend="sat").backend == "sat"
    monkeypatch.setattr(checking, "Solutions", None)
    assert check(some[4]).puzzle is some[4]
