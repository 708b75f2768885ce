"""A puzzle and the search's position, as the arrays that the compiled code works on.

Cells are numbered row * size + column, and lines rows first. A *pair* is a line and a digit,
numbered line * (size + 1) + digit.
"""

from itertools import accumulate
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kenken_cp.model.forms import exponent, primes_up_to
from kenken_cp.model.model import Model
from kenken_cp.operators import LinearForm, Quantity

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

# How a cage finds the digit that makes up for a change in another of its cells.
BY_SUM, BY_PRODUCT, BY_TRIAL = range(3)


class Cages(NamedTuple):
    size: int
    cage_of: Integers
    # Cage k has the cells cells[starts[k]:starts[k + 1]].
    starts: Integers
    cells: Integers
    # The same for the cage-mates of cell i in its row (list 2i) and in its column (list 2i + 1).
    mate_starts: Integers
    mates: Integers
    row_pairs: Integers
    column_pairs: Integers
    method: Integers
    # Adding these stands in for multiplying digits, which would overflow.
    fingerprint: Integers
    # [cage, largest digit]: the sum, or the fingerprint, that meets the clue; -1 if none.
    # Column 0 is for forms that hold whatever the largest digit.
    sums: Integers
    products: Integers
    # [product, digit]: their quotient if it is a digit, else 0.
    quotient: NDArray[np.int16]


class State(NamedTuple):
    digits: Integers
    occurrences: Integers
    weights: Floats
    baselines: Floats
    # The pairs that do not occur are missing[:tally[MISSING]]; slots says where each is in that.
    missing: Integers
    slots: Integers
    # The digits of the best recent position. Any that lacks at most tally[ANCHOR_MISSING] pairs
    # replaces it. The search has gone back tally[RETURNS] times, and left at tally[ANCHOR_STEP].
    anchor: Integers
    tally: Integers


MISSING, STEPS, MINIMA, ANCHOR_MISSING, ANCHOR_STEP, RETURNS = range(6)


def cages_of(model: Model, forms: list[list[LinearForm]]) -> Cages:
    size = model.size
    rng = Random(0)
    # Small enough that the sum over any cage fits in 63 bits, large enough never to collide.
    keys = {prime: rng.getrandbits(48) for prime in primes_up_to(size)}

    def fingerprint(number: int) -> int:
        return sum(key * exponent(prime, number) for prime, key in keys.items())

    sums, products = np.full((2, len(model.cages), size + 1), -1)
    cage_of = np.zeros(size * size, np.int64)
    mates: list[list[int]] = [[] for _ in range(2 * size * size)]
    for index, cage in enumerate(model.cages):
        for quantity, total, held in forms[index]:
            multiplies = quantity is Quantity.PRODUCT
            table = products if multiplies else sums
            table[index, held or 0] = fingerprint(total) if multiplies else total
        in_line: dict[tuple[int, int], list[int]] = {}
        for row, column in cage.cage.cells:
            cage_of[row * size + column] = index
            for direction, line in enumerate((row, column)):
                in_line.setdefault((direction, line), []).append(row * size + column)
        for (direction, _), cells in in_line.items():
            for cell in cells:
                mates[2 * cell + direction] = [mate for mate in cells if mate != cell]

    numbers = np.arange(size * size)
    exact = np.arange(size * size + 1)[:, None] / np.maximum(np.arange(size + 1), 1)
    return Cages(
        size=size,
        cage_of=cage_of,
        starts=_array([0, *accumulate(len(cage.cells) for cage in model.cages)]),
        cells=_array([cell for cage in model.cages for cell in cage.cells]),
        mate_starts=_array([0, *accumulate(map(len, mates))]),
        mates=_array([mate for group in mates for mate in group]),
        row_pairs=numbers // size * (size + 1),
        column_pairs=(size + numbers % size) * (size + 1),
        method=_array([_method(options) for options in forms]),
        fingerprint=_array([0, *map(fingerprint, range(1, size + 1))]),
        sums=sums,
        products=products,
        quotient=np.where((exact % 1 == 0) & (exact <= size), exact, 0).astype(np.int16),
    )


def _method(forms: list[LinearForm]) -> int:
    if len(forms) != 1 or forms[0].held:
        return BY_TRIAL
    return BY_PRODUCT if forms[0].quantity is Quantity.PRODUCT else BY_SUM


def _array(numbers: list[int]) -> Integers:
    return np.array(numbers, np.int64)


def state_of(cages: Cages, digits: list[int]) -> State:
    """The position with these digits, by cell number, and every weight at 1."""
    pair_count = 2 * cages.size * (cages.size + 1)
    placed = _array(digits)
    pairs = np.concatenate([cages.row_pairs + placed, cages.column_pairs + placed])
    occurrences = np.bincount(pairs, minlength=pair_count).astype(np.int64)
    absent = np.flatnonzero((occurrences == 0) & (np.arange(pair_count) % (cages.size + 1) > 0))
    missing, slots = np.zeros((2, pair_count), np.int64)
    missing[: len(absent)] = absent
    slots[absent] = np.arange(len(absent))
    weights, baselines = np.ones((2, pair_count))
    tally = np.zeros(RETURNS + 1, np.int64)
    tally[[MISSING, ANCHOR_MISSING]] = len(absent)
    return State(placed, occurrences, weights, baselines, missing, slots, placed.copy(), tally)
