import re

import pytest
from pypdf import PdfReader

from kenken_cp import dumps
from tests.support import drawn, run_process

UNIQUE = drawn("ab bb", a="1", b="4*")
AMBIGUOUS = drawn("aa aa", a="6+")
IMPOSSIBLE = drawn("aa aa", a="5+")


@pytest.fixture
def book(tmp_path):
    return tmp_path / "book.pdf"


def source(book, *puzzles):
    path = book.with_name("puzzles.jsonl")
    path.write_text("\n".join(dumps(puzzle, format="json").strip() for puzzle in puzzles))
    return path


def text_of(book, first=0):
    return "\n".join(page.extract_text() for page in PdfReader(book).pages[first:])


@pytest.mark.slow
def test_the_standard_booklet(run, book):
    assert run("book", book, "--seed", 1) == (0, "", "")
    text = text_of(book, 2)
    numbers = [str(number) for number in range(1, 25)]
    assert re.findall(r"Puzzle (\d+)", text) == re.findall(r"Answer (\d+)", text) == numbers
    assert (
        re.findall(r"· (\w+)", text)
        == ["Easy"] * 8 + ["Medium"] * 8 + ["Hard"] * 6 + ["Expert"] * 2
    )


@pytest.mark.slow
def test_a_drawn_seed_is_shown_and_gives_the_same_bytes_in_another_process(run, book):
    code, out, err = run("book", book, "--section", "4:any:3")
    assert (code, out) == (0, "")
    seed = re.search(r"\d+", err)[0]
    assert f"Seed {seed} " in text_of(book)
    again = book.with_name("again.pdf")
    assert run_process("book", again, "--section", "4:any:3", "--seed", seed) == (0, "", "")
    assert again.read_bytes() == book.read_bytes()


def test_a_times_table_drill(run, book):
    assert run("book", book, "--ops", "*", "--max-cage", 2, "--seed", 1).code == 0
    clues = re.findall(r"(\d+)([+−×÷])(?!\d)", text_of(book, 2))
    assert {sign for _, sign in clues} == {"×"}
    assert max(int(target) for target, _ in clues) <= 30


def test_a_repeat_in_the_file_is_left_out(run, book):
    code, _, err = run("book", book, "--from", source(book, UNIQUE, UNIQUE))
    assert code == 0
    assert "puzzle 2: left out" in err
    assert "1 puzzle, 2×2" in text_of(book)
    assert "Seed" not in text_of(book)


def test_sections_add_to_a_file(run, book):
    assert run("book", book, "--from", source(book, UNIQUE), "--section", "4:easy:2").code == 0
    assert "3 puzzles, 2×2 to 4×4" in text_of(book)


@pytest.mark.parametrize(
    ("puzzles", "code", "message"),
    [
        ([UNIQUE, AMBIGUOUS], 4, "puzzle 2: cannot go in a book, because it has several"),
        ([AMBIGUOUS, IMPOSSIBLE], 1, "no solution"),
        ([], 2, "puzzles.jsonl"),
    ],
)
def test_a_file_with_an_unfit_puzzle_is_refused(run, book, puzzles, code, message):
    outcome = run("book", book, "--from", source(book, *puzzles))
    assert outcome.code == code
    assert message in outcome.err
    assert not book.exists()


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["--section", "4:easy"], 2, "SIZE:LEVEL:COUNT"),
        (["--per-page", 5], 2, "1, 2, 4 or 6"),
        (["--title", "数"], 2, "use --font"),
        (["--timeout", -1], 2, "timeout"),
        (["--from", "-", "--ops", "*"], 2, "add a --section"),
        (["--section", "1:any:2"], 3, "repeats"),
        (["--plan", "book.toml", "--section", "4:easy:1"], 2, "leave out --section"),
        (["--large-print", "--paper", "a5", "--section", "12:any:1"], 2, "use --paper"),
    ],
)
def test_a_failure_leaves_the_old_book(run, book, arguments, code, message):
    book.write_text("old")
    outcome = run("book", book, *arguments)
    assert outcome.code == code
    assert message in outcome.err
    assert [path.read_text() for path in book.parent.iterdir()] == ["old"]


def test_a_puzzle_file_is_not_mistaken_for_the_output(run, book):
    path = source(book, UNIQUE)
    assert run("book", path).code == 2
    assert path.read_text().startswith("{")
