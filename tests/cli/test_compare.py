import json

import pytest

from kenken_cp.api.comparing import Run
from kenken_cp.cli.commands.compare import run_line
from kenken_cp.solving.backends.registry import BACKENDS
from kenken_cp.solving.verdicts import SolveResult
from tests.solving import faulty_backends
from tests.support import SHARED, drawn, needs_shared

UNIQUE = drawn("aa bc", a="3+", b="1", c="2")
CONTRADICTORY = drawn("aa bc", a="3+", b="1", c="1")
LARGE_CAGE = drawn("aaa aaa aaa", a="18+")
BT_AND_FC = "--backend", "bt", "--backend", "fc"


@pytest.fixture
def file_of(tmp_path):
    def write(*puzzles, **fields):
        records = [
            {
                "size": puzzle.size,
                "cages": [{"op": c.op, "target": c.target, "cells": c.cells} for c in puzzle.cages],
                **fields,
            }
            for puzzle in puzzles
        ]
        path = tmp_path / "puzzles.jsonl"
        path.write_text("".join(json.dumps(record) + "\n" for record in records))
        return path

    return write


@pytest.mark.slow
def test_all_backends_run_by_default(run, file_of, clock):
    outcome = run("compare", "--json", file_of(UNIQUE))
    assert outcome.code == 0
    assert [record["backend"] for record in outcome.records] == list(BACKENDS)
    by_name = {record["backend"]: record for record in outcome.records}
    for name in "auto", "cpsat", "sat", "mac":
        assert by_name[name]["solution"] == [[2, 1], [1, 2]]
    for name in "cpsat", "sat":
        assert {"decisions", "conflicts", "variables"} <= set(by_name[name]["stats"])


def test_a_record_per_puzzle_and_backend_and_exit_0_whatever_the_verdicts(run, file_of):
    outcome = run("compare", "--json", *BT_AND_FC, file_of(UNIQUE, CONTRADICTORY, LARGE_CAGE))
    assert outcome.code == 0
    assert [(r["id"], r["backend"], r["status"]) for r in outcome.records] == [
        (id, backend, status)
        for id, status in (("1", "solved"), ("2", "none"), ("3", "unknown"))
        for backend in ("bt", "fc")
    ]
    assert "cpsat" in outcome.records[-1]["message"]
    assert outcome.err.count("too many fillings") == 1


def test_the_table(run, file_of):
    outcome = run("compare", *BT_AND_FC, file_of(UNIQUE, CONTRADICTORY, LARGE_CAGE))
    rows = [line.split() for line in outcome.out.splitlines() if line.startswith("bt ")]
    assert [row[1] for row in rows[:3]] == ["solved", "none", "refused"]
    assert rows[0][3:6] == ["11", "6", "4"]
    assert rows[3][1:6] == ["1", "1", "0", "0", "1"]
    assert all(len(line) <= 80 for line in outcome.out.splitlines() if "puzzles.jsonl" not in line)


def test_a_timeout_is_marked(run, file_of, clock):
    clock.tick(1)
    outcome = run("compare", "--backend", "bt", "--timeout", 0.5, file_of(UNIQUE))
    assert (outcome.code, outcome.out.splitlines()[-1].split()[:2]) == (0, ["bt", "timeout"])


def test_a_row_names_the_helper_and_shows_no_counts_that_were_lost():
    stats = {"answered_by": "sat"}
    result = SolveResult(
        id="1", status="unknown", solution=None, backend="auto", seconds=1, stats=stats
    )
    assert run_line(Run(result, "timeout")).split()[:5] == [
        "auto/sat",
        "timeout",
        "1000.00",
        "-",
        "-",
    ]


def test_a_puzzle_is_numbered_within_its_file(run, file_of):
    path = file_of(UNIQUE, UNIQUE)
    lines = run("compare", "--backend", "bt", path, path).out.splitlines()
    headings = [line.removeprefix(str(path)) for line in lines if line.endswith("(2x2)")]
    assert headings == [" (2x2)", ", puzzle 2 (2x2)"] * 2


def test_an_id_stays_text(run, file_of):
    outcome = run("compare", "--backend", "bt", file_of(UNIQUE, id="[red]{0}\x1b[2J\nx"))
    assert r"[red]{0}\x1b[2J\nx" in outcome.out


@pytest.mark.parametrize("engine", ["cadical", "glucose", "minisat"])
def test_the_engine_is_passed_on(run, file_of, engine):
    outcome = run("compare", "--json", "--backend", "sat", "--engine", engine, file_of(UNIQUE))
    assert outcome.records[0]["stats"]["engine"] == engine


def test_an_unreadable_puzzle_is_one_record_and_the_rest_go_on(run, file_of, tmp_path):
    outcome = run("compare", "--json", *BT_AND_FC, tmp_path / "missing", file_of(UNIQUE))
    assert outcome.code == 2
    assert [record["status"] for record in outcome.records] == ["error", "solved", "solved"]


@pytest.mark.parametrize("fault", [faulty_backends.deny, faulty_backends.lie])
def test_a_contradiction_exits_5_even_beside_bad_input(run, file_of, tmp_path, monkeypatch, fault):
    fault(monkeypatch)
    outcome = run("compare", *BT_AND_FC, file_of(UNIQUE), tmp_path / "missing")
    assert outcome.code == 5
    assert "contradict each other" in outcome.err


def test_the_plot_counts_each_backends_verdicts(run, file_of, tmp_path):
    plot = tmp_path / "out.svg"
    assert run("compare", *BT_AND_FC, "--plot", plot, file_of(UNIQUE, LARGE_CAGE)).code == 0
    assert ">fc (1)<" in plot.read_text()


@pytest.mark.parametrize("name", ["missing/out.svg", "out.png", "folder.svg"])
def test_a_bad_plot_path_is_refused_before_any_run(run, file_of, tmp_path, name):
    (tmp_path / "folder.svg").mkdir()
    outcome = run("compare", "--plot", tmp_path / name, file_of(UNIQUE))
    assert (outcome.code, outcome.out) == (2, "")
    assert name in outcome.err


def test_a_run_with_no_puzzle_leaves_an_old_plot_alone(run, tmp_path):
    plot = tmp_path / "out.svg"
    plot.write_text("old")
    assert run("compare", "--plot", plot, tmp_path / "missing").code == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@needs_shared
def test_mac_solves_the_studys_five_puzzles(run):
    outcome = run("compare", "--json", "--backend", "mac", *SHARED.glob("files/cages/study-*"))
    assert [record["status"] for record in outcome.records] == ["solved"] * 5
