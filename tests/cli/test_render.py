import os
import subprocess
import sys

import pytest
from pypdf import PdfReader

from kenken_cp import Cage, Puzzle, dumps, render_svg
from kenken_cp.api.rendering import render_png
from tests.drawing.ink import striped
from tests.support import SHARED, drawn, needs_shared, run_process

SMALL = drawn("ab bb", a="1", b="4*")
IMPOSSIBLE = drawn("ab bb", a="1", b="7*")


@pytest.fixture
def file_of(tmp_path):
    def write(*puzzles):
        path = tmp_path / "puzzles.jsonl"
        path.write_text("\n".join(dumps(puzzle, format="json").strip() for puzzle in puzzles))
        return path

    return write


@pytest.mark.parametrize(("encoding", "top"), [("utf-8", "┏━━━━━┳"), ("latin-1", "+-----+")])
def test_draws_standard_input_in_the_characters_available(encoding, top):
    environment = os.environ | {"PYTHONIOENCODING": encoding, "TERM": "xterm", "LC_ALL": ""}
    code, out, err = run_process("render", "-s", "-", stdin=dumps(SMALL), env=environment)
    assert (code, err) == (0, "")
    assert out.startswith(top)
    assert [c for c in out if c.isdigit()] == list("141221")


def test_a_stored_solution_is_hidden_unless_asked_for_and_needs_no_solver(run, file_of):
    puzzle, square = striped(66, 1, across=66)
    cages = [Cage("+", 66 * 67, cage.cells) for cage in puzzle.cages]
    path = file_of(Puzzle(66, cages, solution=square))
    assert " 66 " not in run("render", path).out
    assert run("render", "-s", path).out.count(" 66 ") == 66


def test_files_by_suffix(run, file_of, tmp_path):
    assert run("render", file_of(SMALL), "-s", "-o", tmp_path / "a.SVG") == (0, "", "")
    assert (tmp_path / "a.SVG").read_text(encoding="utf-8") == render_svg(SMALL, solution=True)
    assert run("render", file_of(SMALL), "-o", tmp_path / "a.png", "--dpi", 90).code == 0
    assert (tmp_path / "a.png").read_bytes() == render_png(SMALL, dpi=90)
    assert run("render", file_of(SMALL, IMPOSSIBLE), "-o", tmp_path / "a.pdf").code == 0
    assert len(PdfReader(tmp_path / "a.pdf").pages) == 2


def test_without_a_solution_the_rest_are_drawn_but_no_file_is_written(run, file_of, tmp_path):
    path = file_of(SMALL, IMPOSSIBLE, SMALL)
    code, out, err = run("render", "-s", path)
    assert (code, "Puzzle 3" in out, "puzzle 2" in err) == (1, True, True)
    assert run("render", "-s", path, "-o", tmp_path / "a.pdf").code == 1
    assert not (tmp_path / "a.pdf").exists()


def test_a_timeout_is_not_a_verdict(run, file_of, clock):
    clock.tick(1)
    path = file_of(drawn("aaa aaa aaa", a="18+"))
    assert run("render", "-s", "--timeout", 0.5, path)[:2] == (3, "")


@pytest.mark.parametrize(
    ("name", "message"), [("a.gif", ".svg, .png or .pdf"), ("missing/a.svg", "cannot write")]
)
def test_a_bad_output_is_named(run, file_of, tmp_path, name, message):
    code, _, err = run("render", file_of(SMALL), "-o", tmp_path / name)
    assert code == 2
    assert message in err


def test_the_terminal_needs_no_pdf_library():
    script = "import sys, kenken_cp.cli.commands.render; sys.exit('reportlab' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@needs_shared
def test_a_published_20x20_keeps_its_21_digit_product(run, tmp_path):
    source = SHARED / "files/text/reference-20x20.txt"
    assert run("render", "-s", source, "-o", tmp_path / "a.pdf").code == 0
    text = "".join(PdfReader(tmp_path / "a.pdf").pages[0].extract_text().split())
    assert "118595716443832320000×" in text
