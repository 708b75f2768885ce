"""Finding and making the local search's moves, compiled by numba.

A move writes a missing digit into a cell, and changes one more cell of that cage, its *mate*, so
that the clue still holds. Its *gain* is how much the cost falls.
"""

from typing import cast

import numpy as np

from kenken_cp.runtime.compiling import inlined
from kenken_cp.solving.backends.local.state import (
    BY_TRIAL,
    FREE,
    MISSING,
    SHORTAGE,
    TOTAL_ERROR,
    Problem,
    State,
)

# (gain, cell, mate, the mate's new digit)
Move = tuple[float, int, int, int]

LEAST_GAIN = 1e-4
_NO_MOVE = cast(Move, (LEAST_GAIN, *np.zeros(3, np.uint16)))
_SHORTAGE_COST = 0.4
# Moves in sums cannot change the grid's total, and moves in products are few. So a wrong total is
# far from a solution however few digits are missing, and a right one is worth keeping.
_WRONG_TOTAL_COST = 0.5
# Those two costs seldom fall by more than this, so they are not worked out for a poor move.
_MOST_GAIN_IN_GRID = 0.7
# Looked up, since a comparison becomes a branch that the processor cannot predict.
_IS_ZERO, _IS_ONE = np.eye(2, 256, dtype=np.float32)


@inlined
def best_move(problem: Problem, state: State, house: int, digit: int) -> Move:
    """The best way to write `digit` in `house`. Its gain is LEAST_GAIN if there is no good one."""
    best = _NO_MOVE
    crossings = problem.column_pairs if house < problem.size else problem.row_pairs
    for cell in problem.houses[house]:
        gain = gain_in_houses(problem, state, cell, digit)
        if gain >= best[0] / 2:
            best = best_in_cage(problem, state, cell, digit, gain, best)
            continue
        # A swap within the crossing house leaves that house's digits as they were, so it can gain
        # even though each of its two changes alone would lose.
        pair = crossings[cell] + digit
        mate, old = state.holders[pair], state.digits[cell]
        if state.occurrences[pair] == 1 and problem.cage_of[mate] == problem.cage_of[cell]:
            recount_houses(problem, state, cell, old, digit)
            gain += gain_in_houses(problem, state, mate, old)
            recount_houses(problem, state, cell, digit, old)
            if gain > best[0]:
                best = (gain, cell, mate, old)
    return best


@inlined
def best_in_cage(
    problem: Problem, state: State, cell: int, digit: int, gain: float, best: Move
) -> Move:
    """Improve on `best` with a move that writes `digit` in `cell`, which alone gains `gain`."""
    cage, old = problem.cage_of[cell], state.digits[cell]
    method = problem.method[cage]
    mates = problem.cells[problem.starts[cage] : problem.starts[cage + 1]]
    if method == FREE:
        gain += gain_in_grid(state, old, digit, digit, digit)
        return (gain, cell, cell, digit) if gain > best[0] else best
    recount_houses(problem, state, cell, old, digit)
    if method == BY_TRIAL:
        for mate in mates:
            for new in problem.digits:
                move = better_move(problem, state, cell, digit, gain, mate, new, best)
                if move[0] > best[0] and meets_clue(problem, state, cell, digit, mate, new):
                    best = move
    else:
        making_up = problem.making_up[method, old, digit]
        for mate in mates:
            new = making_up[state.digits[mate]]
            if new:
                best = better_move(problem, state, cell, digit, gain, mate, new, best)
    recount_houses(problem, state, cell, digit, old)
    return best


@inlined
def better_move(
    problem: Problem,
    state: State,
    cell: int,
    digit: int,
    gain: float,
    mate: int,
    new: int,
    best: Move,
) -> Move:
    """`best`, or the move that writes `digit` in `cell` and `new` in `mate`.

    The houses must count the cell's change already, which alone gains `gain` in them.
    """
    if new != state.digits[mate]:
        gain += gain_in_houses(problem, state, mate, new)
    if gain + _MOST_GAIN_IN_GRID < best[0] or mate == cell:
        return best
    gain += gain_in_grid(state, state.digits[cell], digit, state.digits[mate], new)
    return (gain, cell, mate, new) if gain > best[0] else best


@inlined
def meets_clue(problem: Problem, state: State, cell: int, digit: int, mate: int, new: int) -> bool:
    cage = problem.cage_of[cell]
    total = product = largest = 0
    for at in problem.cells[problem.starts[cage] : problem.starts[cage + 1]]:
        held = digit if at == cell else new if at == mate else state.digits[at]
        total += held
        product += problem.fingerprint[held]
        largest = max(largest, held)
    return bool(
        total == problem.sums[cage, 0]
        or total == problem.sums[cage, largest]
        or product == problem.products[cage, 0]
        or product == problem.products[cage, largest]
    )


@inlined
def gain_in_houses(problem: Problem, state: State, cell: int, digit: int) -> float:
    """How much the houses' cost falls if `cell` changes to `digit`, which it does not hold."""
    row, column, old = problem.row_pairs[cell], problem.column_pairs[cell], state.digits[cell]
    weights, occurrences = state.weights, state.occurrences
    gain = float(
        weights[row + digit] * _IS_ZERO[occurrences[row + digit]]
        + weights[column + digit] * _IS_ZERO[occurrences[column + digit]]
        - weights[row + old] * _IS_ONE[occurrences[row + old]]
        - weights[column + old] * _IS_ONE[occurrences[column + old]]
    )
    for which in range(len(problem.other_pairs)):
        other = problem.other_pairs[which, cell]
        if other:
            gain += weights[other + digit] * _IS_ZERO[occurrences[other + digit]]
            gain -= weights[other + old] * _IS_ONE[occurrences[other + old]]
    return gain


@inlined
def gain_in_grid(state: State, old: int, digit: int, mate_old: int, new: int) -> float:
    before = cost_of_grid(state)
    recount_grid(state, old, digit)
    recount_grid(state, mate_old, new)
    after = cost_of_grid(state)
    recount_grid(state, new, mate_old)
    recount_grid(state, digit, old)
    return before - after


@inlined
def cost_of_grid(state: State) -> float:
    tally = state.tally
    return float(_SHORTAGE_COST * tally[SHORTAGE] + _WRONG_TOTAL_COST * (tally[TOTAL_ERROR] != 0))


@inlined
def recount_houses(problem: Problem, state: State, cell: int, old: int, digit: int) -> None:
    for house in (problem.row_pairs[cell], problem.column_pairs[cell]):
        state.occurrences[house + old] -= 1
        state.occurrences[house + digit] += 1
    for which in range(len(problem.other_pairs)):
        other = problem.other_pairs[which, cell]
        if other:
            state.occurrences[other + old] -= 1
            state.occurrences[other + digit] += 1


@inlined
def recount_grid(state: State, old: int, digit: int) -> None:
    state.surplus[old] -= 1
    state.tally[SHORTAGE] += state.surplus[old] < 0
    state.tally[SHORTAGE] -= state.surplus[digit] < 0
    state.surplus[digit] += 1
    state.tally[TOTAL_ERROR] += np.int64(digit) - np.int64(old)


@inlined
def write(problem: Problem, state: State, cell: int, digit: int) -> None:
    old, state.digits[cell] = state.digits[cell], digit
    if digit == old:
        return
    recount_grid(state, old, digit)
    recount_houses(problem, state, cell, old, digit)
    for house in (problem.row_pairs[cell], problem.column_pairs[cell]):
        note_missing(state, cell, house + old, house + digit)
    for which in range(len(problem.other_pairs)):
        other = problem.other_pairs[which, cell]
        if other:
            note_missing(state, cell, other + old, other + digit)


@inlined
def note_missing(state: State, cell: int, lost: int, gained: int) -> None:
    """A cell has left one pair for another, and the occurrences say so already."""
    state.holders[lost] ^= cell
    state.holders[gained] ^= cell
    if state.occurrences[lost] == 0:
        state.slots[lost] = state.tally[MISSING]
        state.missing[state.tally[MISSING]] = lost
        state.tally[MISSING] += 1
    if state.occurrences[gained] == 1:
        state.tally[MISSING] -= 1
        moved, slot = state.missing[state.tally[MISSING]], state.slots[gained]
        state.missing[slot] = moved
        state.slots[moved] = slot
