"""The arrays that the compiled code works on. Masks are int64s."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
# Unsigned, which spares numba a test for a negative index at every use.
Indices = NDArray[np.uint32]


class Problem(NamedTuple):
    """A model. A list of lists is flat: list i of `cells` is cells[starts[i] : starts[i + 1]].

    `problem_of` makes one.
    """

    # Where each cage's clue is in `tables`, as `narrowing` describes them.
    clues: Integers
    size: int
    every_digit: int
    # The cells of each house, and the houses of each cell.
    house_starts: Indices
    house_cells: Indices
    cell_house_starts: Indices
    cell_houses: Indices
    tables: Integers
    # The cells of each cage. A *slot* is a place in `cells`.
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
    """A propagation or a search that is under way. `work_for` makes one."""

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
