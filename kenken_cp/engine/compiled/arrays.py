"""The arrays that the compiled code works on. Every number is an int64, masks included.

All clues share one array, `tables`. A clue there starts with two numbers: how many 64-bit words a
set of its fillings takes, or LARGE; and how many linear forms it has.

A listed clue goes on with a block for each word. In a block, the number at position * size + index
has the fillings with that digit in that position.

A large clue goes on with its forms. A form is the index of its held digit or -1, a number of
equations, and those. An equation is the fields below, and then a weight for each index.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]

WORD_COUNT, FORM_COUNT, CLUE_BODY = range(3)
LARGE = -1
HELD, EQUATION_COUNT, FORM_BODY = range(3)
LEAST, MOST, STEP, PRUNES, WEIGHTS = range(5)


class Cages(NamedTuple):
    """A model. A cell's *slot* is its place in `cells`, which has them cage after cage."""

    size: int
    every_digit: int
    tables: Integers
    # Where each cage's clue is in `tables`, and its first slot. `starts` has one more at the end.
    clues: Integers
    starts: Integers
    cells: Integers
    cage_of: Integers
    # [slot, 0 for the row or 1 for the column]: that line's number.
    lines: Integers
    # The same, for a listed cage: its positions in that line as bits, at the first of them; else 0.
    mates: Integers
    # The fillings with no digit twice in a line: a cage's words start at allowed_starts[cage].
    allowed_starts: Integers
    allowed: Integers


class Work(NamedTuple):
    """A propagation or a search that is under way."""

    masks: Integers
    # The rows named below: one number for each cage, and room for one for each cell or line.
    cages: Integers
    scratch: Integers
    counts: Integers


# Whether a cage is to be looked at in this round, has lost a candidate in this round, and has lost
# one since it was last looked at; and one more than the dead ends that it has met.
DUE, CHANGED, STALE, FAILURES = range(4)
KEPT, TRIED, MET, CLAIMS, ONCE = range(5)
EFFORT_LEFT, FAILED_CAGE, DEPTH, DECISIONS, CONFLICTS, SOLUTIONS, MUST_GO_BACK = range(7)

# How a kernel returns.
SETTLED, DEAD_END, PAUSED, OUT_OF_CONFLICTS = range(4)
