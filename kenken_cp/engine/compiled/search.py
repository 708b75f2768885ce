"""The kernel that propagates and searches.

It looks at the cages in the pure engine's order, so the same cage meets each dead end, the search
branches alike, and no result depends on which engine ran.
"""

from kenken_cp.engine.compiled.arrays import (
    CHANGED,
    CLAIMS,
    CONFLICTS,
    DEAD_END,
    DECISIONS,
    DEPTH,
    DUE,
    EFFORT_LEFT,
    FAILED_CAGE,
    FAILURES,
    KEPT,
    MUST_GO_BACK,
    ONCE,
    OUT_OF_CONFLICTS,
    PAUSED,
    SETTLED,
    SOLUTIONS,
    STALE,
    Cages,
    Integers,
    Work,
)
from kenken_cp.engine.compiled.bits import bit_count
from kenken_cp.engine.compiled.narrowing import is_open, narrow
from kenken_cp.runtime.compiling import inlined

PROPAGATE, PROPAGATE_UNMARKED, SEARCH, COUNT = range(4)


def run(cages: Cages, work: Work, task: int, pending: Integers, most_conflicts: int) -> int:
    """Go on with a task until it is SETTLED: propagated or, in a search, at a solution.

    After PAUSED, or a solution, another call takes it further. A search keeps each branch that it
    has yet to take as a row of `pending`: the masks, and then the cell that it branched on. A COUNT
    is a search that does not stop at a solution.
    """
    counts = work.counts
    while True:
        if counts[MUST_GO_BACK]:
            if not counts[DEPTH]:
                return DEAD_END
            _take_pending_branch(cages, work, pending)
        outcome = _propagate(cages, work, task == PROPAGATE_UNMARKED)
        if task < SEARCH or outcome == PAUSED:
            return outcome
        if outcome == DEAD_END:
            counts[MUST_GO_BACK] = True
            counts[CONFLICTS] += 1
            if counts[FAILED_CAGE] >= 0:
                work.cages[FAILURES, counts[FAILED_CAGE]] += 1
            if counts[CONFLICTS] > most_conflicts and counts[DEPTH]:
                return OUT_OF_CONFLICTS
        elif not _branch(cages, work, pending):
            counts[MUST_GO_BACK] = True
            counts[SOLUTIONS] += 1
            if task == SEARCH:
                return SETTLED


@inlined
def _branch(cages: Cages, work: Work, pending: Integers) -> bool:
    """Try the lowest digit of a cell in the cage with the fewest candidates per failure."""
    chosen, best_score = -1, 0.0
    for cage in range(len(cages.clues)):
        spare, first_open = 0, -1
        for slot in range(cages.starts[cage + 1] - 1, cages.starts[cage] - 1, -1):
            if is_open(work.masks[cages.cells[slot]]):
                first_open = cages.cells[slot]
                spare += bit_count(work.masks[first_open]) - 1
        if spare and (chosen < 0 or spare / work.cages[FAILURES, cage] < best_score):
            chosen, best_score = first_open, spare / work.cages[FAILURES, cage]
    if chosen < 0:
        return False
    depth, mask = work.counts[DEPTH], work.masks[chosen]
    for cell in range(len(work.masks)):
        pending[depth, cell] = work.masks[cell]
    pending[depth, chosen] = mask & (mask - 1)
    pending[depth, -1] = chosen
    work.counts[DEPTH] += 1
    work.counts[DECISIONS] += 1
    _restrict(cages, work, chosen, mask & -mask)
    return True


@inlined
def _take_pending_branch(cages: Cages, work: Work, pending: Integers) -> None:
    work.counts[MUST_GO_BACK] = False
    work.counts[DEPTH] -= 1
    depth = work.counts[DEPTH]
    for cell in range(len(work.masks)):
        work.masks[cell] = pending[depth, cell]
    branched = cages.cage_of[pending[depth, -1]]
    for cage in range(len(cages.clues)):
        work.cages[CHANGED, cage] = work.cages[STALE, cage] = cage == branched


@inlined
def _restrict(cages: Cages, work: Work, cell: int, allowed: int) -> None:
    if work.masks[cell] & ~allowed:
        work.masks[cell] &= allowed
        work.cages[CHANGED, cages.cage_of[cell]] = work.cages[STALE, cages.cage_of[cell]] = True


@inlined
def _propagate(cages: Cages, work: Work, is_unmarked: bool) -> int:
    flags = work.cages
    while work.counts[EFFORT_LEFT] > 0:
        work.counts[EFFORT_LEFT] -= len(work.masks)
        is_any_due = False
        for cage in range(len(cages.clues)):
            flags[DUE, cage], flags[CHANGED, cage] = flags[CHANGED, cage], False
            is_any_due |= flags[DUE, cage] != 0
        if not is_any_due:
            return SETTLED
        for cage in range(len(cages.clues)):
            if flags[DUE, cage] and flags[STALE, cage]:
                if not narrow(cages, work, cage):
                    work.counts[FAILED_CAGE] = cage
                    return DEAD_END
                if is_unmarked:
                    _apply_unmarked(cages, work, cage)
                else:
                    _apply(cages, work, cage)
        if not _place_hidden_singles(cages, work):
            work.counts[FAILED_CAGE] = -1
            return DEAD_END
    return PAUSED


@inlined
def _apply(cages: Cages, work: Work, cage: int) -> None:
    """Narrow the cage's cells, and take what it claims from the rest of its lines."""
    first = cages.starts[cage]
    for position in range(cages.starts[cage + 1] - first):
        _restrict(cages, work, cages.cells[first + position], work.scratch[KEPT, position])
        for direction in range(2):
            claimed = work.scratch[CLAIMS, 2 * position + direction]
            if claimed:
                start, stride = _line(cages, cages.lines[first + position, direction])
                for step in range(cages.size):
                    cell = start + step * stride
                    if work.masks[cell] & claimed and cages.cage_of[cell] != cage:
                        _restrict(cages, work, cell, ~claimed)
    work.cages[STALE, cage] = False


@inlined
def _apply_unmarked(cages: Cages, work: Work, cage: int) -> None:
    """Keep in the cage's empty cells the digits that any can hold, and spread its placed ones."""
    first, used = cages.starts[cage], 0
    for slot in range(first, cages.starts[cage + 1]):
        if is_open(work.masks[cages.cells[slot]]):
            used |= work.scratch[KEPT, slot - first]
    work.cages[STALE, cage] = False
    for slot in range(first, cages.starts[cage + 1]):
        if is_open(work.masks[cages.cells[slot]]):
            _restrict(cages, work, cages.cells[slot], used)
    for slot in range(first, cages.starts[cage + 1]):
        cell = cages.cells[slot]
        if not is_open(work.masks[cell]):
            for direction in range(2):
                start, stride = _line(cages, cages.lines[slot, direction])
                for step in range(cages.size):
                    if start + step * stride != cell:
                        _restrict(cages, work, start + step * stride, ~work.masks[cell])


@inlined
def _line(cages: Cages, line: int) -> tuple[int, int]:
    """Its first cell, and the step to the next."""
    return (line * cages.size, 1) if line < cages.size else (line - cages.size, cages.size)


@inlined
def _place_hidden_singles(cages: Cages, work: Work) -> bool:
    """False if some digit has no place in some line."""
    size, scratch = cages.size, work.scratch
    for line in range(2 * size):
        start, stride = _line(cages, line)
        once = twice = 0
        for step in range(size):
            twice |= once & work.masks[start + step * stride]
            once |= work.masks[start + step * stride]
        if once != cages.every_digit:
            return False
        scratch[ONCE, line] = once & ~twice
    for row in range(size):
        for column in range(size):
            cell = row * size + column
            hidden = work.masks[cell] & (scratch[ONCE, row] | scratch[ONCE, size + column])
            if hidden:
                _restrict(cages, work, cell, hidden)
    return True
