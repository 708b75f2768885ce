"""No command loses one of its inputs, or lets a user's text pass for its own output."""

import json
import os
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

import kenken_cp
from kenken_cp import Cage, OptionError, dumps
from tests.support import COMMAND, drawn

PUZZLE = kenken_cp.generate(4, seed=1)
SECTION = "[[section]]\nsize = 4\ncount = 1\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "a.jsonl", "a.txt", "a.pdf", "a.svg":
        Path(name).write_text(dumps(PUZZLE, "json"))
    Path("a.png").write_bytes(b"\x89PNG")
    Path("soft.jsonl").symlink_to("a.jsonl")
    os.link("a.jsonl", "hard.jsonl")
    for key in "exclude", "layout", "font", "language":
        Path(f"{key}.toml").write_text(f'{key} = "a.pdf"\n{SECTION}')
    Path("file.toml").write_text('[[section]]\nfile = "a.pdf"\n')
    return tmp_path


@pytest.mark.parametrize(
    "line",
    [
        "generate 4 a.jsonl --count 3 --exclude a.jsonl",
        "generate 4 a.jsonl --count 3 --exclude a.txt --exclude ./a.jsonl --resume",
        "generate 4 soft.jsonl --exclude a.jsonl",
        "generate 4 a.jsonl --exclude hard.jsonl",
        "generate a.txt --layout a.txt",
        "convert a.txt --to dimacs -o a.txt",
        "convert a.png --to json -o a.png",
        "render a.png -o a.png",
        "compare a.svg --plot a.svg",
        *(f"book a.pdf --{flag} a.pdf" for flag in ("from", "plan", "exclude", "layout", "font")),
        *(
            f"book a.pdf --plan {key}.toml"
            for key in ("exclude", "layout", "font", "language", "file")
        ),
        *(f"worksheet a.pdf --size 4 --{flag} a.pdf" for flag in ("exclude", "layout", "language")),
        "book b.pdf --from a.jsonl --save a.jsonl",
        "book b.pdf --plan file.toml --cover a.pdf --paper 6x9",
        "book b.pdf --from a.pdf --cover a.pdf --paper 6x9",
        "worksheet a.pdf --from a.pdf",
        "worksheet b.pdf --from a.jsonl --save a.jsonl",
        "worksheet b.pdf --size 4 --answers a.pdf --exclude a.pdf",
    ],
)
def test_an_input_is_never_replaced(run, folder, line):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    code, _, err = run(*line.split())
    assert (code, "is also an input" in err) == (2, True), err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.slow
def test_nor_is_the_file_behind_standard_input():
    with Path("a.jsonl").open() as stream:
        line = "generate", 4, "a.jsonl", "--exclude", "-"
        done = subprocess.run([*COMMAND, *map(str, line)], stdin=stream, capture_output=True)
    assert b"a.jsonl is also an input, as <stdin>" in done.stderr


def test_nor_is_one_in_the_library():
    with pytest.raises(OptionError, match="also an input"):
        kenken_cp.write_worksheet("a.pdf", 4, exclude=Path().glob("a.pdf"))
    with pytest.raises(OptionError, match="also an input"):
        kenken_cp.write_book("a.pdf", plan="file.toml")
    with pytest.raises(OptionError, match="cannot both be written"):
        kenken_cp.write_worksheet("b.pdf", 4, answers="./b.pdf")


def test_a_book_leaves_out_a_transposed_puzzle_however_it_is_made(run):
    turned = [
        Cage(cage.op, cage.target, [cell[::-1] for cell in cage.cells]) for cage in PUZZLE.cages
    ]
    pair = [PUZZLE, kenken_cp.Puzzle(4, turned)]
    Path("pair.jsonl").write_text("".join(dumps(puzzle, "json") for puzzle in pair))
    assert "puzzle 2: left out" in run("book", "command.pdf", "--from", "pair.jsonl").err
    with pytest.warns(UserWarning, match="puzzle 2: left out"):
        kenken_cp.write_book("library.pdf", pair)
    assert Path("library.pdf").read_bytes() == Path("command.pdf").read_bytes()


@pytest.mark.slow
def test_the_library_excludes_a_picture():
    Path("a.png").write_bytes(kenken_cp.render_png(PUZZLE, dpi=150))
    assert kenken_cp.generate(4, seed=1, exclude="a.png") == kenken_cp.generate(4, seed=1, index=1)


FAKE = "x\nFAKE\r\x1b[2K\x85\u2028\u202e"


@pytest.mark.parametrize(
    "line",
    [
        *["solve", "check", "count", "grade", "explain", "hint", "render", "verify"],
        *[
            "compare --backend bt",
            "book b.pdf --from",
            "generate 4 --exclude",
            "check --",
            "hint a.txt",
        ],
        *(f"convert --to {format}" for format in ("text", "json", "keen", "dimacs", "minizinc")),
    ],
)
def test_a_users_text_cannot_start_a_line_or_command_the_terminal(run, line):
    records = [dumps(replace(p, id=FAKE), "json") for p in (PUZZLE, drawn("aa aa", a="5+"))]
    Path(FAKE).write_text("".join(records) + json.dumps({"id": FAKE, FAKE: [[0, 0]]}))
    _, out, err = run(*line.split(), FAKE)
    assert "FAKE" in out + err
    assert "\nFAKE" not in out + err
    assert not set(out + err) & set("\r\x1b\x85\u2028\u202e")
