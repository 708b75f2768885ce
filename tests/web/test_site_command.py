"""`kenken-cp site`, and where it gets Pyodide."""

import json
import re
import shutil
import sys
import tarfile
from pathlib import Path

import pytest

from kenken_cp import KenKenError, dumps, generate, load_all, parse, write_site
from kenken_cp.web import pyodide
from tests.support import drawn
from tests.web.support import PYODIDE, needs_pyodide

pytestmark = [needs_pyodide, pytest.mark.slow]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """With an empty cache, no npm, and a distribution that is not there."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(pyodide, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setattr(pyodide, "DISTRIBUTION", (tmp_path / "distribution").as_uri())
    monkeypatch.setenv("PATH", str(tmp_path))


def test_it_lists_the_books_puzzles_and_then_the_files_without_solutions(run):
    own = generate(4, seed=1, rules="killer")
    Path("own.json").write_text(dumps(own, "json"))
    Path("plan.toml").write_text(
        'title = "Club"\nlanguage = "de"\n[[section]]\nsize = 4\ncount = 2\nheading = "Start"\n'
    )
    planned = "--plan", "plan.toml", "--seed", 7
    assert run("site", "out", *planned, "--from", "own.json", "--pyodide", PYODIDE).code == 0
    assert run("book", "book.pdf", *planned, "--save", "book.jsonl").code == 0
    (listing,) = Path("out").glob("static-*/site/puzzles.json")
    first, second = json.loads(listing.read_text())
    entries = first["puzzles"] + second["puzzles"]
    assert [parse(entry["code"]) for entry in entries] == [*load_all("book.jsonl"), own]
    assert {key for entry in entries for key in entry} == {"code", "level"}
    assert first["heading"] == "Start"
    assert re.search(r'<html[^>]* lang="de"', Path("out/index.html").read_text("utf-8"))
    assert json.loads(Path("out/manifest.webmanifest").read_text())["name"] == "Club"
    assert "Mozilla Public License" in Path("out/licences.txt").read_text()


def test_a_puzzle_with_two_solutions_is_not_published(run):
    Path("two.txt").write_text(dumps(drawn("aa aa", a="6+")))
    code, _, err = run("site", "out", "--from", "two.txt", "--pyodide", PYODIDE)
    assert code == 4 and "cannot go on a site" in err and not Path("out").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"title": " "}, "title must be"),
        ({"language": "xx"}, "unknown language"),
        ({"seed": 1}, "only for the puzzles of a plan"),
        ({"pyodide": "."}, "npm install pyodide@"),
        ({}, "cannot fetch Pyodide"),
    ],
)
def test_a_mistake_is_named(options, message):
    with pytest.raises(KenKenError, match=message):
        write_site("out", **options)
    assert not Path("out").exists()


def test_pyodide_is_checked_and_fetched_only_once():
    wrong = Path(shutil.copytree(PYODIDE, "distribution"), "pyodide.mjs")
    wrong.write_text("another")
    for options in {}, {"pyodide": "distribution"}:
        with pytest.raises(KenKenError, match=r"pyodide\.mjs is damaged"):
            write_site("out", **options)
    shutil.copy(PYODIDE / wrong.name, wrong)
    write_site("out")
    shutil.rmtree("distribution")
    write_site("again")
    assert Path("out/.kenken-cp-site").read_text() == Path("again/.kenken-cp-site").read_text()


def test_npm_is_used_where_there_is_one():
    packed = Path(f"pyodide-{pyodide.VERSION}.tgz").resolve()
    with tarfile.open(packed, "w") as archive:
        archive.add(PYODIDE, "package")
    Path("npm").write_text(f"#!{sys.executable}\nimport shutil; shutil.copy({str(packed)!r}, '.')")
    Path("npm").chmod(0o755)
    assert dict(pyodide.fetched_files()) == pyodide.files_in(PYODIDE) == pyodide.cached_files()
