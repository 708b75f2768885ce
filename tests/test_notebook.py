import io
import pickle
import re
from dataclasses import asdict, replace
from xml.etree import ElementTree

import nbformat
import pytest
from nbclient import NotebookClient

import kenken_cp as kk
from tests.support import ROOT, drawn

PUZZLE = kk.generate(4, seed=1, digits="0..3")
AMBIGUOUS = drawn("aa aa", a="6+")
IMPOSSIBLE = drawn("ab bb", a="1", b="4+")


def drawings(shown):
    page = ElementTree.fromstring(shown._repr_html_())
    return page.findall(".//{*}svg")


def texts(drawing):
    return [text.text for text in drawing.findall(".//{*}text")]


@pytest.mark.parametrize("function", [kk.solve, kk.check, kk.grade, kk.explain, kk.hint, kk.count])
@pytest.mark.parametrize("puzzle", [PUZZLE, AMBIGUOUS, IMPOSSIBLE])
def test_every_result_draws_its_puzzle_and_is_otherwise_unchanged(function, puzzle):
    result = pickle.loads(pickle.dumps(function(puzzle)))
    assert set(texts(drawings(puzzle)[0])) <= set(texts(drawings(result)[0]))
    assert result._repr_svg_() in result._repr_html_()
    assert "puzzle" not in result.to_json() | asdict(result)
    assert result == replace(result, puzzle=None)


def test_a_puzzle_keeps_its_solution_to_itself_and_a_result_shows_it():
    assert len(texts(drawings(kk.solve(PUZZLE))[0])) == len(texts(drawings(PUZZLE)[0])) + 16
    assert str(PUZZLE) == str(replace(PUZZLE, solution=None))
    assert len(drawings(kk.check(AMBIGUOUS))) == 3  # two solutions, and the puzzle made unique


def test_a_hint_draws_the_entries_that_it_was_given():
    assert texts(drawings(kk.hint(IMPOSSIBLE, "../.2"))[0])[-1] == "2"


def test_a_warning_stays_text():
    assert "&lt;script&gt;" in kk.solve(replace(PUZZLE, warnings=["<script>"]))._repr_html_()


def test_print_draws_in_whatever_the_output_takes(monkeypatch):
    assert "┃6+" in str(AMBIGUOUS)
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert "|6+" in str(AMBIGUOUS) and str(PUZZLE).isascii()


@pytest.mark.slow
def test_the_example_notebook_runs(monkeypatch, tmp_path):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = nbformat.read(ROOT / "examples/tour.ipynb", as_version=4)
    nbformat.validate(notebook)
    NotebookClient(notebook, timeout=120).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("<svg" in output.get("data", {}).get("text/html", "") for output in outputs) == 5


def test_the_examples_for_researchers_run(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/research.md").read_text(), re.S
    ):
        if "reasoning_gym" in example:
            pytest.importorskip("reasoning_gym", reason="the extra gym is not installed")
        exec(example, names)
    grids = kk.solve(names["puzzle"], limit=10).solutions
    (wanted,) = [grid for grid in grids if len({grid[i][i] for i in range(4)}) == 4]
    assert len(grids) > 1
    assert tuple(map(tuple, names["by_cpsat"])) == names["by_sat"] == wanted
