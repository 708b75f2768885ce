import re

import pytest

from kenken_cp import KenKenError, write_book
from kenken_cp.core.operators import OPERATORS, visible_operators
from kenken_cp.drawing.grid_notes import ENGLISH_NOTES
from kenken_cp.publishing.phrases import load_phrasebook
from tests.publishing.reading_back import page_words
from tests.support import ROOT, drawn


def edited(tmp_path, old, new):
    path = tmp_path / "mine.toml"
    english = (ROOT / "kenken_cp/language/books.toml").read_text("utf-8")
    path.write_text(english.replace(old, new), "utf-8")
    return path


def test_english_agrees_with_the_terminal_and_knows_every_operator():
    english = load_phrasebook("en")
    assert english.notes == ENGLISH_NOTES
    assert all(f"operators.{OPERATORS[op].name}" in english.phrases for op in visible_operators())


def test_a_copy_is_a_new_language(tmp_path):
    copy = edited(tmp_path, "Puzzle {number}", "{number}. задача")
    write_book(tmp_path / "a.pdf", [drawn("ab bb", a="1", b="4*")], language=str(copy))
    assert "1. задача" in page_words((tmp_path / "a.pdf").read_bytes())[2]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('easy = "Easy"', "", "levels.easy is missing"),
        ("easy =", "eazy =", "did you mean 'levels.easy'"),
        ('"Easy"', "3", "levels.easy must be some text"),
        ("Step {number}", "Step {nombre}", "example.step must have the same words"),
        ("Step {number}", "Step {number.real}", "example.step must have the same words"),
        ("Step {number}", "Step {number", "example.step must have the same words"),
        ('"Easy"', '"Easy', "not a TOML file"),
    ],
)
def test_a_mistake_in_a_language_is_named(tmp_path, old, new, message):
    with pytest.raises(KenKenError, match=f"mine.toml: .*{re.escape(message)}"):
        load_phrasebook(edited(tmp_path, old, new))
