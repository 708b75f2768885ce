import pickle

import pytest

from kenken_cp import Cage, LimitError, Op, Puzzle, PuzzleError
from tests.support import drawn

TWO = [Cage("=", 1, [(0, 0)]), Cage("+", 5, [(0, 1), (1, 0), (1, 1)])]


def test_any_operator_on_one_cell_is_a_given():
    assert Cage("/", 3, [(0, 0)]) == Cage(Op.GIVEN, 3, [(0, 0)])


def test_order_of_cells_and_cages_does_not_matter_to_equality():
    shuffled = Puzzle(2, [Cage("+", 5, [[1, 1], [0, 1], [1, 0]]), TWO[0]], id="other")
    assert shuffled == Puzzle(2, TWO)
    assert hash(shuffled) == hash(Puzzle(2, TWO))
    assert shuffled != drawn("ab bb", a="2", b="4+")


def test_a_puzzle_is_immutable_and_survives_pickling():
    puzzle = Puzzle(2, TWO, id="a", solution=[[1, 2], [2, 1]])
    with pytest.raises(AttributeError):
        puzzle.size = 3
    copy = pickle.loads(pickle.dumps(puzzle))
    assert (copy, copy.id, copy.solution) == (puzzle, "a", ((1, 2), (2, 1)))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("&", 1, [(0, 0)]), "unknown operator '&'"),
        (("+", 1.0, [(0, 0)]), "a target must be a whole number"),
        (("+", True, [(0, 0)]), "a target must be a whole number"),
        (("+", 1, []), "at least one cell"),
        (("+", 1, [0, 1]), "pairs of row and column"),
        (("=", 1, [(0, 0), (0, 1)]), "must be one cell"),
    ],
)
def test_bad_cages(arguments, message):
    with pytest.raises(PuzzleError, match=message):
        Cage(*arguments)


@pytest.mark.parametrize(
    ("cages", "options", "message"),
    [
        (TWO[1:], {}, "r1c1 is in no cage"),
        ([*TWO, TWO[0]], {}, r"r1c1 is in both cage 1 \(1 at r1c1\) and cage 3"),
        ([Cage("+", 2, [(0, 0), (0, 0)]), TWO[1]], {}, "names r1c1 twice"),
        ([*TWO, Cage("=", 1, [(2, 0)])], {}, "names r3c1, outside a 2x2 grid"),
        (TWO, {"solution": [[1, 2]]}, "must have 2 rows of 2 digits"),
        (TWO, {"grid": [[0, 3], [0, 0]]}, "has 3 at r1c2; expected 1 to 2"),
    ],
)
def test_bad_puzzles(cages, options, message):
    with pytest.raises(PuzzleError, match=message):
        Puzzle(2, cages, **options)


def test_limits():
    with pytest.raises(LimitError, match="1 to 256"):
        Puzzle(257, [])
    assert Cage("*", 10**4000 - 1, [(0, 0)]).target
    with pytest.raises(LimitError, match="4,000 digits"):
        Cage("*", 10**4000, [(0, 0)])


def test_a_cage_in_pieces_is_a_warning():
    assert drawn("ab ba", a="2+", b="4+").warnings == (
        "cage 1 (2+ at r1c1) is in 2 pieces",
        "cage 2 (4+ at r1c2) is in 2 pieces",
    )
