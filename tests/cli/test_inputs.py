from dataclasses import replace

import pytest

import kenken_cp
from kenken_cp.cli import flags, inputs
from kenken_cp.cli.terminal import digit_rows
from kenken_cp.pictures.readings import UnreadGridError
from tests.cli.samples import COMMANDS, name_of
from tests.support import drawn

PUZZLE = kenken_cp.dumps(drawn("ab bb", a="1", b="5+"))


@pytest.fixture
def on_windows(monkeypatch, tmp_path):
    monkeypatch.setattr(flags, "_SHELL_EXPANDS_WILDCARDS", False)
    monkeypatch.chdir(tmp_path)
    for name in "b.txt", "a.txt", "[a].txt", "c.md":
        (tmp_path / name).write_text(PUZZLE)


@pytest.mark.parametrize(
    ("pattern", "names"),
    [("*.txt", ["[a].txt", "a.txt", "b.txt"]), ("?.md", ["c.md"]), ("[a].*", ["[a].txt"])],
)
def test_wildcards_are_expanded_where_the_shell_does_not(run, on_windows, pattern, names):
    lines = run("check", pattern).out.splitlines()
    assert [line for line in lines if ":" in line] == [f"{name}: unique" for name in names]


def test_a_wildcard_that_matches_nothing_is_an_error(run, on_windows):
    code, _, err = run("check", "*.json")
    assert (code, err.startswith("error: *.json: cannot read")) == (2, True)


def test_an_operator_is_no_wildcard(run, on_windows):
    assert run("generate", 3, "--ops", "*").code == 0


def test_whatever_reads_puzzles_takes_digits():
    for command in COMMANDS.values():
        flags = set(map(name_of, command.params))
        assert "--input-format" not in flags or "--digits" in flags


def test_marked_grids_stay_aligned_on_any_digits():
    assert digit_rows(((-10, 0), (0, -10)), [(0, 0)]) == "[-10]   0\n   0  -10"


@pytest.fixture(params=[{}, {"houses": [[(0, 0), (1, 1)]], "cage_repeats": False}], ids=len)
def unread_picture(monkeypatch, tmp_path, request):
    draft = replace(
        drawn("ab bb", a="1", b="6+"), warnings=["r1c2 may be 6+ or 5+"], **request.param
    )
    error = UnreadGridError("photo.png: r1c2 is in doubt", draft, ((0, 1),))
    monkeypatch.setattr(inputs, "read_source", lambda *_: [error])
    (path := tmp_path / "photo.png").write_bytes(b"\x89PNG")
    return path, draft


@pytest.mark.parametrize(
    "line", ["solve", "check --jobs 2", "compare", "convert --to json", "hint", "render"]
)
def test_a_failed_reading_shows_a_draft_that_can_be_read_back(run, unread_picture, line):
    path, draft = unread_picture
    code, out, err = run(*line.split(), path)
    remarks, _, text = err.partition("\n\n")
    assert (code, out, kenken_cp.parse(text)) == (2, "", draft)
    assert remarks.startswith("error: photo.png: r1c2 is in doubt\nwarning: r1c2 may be 6+ or 5+")


@pytest.mark.parametrize("command", ["check", "compare"])
def test_a_failed_reading_has_its_draft_in_json(run, unread_picture, command):
    path, draft = unread_picture
    [record] = run(command, path, "--json").records
    assert (record["status"], record["doubtful_cells"]) == ("error", [[0, 1]])
    assert (kenken_cp.parse(record["draft"]), record["warnings"]) == (draft, [*draft.warnings])
