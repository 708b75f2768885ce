import re

import pytest

from kenken_cp import GaveUpError, LimitError, OptionError, check, grade
from kenken_cp.generation.fingerprints import fingerprint
from kenken_cp.generation.recipe import Recipe
from kenken_cp.publishing.sections import Section, class_section, parse_sections, section_puzzles


def made(*texts, seed=1, exclude=(), **options):
    return list(section_puzzles(parse_sections(texts, **options), seed, exclude=exclude))


def test_sections_take_the_generators_options():
    assert parse_sections(["6:Hard:10", "4:any:1"], max_cage=3) == [
        Section(Recipe(6, max_cage=3, difficulty="hard"), 10),
        Section(Recipe(4, max_cage=3), 1),
    ]


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ("6:hard", OptionError, "SIZE:LEVEL:COUNT"),
        ("6:hard:-1", OptionError, "SIZE:LEVEL:COUNT"),
        ("6:hard:" + "9" * 5000, OptionError, "SIZE:LEVEL:COUNT"),
        ("6:tough:1", OptionError, "easy, medium, hard, expert, extreme, any"),
        ("6:hard:0", OptionError, "count must be at least 1"),
        ("65:any:1", LimitError, "section 65:any:1: size 65"),
        ("6:any:10001", LimitError, "10,000"),
    ],
    ids=range(7),
)
def test_a_bad_section_is_named(text, error, message):
    with pytest.raises(error, match=re.escape(message)):
        parse_sections([text])


def test_the_standard_booklet_asks_for_levels_only_under_the_usual_options():
    assert all(section.recipe.difficulty for section in parse_sections([], ops="+-*/"))
    assert not any(section.recipe.difficulty for section in parse_sections([], ops="*"))


def test_the_standard_booklet_keeps_the_sizes_that_suit_the_options():
    assert [section.recipe.size for section in parse_sections([], regions=20)] == [5, 6]
    with pytest.raises(OptionError):
        parse_sections([], regions=50)


def test_puzzles_are_unique_and_of_their_sections_size_and_level():
    puzzles = made("4:easy:2", "5:medium:2")
    assert [(p.size, grade(p).level) for p in puzzles] == [(4, "easy")] * 2 + [(5, "medium")] * 2
    assert all(check(puzzle, backend="mac").status == "unique" for puzzle in puzzles)


def test_the_seed_decides_the_puzzles():
    assert made("4:any:3") == made("4:any:3") != made("4:any:3", seed=2)


@pytest.mark.slow
def test_no_puzzle_comes_twice_even_turned_or_reflected():
    # Each cell is a given, and the 12 Latin squares of size 3 are turnings of just 3.
    first = made("3:any:1", "3:any:1", max_cage=1)
    rest = made("3:any:1", max_cage=1, exclude=first)
    assert len({fingerprint(puzzle) for puzzle in first + rest}) == 3
    with pytest.raises(GaveUpError, match="making 4 3x3 puzzles: only 3 puzzles were found"):
        made("3:any:4", max_cage=1)


def givens(puzzle):
    return sum(len(cage.cells) == 1 for cage in puzzle.cages)


def test_small_easy_puzzles_and_worksheets_have_givens():
    assert min(map(givens, made("4:easy:10", "6:easy:3", ops="+"))) == 2
    for level, least in ("easy", 2), ("any", 1):
        section = class_section(4, 10, {"difficulty": level})
        assert min(map(givens, section_puzzles([section], 1))) == least


@pytest.mark.parametrize(
    ("text", "options", "least"),
    [
        ("3:easy:1", {}, 1),
        ("4:easy:1", {"singles": 1}, 1),
        ("4:easy:1", {"singles": 0}, None),
        ("4:easy:1", {"min_singles": 0}, None),
        ("4:easy:1", {"min_singles": 3}, 3),
        ("4:hard:1", {}, None),
        ("9:easy:1", {}, None),
    ],
)
def test_the_default_givens_give_way(text, options, least):
    assert parse_sections([text], **options)[0].recipe.min_singles == least


def test_the_standard_booklet_takes_its_size_from_the_digits():
    assert parse_sections([], digits="0..4") == [Section(Recipe(5, digits="0..4"), 24)]


@pytest.mark.parametrize(
    ("size", "options"),
    [
        (4, {"digits": "2..5", "ops": "*"}),
        (4, {"digits": "3..6"}),
        (3, {"digits": "3..5", "ops": "*"}),
        (9, {"ops": "*"}),
        (6, {"ops": "+*"}),
    ],
)
def test_an_easy_sheet_keeps_to_the_times_tables(size, options):
    tables = {a * b for a in range(1, 11) for b in range(1, 11)}
    puzzles = section_puzzles([class_section(size, 4, options)], 1)
    assert {c.target for puzzle in puzzles for c in puzzle.cages if c.op == "*"} <= tables


def test_a_puzzle_that_keeps_to_the_tables_is_the_one_that_its_seed_gives_without_a_limit():
    unlimited = Section(Recipe(5, ops="+*", difficulty="easy", min_singles=2), 12)
    sheet = class_section(5, 12, {"ops": "+*"})
    pairs = list(zip(section_puzzles([unlimited], 1), section_puzzles([sheet], 1), strict=True))
    assert {before == after for before, after in pairs} == {True, False}
    for before, after in pairs:
        assert (before == after) == all(cage.target <= 72 for cage in before.cages)


@pytest.mark.parametrize(
    "options", [{}, {"ops": "*", "max_cage": 3}, {"ops": "*", "max_target": 200}]
)
def test_the_usual_sheet_and_a_teachers_own_limit_are_left_alone(options):
    recipe = Recipe(6, difficulty="easy", min_singles=2, **options)
    assert class_section(6, 1, options) == Section(recipe, 1)


def test_the_standard_booklet_of_killers_has_sizes_with_boxes():
    assert [section.recipe.size for section in parse_sections([], rules="killer")] == [4, 6, 9]
