import pytest

from kenken_cp import PuzzleError
from kenken_cp.formats.entries import entries_of, marks_of, marks_text
from tests.support import drawn

SMALL = drawn("aab cdb cdd", a="3+", b="3*", c="6*", d="6+")


@pytest.mark.parametrize(
    "text",
    [
        "1.3/.../_10",
        "1 . 3\r\n. . .\r\n\r\n0 1 0\r\n",
        "1,0,3;0,0,0;0,1,0;",
        "1.3,...,.1.",
        "1 . 3, . . ., . 1 .",
        "1.3 ... .1.",
        "1.3|...|.1.",
        "1.3....1.",
        "1 0 3 0 0 0 0 1 0",
        "1,0,3,0,0,0,0,1,0",
        "[[1, 0, 3], [0, 0, 0], [0, 1, 0]]",
    ],
)
def test_entries_may_be_typed_in_many_ways(text):
    assert entries_of(SMALL, text) == ((1, None, 3), (None,) * 3, (None, 1, None))


@pytest.mark.parametrize(
    "text", ["-10./_1./...", "-1 0 ./. 1 ./. . .", "[[−1,0,null],[null,1,null],[null,null,null]]"]
)
def test_zero_and_negative_digits_are_entries(text):
    puzzle = drawn("aaa aaa aaa", digits="-1..1", a="0+")
    assert entries_of(puzzle, text) == ((-1, 0, None), (None, 1, None), (None,) * 3)


@pytest.mark.parametrize(
    ("digits", "text", "marks"),
    [("-1..0", "-10 ./0 -1,0", (-1, 0)), ("1,12", "1,12 ./12 12,1", (1, 12))],
)
def test_typed_marks(digits, text, marks):
    puzzle = drawn("aa aa", digits=digits, a="0+")
    read = marks_of(puzzle, text)
    assert read == ((marks, ()), (marks[1:], marks)) == marks_of(puzzle, marks_text(read))


def test_numbers_of_two_digits_are_not_split():
    puzzle = drawn(" ".join(["a" * 10] * 10), a="550+")
    rows = ["10 1 . . . . . . . 2", "10........", "3.........", *["0" * 10] * 7]
    assert [row[:2] for row in entries_of(puzzle, "/".join(rows))[:3]] == [
        (10, 1),
        (1, None),
        (3, None),
    ]


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ("", "3 rows, not 0"),
        ("1../...", "3 rows, not 2"),
        ("1../../....", "row 2 .* 3 cells, not 2"),
        ("1../.x./...", "'x'"),
        ("1../.²./...", "'²'"),
        ("1../.4./...", "4 at r2c2"),
        ("1 . ./. " + "9" * 5000 + " ./...", "row 2"),
        ([[1, 2, 3]], "3 rows"),
        (7, "list of rows"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_entries_are_refused_by_name(grid, message):
    with pytest.raises(PuzzleError, match=message):
        entries_of(SMALL, grid)
