import pytest
from pypdf import PdfReader

from kenken_cp import GaveUpError, OptionError, Puzzle, PuzzleError, generate, grade, write_book
from tests.support import drawn

UNIQUE = drawn("ab bb", a="1", b="4*")


def test_each_puzzle_is_printed_with_its_own_level(tmp_path):
    puzzles = [generate(5, seed=1, difficulty="hard"), generate(5, seed=1, difficulty="easy")]
    write_book(tmp_path / "book.pdf", iter(puzzles), per_page=1, guide=False)
    pages = PdfReader(tmp_path / "book.pdf").pages
    for page, puzzle in zip(pages[2:4], puzzles[::-1], strict=True):
        assert f"5×5 · {grade(puzzle).level.capitalize()}" in page.extract_text()


@pytest.mark.parametrize("levels", [None, ["expert"]])
def test_a_wrong_stored_solution_never_reaches_the_answer_key(tmp_path, levels):
    wrong = Puzzle(2, UNIQUE.cages, solution=[[2, 1], [1, 2]])
    write_book(tmp_path / "book.pdf", [wrong], levels=levels)
    *_, puzzles, answers = PdfReader(tmp_path / "book.pdf").pages
    assert "1221Answer1" in "".join(answers.extract_text().split())
    assert ("Expert" if levels else "Easy") in puzzles.extract_text()


@pytest.mark.parametrize(
    ("puzzles", "options", "error", "message"),
    [
        ([UNIQUE, drawn("aa aa", a="6+")], {}, PuzzleError, "puzzle 2: .* several solutions"),
        ([drawn("aa aa", a="5+")], {}, PuzzleError, "no solution"),
        ([UNIQUE, Puzzle(2, UNIQUE.cages[::-1])], {}, PuzzleError, "same as puzzle 1"),
        (["a file"], {}, PuzzleError, "must be a Puzzle"),
        ([], {}, OptionError, "at least one"),
        ([UNIQUE], {"plan": "book.toml"}, OptionError, "leave out puzzles"),
        ([UNIQUE], {"levels": []}, OptionError, "levels must"),
        ([UNIQUE], {"levels": ["tough"]}, OptionError, "levels must"),
        ([drawn("aaa aaa aaa", a="18+")], {"timeout": 1e-9}, GaveUpError, "out of time"),
    ],
)
def test_a_refusal_leaves_the_old_file(tmp_path, puzzles, options, error, message):
    path = tmp_path / "book.pdf"
    path.write_text("old")
    with pytest.raises(error, match=message):
        write_book(path, puzzles, **options)
    assert path.read_text() == "old"
