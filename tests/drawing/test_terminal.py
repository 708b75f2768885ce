import io
import sys

import pytest
from hypothesis import given

from kenken_cp import Cage, Puzzle
from kenken_cp.cli.terminal import drawn_for_stdout
from kenken_cp.drawing.terminal import draw_grid
from tests.drawing.ink import striped
from tests.drawing.samples import DIAGONAL, PARTLY_CAGED
from tests.strategies import solvable_puzzles
from tests.support import drawn

SMALL = drawn("ab bb", a="1", b="4*")


def test_boxes():
    assert draw_grid(SMALL, [[1, 2], [0, 1]], marked=[(0, 1)]).splitlines() == [
        "┏━━━━━┳━━━━━┓",
        "┃1    ┃4×   ┃",
        "┃  1  ┃ [2] ┃",
        "┣━━━━━┛     ┨",
        "┃           ┃",
        "┃        1  ┃",
        "┗━━━━━┷━━━━━┛",
    ]


def test_ascii():
    assert draw_grid(SMALL, marked=[(1, 0)], ascii_only=True).splitlines() == [
        "+-----+-----+",
        "|1    |4x   |",
        "|     |     |",
        "+-----+     +",
        "|           |",
        "| [ ]       |",
        "+-----+-----+",
    ]


@given(solvable_puzzles(max_size=9, largest_cage=6))
def test_text_never_covers_a_wall_and_nine_columns_fit_a_terminal(puzzle):
    lines = draw_grid(puzzle, puzzle.solution, ascii_only=True).splitlines()[: 3 * puzzle.size + 1]
    assert {len(line) for line in lines} == {len(lines[0])}
    assert len(lines[0]) <= 80
    assert all(line.isascii() for line in lines)
    for row, digits in enumerate(puzzle.solution):
        clues, entries = lines[3 * row + 1], lines[3 * row + 2]
        assert [c == "|" for c in clues] == [c == "|" for c in entries]
        assert entries.replace("|", " ").split() == list(map(str, digits))


@pytest.mark.parametrize(("size", "columns"), [(16, 80), (20, 80), (9, 30), (2, 1)])
def test_a_grid_too_wide_is_cut_into_strips_with_no_clue_cut(size, columns):
    puzzle, solution = striped(size, 123456789012, across=size)
    lines = draw_grid(puzzle, solution, ascii_only=True, columns=columns).splitlines()
    starts = [number for number, line in enumerate(lines) if line.startswith("Column")]
    assert len(starts) == 2
    assert all(len(line) <= max(columns, 5) for line in lines if line[0] in "+| ")
    for row, digits in enumerate(solution):
        entries = " ".join(lines[start + 3 * row + 3] for start in starts)
        assert entries.replace("|", " ").split() == list(map(str, digits))
    assert "\n".join(lines).count("123456789012x") == len(puzzle.cages)


def test_a_clue_that_would_cross_into_the_next_strip_goes_to_a_note():
    lines = draw_grid(striped(2, 1234567, across=2)[0], columns=8).splitlines()
    assert (lines[0], lines[2]) == ("Column 1", "┃(a)   ")
    assert lines[-1] == "(a) at r1c1: 1234567×"


def test_a_long_clue_runs_along_its_cage_or_goes_to_a_note():
    assert "┃123456789012×" in draw_grid(striped(2, 123456789012, across=2)[0])
    lines = draw_grid(striped(2, 10**20)[0]).splitlines()
    assert lines[1] == "┃(a)    ┃(b)    ┃"
    assert lines[-1] == f"(b) at r1c2: {10**20}×"


@pytest.mark.parametrize(
    ("encoding", "term", "corner"),
    [("utf-8", "xterm", "┏"), ("utf-8", "dumb", "+"), ("ascii", "xterm", "+"), ("cp437", "", "+")],
)
def test_characters_suit_standard_output(monkeypatch, encoding, term, corner):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    monkeypatch.setenv("TERM", term)
    monkeypatch.delenv("LC_ALL", raising=False)
    assert drawn_for_stdout(SMALL)[0] == corner


def test_candidates_wrap_and_give_way_to_a_digit():
    candidates = {(0, 0): [1, 2], (0, 1): [2], (1, 0): [1, 2, 3, 4], (1, 1): [1, 2]}
    drawing = draw_grid(SMALL, [[1, 0], [0, 0]], [(1, 0)], ascii_only=True, candidates=candidates)
    assert drawing.splitlines() == [
        "+-------+-------+",
        "|1      |4x     |",
        "|   1   |   2?  |",
        "+-------+       +",
        "|               |",
        "|[1,2,3]   1,2  |",
        "|[4    ]        |",
        "+-------+-------+",
    ]


def test_other_digits_are_named_and_zero_is_not_empty():
    cages = [Cage("=", 0, [(0, 0)]), Cage("+", -200, [(0, 1), (1, 0), (1, 1)])]
    puzzle = Puzzle(2, cages, digits=[-100, 0])
    assert draw_grid(puzzle, [[0, -100], [None, 0]], [(0, 1)], ascii_only=True).splitlines() == [
        "+------+------+",
        "|0     |-200+ |",
        "|  0   |[-100]|",
        "+------+      +",
        "|             |",
        "|         0   |",
        "+------+------+",
        "Digits: -100, 0",
    ]


def test_in_ascii_the_sign_of_or_is_not_taken_for_a_wall():
    assert "|3or " in draw_grid(drawn("aa aa", a="3|"), ascii_only=True)


def test_boxes_are_walls_and_cages_are_dashed_inside_them():
    assert draw_grid(PARTLY_CAGED).splitlines()[:9] == [
        "┏━━━━━━━┯━━━━━━━┳━━━━━━━┯━━━━━━━┓",
        "┃╭8╌╌╌╌╮        ┃               ┃",
        "┃╎  1  ╎        ┃               ┃",
        "┃╎     ╎        ┃               ┃",
        "┠╎     ╎·       ╂       ·       ┨",
        "┃╎     ╰╌╌╌╌╌╌╌╮┃               ┃",
        "┃╎             ╎┃           2   ┃",
        "┃╰╌╌╌╌╌╌╌╌╌╌╌╌A╯┃     A         ┃",
        "┣━━━━━━━┿━━━━━━━╋━━━━━━━┿━━━━━━━┫",
    ]
    assert draw_grid(PARTLY_CAGED, ascii_only=True).isascii()


def test_diagonals_are_marked_and_explained():
    *lines, note = draw_grid(DIAGONAL).splitlines()
    assert lines[3] == r"┃    \┃           ┃    /┃"
    assert "diagonal" in note
