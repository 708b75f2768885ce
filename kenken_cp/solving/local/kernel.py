"""The weighted local search itself, compiled by numba.

Every cage meets its clue at all times, and digits may repeat in a line. The cost is the total
weight of the digits missing from their lines. A move writes a missing digit into a cell, and
changes one more cell of that cage so that the clue still holds. Where no move lowers the cost, the
missing digits gain weight until one does. The weights drive the search away from good positions
as well as out of dead ends, so it remembers its best position and goes back there now and then.
"""

import numpy as np

from kenken_cp.runtime.compiling import inlined
from kenken_cp.solving.local.state import (
    ANCHOR_MISSING,
    ANCHOR_STEP,
    BY_PRODUCT,
    BY_SUM,
    MINIMA,
    MISSING,
    RETURNS,
    STEPS,
    Cages,
    State,
)

# A move is (gain, cell, digit, other cell, its digit).
Move = tuple[float, int, int, int, int]

_LEAST_GAIN = 1e-4
# These and the rates in raise_weights were measured on generated puzzles of sizes 20 to 30.
_STEPS_BEFORE_RETURN = 5000
_RETURNS_BEFORE_MOVING_ON = 10


def search(cages: Cages, state: State, seed: int, effort: int) -> bool:
    """Step until no digit is missing (True), or until about `effort` cells have been looked at."""
    np.random.seed(seed)  # numba's own generator, which is separate for each thread
    while state.tally[MISSING] and effort > 0:
        effort -= state.tally[MISSING] * cages.size
        state.tally[STEPS] += 1
        _, cell, digit, other, other_digit = next_move(cages, state)
        if cell < 0:
            stay_near_anchor(cages, state)
            raise_weights(state)
        else:
            write(cages, state, cell, digit)
            write(cages, state, other, other_digit)
    return bool(state.tally[MISSING] == 0)


@inlined
def next_move(cages: Cages, state: State) -> Move:
    """The best move for the first missing digit that has a good one, starting with the newest."""
    size = cages.size
    best = (_LEAST_GAIN, -1, 0, -1, 0)
    for slot in range(state.tally[MISSING] - 1, -1, -1):
        line, digit = divmod(state.missing[slot], size + 1)
        is_row = line < size
        first, stride = (line * size, 1) if is_row else (line - size, size)
        for cell in range(first, first + size * stride, stride):
            gain = gain_of(cages, state, cell, digit)
            if gain >= best[0] / 2:
                best = best_in_cage(cages, state, cell, digit, gain, best)
                continue
            # A swap along the crossing line looks poor by halves, so it is tried apart.
            crossing = 2 * cell + is_row
            for index in range(cages.mate_starts[crossing], cages.mate_starts[crossing + 1]):
                mate = cages.mates[index]
                if state.digits[mate] == digit:
                    total = gain + gain_after(cages, state, cell, digit, mate, state.digits[cell])
                    if total > best[0]:
                        best = (total, cell, digit, mate, state.digits[cell])
        if best[1] >= 0:
            break
    return best


@inlined
def best_in_cage(
    cages: Cages, state: State, cell: int, digit: int, gain: float, best: Move
) -> Move:
    """Improve on `best` with a move that writes `digit` in `cell`, which alone gains `gain`."""
    cage, old = cages.cage_of[cell], state.digits[cell]
    method = cages.method[cage]
    for index in range(cages.starts[cage], cages.starts[cage + 1]):
        other = cages.cells[index]
        if other == cell:
            continue
        if method == BY_SUM:
            lowest = highest = state.digits[other] + old - digit
        elif method == BY_PRODUCT:
            lowest = highest = cages.quotient[state.digits[other] * old, digit]
        else:
            lowest, highest = 1, cages.size
        for other_digit in range(max(lowest, 1), min(highest, cages.size) + 1):
            total = gain + gain_after(cages, state, cell, digit, other, other_digit)
            if total > best[0] and (
                lowest == highest or meets_clue(cages, state, cell, digit, other, other_digit)
            ):
                best = (total, cell, digit, other, other_digit)
    return best


@inlined
def meets_clue(
    cages: Cages, state: State, cell: int, digit: int, other: int, other_digit: int
) -> bool:
    cage = cages.cage_of[cell]
    total = product = largest = 0
    for index in range(cages.starts[cage], cages.starts[cage + 1]):
        at = cages.cells[index]
        held = digit if at == cell else other_digit if at == other else state.digits[at]
        total += held
        product += cages.fingerprint[held]
        largest = max(largest, held)
    return bool(
        total == cages.sums[cage, 0]
        or total == cages.sums[cage, largest]
        or product == cages.products[cage, 0]
        or product == cages.products[cage, largest]
    )


@inlined
def gain_of(cages: Cages, state: State, cell: int, digit: int) -> float:
    """How much the cost falls if `cell` changes to `digit`, which it does not hold."""
    old, gain = state.digits[cell], 0.0
    for line in (cages.row_pairs[cell], cages.column_pairs[cell]):
        gain += state.weights[line + digit] * (state.occurrences[line + digit] == 0)
        gain -= state.weights[line + old] * (state.occurrences[line + old] == 1)
    return gain


@inlined
def gain_after(
    cages: Cages, state: State, cell: int, digit: int, other: int, other_digit: int
) -> float:
    """The gain of changing `other`, once `cell` has changed to `digit`."""
    old, other_old, gain = state.digits[cell], state.digits[other], 0.0
    if other_digit == other_old:
        return gain
    for pairs in (cages.row_pairs, cages.column_pairs):
        line = pairs[other]
        arriving = state.occurrences[line + other_digit]
        leaving = state.occurrences[line + other_old]
        if line == pairs[cell]:
            arriving += (other_digit == digit) - (other_digit == old)
            leaving += (other_old == digit) - (other_old == old)
        gain += state.weights[line + other_digit] * (arriving == 0)
        gain -= state.weights[line + other_old] * (leaving == 1)
    return gain


@inlined
def write(cages: Cages, state: State, cell: int, digit: int) -> None:
    old, state.digits[cell] = state.digits[cell], digit
    for line in (cages.row_pairs[cell], cages.column_pairs[cell]):
        state.occurrences[line + old] -= 1
        if state.occurrences[line + old] == 0:
            state.slots[line + old] = state.tally[MISSING]
            state.missing[state.tally[MISSING]] = line + old
            state.tally[MISSING] += 1
        state.occurrences[line + digit] += 1
        if state.occurrences[line + digit] == 1:
            state.tally[MISSING] -= 1
            moved, slot = state.missing[state.tally[MISSING]], state.slots[line + digit]
            state.missing[slot] = moved
            state.slots[moved] = slot


@inlined
def stay_near_anchor(cages: Cages, state: State) -> None:
    """Anchor here if no position was better, or go back to the anchor after too long away.

    The weights are kept, so the search leaves the anchor by another way each time.
    """
    tally = state.tally
    if tally[MISSING] <= tally[ANCHOR_MISSING]:
        if tally[MISSING] < tally[ANCHOR_MISSING]:
            tally[RETURNS] = 0
        tally[ANCHOR_MISSING], tally[ANCHOR_STEP] = tally[MISSING], tally[STEPS]
        for cell in range(len(state.digits)):
            state.anchor[cell] = state.digits[cell]
    elif tally[STEPS] - tally[ANCHOR_STEP] > _STEPS_BEFORE_RETURN:
        for cell in range(len(state.digits)):
            if state.digits[cell] != state.anchor[cell]:
                write(cages, state, cell, state.anchor[cell])
        tally[ANCHOR_STEP] = tally[STEPS]
        tally[RETURNS] += 1
        if tally[RETURNS] > _RETURNS_BEFORE_MOVING_ON:
            # This anchor leads nowhere: let a slightly worse position take its place.
            tally[ANCHOR_MISSING] += 2
            tally[RETURNS] = 0


@inlined
def raise_weights(state: State) -> None:
    """Weigh the missing digits more, and let every weight sink back towards its baseline."""
    weights, baselines = state.weights, state.baselines
    # The fewer are missing, the harder each must be pushed to get anything moving.
    push = 0.095 * (8 / state.tally[MISSING]) ** 1.2
    for slot in range(state.tally[MISSING]):
        weights[state.missing[slot]] += push * (0.5 + np.random.random())
    for pair in range(len(weights)):
        weights[pair] += 0.05 * (baselines[pair] - weights[pair])
    state.tally[MINIMA] += 1
    if state.tally[MINIMA] % 32 == 0:
        # The baselines are the long memory: which digits are hard to place in which lines.
        total = 0.0
        for pair in range(len(weights)):
            lasting = weights[pair] - baselines[pair] - 0.05 * (baselines[pair] - 1)
            baselines[pair] += 0.0064 * lasting
            total += baselines[pair]
        for pair in range(len(weights)):
            baselines[pair] *= len(weights) / total
