from hypothesis import given

from kenken_cp.drawing.geometry import Geometry, Label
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
    walls = Geometry(puzzle).inner_walls()
    parted = [((y1 - 1, x), (y1, x)) for x1, y1, x2, _ in walls for x in range(x1, x2)]
    parted += [((y, x1 - 1), (y, x1)) for x1, y1, _, y2 in walls for y in range(y1, y2)]
    assert sorted(parted) == sorted(expected)
    starts = {(x1, y1, x1 == x2) for x1, y1, x2, _ in walls}
    assert not starts & {(x2, y2, x1 == x2) for x1, _, x2, y2 in walls}


def test_clues_use_printed_signs_and_know_their_room():
    puzzle = drawn("aaab cdeb cdef gggf", a="6*", b="1-", c="2/", d="5+", e="7?", f="3-", g="9+")
    assert Geometry(puzzle).labels() == [
        Label(0, 0, 3, "6×"),
        Label(0, 3, 1, "1−"),
        Label(1, 0, 1, "2÷"),
        Label(1, 1, 1, "5+"),
        Label(1, 2, 1, "7"),
        Label(2, 3, 1, "3−"),
        Label(3, 0, 3, "9+"),
    ]


def test_a_detached_piece_names_the_cell_with_its_clue():
    labels = Geometry(drawn("ab ca", a="2+", b="2", c="2")).labels()
    assert [label.text for label in labels] == ["2+", "2", "2", "r1c1"]
