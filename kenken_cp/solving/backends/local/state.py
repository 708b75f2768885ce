"""A puzzle and the search's position, as the arrays that the compiled code works on.

Only full houses count here. A *pair* is a house and a digit,
numbered house * (size + 1) + digit.
"""

from collections.abc import Sequence
from itertools import accumulate, zip_longest
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kenken_cp.core.operators import LinearForm, Quantity
from kenken_cp.model.forms import exponent, primes_up_to
from kenken_cp.model.model import Model

Integers = NDArray[np.int64]
# Unsigned, which spares numba a test for a negative index at every use.
Indices = NDArray[np.uint16]
Floats = NDArray[np.float32]

# How a cage finds the digit that makes up for a change in another of its cells. A cell with
# no clue is FREE.
BY_SUM, BY_PRODUCT, BY_TRIAL, FREE = range(4)
# The number of a pair must fit an index.
_MOST_HOUSES = 1000


class Problem(NamedTuple):
    size: int
    digits: Indices
    houses: Indices
    cage_of: Indices
    # Cage k has the cells cells[starts[k]:starts[k + 1]].
    starts: Indices
    cells: Indices
    # By cell: the number of the pair of its row, or its column, and the digit 0.
    row_pairs: Indices
    column_pairs: Indices
    # The same for its other houses, as [which, cell], or 0. Keeping the two lines apart spares
    # plain KenKen a loop in the innermost function.
    other_pairs: Indices
    method: Indices
    # [method, old, new, digit]: what `digit` must become if another cell of its cage changes from
    # `old` to `new`; 0 if no digit will do.
    making_up: Indices
    # Adding these stands in for multiplying digits, which would overflow.
    fingerprint: Integers
    # [cage, largest digit]: the sum, or the fingerprint, that meets the clue; -1 if none.
    # Column 0 is for forms that hold whatever the largest digit.
    sums: Integers
    products: Integers


class State(NamedTuple):
    digits: Indices
    occurrences: Indices
    # By pair: the exclusive or of the cells that hold it, which is the cell if there is just one.
    holders: Indices
    weights: Floats
    baselines: Floats
    # The pairs that do not occur are missing[:tally[MISSING]]; slots says where each is in that.
    missing: Indices
    slots: Indices
    # By digit: how many more times the grid holds it than it should. The negative ones come to
    # tally[SHORTAGE], and all the grid's digits add up to tally[TOTAL_ERROR] too much.
    surplus: Integers
    # The digits of the best recent position. Any within tally[ANCHOR_DISTANCE] of a solution
    # replaces it. The search has gone back tally[RETURNS] times, and left at tally[ANCHOR_STEP].
    anchor: Indices
    tally: Integers


MISSING, SHORTAGE, TOTAL_ERROR, ANCHOR_DISTANCE, ANCHOR_STEP, RETURNS = range(6)
# A step is one missing pair's turn. A round ends when as many have failed to move as are missing.
STEPS, FAILURES, ROUNDS = range(6, 9)


def problem_of(model: Model, forms: Sequence[list[LinearForm] | None]) -> Problem:
    size = model.size
    rng = Random(0)
    # Small enough that the sum over any cage fits in 63 bits, large enough never to collide.
    keys = {prime: rng.getrandbits(48) for prime in primes_up_to(size)}

    def fingerprint(number: int) -> int:
        return sum(key * exponent(prime, number) for prime, key in keys.items())

    sums, products = np.full((2, len(model.cages), size + 1), -1)
    cage_of = np.zeros(size * size, np.uint16)
    for index, cage in enumerate(model.cages):
        for quantity, total, held in forms[index] or ():
            multiplies = quantity is Quantity.PRODUCT
            table = products if multiplies else sums
            table[index, held or 0] = fingerprint(total) if multiplies else total
        cage_of[list(cage.cells)] = index

    houses = [cells for cells in model.houses if len(cells) == size][:_MOST_HOUSES]
    pairs: list[list[int]] = [[] for _ in range(size * size)]
    for number, cells in enumerate(houses):
        for cell in cells:
            pairs[cell].append(number * (size + 1))
    rows, columns, *others = zip_longest(*pairs, fillvalue=0)
    return Problem(
        size=size,
        digits=_indices(range(1, size + 1)),
        houses=_indices(houses),
        cage_of=cage_of,
        starts=_indices([0, *accumulate(len(cage.cells) for cage in model.cages)]),
        cells=_indices([cell for cage in model.cages for cell in cage.cells]),
        row_pairs=_indices(rows),
        column_pairs=_indices(columns),
        other_pairs=_indices(others).reshape(-1, size * size),
        method=_indices([_method(options) for options in forms]),
        making_up=_making_up(size),
        fingerprint=np.array([0, *map(fingerprint, range(1, size + 1))], np.int64),
        sums=sums,
        products=products,
    )


def _making_up(size: int) -> Indices:
    old, new, digit = np.ogrid[: size + 1, : size + 1, : size + 1]
    quotient, remainder = np.divmod(digit * old, np.maximum(new, 1))
    table = np.stack([digit + old - new, quotient * (remainder == 0)])
    return _indices(table * ((table > 0) & (table <= size)))


def _method(forms: list[LinearForm] | None) -> int:
    if forms is None:
        return FREE
    if len(forms) != 1 or forms[0].held:
        return BY_TRIAL
    return BY_PRODUCT if forms[0].quantity is Quantity.PRODUCT else BY_SUM


def _indices(numbers: ArrayLike) -> Indices:
    return np.array(numbers, np.uint16)


def state_of(problem: Problem, digits: list[int]) -> State:
    """The position with these digits, by cell number, and every weight at 1."""
    size, placed = problem.size, _indices(digits)
    pair_count, cells = len(problem.houses) * (size + 1), problem.houses.ravel()
    pairs = np.repeat(np.arange(0, pair_count, size + 1), size) + placed[cells]
    occurrences = _indices(np.bincount(pairs, minlength=pair_count))
    absent = np.flatnonzero((occurrences == 0) & (np.arange(pair_count) % (size + 1) > 0))
    holders, missing, slots = np.zeros((3, pair_count), np.uint16)
    np.bitwise_xor.at(holders, pairs, cells)
    missing[: len(absent)] = absent
    slots[absent] = np.arange(len(absent))
    weights, baselines = np.ones((2, pair_count), np.float32)
    surplus = np.bincount(placed, minlength=size + 1).astype(np.int64)
    surplus[1:] -= size
    tally = np.zeros(ROUNDS + 1, np.int64)
    tally[MISSING] = len(absent)
    tally[SHORTAGE] = -surplus[surplus < 0].sum()
    tally[TOTAL_ERROR] = surplus @ np.arange(size + 1)
    tally[ANCHOR_DISTANCE] = 2 * pair_count  # farther than any position
    anchor = placed.copy()
    return State(
        placed, occurrences, holders, weights, baselines, missing, slots, surplus, anchor, tally
    )
