"""The weighted local search itself, compiled by numba.

Every cage meets its clue at all times, and digits may repeat in a house. The cost is the total
weight of the digits missing from their houses, and a little for digits that the whole grid is short
of. The missing digits take turns: each makes a move that lowers the cost, or else gains weight.
The weights drive the search away from good positions as well as out of dead ends, so it remembers
its best position, the *anchor*, and goes back there now and then.
"""

import numpy as np

from kenken_cp.runtime.compiling import inlined
from kenken_cp.solving.backends.local.moves import LEAST_GAIN, best_move, write
from kenken_cp.solving.backends.local.state import (
    ANCHOR_DISTANCE,
    ANCHOR_STEP,
    FAILURES,
    MISSING,
    RETURNS,
    ROUNDS,
    SHORTAGE,
    STEPS,
    TOTAL_ERROR,
    Problem,
    State,
)

# All measured on generated puzzles of sizes 20 to 30. The ratio of push to decay acts as a
# temperature, and is the one that matters.
_PUSH = 2.3
_DECAY = 0.2
_BASELINE_RATE = 0.05
_STEPS_PER_CELL_BEFORE_RETURN = 50
_RETURNS_BEFORE_MOVING_ON = 5


def search(problem: Problem, state: State, seed: int, steps: int) -> bool:
    """Step until no digit is missing (True), or for this many steps."""
    np.random.seed(seed)  # numba's own generator, which is separate for each thread
    if len(problem.other_pairs):
        return take_steps(problem, state, steps)
    # A second copy, from which the compiler drops the innermost loops over other houses.
    return take_steps(problem, state, steps)


@inlined
def take_steps(problem: Problem, state: State, steps: int) -> bool:
    tally, slot = state.tally, 0
    for _ in range(steps):
        if not tally[MISSING]:
            break
        tally[STEPS] += 1
        slot = (slot if 0 < slot <= tally[MISSING] else tally[MISSING]) - 1
        pair = state.missing[slot]
        house, digit = pair // (problem.size + 1), problem.digits[pair % (problem.size + 1) - 1]
        gain, cell, mate, new = best_move(problem, state, house, digit)
        if gain > LEAST_GAIN:
            write(problem, state, cell, digit)
            write(problem, state, mate, new)
            anchor_if_best(state)
            continue
        # The fewer are missing, the harder each must be pushed to get anything moving.
        state.weights[pair] += _PUSH / tally[MISSING] * (0.5 + np.random.random())
        tally[FAILURES] += 1
        if tally[FAILURES] >= tally[MISSING]:
            tally[FAILURES] = 0
            decay_weights(state)
            if tally[STEPS] - tally[ANCHOR_STEP] > _STEPS_PER_CELL_BEFORE_RETURN * problem.size**2:
                return_to_anchor(problem, state)
    return bool(tally[MISSING] == 0)


@inlined
def anchor_if_best(state: State) -> None:
    tally = state.tally
    distance = tally[MISSING] + tally[SHORTAGE] + 2 * (tally[TOTAL_ERROR] != 0)
    if distance <= tally[ANCHOR_DISTANCE]:
        if distance < tally[ANCHOR_DISTANCE]:
            tally[RETURNS] = 0
        tally[ANCHOR_DISTANCE], tally[ANCHOR_STEP] = distance, tally[STEPS]
        for cell in range(len(state.digits)):
            state.anchor[cell] = state.digits[cell]


@inlined
def return_to_anchor(problem: Problem, state: State) -> None:
    """The weights are kept, so the search leaves the anchor by another way each time."""
    tally = state.tally
    for cell in range(len(state.digits)):
        write(problem, state, cell, state.anchor[cell])
    tally[ANCHOR_STEP] = tally[STEPS]
    tally[RETURNS] += 1
    if tally[RETURNS] > _RETURNS_BEFORE_MOVING_ON:
        # This anchor leads nowhere: let a slightly worse position take its place.
        tally[ANCHOR_DISTANCE] += 2
        tally[RETURNS] = 0


@inlined
def decay_weights(state: State) -> None:
    """Let every weight sink back towards its baseline."""
    weights, baselines = state.weights, state.baselines
    for pair in range(len(weights)):
        weights[pair] += np.float32(_DECAY) * (baselines[pair] - weights[pair])
    state.tally[ROUNDS] += 1
    if state.tally[ROUNDS] % 32 == 0:
        # The baselines are the long memory: which digits are hard to place in which houses.
        total = 0.0
        for pair in range(len(weights)):
            lasting = weights[pair] - baselines[pair] - 0.05 * (baselines[pair] - 1)
            baselines[pair] += _BASELINE_RATE * lasting
            total += baselines[pair]
        scale = len(weights) / total
        for pair in range(len(weights)):
            baselines[pair] *= scale
