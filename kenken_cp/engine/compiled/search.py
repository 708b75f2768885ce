"""The kernel that propagates and searches.

It looks at the cages in the pure engine's order, so the same cage meets each dead end, the search
branches alike, and no result depends on which engine ran.
"""

from kenken_cp.engine.compiled.arrays import (
    CHANGED,
    CLAIMS,
    CONFLICTS,
    DECISIONS,
    DEPTH,
    DUE,
    EFFORT_LEFT,
    FAILED_CAGE,
    FAILURES,
    HOUSE,
    IS_SPREAD,
    KEPT,
    MUST_GO_BACK,
    ONCE,
    OWNER,
    SOLUTIONS,
    STALE,
    Indices,
    Integers,
    Problem,
    Work,
)
from kenken_cp.engine.compiled.bits import bit_count
from kenken_cp.engine.compiled.narrowing import is_open, narrow, noted_in_houses
from kenken_cp.runtime.compiling import inlined

PROPAGATE, PROPAGATE_UNMARKED, SEARCH, COUNT = range(4)
# How `run` returns.
SETTLED, DEAD_END, PAUSED, OUT_OF_CONFLICTS = range(4)


def start_work(problem: Problem, work: Work, changed: Indices) -> None:
    """Start afresh, on masks of which only these cells are yet to be propagated."""
    work.counts[:] = 0
    for cage in range(len(problem.clues)):
        work.cages[CHANGED, cage] = work.cages[STALE, cage] = False
        work.cages[FAILURES, cage] = 1
    for cell in range(len(work.masks)):
        work.scratch[OWNER, cell], work.scratch[IS_SPREAD, cell] = -1, False
    for cell in changed:
        _note_change(problem, work, cell)


def run(problem: Problem, work: Work, task: int, pending: Integers, most_conflicts: int) -> int:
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
            _take_pending_branch(problem, work, pending)
        outcome = _propagate(problem, work, task == PROPAGATE_UNMARKED)
        if task < SEARCH or outcome == PAUSED:
            return outcome
        if outcome == DEAD_END:
            counts[MUST_GO_BACK] = True
            counts[CONFLICTS] += 1
            if counts[FAILED_CAGE] >= 0:
                work.cages[FAILURES, counts[FAILED_CAGE]] += 1
            if counts[CONFLICTS] > most_conflicts and counts[DEPTH]:
                return OUT_OF_CONFLICTS
        elif not _branch(problem, work, pending):
            counts[MUST_GO_BACK] = True
            counts[SOLUTIONS] += 1
            if task == SEARCH:
                return SETTLED


@inlined
def _branch(problem: Problem, work: Work, pending: Integers) -> bool:
    """Try the lowest digit of a cell in the cage with the fewest candidates per failure."""
    chosen, best_score = -1, 0.0
    for cage in range(len(problem.clues)):
        spare, first_open = 0, -1
        for slot in range(problem.starts[cage + 1] - 1, problem.starts[cage] - 1, -1):
            if is_open(work.masks[problem.cells[slot]]):
                first_open = problem.cells[slot]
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
    _restrict(problem, work, chosen, mask & -mask)
    return True


@inlined
def _take_pending_branch(problem: Problem, work: Work, pending: Integers) -> None:
    work.counts[MUST_GO_BACK] = False
    work.counts[DEPTH] -= 1
    depth = work.counts[DEPTH]
    for cell in range(len(work.masks)):
        work.masks[cell] = pending[depth, cell]
        work.scratch[IS_SPREAD, cell] = not is_open(pending[depth, cell])
    for cage in range(len(problem.clues)):
        work.cages[CHANGED, cage] = work.cages[STALE, cage] = False
    work.scratch[IS_SPREAD, pending[depth, -1]] = False
    _note_change(problem, work, pending[depth, -1])


@inlined
def _restrict(problem: Problem, work: Work, cell: int, allowed: int) -> None:
    if work.masks[cell] & ~allowed:
        work.masks[cell] &= allowed
        _note_change(problem, work, cell)


@inlined
def _note_change(problem: Problem, work: Work, cell: int) -> None:
    for place in range(problem.cell_cage_starts[cell], problem.cell_cage_starts[cell + 1]):
        cage = problem.cell_cages[place]
        work.cages[CHANGED, cage] = work.cages[STALE, cage] = True


@inlined
def _propagate(problem: Problem, work: Work, is_unmarked: bool) -> int:
    flags = work.cages
    while work.counts[EFFORT_LEFT] > 0:
        work.counts[EFFORT_LEFT] -= len(work.masks)
        is_any_due = False
        for cage in range(len(problem.clues)):
            flags[DUE, cage], flags[CHANGED, cage] = flags[CHANGED, cage], False
            is_any_due |= flags[DUE, cage] != 0
        if not is_any_due:
            return SETTLED
        for cage in range(len(problem.clues)):
            if flags[DUE, cage] and flags[STALE, cage]:
                if not narrow(problem, work, cage):
                    work.counts[FAILED_CAGE] = cage
                    return DEAD_END
                if is_unmarked:
                    _apply_unmarked(problem, work, cage)
                else:
                    _apply(problem, work, cage)
        if not _place_hidden_singles(problem, work):
            work.counts[FAILED_CAGE] = -1
            return DEAD_END
    return PAUSED


@inlined
def _apply(problem: Problem, work: Work, cage: int) -> None:
    """Narrow the cage's cells, and take what it claims from the rest of its houses."""
    first, first_group = problem.starts[cage], problem.group_starts[cage]
    for slot in range(first, problem.starts[cage + 1]):
        _restrict(problem, work, problem.cells[slot], work.scratch[KEPT, slot - first])
        work.scratch[OWNER, problem.cells[slot]] = cage
    for slot in range(first, problem.starts[cage + 1]):
        cell = problem.cells[slot]
        if not is_open(work.masks[cell]):
            _spread(problem, work, cell)
    for group in range(first_group, problem.group_starts[cage + 1]):
        claimed, house = work.scratch[CLAIMS, group - first_group], problem.groups[group, HOUSE]
        if claimed:
            for place in range(problem.house_starts[house], problem.house_starts[house + 1]):
                cell = problem.house_cells[place]
                if work.masks[cell] & claimed and work.scratch[OWNER, cell] != cage:
                    _restrict(problem, work, cell, ~claimed)
    work.cages[STALE, cage] = False


@inlined
def _spread(problem: Problem, work: Work, cell: int) -> None:
    """Take a cell's one digit from the rest of its houses."""
    if not work.scratch[IS_SPREAD, cell]:
        work.scratch[IS_SPREAD, cell] = True
        others = ~work.masks[cell]
        for at in range(problem.cell_house_starts[cell], problem.cell_house_starts[cell + 1]):
            house = problem.cell_houses[at]
            for place in range(problem.house_starts[house], problem.house_starts[house + 1]):
                if problem.house_cells[place] != cell:
                    _restrict(problem, work, problem.house_cells[place], others)


@inlined
def _apply_unmarked(problem: Problem, work: Work, cage: int) -> None:
    """Keep in the cage's empty cells the digits that any can hold, and spread its placed ones."""
    first, used = problem.starts[cage], 0
    for slot in range(first, problem.starts[cage + 1]):
        if is_open(work.masks[problem.cells[slot]]):
            used |= work.scratch[KEPT, slot - first]
    work.cages[STALE, cage] = False
    for slot in range(first, problem.starts[cage + 1]):
        if is_open(work.masks[problem.cells[slot]]):
            _restrict(problem, work, problem.cells[slot], used)
    for slot in range(first, problem.starts[cage + 1]):
        if not is_open(work.masks[problem.cells[slot]]):
            _spread(problem, work, problem.cells[slot])


@inlined
def _place_hidden_singles(problem: Problem, work: Work) -> bool:
    """False if some digit has no place in some full house."""
    for house in range(len(problem.house_starts) - 1):
        start = problem.house_starts[house]
        once = twice = 0
        if problem.house_starts[house + 1] - start == problem.size:
            for cell in problem.house_cells[start : start + problem.size]:
                twice |= once & work.masks[cell]
                once |= work.masks[cell]
            if once != problem.every_digit:
                return False
        work.scratch[ONCE, house] = once & ~twice
    for cell in range(len(work.masks)):
        if is_open(work.masks[cell]):
            hidden = work.masks[cell] & noted_in_houses(problem, work, cell)
            if hidden:
                _restrict(problem, work, cell, hidden)
    return True
