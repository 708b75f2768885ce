"""One puzzle in every dialect, and ways to read text."""

import io

from kenken_cp import KenKenError
from kenken_cp.formats.reading import ReadOptions, read_text
from tests.support import drawn

PUZZLE = drawn("aab cde cde", a="2/", b="3", c="1-", d="3*", e="3+")
SOLUTION = ((1, 2, 3), (2, 3, 1), (3, 1, 2))

# These hold any puzzle without houses.
HOLD_ANYTHING = ["text", "json", "clue-grid", "cages", "labels"]
ROUND_TRIPS = [*HOLD_ANYTHING, "keen", "link"]

_CLUES_AND_CAGES = "2 /\n3\n1 -\n3 *\n3 +\n\n1 1 2\n3 4 5\n3 4 5\n"
DIALECTS = {
    "text": f"3 5\n\n{_CLUES_AND_CAGES}",
    "text with solution": f"3 5\n\n1 2 3\n2 3 1\n3 1 2\n\n{_CLUES_AND_CAGES}",
    "keen": "3:a_5a3,d2a3s1m3a3\n",
    "clue-grid": "3 3\n2/ . 3\n1- 3* 3+\n. . .\n1 1 2\n3 4 5\n3 4 5\n",
    "clue-grid with dashes": "3 3\n2/ - 3\n1- 3* 3+\n- - -\n9 9 2\n7 4 5\n7 4 5\n",
    "labels, legend first": "a=2/ b=3 c=1- x=3* e=3+\na a b\nc x e\nc x e\n",
    "labels with colons": "aa3\ncde\ncde\n\na: 2/\nc: 1-\nd: 3*\ne: 3+\n",
    "labels in both cases": "AA3\naBb\naBb\n\nA 2/\na 1-\nB 3*\nb 3+\n",
    "labels, operator first": "3\nAAB\nCDE\nCDE\nA / 2\nB = 3\nC - 1\nD * 3\nE + 3\n",
    "labels, no blanks": "3\nAAB\nCXE\nCXE\nA/2\nB+3\nC-1\nX*3\nE+3\n",
    "labels that are digits": "112\n345\n345\n1: 2/\n2: 3\n3: 1-\n4: 3*\n5: 3+\n",
    "cages from 1": "3 3\n2/ 1,2\n1- 4,7\n3* 5,8\n3+ 6,9\n",
    "cages from 0": "0,1|/2;2|3;3,6|-1;4,7|*3;5,8|+3\n",
    "cages by letter": "# 3\n/ 2 A1 A2\n! 3 A3\n- 1 B1 C1\n* 3 B2 C2\n+ 3 B3 C3\n",
    "cages on one line": "2 / A1 A2; 3 = A3; 1 - B1 C1; 3 * B2 C2; 3 + B3 C3\n",
    "cages in lower case": "3\n/2 a1 a2\n3 a3\n-1 b1 c1\n*3 b2 c2\n+3 b3 c3\n",
    "cages by pair": "size=3\n3 1,3\n/ 2 1,1 1,2\n- 1 2,1 3,1\n* 3 2,2 3,2\n+ 3 2,3 3,3\n",
    "bracketed": "2/ (0, 0), (0, 1)\n3 (0, 2)\n1- (1,0) (2,0)\n3* (1,1) (2,1)\n3+ (1,2) (2,2)\n",
    "cells first": "3\n[(0,0),(0,1)] div 2\n[(0,2)] = 3\n[(1,0),(2,0)] sub 1\n"
    "[(1,1),(2,1)] mult 3\n[(1,2),(2,2)] add 3\n",
    "cells first, as lists": "[[0, 0], [0, 1]] 2/\n[[0, 2]] 3\n[[1, 0], [2, 0]] 1 minus\n"
    "[[1, 1], [2, 1]] TIMES 3\n[[1, 2], [2, 2]] Plus 3\n",
    "cages with a dot": "2 / 1 2\n3 . 3\n1 - 4 7\n3 * 5 8\n3 + 6 9\n",
    "labels with words": "aab\ncde\ncde\na div 2\nb 3\nc: 1 sub\nd=3mul\ne sum 3\n",
    "labels, clues in order": "3\nAAB\nCDE\nCDE\n2/\n3\n1-\n3*\n3+\n",
    "labels, clues on a line": "aa3\ncde\ncde\n2/, 1-, 3x, 3+\n",
    "labels, numbered": "3 5\n0 0 1\n2 3 4\n2 3 4\n0 / 2\n1 = 3\n2 - 1\n3 * 3\n4 + 3\n",
    "cages by name": "2/ r1c1 r1c2\n3 r1c3\n1- r2c1 r3c1\n3* R2C2 R3C2\n3+ r2c3 r3c3\n",
}


def read(text, **options):
    """Every puzzle of the text, or the message in its place."""
    data = text.encode() if isinstance(text, str) else text
    items = read_text(io.BytesIO(data), "in.txt", ReadOptions(**options))
    return [str(item) if isinstance(item, KenKenError) else item for item in items]


def message(text, **options):
    (only,) = read(text, **options)
    assert isinstance(only, str), "the text was read as a puzzle"
    return only
