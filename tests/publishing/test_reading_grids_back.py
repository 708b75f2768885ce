"""What is printed, read by the picture reader, must be solved by what the key prints."""

import re

import pytest
from pypdf import PdfWriter

from kenken_cp import check, load_all
from tests.publishing.reading_back import reader

pytest.importorskip("cv2", reason="the extra `pictures` is not installed")


def solutions_of_grids_on(pages, path):
    writer = PdfWriter()
    for page in pages:
        writer.add_page(page)
    writer.write(path)
    results = [check(puzzle) for puzzle in load_all(path, strict=True)]
    assert {result.status for result in results} == {"unique"}
    return ["".join(str(digit) for row in each.solutions[0] for digit in row) for each in results]


def printed_answers(pages, caption):
    """Each answer's digits come before its caption."""
    pieces = []
    for page in pages:
        page.extract_text(visitor_text=lambda text, *_: pieces.append(text.strip()))
    return re.findall(
        rf"(\d{{9,}}){caption}", "".join(re.sub(caption, r"\g<0>|", p) for p in pieces)
    )


@pytest.mark.parametrize("flags", ["--paper 6x9", "--paper letter --large-print"])
def test_a_books_grids_match_its_answers(run, tmp_path, flags):
    book = tmp_path / "book.pdf"
    sections = "--section 4:easy:2 --section 6:medium:1 --seed 1"
    assert run("book", book, *f"{sections} {flags}".split()).code == 0
    pages = reader(book.read_bytes()).pages
    with_puzzles = [page for page in pages if re.search(r"Puzzle \d", page.extract_text())]
    answers = printed_answers(pages, r"Answer \d")
    assert len(answers) == 3
    assert solutions_of_grids_on(with_puzzles, tmp_path / "puzzles.pdf") == answers


@pytest.mark.parametrize("flags", ["--ops +", "--digits 6..9 --ops *"])
def test_a_worksheets_grids_match_its_key(run, tmp_path, flags):
    sheets, key = tmp_path / "class.pdf", tmp_path / "key.pdf"
    line = f"--size 4 --sheets 2 --per-page 2 --seed 1 {flags}"
    assert run("worksheet", sheets, "--answers", key, *line.split()).code == 0
    answers = printed_answers(reader(key.read_bytes()).pages, r"Sheet \d · Puzzle \d")
    assert len(answers) == 4
    assert solutions_of_grids_on(reader(sheets.read_bytes()).pages, tmp_path / "a.pdf") == answers
