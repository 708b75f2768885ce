"""The puzzles that most of the page's tests use."""

import json

from kenken_cp import Cage, Puzzle, dumps
from kenken_cp.core.geometry import boxes_of
from tests.support import drawn

LAYOUT = "abbb accd eeed fegg"
CLUES = {"a": "4/", "b": "6*", "c": "7+", "d": "2-", "e": "12*", "f": "3", "g": "3-"}
PUZZLE = drawn(LAYOUT, **CLUES)
SOLVED = "4 1 2 3 / 1 4 3 2 / 2 3 1 4 / 3 2 4 1"
EMPTY = ". . . . / . . . . / . . . . / . . . ."

# Links like these are in people's hands: they must open in every release.
LINK_V1 = "v1.0111022344435466.d4m6a7s2m12g3s3.4"
LINK = "v2.0111022344435466.d4m6a7s2m12g3s3.1t4.0k15r50"
OTHER_LINK = "v1.0111.g1a5.2"

SIGNED = drawn("aab cdb edf", digits="-1..1", a="-1+", b="-1*", c="0", d="-2-", e="1", f="0")
SIGNED_SOLVED = "−1 0 1 / 0 1 −1 / 1 −1 0"

KILLER = Puzzle(
    4,
    [
        Cage("+", 3, [(0, 0), (0, 1)]),
        Cage("+", 7, [(0, 2), (1, 2)]),
        Cage("+", 5, [(2, 2), (2, 3)]),
    ],
    houses=boxes_of(4),
    cage_repeats=False,
    givens=[[None] * 4, [3, None, None, None], [None] * 4, [None, None, None, 1]],
)
KILLER_LINK = "v3.1120002000330000.a3a7a5.1t4.b.u.g0000300000000001.0tsk1a4"


def record_of(puzzle):
    return json.loads(dumps(puzzle, "json"))


def columns(size, op, target):
    """The link to a large puzzle whose cages are its columns."""
    return f"v1.{'0123456789abcdefghij'[:size] * size}.{f'{op}{target}' * size}.{size}"
