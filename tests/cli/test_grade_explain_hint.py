import re
import shlex
import sys
import textwrap

import pytest

from kenken_cp import dumps, explain
from tests.logic.samples import HARD, unique_puzzle
from tests.support import ROOT, drawn

# 1 2 3 / 2 3 1 / 3 1 2
SMALL = drawn("aab cdb cdd", a="3+", b="3*", c="6*", d="6+")
AMBIGUOUS = drawn("aa bb", a="3+", b="3+")
IMPOSSIBLE = drawn("aa bb", a="3+", b="4+")


@pytest.fixture
def saved(tmp_path):
    def save(*puzzles):
        path = tmp_path / "puzzles.jsonl"
        path.write_text("\n".join(dumps(puzzle, format="json") for puzzle in puzzles))
        return path

    return save


@pytest.mark.parametrize("command", ["grade", "explain", "hint"])
@pytest.mark.parametrize(("puzzle", "code"), [(SMALL, 0), (IMPOSSIBLE, 1), (AMBIGUOUS, 4)])
def test_exit_codes(run, saved, command, puzzle, code):
    outcome = run(command, saved(puzzle))
    assert outcome.code == code
    assert outcome.out.strip() and "None" not in outcome.out
    assert ("kenken-cp check" in outcome.err) == (code != 0 and command != "grade")


@pytest.mark.parametrize("command", ["grade", "explain", "hint"])
def test_a_timeout_exits_3(run, saved, command, clock):
    clock.tick(1)
    outcome = run(command, saved(SMALL), "--timeout", 0.5, "--json")
    assert (outcome.code, outcome.records[0]["status"]) == (3, "unknown")


def test_grade_gives_a_line_per_puzzle(run, saved):
    path = saved(SMALL, AMBIGUOUS)
    records = run("grade", path, "--json").records
    assert [(r["id"], r["status"], r["level"]) for r in records] == [
        ("1", "unique", "easy"),
        ("2", "multiple", None),
    ]
    assert f"easy, score {records[0]['score']}" in run("grade", path).out.splitlines()[0]


def test_explain_prints_every_sentence_and_a_trial_as_a_list(run, saved):
    puzzle = unique_puzzle(4, 72, 12)
    lines = run("explain", saved(puzzle)).out.splitlines()
    start = lines.index("From the start:") + 1
    printed = " ".join(line.split("] ")[-1].strip(" -") for line in lines[start:-4])
    assert printed == " ".join(step.text for step in explain(puzzle).steps)
    assert any(line.lstrip().startswith("- ") for line in lines)


def test_hint_reads_entries_from_the_argument_or_a_file(run, saved, tmp_path):
    entries = tmp_path / "entries.txt"
    entries.write_text("\ufeff1 2 3\n2 3 1\n3 . 2\n", encoding="utf-8")
    for grid in "123/231/3.2", entries:
        outcome = run("hint", saved(SMALL), "--grid", grid)
        assert (outcome.code, outcome.out.splitlines()[-1]) == (0, "Write 1 in r3c2.")


def test_hint_takes_dots_for_entries_even_where_they_name_a_folder(run, saved):
    assert run("hint", saved(drawn("ab bb", a="1", b="5+")), "--grid", "../..").code == 0


def test_hint_exits_1_on_a_wrong_entry(run, saved):
    outcome = run("hint", saved(SMALL), "--grid", "2../.../...")
    assert (outcome.code, outcome.out) == (1, "One entry is wrong: r1c1.\n")


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--grid", "missing.txt", "not a file"),
        ("--grid", "." * 5000, "3 rows"),
        ("--depth", "all", "unknown depth"),
    ],
    ids=["missing", "long", "depth"],
)
def test_hint_refuses_bad_options(run, saved, option, value, cause):
    outcome = run("hint", saved(SMALL), option, value)
    assert (outcome.code, outcome.out) == (2, "")
    assert cause in outcome.err


def test_hint_draws_the_grid_only_on_a_terminal(run, saved, monkeypatch):
    arguments = "hint", saved(SMALL), "--depth", "where"
    piped = run(*arguments).out
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    shown = run(*arguments).out
    assert len(piped.splitlines()) == 2
    assert shown.endswith(piped) and "6+" in shown


def test_explain_opens_with_the_key_steps_and_can_give_only_those(run, saved):
    key = explain(HARD, key_steps=True)
    opening = run("explain", saved(HARD)).out.partition("From the start:")[0]
    only = run("explain", "--key-steps", saved(HARD)).out
    texts = [part.text for step in key.steps for part in step.parts or [step]]
    assert all(text in opening and text in only for text in texts)
    assert only.count("┃13+") == len(re.findall(r"^\d+\. ", only, re.M)) == len(key.steps)


def test_signs_become_ascii_where_they_cannot_be_shown(run, saved, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    out = run("explain", saved(HARD)).out
    assert out.isascii() and "24 / 6 = 4" in out


def test_the_manuals_hints_are_real(run, tmp_path):
    manual = (ROOT / "docs" / "hints.md").read_text(encoding="utf-8")
    path = tmp_path / "puzzle.txt"
    path.write_text(re.search(r"echo '(.+)'", manual)[1])
    examples = re.findall(r"\$ kenken-cp hint puzzle.txt (.+)\n((?:    [^$].*\n)+)", manual)
    assert len(examples) == 3
    for options, shown in examples:
        assert run("hint", path, *shlex.split(options)).out == textwrap.dedent(shown)
