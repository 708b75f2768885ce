import pytest

from kenken_cp import generate, grade
from kenken_cp.api.printed_puzzles import graded
from kenken_cp.publishing.contents import Graded
from kenken_cp.publishing.pages.guide import lessons_for
from tests.drawing.samples import KILLER, SOLUTION, SUDOKU, SUMS
from tests.publishing.reading_back import book_of, bookmarks, item, page_words


def lessons(puzzle, level, *others):
    return list(lessons_for([Graded(puzzle, SOLUTION, level), *others], "en"))


def names(*arguments):
    return {lesson.step.technique for lesson in lessons(*arguments)}


@pytest.mark.parametrize("rules", [None, "killer"])
def test_every_technique_of_a_books_puzzle_is_taught_and_none_harder(rules):
    puzzle = generate(6, seed=1, difficulty="medium", rules=rules)
    assert set(grade(puzzle).techniques) <= names(puzzle, "medium")
    assert {lesson.level for lesson in lessons(puzzle, "medium")} == {"easy", "medium"}


def test_each_kind_learns_on_its_own_kind_and_only_what_it_can_use():
    assert all(lesson.puzzle.houses for lesson in lessons(KILLER, "hard"))
    assert not any(lesson.puzzle.houses for lesson in lessons(SUMS, "extreme"))
    assert "line product" not in names(SUMS, "extreme") | names(KILLER, "extreme")
    assert not [name for name in names(SUDOKU, "hard") if "cage" in name or "sum" in name]
    mixed = names(KILLER, "easy", item(5, level="hard"))
    assert {"rule of 45", "line product"} <= mixed
    assert "innies and outies" not in mixed


def test_a_book_with_its_own_signs_or_digits_learns_on_its_own_puzzles():
    puzzle = generate(4, seed=1, digits="6..9", ops="*")
    taught = list(lessons_for(list(graded([puzzle], 0)), "en"))
    assert {lesson.step.technique for lesson in taught} == set(grade(puzzle).techniques)
    assert {lesson.puzzle for lesson in taught} == {puzzle}


def test_the_guide_comes_after_the_rules_unless_it_is_left_out():
    pdf = book_of([item(4)], guide=True)
    page = page_words(pdf)[bookmarks(pdf)["Solving techniques"] - 1]
    assert "Naked single (easy)" in page
    assert "Solving techniques" not in bookmarks(book_of([item(4)], guide=False))
