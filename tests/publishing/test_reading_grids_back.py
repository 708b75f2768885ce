"""What is printed, read by the picture reader, is the puzzles that were set."""

import re

import pytest

from kenken_cp import check, generate, load_all, parse
from kenken_cp.api.rendering import render_png
from tests.publishing.reading_back import reader

pytest.importorskip("cv2", reason="the extra `pictures` is not installed")
pytestmark = pytest.mark.slow


def printed(run, folder, command, flags):
    pdf, saved = folder / "out.pdf", folder / "out.jsonl"
    assert run(command, pdf, "--save", saved, *flags.split()).code == 0
    return pdf, list(load_all(saved))


def printed_answers(pages):
    """Each answer's digits come before its caption."""
    pieces = []
    for page in pages:
        page.extract_text(visitor_text=lambda text, *_: pieces.append(text.strip()))
    text = "".join(re.sub(r"Answer \d", r"\g<0>|", piece) for piece in pieces)
    return re.findall(r"(\d{9,})Answer \d", text)


@pytest.mark.parametrize(
    "flags",
    [
        "--section 4:easy:4",
        "--section 4:easy:1 --section 6:medium:1 --paper 6x9",
        "--section 5:easy:1 --paper letter --large-print",
        "--section 4:easy:2 --rules killer --paper a5",
    ],
)
def test_a_book_reads_back_and_matches_its_answers(run, tmp_path, flags):
    pdf, puzzles = printed(run, tmp_path, "book", f"{flags} --seed 3")
    pages = reader(pdf.read_bytes()).pages
    first = next(n for n, page in enumerate(pages, 1) if "Puzzle 1" in page.extract_text())
    found = list(load_all(pdf, pages=f"{first}-", strict=True))
    assert found == puzzles
    for warning in (warning for each in found for warning in each.warnings):
        gridless = re.fullmatch(r"no grid was found on page (\d+)", warning)
        assert not printed_answers([pages[int(gridless[1]) - 1]])
    solutions = [check(each).solutions[0] for each in found]
    assert printed_answers(pages) == ["".join(str(d) for row in s for d in row) for s in solutions]


@pytest.mark.parametrize(
    "flags",
    [
        "--size 3 --ops +",
        "--size 3 --per-page 6 --paper a5",
        "--digits 6..9 --ops * --per-page 2 --paper letter",
        "--digits=-2..1 --per-page 2",
        "--size 4 --hide-operators --per-page 1",
    ],
)
def test_a_worksheet_reads_back(run, tmp_path, flags):
    pdf, puzzles = printed(run, tmp_path, "worksheet", f"{flags} --sheets 1 --seed 2")
    assert list(load_all(pdf, strict=True)) == puzzles


def test_an_answer_key_is_passed_over_at_a_glance(run, tmp_path, monkeypatch):
    sections = " ".join(f"--section {size}:easy:1" for size in (4, 5, 6, 7, 9))
    pdf, _ = printed(run, tmp_path, "book", f"{sections} --per-page 4 --seed 1")
    monkeypatch.setattr("kenken_cp.pictures.scanning.layout_of", pytest.fail)
    last = len(reader(pdf.read_bytes()).pages)
    assert "it shows only answers" in run("solve", pdf, "--pages", last).err


@pytest.mark.parametrize(
    ("digits", "language"),
    [("0..3", "de"), ("-4..-1", "en"), ("-2..1", "es"), ("-3,-1,2,5", "fr"), ("3..6", "nl")],
)
def test_the_digits_under_a_grid_are_read(digits, language):
    puzzle = generate(4, seed=1, digits=digits)
    assert parse(render_png(puzzle, dpi=100, language=language)) == puzzle
