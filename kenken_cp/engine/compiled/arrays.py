"""The arrays that the compiled code works on. Masks are int64s.

All clues share one array, `tables`. A clue there starts with three numbers: how many 64-bit words a
set of its fillings takes, or BY_SETS or LARGE; how many sets or linear forms it has; and whether a
digit may repeat in its cage.

A listed clue goes on with a block for each word. In a block, the number at position * size + index
has the fillings with that digit in that position.

A clue BY_SETS goes on with its sets of digits, as masks.

A large clue goes on with its forms. A form is the index of its held digit or -1, a number of
equations, and those. An equation is the fields below, and then a weight for each index.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
# Unsigned, which spares numba a test for a negative index at every use.
Indices = NDArray[np.uint32]

WORD_COUNT, FORM_COUNT, REPEATS, CLUE_BODY = range(4)
LARGE, BY_SETS = -1, -2
HELD, EQUATION_COUNT, FORM_BODY = range(3)
LEAST, MOST, STEP, PRUNES, WEIGHTS = range(5)


class Problem(NamedTuple):
    """A model. A list of lists is flat: list i of `cells` is cells[starts[i] : starts[i + 1]].

    `problem_of` makes one.
    """

    size: int
    every_digit: int
    # The cells of each house, and the houses of each cell.
    house_starts: Indices
    house_cells: Indices
    cell_house_starts: Indices
    cell_houses: Indices
    tables: Integers
    # Where each cage's clue is in `tables`, and its cells. A *slot* is a place in `cells`.
    clues: Integers
    starts: Indices
    cells: Indices
    # The rest is filled in by `place_cages`. First, the cages that each cell is in.
    cell_cage_starts: Indices
    cell_cages: Indices
    # For each cage that is not large, the houses that have several of its cells, each as a row of
    # HOUSE and POSITIONS (as bits).
    group_starts: Indices
    groups: Integers
    # For each listed cage, the words of the fillings that have no digit twice in a house.
    allowed_starts: Indices
    allowed: Integers


HOUSE, POSITIONS = range(2)


class Work(NamedTuple):
    """A propagation or a search that is under way. `start_work` fills it in."""

    masks: Integers
    # The rows named below: one number for each cage, and room for one for each cell or house.
    cages: Integers
    scratch: Integers
    counts: Integers


# Whether a cage is to be looked at in this round, has lost a candidate in this round, and has lost
# one since it was last looked at; and one more than the dead ends that it has met.
DUE, CHANGED, STALE, FAILURES = range(4)
# The last two are by cell: the cage that was last applied to it, and whether it has one digit that
# has left the rest of its houses.
KEPT, TRIED, MET, CLAIMS, ONCE, OWNER, IS_SPREAD = range(7)
EFFORT_LEFT, FAILED_CAGE, DEPTH, DECISIONS, CONFLICTS, SOLUTIONS, MUST_GO_BACK = range(7)

# How a kernel returns.
SETTLED, DEAD_END, PAUSED, OUT_OF_CONFLICTS = range(4)
