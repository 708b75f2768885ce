import re

import pytest

from kenken_cp import GaveUpError, LimitError, OptionError, check, grade
from kenken_cp.generation.recipe import Recipe
from kenken_cp.publishing.sections import Section, parse_sections, section_puzzles


def made(*texts, seed=1, taken=(), **options):
    return list(section_puzzles(parse_sections(texts, **options), seed, taken=taken))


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
        ("6:tough:1", OptionError, "easy, medium, hard, expert, extreme or any"),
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


def test_no_puzzle_comes_twice():
    # There are just 12 Latin squares of size 3, and each cell here is a given.
    first = made("3:any:3", "3:any:3", max_cage=1)
    rest = made("3:any:6", max_cage=1, taken=first)
    assert len({*first, *rest}) == 12
    with pytest.raises(GaveUpError, match="section 3:any:13: after puzzle 12"):
        made("3:any:13", max_cage=1)
