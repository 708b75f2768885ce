from collections import Counter

from hypothesis import given

from kenken_cp.drawing.grid_notes import ENGLISH_NOTES
from kenken_cp.drawing.outline import Borders, Label, Outline
from tests.drawing.samples import BOXED, DIAGONAL, KILLER, PARTLY_CAGED
from tests.strategies import solvable_puzzles
from tests.support import drawn


@given(solvable_puzzles(max_size=7))
def test_walls_run_exactly_between_cages_and_are_merged(puzzle):
    owner = {cell: cage for cage in puzzle.cages for cell in cage.cells}
    expected = [
        ((r, c), other)
        for r, c in owner
        for other in ((r + 1, c), (r, c + 1))
        if other in owner and owner[other] != owner[r, c]
    ]
    walls = Outline(puzzle).walls.between_cells()
    parted = [((y1 - 1, x), (y1, x)) for x1, y1, x2, _ in walls for x in range(x1, x2)]
    parted += [((y, x1 - 1), (y, x1)) for x1, y1, _, y2 in walls for y in range(y1, y2)]
    assert sorted(parted) == sorted(expected)
    starts = {(x1, y1, x1 == x2) for x1, y1, x2, _ in walls}
    assert not starts & {(x2, y2, x1 == x2) for x1, _, x2, y2 in walls}


def test_clues_use_printed_signs_and_know_their_room():
    puzzle = drawn("aaab cdeb cdef gggf", a="6*", b="1-", c="2/", d="5+", e="7?", f="3-", g="9+")
    assert Outline(puzzle).labels() == [
        Label(0, 0, 3, "6×"),
        Label(0, 3, 1, "1−"),
        Label(1, 0, 1, "2÷"),
        Label(1, 1, 1, "5+"),
        Label(1, 2, 1, "7"),
        Label(2, 3, 1, "3−"),
        Label(3, 0, 3, "9+"),
    ]


def test_a_detached_piece_names_the_cell_with_its_clue():
    labels = Outline(drawn("ab ca", a="2+", b="2", c="2")).labels()
    assert [label.text for label in labels] == ["2+", "2", "2", "r1c1"]


@given(solvable_puzzles(max_size=6, largest_cage=9))
def test_dashes_close_around_each_cage_one_step_inside_it(puzzle):
    for cage in puzzle.cages:
        segments = Borders(puzzle.size, [cage.cells]).inside_cells()
        ends = Counter(end for segment in segments for end in (segment[:2], segment[2:]))
        assert set(ends.values()) == {2}
        assert all((y // 10, x // 10) in cage.cells and {x % 10, y % 10} <= {1, 9} for x, y in ends)


def test_only_a_killer_drops_the_signs_and_only_boxes_or_gaps_make_cages_dashed():
    outlines = list(map(Outline, [KILLER, BOXED, DIAGONAL, PARTLY_CAGED]))
    assert [each.labels()[0].text for each in outlines] == ["8", "8+", "8+", "8"]
    assert [bool(each.dashes()) for each in outlines] == [True, True, False, True]
    assert outlines[0].walls.between_cells() == [(0, 2, 4, 2), (2, 0, 2, 4)]


def test_a_clue_does_not_run_across_a_wall():
    assert Outline(KILLER).labels()[1] == Label(0, 1, 1, "5")


def test_what_the_lines_cannot_show_is_noted():
    assert Outline(KILLER).notes(ENGLISH_NOTES) == []
    assert Outline(DIAGONAL).notes(ENGLISH_NOTES) == [ENGLISH_NOTES.no_repeats]
    assert Outline(PARTLY_CAGED).notes(ENGLISH_NOTES) == [ENGLISH_NOTES.letters]
    assert set(Outline(PARTLY_CAGED).letters) == {(1, 1), (1, 2), (2, 1), (2, 2)}
