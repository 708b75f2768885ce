import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from kenken_cp import KenKenError, OptionError, load_all
from kenken_cp.api.worksheets import write_worksheet
from kenken_cp.language.catalogue import LANGUAGES
from kenken_cp.publishing.pages.worked_example import KILLER
from kenken_cp.publishing.sections import class_section, section_puzzles
from kenken_cp.publishing.worksheet import WorksheetOptions, Worksheets
from tests.drawing.ink import collisions, ink
from tests.publishing.reading_back import page_words, reader, type_sizes
from tests.support import drawn


def sheets_for(options, **generator):
    section = class_section(options.size, options.sheets * options.per_sheet, generator)
    return Worksheets(list(section_puzzles([section], seed=1)), options)


def test_different_sheets_and_their_key(run, tmp_path):
    sheets, key = tmp_path / "class.pdf", tmp_path / "key.pdf"
    line = "--size 4 --ops + --sheets 8 --per-page 4 --seed 1"
    assert run("worksheet", sheets, *line.split(), "--answers", key) == (0, "", "")
    pages = page_words(sheets.read_bytes())
    assert len({page.partition("Name")[2] for page in pages}) == len(pages) == 8
    for number, page in enumerate(pages, 1):
        assert re.match(rf"Sheet {number} ?Number Puzzles Name Date Use 1 to 4 .* add up", page)
        assert re.findall(r"Puzzle (\d)", page) == list("1234")
        assert not set(page) & set("−×÷")
    captions = re.findall(r"Sheet (\d+) · Puzzle (\d)", " ".join(page_words(key.read_bytes())))
    assert captions == [(str(sheet), place) for sheet in range(1, 9) for place in "1234"]


def test_a_drill_of_the_tables_of_6_to_9(run, tmp_path):
    sheets = tmp_path / "class.pdf"
    assert run("worksheet", sheets, "--digits", "6..9", "--ops", "*", "--seed", 1).code == 0
    (page,) = page_words(sheets.read_bytes())
    assert "Use 6 to 9 once in each row and column. The digits in a bold cage multiply" in page
    assert set(page) & set("+−×÷") == {"×"}
    assert set(re.findall(r"(\d\d)×", page)) <= {"42", "48", "54", "56", "63", "72"}


def test_an_unfamiliar_operator_is_explained():
    options = WorksheetOptions(size=4)
    (page,) = page_words(sheets_for(options, ops="+%").pdf())
    assert "take the remainder" in page
    assert "Add the digits" not in page


def test_excluded_puzzles_are_not_made_again(tmp_path):
    first, second = sheets_for(WorksheetOptions(size=4, per_page=2)).puzzles
    write_worksheet(tmp_path / "a.pdf", 4, per_page=1, seed=1, exclude=[first])
    expected = Worksheets([second], WorksheetOptions(size=4, per_page=1)).pdf()
    assert (tmp_path / "a.pdf").read_bytes() == expected


def test_the_key_has_each_solution_by_its_sheet():
    options = WorksheetOptions(size=5, sheets=3, per_page=2)
    sheets = sheets_for(options)
    key = "".join(page_words(sheets.key_pdf())).replace(" ", "")
    for index, puzzle in enumerate(sheets.puzzles):
        digits = "".join(str(digit) for row in puzzle.solution for digit in row)
        assert f"{digits}Sheet{index // 2 + 1}·Puzzle{index % 2 + 1}" in key
    assert len(page_words(sheets.pdf(with_key=True))) == 4


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("ops", ["+", "*", "+-*/"])
def test_the_rule_takes_one_line(language, ops):
    options = WorksheetOptions(size=4, language=language)
    (page,) = sheets_for(options, ops=ops).pages()
    texts = [text for text, _ in ink(page.figure.shapes) if text]
    assert texts[4].count(".") == 2


@pytest.mark.parametrize(
    "keywords",
    [
        {"size": 3, "per_page": 12},
        {"size": 9},
        {"size": 4, "per_page": 3, "paper": "a5", "title": "A long title, " * 14},
        {"size": 6, "paper": "6x9", "large_print": True, "language": "de"},
    ],
)
def test_nothing_collides_or_leaves_the_sheet(keywords):
    options = WorksheetOptions(**keywords)
    ((figure, _),) = sheets_for(options).pages()
    assert collisions(figure.shapes) == []
    for _, box in ink(figure.shapes):
        assert min(box.left, box.top, figure.width - box.right, figure.height - box.bottom) > 18


def test_large_print():
    options = WorksheetOptions(size=4, large_print=True, seed=1)
    pages = reader(sheets_for(options).pdf(with_key=True)).pages
    assert min(size for page in pages for _, size in type_sizes(page)) >= 15.999


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"size": 9, "per_page": 12}, "room for at most 9"),
        ({"sheets": 0}, "sheets must be at least 1"),
        ({"sheets": 10**6}, "limit of 10,000"),
        ({"difficulty": "tough"}, "unknown level"),
        ({"size": None}, "size is missing"),
        ({"exclude": "nosuch.txt"}, "cannot read"),
        ({"answers": "class.pdf"}, "cannot both"),
        ({"answers": "missing/key.pdf"}, "cannot write"),
        ({"size": 1, "sheets": 30}, "repeats"),
    ],
)
def test_a_failure_leaves_the_old_sheets(tmp_path, monkeypatch, keywords, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class.pdf").write_text("old")
    with pytest.raises(KenKenError, match=message):
        write_worksheet("class.pdf", **{"size": 4, "seed": 1} | keywords)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_title_that_fills_the_sheet_is_refused():
    with pytest.raises(OptionError, match="no room"):
        WorksheetOptions(size=3, paper="3x3", title="A long title, " * 14)


def set_codes(path):
    return [re.findall(r"Set (\w{4})", page) for page in page_words(path.read_bytes())]


def test_saved_puzzles_are_printed_again_or_left_out(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    new = ["--size", 4, "--sheets", 2, "--seed", 7]
    assert run("worksheet", "a.pdf", *new, "--save", "a.jsonl", "--answers", "key.pdf").code == 0
    assert run("worksheet", "b.pdf", *new, "--save", "b.jsonl", "--exclude", "a.jsonl").code == 0
    assert run("worksheet", "again.pdf", "--from", "a.jsonl") == (0, "", "")
    assert Path("again.pdf").read_bytes() == Path("a.pdf").read_bytes()
    assert len({*load_all("a.jsonl"), *load_all("b.jsonl")}) == 16
    last = json.loads(Path("a.jsonl").read_text().splitlines()[-1])
    assert (last["sheet"], last["seed"]) == (2, 7)
    assert set_codes(Path("a.pdf")) == set_codes(Path("key.pdf")) * 2 == [[last["set"]]] * 2
    assert set_codes(Path("b.pdf"))[0] != [last["set"]]
    refused = run("worksheet", "c.pdf", "--from", "a.jsonl", "--save", "a.jsonl")
    assert "also an input" in refused.err


def test_given_puzzles_of_several_kinds_get_their_rules_and_true_answers(tmp_path):
    wrong = replace(drawn("ab bb", a="1", b="4*"), solution=[[2, 1], [1, 2]])
    write_worksheet(tmp_path / "a.pdf", puzzles=[wrong, KILLER], answers=tmp_path / "key.pdf")
    (page,) = page_words((tmp_path / "a.pdf").read_bytes())
    assert "1 to 4 in a grid of 4 rows" in page
    assert "Each box" in page
    assert "1221Sheet1" in page_words((tmp_path / "key.pdf").read_bytes())[0].replace(" ", "")


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"puzzles": [drawn("aa aa", a="6+")]}, "cannot go on a worksheet, because it has several"),
        ({"puzzles": []}, "at least one"),
        ({"ops": "+"}, "do not apply"),
        ({"rules": "killer"}, "their own digits and rules"),
        ({"size": 5}, "size that is given"),
        ({"sheets": 2}, "enough puzzles for 1 of the 2"),
    ],
)
def test_given_puzzles_are_refused_with_the_reason(tmp_path, keywords, message):
    with pytest.raises(KenKenError, match=message):
        write_worksheet(
            tmp_path / "a.pdf", **{"puzzles": [drawn("ab bb", a="1", b="4*")]} | keywords
        )


def test_long_rules_leave_fewer_puzzles_on_a_sheet(tmp_path):
    options = {"digits": "0..4", "ops": "/^|-", "large_print": True, "language": "de", "seed": 1}
    write_worksheet(tmp_path / "a.pdf", sheets=2, **options)
    pages = page_words((tmp_path / "a.pdf").read_bytes())
    assert [page.count("Zahlen: 0 bis 4") for page in pages] in ([1, 1], [2, 2])


def test_a_sheet_of_several_kinds_says_whose_each_rule_is(tmp_path):
    write_worksheet(tmp_path / "a.pdf", puzzles=[drawn("ab bb", a="1", b="4*"), KILLER])
    (page,) = page_words((tmp_path / "a.pdf").read_bytes())
    assert re.search(r"Killer sudoku · Each box .* No digit repeats in a cage\.", page)
