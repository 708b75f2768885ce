import json
import random
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kenken_cp import Cage, OptionError, Puzzle, WriteError, dumps, parse
from kenken_cp.core.advice import advice_of
from kenken_cp.core.operators import spellings
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.json_format import to_record
from kenken_cp.formats.writing import separator
from tests.formats.samples import DIALECTS, HOLD_ANYTHING, PUZZLE, ROUND_TRIPS, message, read
from tests.strategies import any_puzzles, operators_for, random_digits, solvable_puzzles
from tests.support import SHARED, drawn, needs_shared, shared_puzzles

FROM_ZERO = replace(PUZZLE, digits="0..2")
RECORD = to_record(PUZZLE)


@st.composite
def scattered_variants(draw):
    size, rng = draw(st.sampled_from([1, 2, 2, 3, 5])), random.Random(draw(st.integers()))
    digits, cells = sorted(random_digits(size, rng)), {}
    for cell in range(size * size):
        cells.setdefault(rng.randrange(size * size), []).append(divmod(cell, size))
    targets = [0, 1, 2, 10**30] + [-1, -2, -(10**30)] * (digits[0] < 0)
    cages = [
        Cage(rng.choice([*operators_for(len(its), digits), "?"]), rng.choice(targets), its)
        for its in cells.values()
    ]
    return Puzzle(size, cages, digits=digits)


@pytest.mark.parametrize("format", HOLD_ANYTHING)
@given(
    st.lists(
        solvable_puzzles(variants=True) | scattered_variants() | any_puzzles(),
        min_size=1,
        max_size=3,
    )
)
@pytest.mark.slow
def test_write_then_read_is_the_identity(format, puzzles):
    again = read(separator(format).join(dumps(puzzle, format) for puzzle in puzzles))
    assert again == puzzles
    if format in ("text", "json"):
        assert [puzzle.solution for puzzle in again] == [puzzle.solution for puzzle in puzzles]


@needs_shared
def test_published_variants_are_read_and_come_back_from_every_format():
    puzzles = [puzzle for puzzle, _ in shared_puzzles("variants")]
    assert read((SHARED / "puzzles" / "variants.jsonl").read_bytes()) == puzzles
    for format in HOLD_ANYTHING:
        assert [parse(dumps(puzzle, format)) for puzzle in puzzles] == puzzles


def test_version_2_of_json():
    marks = [[[0, 2], [], []]] * 3
    puzzle = replace(FROM_ZERO, grid=[[0, None, 2]] * 3, marks=marks)
    record = to_record(puzzle)
    assert (record["version"], record["digits"]) == (2, [0, 1, 2])
    assert (record["grid"][0], record["marks"]) == ([0, None, 2], marks)
    for given_marks in marks, [cell for row in marks for cell in row]:
        again = parse(json.dumps(record | {"version": 1, "marks": given_marks}))
        assert (again, again.grid, again.marks) == (puzzle, puzzle.grid, puzzle.marks)


def test_a_new_operator_alone_makes_version_2():
    record = to_record(replace(drawn("aa bb", a="1%", b="3|"), grid=[[0, 1], [0, 0]]))
    assert (record["version"], record["grid"][0], "digits" in record) == (2, [None, 1], False)


@pytest.mark.parametrize("typed", [typed for typed, op in spellings().items() if op != "="])
def test_every_spelling_of_an_operator(typed):
    puzzle = drawn("aa bb", a=f"2{spellings()[typed]}", b="3+")
    for clue in f"2{typed}", f"2 {typed}", f"{typed} 2", f"{typed.upper()}2":
        assert parse(f"2 2\n\n{clue}\n3+\n\n1 1\n2 2") == puzzle
        assert parse(f"aa\nbb\na: {clue}\nb: 3+") == puzzle
        assert parse(f"{clue} r1c1 r1c2\n3+ r2c1 r2c2") == puzzle


@pytest.mark.parametrize(
    "dialect", [name for name in DIALECTS if "aa3" not in DIALECTS[name].lower()]
)
@pytest.mark.parametrize(
    "line", ["digits=0..2", "Digits: 0-2", "Monday\ndigits = 0, 1, 2", "digits=0..2,,\nMonday"]
)
def test_a_digits_line_above_any_dialect(line, dialect):
    assert read(f"{line}\n{DIALECTS[dialect]}") == [FROM_ZERO]


def test_a_digits_line_may_follow_the_size_or_precede_json():
    assert parse("size=3\ndigits=0..2\n" + DIALECTS["cages by name"]) == FROM_ZERO
    assert parse("digits=0..2\n" + dumps(PUZZLE, "json")) == FROM_ZERO


def test_a_digits_line_is_for_one_puzzle_and_says_so():
    first, second = read("digits=0..2\n" + DIALECTS["text"] * 2)
    assert (first, second) == (FROM_ZERO, PUZZLE)
    assert "the digits on line 1 are for one puzzle only" in second.warnings[0]


@pytest.mark.parametrize("dialect", ["text", "cages by name", "labels, no blanks", "clue-grid"])
def test_a_broken_puzzle_neither_takes_nor_leaves_digits(dialect):
    good = DIALECTS[dialect]
    broken = good[: good.rindex("\n", 0, -1) + 1]
    assert read(f"{broken}digits=0..2\n{good}")[1:] == [FROM_ZERO]
    assert read(f"digits=0..2\n{broken}\n{DIALECTS['keen']}")[1:] == [PUZZLE]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("digits=0..5\n{}", "takes 3 digits"),
        ("digits=few\n{}", "line 1: found 'few' as the digits"),
        ("digits=0..2\ndigits=1..3\n{}", "line 2: found the digits again"),
        ("size=3 digits=0..2\n{}", "on a line of its own"),
        ("Use the digits 0 to 2\n{}", "expected digits=0..2"),
        ("antiknight=on\n{}", "the rule antiknight is not supported"),
        ("rules=thermo\n{}", "the rule thermo is not supported"),
        ("rules=killer,bishop\n{}", "unknown rule 'bishop'"),
        ("rules=jigsaw\n{}", "found no regions"),
        ("range: 0-2\n{}", "expected digits=0..2"),
    ],
)
@pytest.mark.parametrize("format", ["text", "json", "labels"])
def test_a_line_that_changes_the_rules_is_no_title(text, words, format):
    error, following = read(text.format(dumps(PUZZLE, format)) + "\n" + DIALECTS["text"])
    assert words in error
    assert following == PUZZLE


def test_a_digits_line_may_follow_any_number_of_comments():
    assert read("# note\n" * 30_000 + "digits=0..2\n" + DIALECTS["text"]) == [FROM_ZERO]


@pytest.mark.parametrize(("target", "advised"), [(26, ["6..7"]), (27, [])])
def test_a_solution_that_holds_on_other_digits_names_them(target, advised):
    (warning,) = parse(f"2 1\n7 6\n6 7\n{target}+\n1 1\n1 1\n").warnings
    assert [advice.value for advice in advice_of(warning)] == advised


def test_digits_below_the_puzzle_are_an_error():
    assert "expected it above its puzzle" in read(DIALECTS["text"] + "digits=0..2")[1]


@pytest.mark.parametrize(
    "title",
    [
        "Difficulty: hard",
        "date=2024-01-02 level=3",
        "killer=no",
        "level=hard",
        "week=12, editor=Ann",
        "puzzle_id=4 created_by=Ann ops=+-*/",
        "type=kenken",
        "Times 12",
        "NY Times 12",
        "Rules: use the digits 1 to 3",
        "https://example.org/play?kind=a&x=4",
    ],
)
@pytest.mark.parametrize("dialect", ["text", "labels with colons", "cages by name"])
def test_other_titles_still_pass(title, dialect):
    puzzle = parse(f"{title}\n{DIALECTS[dialect]}")
    assert (puzzle, puzzle.warnings) == (PUZZLE, ())


@pytest.mark.parametrize("format", ROUND_TRIPS)
@pytest.mark.parametrize(
    "title", ["Killer no. 4", "Sudoku Times: 4", "Rules: no repeats in a cage"]
)
def test_a_title_that_hints_at_other_rules_is_noted(title, format):
    assert "read as plain KenKen" in parse(f"{title}\n{dumps(PUZZLE, format)}").warnings[0]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"variant": "anti-knight"}, "the rule anti-knight is not supported"),
        ({"width": 3, "height": 5}, "rectangles are not supported"),
        ({"size": [3, 5]}, "rectangles are not supported"),
    ],
)
def test_a_field_about_rules_is_refused_by_name(change, words):
    assert words in message(json.dumps(RECORD | change))


@pytest.mark.parametrize(
    ("stated", "rule"),
    [
        ("boxes=2x3", "boxes"),
        ("Monday (box.size=2)", "boxes"),
        ("Monday\nkiller: yes", "killer"),
        ("variant=killer", "killer"),
        ("Type: killer", "killer"),
        ({"box": 3}, "boxes"),
        ({"boxWidth": 3}, "boxes"),
        ({"diagonals": True}, "diagonals"),
        ({"killer": True}, "killer"),
        ({"type": "killer_sudoku"}, "killer"),
        ({"cages": [cage | {"killer": 1} for cage in RECORD["cages"]]}, "killer"),
    ],
)
def test_a_rule_that_we_can_follow_is_advised_and_a_killer_of_sums_refused(stated, rule):
    is_title = isinstance(stated, str)
    text = f"{stated}\n{json.dumps(RECORD)}" if is_title else json.dumps(RECORD | stated)
    (warning,) = parse(text).warnings
    assert (parse(text), advice_of(warning)[0].value) == (PUZZLE, rule)
    if rule == "killer":
        assert "use rules='killer'" in message(re.sub('"[-*/]"', '"+"', text))


def test_other_fields_are_ignored():
    extra = {"killer": False, "boxes": None, "variant": "classic", "type": "daily"}
    assert parse(json.dumps(RECORD | extra)) == PUZZLE


@pytest.mark.parametrize(
    "text",
    [
        "aab\nccb\na 3+\nb 3+\nc 3+",
        "ab\nab\ncc\na 3+\nb 3+\nc 3+",
        "2 3\n3+ . 3+\n3+ . .\n1 1 2\n3 3 2",
        "3+ r1c1 r1c2\n3+ r1c3 r2c3\n3+ r2c1 r2c2",
    ],
)
def test_a_rectangle_is_refused_by_name(text):
    assert "rectangles are not supported" in read(text)[0]


def test_the_option_gives_digits_but_overrules_none():
    for format in *HOLD_ANYTHING, "keen":
        assert read(dumps(PUZZLE, format), digits="0..2") == [FROM_ZERO]
    for format in HOLD_ANYTHING:
        assert read(dumps(FROM_ZERO, format), digits=[2, 1, 0]) == [FROM_ZERO]
        assert "found the digits 0..2; expected 4..6" in message(
            dumps(FROM_ZERO, format), digits="4-6"
        )
    with pytest.raises(OptionError, match="twice"):
        ReadOptions(digits="1,1")


def test_a_minus_sign_is_never_guessed_at():
    text = "digits=-1..1\naab\ncde\ncde\na: {}\nb: -1\nc: -1+\nd: +-1\ne: 1-\n"
    expected = drawn("aab cde cde", digits="-1..1", a="-1-", b="-1", c="-1+", d="-1+", e="1-")
    assert parse(text.format("-1-")) == expected
    assert "line 5: with negative digits, -1 can be" in message(text.format("-1"))
    assert "unless a digit is" in message(text.format("1+").partition("\n")[2])
    assert "taken as the given 3" in parse(DIALECTS["text"].replace("\n3\n", "\n-3\n")).warnings[0]


def test_zero_and_negative_givens_stand_in_a_grid_of_labels():
    puzzle = parse("digits=-1..1\na a 0\n-1 b b\nc c c\na 0+\nb 1+\nc 0*")
    assert puzzle == drawn("aax ybb ccc", digits="-1..1", a="0+", b="1+", c="0*", x="0", y="-1")


def test_a_negative_product_is_no_overflow_where_a_digit_is_negative():
    cages = [Cage("*", -(2**62), [(r, c) for r in range(8) for c in range(8)])]
    again = parse(dumps(Puzzle(8, cages, digits="-1..6")))
    assert (list(again.cages), again.warnings) == (cages, ())


def test_keen_refuses_variants_by_name():
    with pytest.raises(WriteError, match="keen cannot hold the digits 0 to 2"):
        dumps(FROM_ZERO, "keen")
    with pytest.raises(WriteError, match=r"no power \(\^\)"):
        dumps(drawn("aaa bbb ccc", a="9^", b="6+", c="6+"), "keen")
