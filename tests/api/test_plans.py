import re

import pytest

from kenken_cp import KenKenError, dumps, generate, write_book
from kenken_cp.publishing import sections
from kenken_cp.publishing.pages.worked_example import KILLER
from tests.publishing.reading_back import bookmarks, page_words, reader
from tests.support import ROOT, drawn

SECTION = "[[section]]\nsize = 4\ncount = 2\n"
UNIQUE = [generate(3, seed=1), drawn("ab bb", a="1", b="4*")]


@pytest.fixture
def made(tmp_path):
    (tmp_path / "two.jsonl").write_text("".join(dumps(puzzle, "json") for puzzle in UNIQUE))
    (tmp_path / "open.txt").write_text(dumps(drawn("aa aa", a="6+")))

    def make(plan, **keywords):
        (tmp_path / "plan.toml").write_text(plan, "utf-8")
        write_book(tmp_path / "book.pdf", plan=tmp_path / "plan.toml", **keywords)
        return (tmp_path / "book.pdf").read_bytes()

    return make


@pytest.mark.slow
def test_the_example_plan(run, tmp_path):
    assert run("book", tmp_path / "a.pdf", "--plan", ROOT / "data/book.toml") == (0, "", "")
    marks = bookmarks((tmp_path / "a.pdf").read_bytes())
    assert list(marks)[4:-1] == [
        "First Steps",
        "All Four Operations",
        "No Signs Given",
        "Killer Sudoku",
        "The Last Word",
    ]


def test_sections_keep_their_order_and_their_own_options(made):
    pdf = made("""
        ops = "*"
        max-cage = 3
        seed = 1
        [[section]]
        heading = "Harder 😀"
        text = "Take care."
        size = 5
        level = "medium"
        count = 2
        per_page = 1
        [[section]]
        file = "two.jsonl"
        heading = "Mine"
        [[section]]
        size = 4
        level = "easy"
        count = 4
        ops = "+"
    """)
    pages, marks = page_words(pdf), bookmarks(pdf)
    assert list(marks)[3:] == ["Harder 😀", "Mine", "Easy", "Answers"]
    assert "Take care." in pages[marks["Harder 😀"] - 1]
    filled = [page for page in pages if re.search(r"Puzzle \d", page)]
    assert [re.findall(r"Puzzle (\d) ?(\d)×", page) for page in filled] == [
        [("1", "5")],
        [("2", "5")],
        [("3", "3"), ("4", "2")],
        [(number, "4") for number in "5678"],
    ]
    assert "+" not in filled[0]
    assert "+" in filled[3]


def test_digits_or_a_layout_beside_the_plan_give_the_size(made, tmp_path):
    (tmp_path / "cages.txt").write_text("AAB\nCDB\nCEE\n")
    section = "[[section]]\ncount = 1\n"
    plan = f'{section}digits = [0, 1, 2, 3]\n{section}layout = "cages.txt"'
    text = " ".join(page_words(made(plan, seed=1)))
    assert re.findall(r"Puzzle \d ?(\d)×", text) == ["4", "3"]
    assert "Digits: 0 to 3" in text


def test_keywords_override_the_plan(made):
    book = reader(
        made(f'title = "A"\nauthor = "B"\npaper = "a5"\n{SECTION}', title="C", paper="6x9")
    )
    assert (book.metadata.title, book.metadata.author) == ("C", "B")
    assert book.pages[0].mediabox.width == 432


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        (f'titel = "A"\n{SECTION}', "unknown key 'titel'; did you mean 'title'?"),
        (f"title = 3\n{SECTION}", "title: the title must be some text"),
        (f'paper = "a9"\n{SECTION}', "paper must be"),
        (f'isbn = "1"\n{SECTION}', "isbn: "),
        (f'large_print = "yes"\n{SECTION}', "large_print: "),
        (f'font = "nosuch.ttf"\n{SECTION}', "font: cannot read"),
        (f"per-page = 2\nper_page = 2\n{SECTION}", "per_page is given twice"),
        (f'ops = "&"\n{SECTION}', "section 1: ops"),
        ('title = "A"', "section: expected at least one"),
        ("[section]\nsize = 4", "section: expected at least one"),
        ("title = ", "not a TOML file"),
        (f'{SECTION * 2}levle = "easy"', "section 2: unknown key 'levle'; did you mean 'level'?"),
        (f'{SECTION * 2}level = "tough"', "section 2: level: unknown level 'tough'"),
        (f"{SECTION * 2}per_page = 5", "section 2: per_page: "),
        (f"{SECTION * 2}max_cage = 0", "section 2: max_cage"),
        (f"{SECTION * 2}regions = 99", "section 2: regions: "),
        (f'{SECTION * 2}hide_operators = "no"', "section 2: hide_operators: "),
        (f'{SECTION * 2}heading = "数"', "section 2: heading: the font has no glyph"),
        (f'{SECTION * 2}file = "two.jsonl"', "section 2: size is for puzzles that are generated"),
        (f'{SECTION * 2}digits = "0..5"', "section 2: digits: "),
        (f'{SECTION * 2}layout = "nosuch"', "section 2: layout: "),
        (f'exclude = "nosuch"\n{SECTION}', "exclude: "),
        (f"{SECTION}[[section]]\nsize = 4", "section 2: count is missing"),
        (f'{SECTION}[[section]]\nsize = "4"\ncount = 1', "section 2: size must be"),
        (f"{SECTION}[[section]]\nsize = 4\ncount = 9999", "section 2: there are more puzzles"),
        (f'{SECTION}[[section]]\nfile = "nosuch"', "section 2: file: "),
        (f'{SECTION}[[section]]\nfile = "two.jsonl"\ncount = 3', "section 2: count is 3, but"),
        (f'{SECTION}[[section]]\nfile = "open.txt"', "section 2: puzzle 1: cannot go in a book"),
        ('[[section]]\nfile = "two.jsonl"\n' * 2, "section 2: file: puzzle 1 of"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_mistake_is_named_by_its_key_before_anything_is_made(made, monkeypatch, plan, message):
    monkeypatch.delattr(sections, "make_puzzle")
    with pytest.raises(KenKenError, match=re.escape(f"plan.toml: {message}")):
        made(plan)


def test_a_section_that_cannot_be_filled_is_named(made):
    with pytest.raises(KenKenError, match=r"plan\.toml: section 2: making 2 1x1 puzzles"):
        made(f"{SECTION}[[section]]\nsize = 1\ncount = 2", seed=1)


def test_a_plan_and_a_language_written_for_0_2_0_give_the_same_puzzles(run, tmp_path):
    """pages.txt has the text of each page of puzzles, as 0.2.0 printed it."""
    folder = ROOT / "tests/publishing/written_for_0_2_0"
    assert run("book", tmp_path / "a.pdf", "--plan", folder / "plan.toml") == (0, "", "")
    pages = page_words((tmp_path / "a.pdf").read_bytes())
    printed_then = (folder / "pages.txt").read_text("utf-8").splitlines()
    grids = re.compile(r"Rekenwerk (.*Opgave.*) \d+$")
    assert [match[1] for match in map(grids.search, pages) if match] == [
        grids.search(page)[1] for page in printed_then
    ]


def test_words_that_an_older_language_lacks_are_ours_with_a_warning(tmp_path):
    language = ROOT / "tests/publishing/written_for_0_2_0/language.toml"
    with pytest.warns(UserWarning, match=r"lacks .*sudoku.boxes"):
        write_book(tmp_path / "a.pdf", [KILLER], language=language)
    assert "Each box" in " ".join(page_words((tmp_path / "a.pdf").read_bytes()))
